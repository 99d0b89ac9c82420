/** Physical expressions in the form of Rust's derived Debug. Unlike their display, it is never ambiguous. */
import { type Call, type Case, type Expr, elementTest, type Literal } from "../../sql/expression.ts";
import { formatValue } from "../../values/text-form.ts";
import { binaryCalls } from "../shared/rewrites.ts";
import { arrowType, physicalExprOf } from "./notation.ts";

const OPERATORS = new Map([
  ["=", "Eq"],
  ["<>", "NotEq"],
  ["<", "Lt"],
  ["<=", "LtEq"],
  [">", "Gt"],
  [">=", "GtEq"],
  ["+", "Plus"],
  ["-", "Minus"],
  ["*", "Multiply"],
  ["/", "Divide"],
  ["%", "Modulo"],
  ["||", "StringConcat"],
  ["AND", "And"],
  ["OR", "Or"],
  ["IS DISTINCT FROM", "IsDistinctFrom"],
  ["IS NOT DISTINCT FROM", "IsNotDistinctFrom"],
]);

export function debugCaseBody({ base, branches, otherwise }: Case): string {
  const option = (expr?: Expr) => (expr ? `Some(${debug(expr)})` : "None");
  const pairs = branches.map(({ when, result }) => `(${debug(when)}, ${debug(result)})`);
  return `CaseBody { expr: ${option(base)}, when_then_expr: [${pairs.join(", ")}], else_expr: ${option(otherwise)} }`;
}

function debug(expr: Expr): string {
  switch (expr.kind) {
    case "column":
      return `Column { name: ${JSON.stringify(expr.name)}, index: ${expr.index} }`;
    case "literal":
      return `Literal { value: ${arrowType(expr.type)}(${debugValue(expr)}) }`;
    case "call":
      return debugCall(expr);
    case "logical":
      return binaryCalls(expr).reduce((left, pair) => binary(left, pair), debug(expr.args[0]));
    case "case":
      return `CaseExpr { body: ${debugCaseBody(expr)} }`;
    case "shared":
      return `Shared { id: ${expr.id} }`;
    default:
      // A sequence, or SQL that the planner has yet to rewrite.
      return `${"negated" in expr && expr.negated ? "not " : ""}${expr.kind}(${list(expr.args)})`;
  }
}

function debugValue({ value, type }: Literal): string {
  if (typeof value === "string") return JSON.stringify(value);
  return Object.is(value, -0) ? "-0" : (formatValue(value, type) ?? "NULL");
}

function debugCall(expr: Call): string {
  const { name } = expr.operation;
  const struct = physicalExprOf(expr);
  const element = elementTest(expr);
  if (element) return `AnyElement { test: ${debugCall(element)} }`;
  if (OPERATORS.has(name)) return binary(debug(expr.args[0]), expr);
  if (name === "cast")
    return `${struct} { expr: ${debug(expr.args[0])}, cast_type: ${arrowType(expr.type)} }`;
  if (expr.set) return `${struct} { expr: ${debug(expr.args[0])}, list: ${list(expr.set)} }`;
  return `${struct} { name: "${name}", args: ${list(expr.args)} }`;
}

function binary(left: string, { operation, args }: Call): string {
  return `BinaryExpr { left: ${left}, op: ${OPERATORS.get(operation.name)}, right: ${debug(args[1])} }`;
}

function list(exprs: readonly Expr[]): string {
  return `[${exprs.map(debug).join(", ")}]`;
}
