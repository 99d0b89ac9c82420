/** The ways that UNKNOWN catches people out. */
import { type Expr, isNullLiteral, nodesOf, operandOf } from "../../sql/expression.ts";
import { nameRows } from "../../trace/sentence.ts";
import { printWritten } from "../cause.ts";
import { decidesWhere, type Finding, type Rule } from "./rule.ts";

export const equalsNull: Rule = (expr, { text }) => {
  if (expr.kind !== "call" || !["=", "<>"].includes(expr.operation.name) || !expr.args.some(isNullLiteral))
    return [];
  const test = expr.operation.name === "=" ? "IS NULL" : "IS NOT NULL";
  const operand = expr.args.find((arg) => !isNullLiteral(arg)) ?? expr.args[0];
  return [
    {
      code: "equals-null",
      message: `\`${printWritten(expr)}\` is UNKNOWN for every row, even one that is NULL.`,
      span: expr.span,
      edit: { title: `Use ${test}`, span: expr.span, text: `${text.operand(operand)} ${test}` },
    },
  ];
};

export const whenNull: Rule = (expr, { text }) => {
  const nullBranch = expr.kind === "case" && expr.branches.find(({ when }) => isNullLiteral(when));
  if (!nullBranch || !expr.base) return [];
  const base = text.operand(expr.base);
  const branches = expr.branches.map(({ when, result }) => {
    return `WHEN ${base} ${isNullLiteral(when) ? "IS NULL" : `= ${text.operand(when)}`} THEN ${text.of(result.span)}`;
  });
  const otherwise = expr.otherwise ? [`ELSE ${text.of(expr.otherwise.span)}`] : [];
  return [
    {
      code: "when-null",
      message: "`WHEN NULL` never matches: it means `= NULL`, which is UNKNOWN even for a NULL.",
      span: nullBranch.when.span,
      edit: {
        title: "Test with IS NULL",
        span: expr.span,
        text: ["CASE", ...branches, ...otherwise, "END"].join(" "),
      },
    },
  ];
};

export const notInNull: Rule = (expr, { text, parentOf }) => {
  if (expr.kind !== "in") return [];
  const parent = parentOf(expr);
  const isNegated = expr.negated !== Boolean(parent && operandOf(parent, "NOT"));
  const [operand, ...items] = expr.args;
  const others = items.filter((item) => !isNullLiteral(item)).map(({ span }) => text.of(span));
  if (!isNegated || others.length === items.length) return [];
  const list = `${text.operand(operand)} ${expr.negated ? "NOT IN" : "IN"} (${others.join(", ")})`;
  return [
    {
      code: "not-in-null",
      message: "NOT IN is never TRUE when its list holds a NULL, since that NULL might be any value.",
      span: expr.span,
      edit: {
        title: "Take the NULL out",
        span: expr.span,
        text: others.length > 0 ? list : String(expr.negated).toUpperCase(),
      },
    },
  ];
};

function isNegation(expr: Expr): boolean {
  if (expr.kind === "in" || expr.kind === "between") return expr.negated;
  return expr.kind === "call" && (expr.operation.name === "<>" || expr.operation.name.startsWith("NOT"));
}

export const negationDropsNull: Rule = (expr, context): Finding[] => {
  // A literal NULL has a warning of its own.
  if (!isNegation(expr) || !decidesWhere(expr, context) || [...nodesOf(expr)].some(isNullLiteral)) return [];
  const dropped = context.runs().filter(({ isKept, values }) => !isKept && values.get(expr) === null);
  if (dropped.length === 0) return [];

  const { text } = context;
  const inner = operandOf(expr, "NOT");
  let fixed = inner ? `(${text.of(inner.span)}) IS NOT TRUE` : `(${text.of(expr.span)}) IS NOT FALSE`;
  if (expr.kind === "call" && expr.operation.name === "<>")
    fixed = expr.args.map((arg) => text.operand(arg)).join(" IS DISTINCT FROM ");
  return [
    {
      code: "negation-drops-null",
      message: `This negation also drops ${nameRows(dropped.map(({ row }) => row))}, where a NULL makes it UNKNOWN.`,
      span: expr.span,
      edit: { title: "Keep the UNKNOWN rows", span: expr.span, text: fixed },
      needsEffect: true,
    },
  ];
};
