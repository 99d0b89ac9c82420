/** A WHEN that no row can reach, whatever the data. */
import { constantValue } from "../../sql/evaluate.ts";
import { type Case, type Expr, isNullLiteral, written } from "../../sql/expression.ts";
import { printWritten } from "../../sql/print.ts";
import { commonType } from "../../values/coercion.ts";
import { compare } from "../../values/compare.ts";
import { type Datum, isList, sameType, typeName, type Value } from "../../values/types.ts";
import type { SqlText } from "../sql-text.ts";
import type { Finding, Rule } from "./rule.ts";

const MAX_BRANCHES = 200;

/** `subject > 10` and its kin. */
interface Bound {
  readonly subject: Expr;
  readonly operator: string;
  readonly limit: Datum;
}

interface Condition {
  readonly sql: string;
  readonly constant?: Value;
  readonly bound?: Bound;
}

function conditionOf(when: Expr, text: SqlText): Condition {
  const isBound =
    when.kind === "call" &&
    ["=", "<", "<=", ">", ">="].includes(when.operation.name) &&
    !isList(when.args[0].type);
  const limit = isBound ? (constantValue(when.args[1]) ?? undefined) : undefined;
  const bound =
    isBound && limit !== undefined
      ? { subject: when.args[0], operator: when.operation.name, limit }
      : undefined;
  return { sql: text.of(when.span), constant: constantValue(when), bound };
}

/** Every value within `later` is within `earlier` too. */
function includesBound(earlier: Bound, later: Bound, text: SqlText): boolean {
  const isSameSubject =
    text.of(earlier.subject.span) === text.of(later.subject.span) &&
    sameType(earlier.subject.type, later.subject.type);
  const [direction] = earlier.operator;
  if (!isSameSubject || direction === "=" || !["=", direction].includes(later.operator[0])) return false;
  const further = compare(later.limit, earlier.limit) * (direction === ">" ? 1 : -1);
  return further > 0 || (further === 0 && (earlier.operator.endsWith("=") || !later.operator.endsWith("=")));
}

function hides(earlier: Condition, later: Condition, { base }: Case, text: SqlText): boolean {
  if (earlier.sql === later.sql) return true;
  if (base) return earlier.constant !== undefined && earlier.constant === later.constant;
  return (
    earlier.constant === true ||
    Boolean(earlier.bound && later.bound && includesBound(earlier.bound, later.bound, text))
  );
}

export const unreachableWhen: Rule = (expr, { text }) => {
  if (expr.kind !== "case" || expr.branches.length > MAX_BRANCHES) return [];
  const spans = text.branches(expr);
  const conditions = expr.branches.map(({ when }) => conditionOf(when, text));
  const results = [
    ...expr.branches.map(({ result }) => result),
    ...(expr.otherwise ? [expr.otherwise] : []),
  ].map((result) => written(result).type);
  // A dead branch can still decide the CASE's type, and so what is done with its value.
  const typed = (title: string, sql: string) => ({
    title,
    span: expr.span,
    text: `CAST(${sql} AS ${typeName(expr.type)})`,
  });
  return spans.flatMap((span, index): Finding[] => {
    const { when } = expr.branches[index];
    const later = conditions[index];
    const finding = { code: "unreachable-when", span: when.span } as const;
    const types = results.toSpliced(index, 1);
    const whenRemoved = commonType(
      { types, literals: types.map(() => null), rules: text.rulesAt(expr.span) },
      "case",
    );
    const removal = sameType(whenRemoved, expr.type)
      ? { title: "Remove this WHEN", span: text.withLeadingSpace(span), text: "" }
      : typed(
          "Remove this WHEN",
          text.of({ start: expr.span.start, end: text.withLeadingSpace(span).start }) +
            text.of({ start: span.end, end: expr.span.end }),
        );
    if (!expr.base && (later.constant === false || isNullLiteral(when))) {
      const rest = expr.otherwise ? text.of(expr.otherwise.span) : "NULL";
      const only = sameType(whenRemoved, expr.type)
        ? { title: "Remove this CASE", span: expr.span, text: `(${rest})` }
        : typed("Remove this CASE", rest);
      return [{ ...finding, message: "This WHEN is never TRUE.", edit: spans.length > 1 ? removal : only }];
    }
    const first = conditions.slice(0, index).findIndex((earlier) => hides(earlier, later, expr, text));
    if (first < 0) return [];

    const message = `No row reaches this WHEN: \`${printWritten(expr.branches[first].when)}\` takes them all first.`;
    if (hides(later, conditions[first], expr, text)) return [{ ...finding, message, edit: removal }];
    const between = { start: spans[first].start, end: spans[index - 1].end };
    const moved = text.of(span) + text.of({ start: between.end, end: span.start }) + text.of(between);
    return [
      {
        ...finding,
        message,
        edit: { title: "Move it up", span: { start: between.start, end: span.end }, text: moved },
      },
    ];
  });
};
