/** What can be settled about a CASE before any row is read. */

import { type Case, type Expr, literal } from "../../sql/expression.ts";
import type { Dictionary } from "../../table/dictionary.ts";
import type { Layout } from "../../table/layout.ts";
import { constantVector, type Vector } from "../../table/vector.ts";
import { isLiteral } from "../shared/rewrites.ts";

export interface CasePlan {
  readonly otherwise: Expr;
  /** How its output is stored. */
  readonly layout: Layout;
  /** The one dictionary of its results, if they are all text literals. */
  readonly labels?: Dictionary;
  /** The values of the branches that are literals. */
  readonly constants: ReadonlyMap<Expr, Vector>;
  /** A literal ELSE. The slots must start as something, so starting as this saves a store. */
  readonly filler?: Vector;
}

export function planCase(expr: Case, layout: Layout): CasePlan {
  const { branches, type, span, otherwise = literal(null, type, span) } = expr;
  const results = [...branches.map(({ result }) => result), otherwise];
  const literals = results.filter(isLiteral);
  const constants = new Map<Expr, Vector>(literals.map((node) => [node, constantVector(type, node.value)]));

  // Labels share one dictionary, the same for every batch, so a row's code takes a byte.
  const isLabels = type.kind === "VARCHAR" && literals.length === results.length && results.length <= 2 ** 8;
  const strings = literals.map(({ value }) => (value ?? "") as string);
  const labels: Dictionary | undefined = isLabels ? { kind: "list", strings, isReused: true } : undefined;
  if (labels) {
    for (const [code, node] of literals.entries())
      constants.set(node, {
        ...constantVector(type, node.value),
        values: Int32Array.of(code),
        dictionary: labels,
      });
  }
  const filler = constants.get(otherwise);
  return {
    otherwise,
    layout: labels ? "i8" : layout,
    labels,
    constants,
    filler: filler?.isNull ? undefined : filler,
  };
}
