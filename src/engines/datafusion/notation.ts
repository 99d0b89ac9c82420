/** Physical expressions, as DataFusion prints them: `b@1 > 10`. */
import type { Call, Expr } from "../../sql/expression.ts";
import { castKeyword, commaSeparated, joined, type Layout, operand, precedenceOf } from "../../sql/print.ts";
import { formatValue } from "../../values/text-form.ts";
import type { SqlType } from "../../values/types.ts";

const ARROW_TYPES = {
  BOOLEAN: "Boolean",
  INT: "Int32",
  BIGINT: "Int64",
  DOUBLE: "Float64",
  VARCHAR: "Utf8",
  DATE: "Date32",
  TIMESTAMP: "Timestamp(ns)",
  NULL: "Null",
} as const;

function arrowType(type: SqlType): string {
  return type.kind === "DECIMAL" ? `Decimal128(${type.precision}, ${type.scale})` : ARROW_TYPES[type.kind];
}

export function physical(expr: Expr): Layout | undefined {
  switch (expr.kind) {
    case "column":
      return [expr.name, { kind: "marked", text: `@${expr.index}` }];
    case "literal":
      return [formatValue(expr.value, expr.type) ?? "NULL"];
    case "logical":
      return joined(expr.args, ` ${expr.operator} `, (arg) => operand(arg, precedenceOf(expr)));
    case "call":
      return physicalCall(expr);
    default:
      return undefined;
  }
}

function physicalCall(expr: Call): Layout | undefined {
  const { name } = expr.operation;
  const [left, right] = expr.args;
  if (name === "cast") return [`${castKeyword(expr)}(`, left, ` AS ${arrowType(expr.type)})`];
  if (name === "unary -") return ["(- ", left, ")"];
  if (expr.set) return [left, " IN (SET) ([", ...commaSeparated(expr.set), "])"];
  if (!/^[-+*/%<>=|]+$/.test(name)) return undefined;
  // Only a looser operator gets parentheses, so a - (b - a) prints as a - b - a.
  const precedence = precedenceOf(expr);
  return [...operand(left, precedence), ` ${name === "<>" ? "!=" : name} `, ...operand(right, precedence)];
}
