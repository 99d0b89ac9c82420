/** Follows a value back to what caused it, as the clauses of one sentence. */
import { type Case, childrenOf, type Expr, type Logical, type Membership } from "../sql/expression.ts";
import { printSql } from "../sql/print.ts";
import { code, type Sentence, say } from "../trace/sentence.ts";
import { shorten } from "../values/wording.ts";
import { outcomeOf, outcomeText, type RowRun, written } from "./row-run.ts";

export interface Cause {
  /** From the root cause outward. */
  readonly clauses: readonly Sentence[];
  /** The expressions that it runs through, innermost first. */
  readonly path: readonly Expr[];
}

/** SQL without the inserted casts. */
export function printWritten(expr: Expr, most = 48): string {
  return printSql(expr, most, (node) => (written(node) === node ? undefined : [written(node)]));
}

function named(expr: Expr): Sentence {
  return code(printWritten(expr));
}

function is(expr: Expr, run: RowRun): Sentence {
  const outcome = outcomeOf(written(expr), run);
  const isNullCell = outcome.kind === "UNKNOWN" && written(expr).kind === "column";
  return say`${named(expr)} is ${isNullCell ? "NULL" : shorten(outcomeText(outcome), 40)}`;
}

function extended(cause: Cause, expr: Expr, clause?: Sentence): Cause {
  return { clauses: clause ? [...cause.clauses, clause] : cause.clauses, path: [...cause.path, expr] };
}

export function causeOf(node: Expr, run: RowRun): Cause {
  const expr = written(node);
  const value = run.values.get(expr);
  const itself: Cause = { clauses: [is(expr, run)], path: [expr] };
  switch (expr.kind) {
    case "logical":
      return logicalCause(expr, run);
    case "case":
      return caseCause(expr, run);
    case "coalesce": {
      const present = expr.args.find((arg) => run.values.get(arg) !== null);
      if (!present) return { clauses: [say`every argument of ${named(expr)} is NULL`], path: [expr] };
      if (present === expr.args[0]) return extended(causeOf(present, run), expr);
      return extended(causeOf(expr.args[0], run), expr, say`so COALESCE takes ${named(present)}`);
    }
    case "in":
    case "between":
      return membershipCause(expr, run) ?? operandCause(expr, run);
    case "call":
      if (expr.operation.name !== "NOT") return operandCause(expr, run);
      return extended(
        causeOf(expr.args[0], run),
        expr,
        value === null ? say`and NOT keeps it UNKNOWN` : say`and NOT makes that ${value ? "TRUE" : "FALSE"}`,
      );
    default:
      return itself;
  }
}

/** A NULL operand is the cause if there is one, and otherwise all the operands that vary. */
function operandCause(expr: Expr, run: RowRun): Cause {
  const operands = childrenOf(expr);
  const isNull = run.values.get(expr) === null;
  const nulls = isNull ? operands.filter((operand) => run.values.get(operand) === null) : [];
  const spreadsNull = expr.kind === "call" && !expr.operation.seesNulls;
  if (spreadsNull && nulls.some((operand) => written(operand).kind === "literal")) {
    return {
      clauses: [say`${is(expr, run)} for every row, since one operand is a bare NULL`],
      path: [expr],
    };
  }
  const varying = operands.filter(
    (operand) => written(operand).kind !== "literal" && run.values.has(operand),
  );
  const nullOperand = varying.find((operand) => nulls.includes(operand));
  const [first, second] = nullOperand ? [nullOperand] : varying;
  const conclusion = say`so ${is(expr, run)}`;
  if (!first) return { clauses: [is(expr, run)], path: [expr] };
  if (!second) return extended(causeOf(first, run), expr, conclusion);
  return { clauses: [say`${is(first, run)} and ${is(second, run)}`, conclusion], path: [expr] };
}

function membershipCause(expr: Membership, run: RowRun): Cause | undefined {
  const [operand] = expr.args;
  if (expr.kind !== "in" || run.values.get(expr) !== null || run.values.get(operand) === null)
    return undefined;
  const clauses = [
    is(operand, run),
    say`which matches no item but might be the list's NULL`,
    say`so ${is(expr, run)}`,
  ];
  return { clauses, path: [expr] };
}

function logicalCause(expr: Logical, run: RowRun): Cause {
  const value = run.values.get(expr);
  if (value === (expr.operator === "AND")) {
    const truth = value ? "TRUE" : "FALSE";
    return { clauses: [say`every part of ${named(expr)} is ${truth}`], path: [expr] };
  }
  // One operand had this very value, and handed it up.
  return extended(causeOf(expr.args.find((arg) => run.values.get(arg) === value) ?? expr.args[0], run), expr);
}

export function branchTaken(expr: Case, run: RowRun): Expr | undefined {
  const reached = (result: Expr) => outcomeOf(result, run).kind !== "not evaluated";
  return [...expr.branches.map(({ result }) => result), expr.otherwise].find(
    (result) => result && reached(result),
  );
}

function caseCause(expr: Case, run: RowRun): Cause {
  const taken = branchTaken(expr, run);
  const branch = expr.branches.find(({ result }) => result === taken);
  const takes = taken
    ? say`CASE takes ${branch ? "THEN" : "ELSE"} ${named(taken)}`
    : say`CASE, with no ELSE, gives NULL`;
  if (expr.base) {
    const match = branch ? say`which equals ${named(branch.when)}` : say`which equals no WHEN`;
    return extended(extended(causeOf(expr.base, run), expr, match), expr, say`and ${takes}`);
  }
  // An UNKNOWN that fell through is more surprising than a FALSE.
  const decider = branch ?? expr.branches.find(({ when }) => run.values.get(when) === null);
  if (!decider && expr.branches.length > 1)
    return { clauses: [say`every WHEN is FALSE`, say`so ${takes}`], path: [expr] };
  return extended(causeOf((decider ?? expr.branches[0]).when, run), expr, say`and ${takes}`);
}

const MOST_CLAUSES = 6;

export function joinClauses({ clauses }: Cause): Sentence {
  const kept =
    clauses.length > MOST_CLAUSES ? [...clauses.slice(0, 3), say`…`, ...clauses.slice(-2)] : clauses;
  return kept.flatMap((clause, index) => (index === 0 ? clause : say`, ${clause}`));
}
