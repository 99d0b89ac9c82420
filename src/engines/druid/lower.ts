/** Rewrites SQL into what the expression processor runs: calls, AND, OR and searched CASE. */
import type { Expr } from "../../sql/expression.ts";
import {
  betweenAsComparisons,
  coalesceAsCase,
  lowerExpr,
  lowerIn,
  type Share,
  simpleCaseAsSearched,
} from "../shared/rewrites.ts";

export function lower(expr: Expr): Expr {
  return lowerExpr(expr, rule);
}

function rule(expr: Expr, share: Share): Expr {
  switch (expr.kind) {
    case "between":
      return betweenAsComparisons(expr, share);
    case "in":
      return lowerIn(expr, share, 2);
    case "coalesce":
      return coalesceAsCase(expr, share);
    case "case":
      return simpleCaseAsSearched(expr, share);
    default:
      return expr;
  }
}
