/** What DuckDB's binder and optimizer make of an expression. */

import { canFail } from "../../sql/evaluate.ts";
import { type Call, type Expr, isNullLiteral, literal } from "../../sql/expression.ts";
import {
  betweenAsComparisons,
  COMPARISONS,
  lowerIn,
  type Share,
  simpleCaseAsSearched,
} from "../shared/rewrites.ts";

/** Shorter IN lists become ORs. From this length on DuckDB plans a mark join, for which a set stands in. */
const SHORTEST_SET = 5;

const DISTINCTIONS = new Set(["IS DISTINCT FROM", "IS NOT DISTINCT FROM"]);
const OPERATORS = new Set(["AND", "OR", "NOT", "IS NULL", "IS NOT NULL"]);

/** Only a comparison has a Select of its own, and only a function may run on a dictionary's entries. */
type CallClass = "comparison" | "cast" | "operator" | "function";

export function classOf(expr: Call): CallClass {
  const { id } = expr.operation;
  if (COMPARISONS.has(id) || DISTINCTIONS.has(id)) return "comparison";
  if (OPERATORS.has(id) || expr.set) return "operator";
  return id.startsWith("cast") && !widensCount(expr) ? "cast" : "function";
}

/** DuckDB's `length` and the like give a BIGINT themselves, where ours are followed by a cast. */
function widensCount({ implicit, type, args: [operand] }: Call): boolean {
  const isCount = operand.kind === "call" && operand.type.kind === "INT" && classOf(operand) === "function";
  return implicit === true && type.kind === "BIGINT" && isCount;
}

export function lower(expr: Expr, share: Share): Expr {
  switch (expr.kind) {
    case "between":
      return betweenAsComparisons(expr, share);
    case "in":
      return lowerIn(expr, share, SHORTEST_SET);
    case "case":
      return simpleCaseAsSearched(expr, share);
    case "call":
      return isAlwaysNull(expr) ? literal(null, expr.type, expr.span) : expr;
    default:
      return expr;
  }
}

function isAlwaysNull(expr: Call): boolean {
  const propagatesNull = classOf(expr) === "function" && !expr.operation.seesNulls;
  return propagatesNull && expr.args.some(isNullLiteral) && !expr.args.some(canFail);
}
