/** The comparison as the page shows it: plain data, from the first rows of each table. */
import type { DialectId } from "../../dialects/dialect.ts";
import type { Table } from "../../table/table.ts";
import { QueryError } from "../../values/errors.ts";
import type { Execution } from "../../values/execution.ts";
import { currentTime } from "../../values/time.ts";
import { isReordered } from "./answers.ts";
import { answersInEach, type Comparison, type Difference, findDifferences } from "./compare.ts";
import { type DifferenceTable, differenceTable } from "./table.ts";
import { answerTo, bindWatched } from "./trials.ts";

const MAX_TABLE_ROWS = 2048;
const MAX_NAMED_ROWS = 8;

type NamedTables = Readonly<Record<string, Table>>;

export interface Asked {
  readonly sql: string;
  readonly dialect: DialectId;
  readonly now?: string;
  readonly readsEveryRow?: boolean;
}

interface Disagreement {
  readonly dialects: readonly DialectId[];
  /** Set if a table is longer, and only this many of its rows were used. */
  readonly rowLimit?: number;
}

/** Its `rows` are only the first few of `rowCount`. */
export interface ReportedDifference extends Difference {
  readonly rowCount: number;
  /** The first of its dialects does not accept the SQL, so it has no steps. */
  readonly isRefused: boolean;
}

export interface DialectReport extends Disagreement, DifferenceTable {
  /** Ours comes first. */
  readonly columns: readonly { readonly dialect: DialectId; readonly error?: string }[];
  /** Those that differ have our rows, in another order. */
  readonly isOrderOnly: boolean;
  readonly differences: readonly ReportedDifference[];
}

interface Compared extends Disagreement {
  readonly comparison: Comparison;
}

/** The result's hint and the view ask the same question, one after the other. */
const latest = new WeakMap<NamedTables, { readonly question: string; readonly compared: Compared }>();

function* compare(tables: NamedTables, asked: Asked): Execution<Compared> {
  const { sql, dialect, now = currentTime(), readsEveryRow = false } = asked;
  const question = JSON.stringify([sql, dialect, asked.now, readsEveryRow]);
  const known = latest.get(tables);
  if (known?.question === question) return known.compared;

  const cut: Record<string, Table> = { ...tables };
  const long = Object.entries(tables).filter(
    ([, { rowCount }]) => rowCount > MAX_TABLE_ROWS && !readsEveryRow,
  );
  for (const [name, table] of long) {
    const limited = { tables: table, sql: `SELECT * FROM t LIMIT ${MAX_TABLE_ROWS}`, now };
    const first = yield* answerTo(bindWatched(limited, {}));
    if (first instanceof QueryError) throw first;
    cut[name] = first;
  }
  const comparison = yield* answersInEach({ tables: cut, sql, now }, dialect);
  const dialects = comparison.answers.filter(({ lines }) => lines.size > 0).map((each) => each.dialect);
  const compared = { comparison, dialects, rowLimit: long.length > 0 ? MAX_TABLE_ROWS : undefined };
  if (!readsEveryRow) latest.set(tables, { question, compared });
  return compared;
}

export function* whoDisagrees(tables: NamedTables, asked: Asked): Execution<Disagreement> {
  const { dialects, rowLimit } = yield* compare(tables, asked);
  return { dialects, rowLimit };
}

export function* reportOnDialects(tables: NamedTables, asked: Asked): Execution<DialectReport> {
  const { comparison, dialects, rowLimit } = yield* compare(tables, asked);
  const { answers } = comparison;
  const differing = answers.filter(({ lines }) => lines.size > 0);
  const differences = yield* findDifferences(comparison);
  return {
    dialects,
    rowLimit,
    columns: answers.map(({ dialect, answer }) => ({
      dialect,
      error: answer instanceof QueryError ? answer.message : undefined,
    })),
    ...differenceTable(
      comparison,
      differences.flatMap(({ rows }) => rows.slice(0, 1)),
    ),
    isOrderOnly: differing.length > 0 && differing.every(({ rows }) => isReordered(answers[0].rows, rows)),
    differences: differences.map(({ rows, ...rest }) => ({
      ...rest,
      rows: rows.slice(0, MAX_NAMED_ROWS),
      rowCount: rows.length,
      isRefused: answers.some(
        ({ dialect, statement }) => dialect === rest.dialects[0] && statement instanceof QueryError,
      ),
    })),
  };
}
