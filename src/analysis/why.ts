/** Why this row? Every subexpression's value for it, and one sentence on the cause. */

import { configure } from "../engines/options.ts";
import type { PlanNode } from "../plan/nodes.ts";
import { optimize } from "../plan/optimize.ts";
import type { PreparedPlan } from "../plan/prepare.ts";
import type { Case } from "../sql/expression.ts";
import { childrenOf, type Expr, written } from "../sql/expression.ts";
import { printWritten } from "../sql/print.ts";
import type { Statement } from "../sql/query.ts";
import type { Table } from "../table/table.ts";
import { code, fromMessage, plainText, type Sentence, say, strong } from "../trace/sentence.ts";
import { QueryError, type Span } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { memoized } from "../values/memoized.ts";
import { plural, shorten } from "../values/wording.ts";
import { branchTaken, causeOf, joinClauses } from "./cause.ts";
import { Journey, type Stop } from "./journey.ts";
import { type Route, routesOf, type TableRow, Thread } from "./origin.ts";
import { type Outcome, outcomeOf, outcomeText, type RowRun, rowRunner } from "./row-run.ts";
import type { Clause, Stretch } from "./stretch.ts";
import { isRowWise, stretchOf } from "./stretch.ts";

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
  /** It is in a branch of a long CASE that did not decide the row. */
  readonly isAside: boolean;
}

interface ExplainedStop extends Pick<Stop, "title" | "span" | "drops"> {
  readonly sentence: Sentence;
  readonly text: string;
}

export interface Explanation {
  /** Its index among the tables that the query reads. */
  readonly table: number;
  readonly row: number;
  readonly isKept: boolean;
  readonly sentence: Sentence;
  /** The sentence as plain text. */
  readonly text: string;
  /** The SQL that decided the row's fate. */
  readonly decidedBy?: Span;
  /** The pipeline that scans the row, and the one where `decidedBy` runs. */
  readonly scannedIn: number;
  readonly decidedIn: number;
  /** What is computed for the row before it meets any other. */
  readonly nodes: readonly ExplainedNode[];
  /** What then becomes of it, in a query that joins, groups, sorts or cuts its rows. */
  readonly stops: readonly ExplainedStop[];
}

interface Line {
  readonly expr: Expr;
  readonly depth: number;
  readonly role?: string;
  readonly parent?: Expr;
}

const MAX_LINES = 3_000;
/** A CASE with fewer is taken in at a glance. */
const MANY_WHENS = 3;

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

function rootsOf(clause: Clause): Line[] {
  const { kind, name, expr } = clause;
  if (kind === "filter") return [{ expr, depth: 0, role: name }];
  if (kind === "column" && expr.kind === "column") return [];
  const isNamed = name !== printWritten(expr, name.length + 1) && name.length <= 24;
  const own = { expr: written(expr), depth: 0, role: isNamed ? name : kind === "key" ? "key" : "SELECT" };
  return kind === "aggregated" && clause.filter
    ? [{ expr: clause.filter, depth: 0, role: "FILTER" }, own]
    : [own];
}

/** The filter and everything that is computed, as one list. */
function outline({ clauses }: Stretch): Line[] {
  const roots = clauses.flatMap(rootsOf);
  const lines: Line[] = [];
  const pending = roots.toReversed();
  for (let line = pending.pop(); line && lines.length < MAX_LINES; line = pending.pop()) {
    lines.push(line);
    pending.push(...linesUnder(line).slice(0, MAX_LINES).toReversed());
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

/** The verdict as far as the row's own values decide it. `name` is how a sentence calls the row. */
function ownVerdict({ clauses }: Stretch, run: RowRun, name: Sentence): Verdict {
  const { error, droppedBy } = run;
  if (error)
    return { sentence: say`${name} ${strong("fails the query")}: ${fromMessage(error.message)}.`, path: [] };
  if (droppedBy) return because(say`${name} is ${strong("dropped")}`, droppedBy.expr, run);

  for (const clause of clauses) {
    if (clause.kind === "aggregated" && clause.filter && run.values.get(clause.filter) !== true)
      return because(
        say`${name} is ${strong("left out of")} ${code(shorten(clause.name, 48))}`,
        clause.filter,
        run,
      );
  }
  const filter = clauses.find(({ kind }) => kind === "filter")?.expr;
  const computed = clauses.filter(
    ({ kind, expr }) => kind !== "filter" && childrenOf(written(expr)).length > 0,
  );
  const output =
    computed.find(({ expr }) => written(expr).kind === "case") ?? (filter ? undefined : computed.at(0));
  if (output) {
    const value = shorten(outcomeText(outcomeOf(output.expr, run)), 40);
    const subject = output.name.length <= 24 && output.kind === "column" ? code(output.name) : say`its value`;
    return because(say`${name} is kept, and ${subject} is ${strong(value)}`, output.expr, run);
  }
  if (filter) return because(say`${name} is ${strong("kept")}`, filter, run);
  return { sentence: say`${name} is ${strong("kept")} because there is no WHERE.`, path: [] };
}

function lastVerdict({ clauses }: Stretch, { subject, predicate, drops }: Stop, name: Sentence): Verdict {
  const isFiltered = drops && clauses.some(({ kind }) => kind === "filter");
  let start = say`${name} ${isFiltered ? "passes WHERE, but " : ""}`;
  if (subject !== "it" && drops)
    start = say`${name} ${isFiltered ? "passes WHERE" : "is grouped"}, but ${subject} `;
  return { sentence: say`${start}${predicate}.`, path: [] };
}

function* explainOn(plan: PreparedPlan, route: Route, row: number, name: Sentence): Execution<Explanation> {
  const [scan] = route;
  const stretch = stretchOf(route);
  const run = rowRunner(stretch, plan.tables[scan.table].table)(row);
  let journey: Journey | undefined;
  if (!run.droppedBy && route.slice(1).some((node) => !isRowWise(node)) && !isOnlyTotalled(route)) {
    journey = new Journey(route, new Thread(plan, route, configure({}), row), run);
    yield* journey.follow();
  }
  const stops = journey?.stops ?? [];
  const last = stops.at(-1);
  // A row that LIMIT leaves out need not be computed, so it cannot fail the query.
  const decider = run.error && !journey?.isLeftOut ? undefined : last;
  const { sentence, path } = decider ? lastVerdict(stretch, decider, name) : ownVerdict(stretch, run, name);
  // A column has no step of its own, so the operator that read it is the one that decided.
  const cause = path.find((expr) => childrenOf(expr).length > 0) ?? path.at(0);
  const scannedIn = pipelineOf(plan, scan) ?? 0;
  return {
    table: scan.table,
    row,
    isKept: !run.droppedBy && !last?.drops,
    sentence,
    text: plainText(sentence),
    decidedBy: decider ? (decider.drops ? decider.span : undefined) : (run.error?.span ?? cause?.span),
    scannedIn,
    decidedIn: decider ? (pipelineOf(plan, decider.node) ?? scannedIn) : scannedIn,
    nodes: explainNodes(stretch, run, path),
    stops: decider ? stops.map(explainStop) : [],
  };
}

function pipelineOf({ pipelines }: PreparedPlan, node: PlanNode): number | undefined {
  const index = pipelines.findLastIndex(
    ({ source, stages }) =>
      source.node === node ||
      stages.some(({ nodes, operator }) => operator?.node === node || nodes.includes(node)),
  );
  return index < 0 ? undefined : index;
}

/** Every row goes into the same aggregates, and nothing happens to those. */
function isOnlyTotalled(route: Route): boolean {
  const total = route.findIndex((node) => node.kind === "aggregate" && node.keys.length === 0);
  return (
    total > 0 &&
    route.slice(1, total).every(isRowWise) &&
    route.slice(total + 1).every(({ kind }) => kind === "project")
  );
}

function explainStop({ title, subject, predicate, span, drops }: Stop): ExplainedStop {
  const sentence = say`${subject === "it" ? "It" : "Its group"} ${predicate}.`;
  return { title, span, drops, sentence, text: plainText(sentence) };
}

function explainNodes(stretch: Stretch, run: RowRun, path: readonly Expr[]): ExplainedNode[] {
  const takenBy = memoized((choice: Case) => branchTaken(choice, run));
  const aside = new Set<Expr | undefined>();
  return outline(stretch).map(({ expr, depth, role, parent }) => {
    const taken = parent?.kind === "case" ? takenBy(parent) : undefined;
    const decider = parent?.kind === "case" && parent.branches.find(({ result }) => result === taken)?.when;
    const decides = [taken, decider].some((part) => part && written(part) === expr) || path.includes(expr);
    const isLong = parent?.kind === "case" && parent.branches.length >= MANY_WHENS;
    const hasFailed = outcomeOf(expr, run).kind === "error";
    if (aside.has(parent) || (isLong && role && !decides && !hasFailed)) aside.add(expr);
    return {
      depth,
      role,
      sql: printWritten(expr, 80),
      span: expr.span,
      outcome: outcomeOf(expr, run),
      isTaken: taken !== undefined && written(taken) === expr,
      isCause: path.includes(expr),
      isAside: aside.has(expr),
    };
  });
}

/** A table's index among those that the statement reads. By default, the first. */
export function findTable({ tables }: Statement, name: string | undefined): number {
  const index = name === undefined ? 0 : tables.findIndex((table) => table.name === name);
  if (index >= 0) return index;
  throw new QueryError("argument", `the query does not read a table \`${name}\``);
}

/** An explanation, and the outcome of each of its nodes for any other row of the table. */
interface Inquiry {
  readonly explanation: Explanation;
  readonly outcomesOf: (row: number) => Outcome[];
}

/** A table that is read twice gives a row two chances. The first that gets it into the result is the one explained. */
export function* explainRow(statement: Statement, { table, row }: TableRow): Execution<Inquiry> {
  const { name, table: rows } = statement.tables[table];
  if (!Number.isInteger(row) || row < 0 || row >= rows.rowCount)
    throw new QueryError(
      "argument",
      `no row ${row}: the table has ${plural(rows.rowCount, "row")}, counted from 0`,
    );
  const plan = optimize(statement);
  const subject = name && statement.tables.length > 1 ? say`Row ${row} of ${code(name)}` : say`Row ${row}`;
  let best: Inquiry | undefined;
  for (const route of routesOf(plan.root, table)) {
    const explanation = yield* explainOn(plan, route, row, subject);
    if (!best || explanation.isKept) best = { explanation, outcomesOf: truthTable(stretchOf(route), rows) };
    if (explanation.isKept) break;
  }
  if (best) return best;
  throw new QueryError("argument", "only a WITH query that is never used reads this table");
}

function truthTable(stretch: Stretch, table: Table): Inquiry["outcomesOf"] {
  const lines = outline(stretch);
  const run = rowRunner(stretch, table);
  return (row) => {
    const rowRun = run(row);
    return lines.map(({ expr }) => outcomeOf(expr, rowRun));
  };
}
