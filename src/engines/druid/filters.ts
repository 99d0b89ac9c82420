/** From a condition to a tree of matchers. */
import { evaluate } from "../../sql/evaluate.ts";
import { builtIn, type Call, type ColumnRef, type Expr, operandOf } from "../../sql/expression.ts";
import { encodingOf, type Table } from "../../table/table.ts";
import { isInteger } from "../../values/types.ts";
import { COMPARISONS } from "../shared/rewrites.ts";
import { andMatcher, isFalseMatcher, isTrueMatcher, notMatcher, orMatcher } from "./combinators.ts";
import { dimensionOf } from "./dimension.ts";
import {
  allFalseMatcher,
  constantMatcher,
  expressionMatcher,
  idMatcher,
  predicateMatcher,
} from "./leaves.ts";
import type { Cursor, Matcher } from "./matcher.ts";

/** Druid has no negative filters. Each is NOT around the positive one. */
const POSITIVE = new Map([
  ["<>", "="],
  ["IS NOT NULL", "IS NULL"],
  ["IS NOT TRUE", "IS TRUE"],
  ["IS NOT FALSE", "IS FALSE"],
  ["IS NOT UNKNOWN", "IS UNKNOWN"],
  ["NOT LIKE", "LIKE"],
  ["NOT ILIKE", "ILIKE"],
]);

export function makeMatcher(expr: Expr, table: Table, cursor: Cursor): Matcher {
  const child = (operand: Expr) => makeMatcher(operand, table, cursor);
  if (expr.kind === "literal") return constantMatcher(expr, expr.value, "It is a constant.", cursor);
  if (expr.kind === "logical")
    return (expr.operator === "AND" ? andMatcher : orMatcher)(expr, expr.args.map(child), cursor);
  if (expr.kind !== "call") return expressionMatcher(expr, cursor);

  const { name } = expr.operation;
  const positive = POSITIVE.get(name);
  if (positive) return notMatcher(expr, child(builtIn(positive, expr.args, expr.span)), cursor);
  if (name === "NOT") return notMatcher(expr, child(expr.args[0]), cursor);
  if (name === "IS TRUE") return isTrueMatcher(expr, child(expr.args[0]), cursor);
  if (name === "IS FALSE") return isFalseMatcher(expr, child(expr.args[0]), cursor);
  return nativeMatcher(expr, table, cursor) ?? expressionMatcher(expr, cursor);
}

/** Native filters test one column against literals. */
function nativeMatcher(expr: Call, table: Table, cursor: Cursor): Matcher | undefined {
  const { name } = expr.operation;
  const isNative = COMPARISONS.has(name) || ["IN", "LIKE", "ILIKE", "IS NULL"].includes(name);
  const [subject, ...others] = expr.args.filter((arg) => arg.kind !== "literal");
  if (!isNative || !subject || others.length > 0 || expr.operation.canFail) return undefined;
  const [value] = expr.args.flatMap((arg) => (arg.kind === "literal" ? [arg.value] : []));

  const uncast = operandOf(subject, "cast");
  const isFraction = typeof value === "number" && subject.type.kind === "DOUBLE" && !Number.isInteger(value);
  if (name === "=" && isFraction && uncast?.kind === "column" && isInteger(uncast.type)) {
    const how = `No whole number equals ${value}, so no value is compared.`;
    return allFalseMatcher(
      { expr, column: uncast, className: "allFalseValueMatcher", selector: "long selector", how },
      cursor,
    );
  }
  if (subject.kind !== "column") return undefined;
  if (subject.type.kind === "VARCHAR") return stringMatcher(expr, subject, table, cursor);

  const family =
    subject.type.kind === "DOUBLE" ? "Double" : subject.type.kind === "DECIMAL" ? "Object" : "Long";
  const className = name === "IS NULL" ? "nullMatcher" : `${family}VectorValueMatcher`;
  return predicateMatcher(
    { expr, column: subject, className, selector: `${family.toLowerCase()} selector` },
    cursor,
  );
}

function stringMatcher(expr: Call, column: ColumnRef, table: Table, cursor: Cursor): Matcher {
  const stored = table.columns[column.index];
  if (encodingOf(stored) === "flat") {
    return predicateMatcher(
      { expr, column, className: "StringObjectVectorValueMatcher", selector: "object selector" },
      cursor,
    );
  }
  const dimension = dimensionOf(stored);
  if (dimension.names.length <= 1) {
    const truth = evaluate(expr, { column: () => dimension.names[0] ?? null, shared: new Map() });
    return constantMatcher(
      expr,
      truth,
      "Its dictionary has one entry, which was tested once, in advance.",
      cursor,
    );
  }

  const about = {
    expr,
    column,
    dimension,
    className: "SingleValueStringVectorValueMatcher",
    selector: "dictionary selector",
  };
  const wanted = expr.args.find((arg) => arg.kind === "literal")?.value;
  if (expr.operation.name !== "=" || typeof wanted !== "string") {
    return predicateMatcher(
      { ...about, how: "Each id is tested only the first time a row shows it." },
      cursor,
    );
  }
  const id = dimension.idOfName.get(wanted);
  if (id !== undefined)
    return idMatcher({ ...about, id, how: `The literal's id, ${id}, was looked up once.` }, id, cursor);
  const how = "The literal is not in the dictionary, so no value is compared.";
  return allFalseMatcher({ ...about, className: "allFalseSingleValueDimensionMatcher", how }, cursor);
}
