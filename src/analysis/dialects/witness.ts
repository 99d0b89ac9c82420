/** A row that shows two dialects parting: the innermost subexpression that differs there, and what it reads. */

import { configure } from "../../engines/options.ts";
import { optimize } from "../../plan/optimize.ts";
import { type Expr, nodesOf, referencesIn, written } from "../../sql/expression.ts";
import { printSql } from "../../sql/print.ts";
import type { Statement } from "../../sql/query.ts";
import { attempt, QueryError, type Span } from "../../values/errors.ts";
import { type Execution, PAUSE } from "../../values/execution.ts";
import { contains, isSameSpan, spanLength } from "../../values/span.ts";
import { formatLiteral } from "../../values/text-form.ts";
import { orError } from "../check.ts";
import { type Outcome, outcomeOf, type RowRun, rowRunner } from "../row-run.ts";
import { expressionsOfStretch, rowsOfNode, type Stretch, stretchesOf } from "../stretch.ts";
import { comparable } from "./row-keys.ts";

const MAX_ROWS = 20_000;
const ROWS_PER_PAUSE = 512;
/** Within a query, even a DOUBLE's last digit can decide a test. */
const ALL_DIGITS = 17;

export interface Witness {
  readonly span: Span;
  /** The columns that it reads, with their values as literals. */
  readonly operands: readonly { readonly name: string; readonly value: string }[];
  /** Set if it names no operand, and yet this is only one of its values. */
  readonly oneOf?: "row" | "group";
  /** For each statement. Equal values have equal keys. */
  readonly outcomes: readonly { readonly outcome: Outcome; readonly key: string }[];
}

/** One dialect's view of a place in the SQL. */
interface View {
  readonly stretch: Stretch;
  /** The subexpressions around the place, innermost first. */
  readonly around: readonly Expr[];
  readonly rowCount: number;
  readonly run: (row: number) => RowRun;
}

const widthOf = ({ span }: Expr) => spanLength(span);

function* viewOf(statement: Statement, place: Span): Execution<View | undefined> {
  const plan = attempt(() => optimize(statement));
  if (plan instanceof QueryError) return undefined;
  const [found] = stretchesOf(plan.root)
    .map((stretch) => {
      const around = [...nodesOf(...expressionsOfStretch(stretch))]
        .filter((node) => written(node) === node && contains(node.span, place))
        .sort((a, b) => widthOf(a) - widthOf(b));
      return { stretch, around };
    })
    .filter(({ around }) => around.length > 0)
    .sort((a, b) => widthOf(a.around[0]) - widthOf(b.around[0]));
  if (!found) return undefined;
  const table = yield* orError(rowsOfNode(plan, found.stretch.source, configure({}), MAX_ROWS));
  if (table instanceof QueryError) return undefined;
  return { ...found, rowCount: table.rowCount, run: rowRunner(found.stretch, table) };
}

function nodeAt({ around }: View, place: Span): Expr | undefined {
  return around.find(({ span }) => isSameSpan(span, place));
}

function keyOf(expr: Expr, run: RowRun): string {
  const value = run.values.get(expr);
  return value === undefined
    ? outcomeOf(expr, run).kind
    : JSON.stringify([comparable(value, expr.type, ALL_DIGITS)]);
}

/** All that the row hands on. */
function fateOf({ stretch }: View, run: RowRun): string {
  if (run.error || run.droppedBy) return run.error ? "fails" : "dropped";
  return stretch.clauses.map(({ expr }) => keyOf(expr, run)).join();
}

function witnessAt(views: readonly View[], row: number): Witness | undefined {
  const runs = views.map(({ run }) => run(row));
  if (fateOf(views[0], runs[0]) === fateOf(views[1], runs[1])) return undefined;
  for (const { span } of views[0].around) {
    const nodes = views.flatMap((view) => nodeAt(view, span) ?? []);
    if (nodes.length < views.length) continue;
    const outcomes = nodes.map((node, side) => ({
      outcome: outcomeOf(node, runs[side]),
      key: keyOf(node, runs[side]),
    }));
    if (outcomes.some(({ outcome }) => outcome.kind === "not evaluated")) return undefined;
    if (outcomes.slice(1).some(({ key }) => key === outcomes[0].key)) continue;

    const isColumn = nodes.some(({ kind }) => kind === "column");
    const read = nodes.map((node) => (isColumn ? [] : referencesIn(node)));
    const inputs = read.map((columns, side) =>
      JSON.stringify(columns.map(({ index, type }) => comparable(runs[side].column(index), type))),
    );
    // Where the operands differ already, this is not the place that they part.
    if (inputs.some((each) => each !== inputs[0])) return undefined;
    const named = new Map(read[0].map((column) => [printSql(column, 30), column]));
    const operands = [...named].map(([name, { index, type }]) => ({
      name,
      value: formatLiteral(runs[0].column(index), type),
    }));
    const unit = views[0].stretch.source.kind === "aggregate" ? "group" : "row";
    return { span, operands, outcomes, oneOf: isColumn && views[0].rowCount > 1 ? unit : undefined };
  }
  return undefined;
}

/** Whether the rule, on its own, takes us to the value that the others all have. */
function showsRule(
  { span, outcomes: [, ...others] }: Witness,
  mixed: View | undefined,
  row: number,
): boolean {
  const node = mixed && nodeAt(mixed, span);
  if (!mixed || !node) return false;
  return others.every(({ key }) => key === keyOf(node, mixed.run(row)));
}

export interface Search {
  readonly span: Span;
  /** Ours comes first. */
  readonly statements: readonly Statement[];
  /** Ours, with just the one rule of theirs. */
  readonly mixed?: Statement;
  /** Rows to try before the others. */
  readonly failingRow?: number;
  readonly resultRow?: number;
}

export function* findWitness(search: Search): Execution<Witness | undefined> {
  const views: View[] = [];
  for (const statement of search.statements) {
    const view = yield* viewOf(statement, search.span);
    if (!view) return undefined;
    views.push(view);
  }
  const mixed = search.mixed && (yield* viewOf(search.mixed, search.span));
  const rowCount = Math.min(...[...views, mixed ?? views[0]].map((view) => view.rowCount));
  const keepsEveryRow = views[0].stretch.clauses.every(({ kind }) => kind === "column");
  const likely = search.failingRow ?? (keepsEveryRow ? search.resultRow : undefined) ?? 0;

  let first: Witness | undefined;
  for (let row = -1; row < Math.min(rowCount, first ? ROWS_PER_PAUSE : MAX_ROWS); row++) {
    const tried = row < 0 ? likely : row;
    const witness = tried < rowCount ? witnessAt(views, tried) : undefined;
    if (witness && showsRule(witness, mixed, tried)) return witness;
    first ??= witness;
    if (row % ROWS_PER_PAUSE === 0) yield PAUSE;
  }
  return first;
}
