/** The places in a pass where rows part ways, as the user wrote them. */

import { clauseNames, clauseOf, expressionsOf, type Pass } from "../../plan/pass.ts";
import { type Case, conjunctsOf, type Expr, nodesOf } from "../../sql/expression.ts";
import type { Span } from "../../values/errors.ts";
import { contains } from "../../values/span.ts";

/** More pictures than this for one batch would bury its steps. */
const MAX_FORKS = 12;

export type Fork = { readonly name: string; readonly tests: readonly Expr[] } & (
  | { readonly kind: "case"; readonly expr: Case }
  /** A row must pass `all` of a filter's tests, or `any` one. */
  | { readonly kind: "all" | "any"; readonly expr: Expr }
);

/** An engine's rewrites make new nodes, but keep their spans. */
export function keyOf({ span }: { readonly span: Span }): string {
  return `${span.start} ${span.end}`;
}

export function isWithin(inner: Span | undefined, outer: Span): boolean {
  return inner !== undefined && contains(outer, inner);
}

/** Tests that the binder or the planner made up may have no span of their own. */
function areApart(whole: Expr, tests: readonly Expr[]): boolean {
  return new Set([whole, ...tests].map(keyOf)).size === tests.length + 1;
}

function filterFork(name: string, expr: Expr): Fork {
  const isOr = expr.kind === "logical" && expr.operator === "OR";
  const tests = isOr ? expr.args : conjunctsOf(expr);
  if (!areApart(expr, tests)) return { kind: "all", name, expr, tests: [expr] };
  return { kind: isOr ? "any" : "all", name, expr, tests };
}

/** Outer ones come first. */
export function forksOf(pass: Pass): Fork[] {
  const forks = pass.filter ? [filterFork(clauseOf(pass), pass.filter)] : [];
  const names = clauseNames(pass);
  for (const [clause, root] of expressionsOf(pass).entries()) {
    for (const expr of nodesOf(root)) {
      if (forks.length === MAX_FORKS) return forks;
      if (expr.kind !== "case") continue;
      const tests = expr.branches.map(({ when }) => when);
      const isNew = !forks.some((fork) => fork.kind === "case" && keyOf(fork.expr) === keyOf(expr));
      if (isNew && areApart(expr, tests)) forks.push({ kind: "case", name: names[clause], expr, tests });
    }
  }
  return forks;
}
