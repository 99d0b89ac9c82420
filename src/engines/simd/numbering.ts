/** Saved links count steps as they were when a run of arithmetic on one type was a single step. */

import { childrenOf, type Expr, nodesOf } from "../../sql/expression.ts";

const ON_INTEGERS = new Set(["+", "-", "*", "unary -"]);
const ON_DOUBLES = new Set([...ON_INTEGERS, "/", "abs", "floor", "ceil"]);

function isArithmetic(expr: Expr): boolean {
  if (expr.kind !== "call" || expr.type.kind === "DECIMAL") return false;
  const { id, unchecked } = expr.operation;
  return (expr.type.kind === "DOUBLE" ? ON_DOUBLES : ON_INTEGERS).has(unchecked?.id ?? id);
}

/** The operators whose steps have no number of their own. */
export function innerArithmetic(expressions: readonly Expr[]): Set<Expr> {
  const parents = [...nodesOf(...expressions)].filter(isArithmetic);
  return new Set(parents.flatMap((parent) => childrenOf(parent).filter(isArithmetic)));
}
