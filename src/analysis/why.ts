/** Why this row? Every subexpression's value for it, and one sentence on the cause. */
import { childrenOf, type Expr } from "../sql/expression.ts";
import { type Query, scanPass } from "../sql/query.ts";
import { code, fromMessage, plainText, type Sentence, say, strong } from "../trace/sentence.ts";
import { QueryError, type Span } from "../values/errors.ts";
import { plural, shorten } from "../values/wording.ts";
import { branchTaken, causeOf, joinClauses, printWritten } from "./cause.ts";
import { type Outcome, outcomeOf, outcomeText, type RowRun, rowRunner, written } from "./row-run.ts";

/** A line of the expression tree, parents first. */
export interface ExplainedNode {
  readonly depth: number;
  /** What it is to its parent, such as WHERE or THEN. An output's name, at depth 0. */
  readonly role?: string;
  readonly sql: string;
  readonly span: Span;
  readonly outcome: Outcome;
  /** It is the branch that its CASE took. */
  readonly isTaken: boolean;
  /** The sentence's cause runs through it. */
  readonly isCause: boolean;
}

export interface Explanation {
  readonly row: number;
  readonly isKept: boolean;
  readonly sentence: Sentence;
  /** The sentence as plain text. */
  readonly text: string;
  /** The SQL that decided the row's fate. */
  readonly decidedBy?: Span;
  readonly nodes: readonly ExplainedNode[];
}

interface Line {
  readonly expr: Expr;
  readonly depth: number;
  readonly role?: string;
  readonly parent?: Expr;
}

const MOST_LINES = 300;

function linesUnder({ expr, depth }: Line): Line[] {
  const line = (child: Expr, role?: string): Line => ({
    expr: written(child),
    depth: depth + 1,
    role,
    parent: expr,
  });
  if (expr.kind !== "case")
    return childrenOf(expr).flatMap((child) => (written(child).kind === "literal" ? [] : line(child)));
  return [
    ...(expr.base ? [line(expr.base)] : []),
    ...expr.branches.flatMap(({ when, result }) => [line(when, "WHEN"), line(result, "THEN")]),
    ...(expr.otherwise ? [line(expr.otherwise, "ELSE")] : []),
  ];
}

/** The filter and the computed outputs, as one list. */
function outline(query: Query): Line[] {
  const { filter, outputs } = scanPass(query);
  const roots: Line[] = filter ? [{ expr: filter, depth: 0, role: "WHERE" }] : [];
  for (const { name, expr, filter } of outputs) {
    if (filter) roots.push({ expr: filter, depth: 0, role: "FILTER" });
    const isNamed = name !== printWritten(expr, name.length + 1) && name.length <= 24;
    if (expr.kind !== "column" || query.aggregates.length > 0)
      roots.push({ expr: written(expr), depth: 0, role: isNamed ? name : "SELECT" });
  }
  const lines: Line[] = [];
  const pending = roots.toReversed();
  for (let line = pending.pop(); line && lines.length < MOST_LINES; line = pending.pop()) {
    lines.push(line);
    pending.push(...linesUnder(line).slice(0, MOST_LINES).toReversed());
  }
  return lines;
}

interface Verdict {
  readonly sentence: Sentence;
  readonly path: readonly Expr[];
}

function because(claim: Sentence, expr: Expr, run: RowRun): Verdict {
  const cause = causeOf(expr, run);
  return { sentence: say`${claim} because ${joinClauses(cause)}.`, path: cause.path };
}

/** OFFSET or LIMIT, if one of them leaves out a row that passed WHERE. */
function cutBy(query: Query, row: number): "OFFSET" | "LIMIT" | undefined {
  const { table, filter, offset, limit } = query;
  if (query.aggregates.length > 0 || (offset === 0 && limit === Infinity)) return undefined;
  const run = rowRunner({ table, filter, outputs: [] });
  let before = filter ? 0 : row;
  for (let earlier = 0; filter && earlier < row && before < offset + limit; earlier++)
    before += Number(run(earlier).isKept);
  if (before < offset) return "OFFSET";
  return before >= offset + limit ? "LIMIT" : undefined;
}

function verdict(query: Query, run: RowRun, cut: string | undefined): Verdict {
  const { row, error, isKept } = run;
  const { filter, aggregates } = query;
  if (cut)
    return {
      sentence: say`Row ${row} ${filter ? "passes WHERE, but " : ""}is ${strong(`left out by ${cut}`)}.`,
      path: [],
    };
  if (error)
    return {
      sentence: say`Row ${row} ${strong("fails the query")}: ${fromMessage(error.message)}.`,
      path: [],
    };
  if (filter && !isKept) return because(say`Row ${row} is ${strong("dropped")}`, filter, run);

  const leftOutOf = aggregates.find(
    (aggregate) => aggregate.filter && run.values.get(aggregate.filter) !== true,
  );
  if (leftOutOf?.filter)
    return because(
      say`Row ${row} is ${strong("left out of")} ${code(shorten(leftOutOf.name, 48))}`,
      leftOutOf.filter,
      run,
    );

  const computed = scanPass(query).outputs.filter(({ expr }) => childrenOf(written(expr)).length > 0);
  const output =
    computed.find(({ expr }) => written(expr).kind === "case") ?? (filter ? undefined : computed.at(0));
  if (output) {
    const value = shorten(outcomeText(outcomeOf(output.expr, run)), 40);
    const subject = output.name.length <= 24 && aggregates.length === 0 ? code(output.name) : say`its value`;
    return because(say`Row ${row} is kept, and ${subject} is ${strong(value)}`, output.expr, run);
  }
  if (filter) return because(say`Row ${row} is ${strong("kept")}`, filter, run);
  return { sentence: say`Row ${row} is ${strong("kept")} because there is no WHERE.`, path: [] };
}

export function explainRow(query: Query, row: number): Explanation {
  if (!Number.isInteger(row) || row < 0 || row >= query.table.rowCount) {
    throw new QueryError(
      "argument",
      `no row ${row}: the table has ${plural(query.table.rowCount, "row")}, counted from 0`,
    );
  }
  const run = rowRunner(scanPass(query))(row);
  const cut = run.isKept ? cutBy(query, row) : undefined;
  const { sentence, path } = verdict(query, run, cut);
  const nodes = outline(query).map(({ expr, depth, role, parent }): ExplainedNode => {
    const taken = parent?.kind === "case" ? branchTaken(parent, run) : undefined;
    const isTaken = taken !== undefined && written(taken) === expr;
    return {
      depth,
      role,
      sql: printWritten(expr, 80),
      span: expr.span,
      outcome: outcomeOf(expr, run),
      isTaken,
      isCause: path.includes(expr),
    };
  });
  // A column has no step of its own, so the operator that read it is the one that decided.
  const decider = path.find((expr) => childrenOf(expr).length > 0) ?? path.at(0);
  return {
    row,
    isKept: run.isKept && !cut,
    sentence,
    text: plainText(sentence),
    decidedBy: run.error?.span ?? decider?.span,
    nodes,
  };
}

/** For each of the rows, the outcome of each of an explanation's nodes. */
export function truthTable(query: Query, start: number, end: number): Outcome[][] {
  const lines = outline(query);
  const run = rowRunner(scanPass(query));
  return Array.from({ length: Math.max(0, Math.min(end, query.table.rowCount) - start) }, (_, place) => {
    const rowRun = run(start + place);
    return lines.map(({ expr }) => outcomeOf(expr, rowRun));
  });
}
