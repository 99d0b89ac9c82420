/** The same data, stored every other way, must give the same answer. */

import type { Configuration } from "../engines/options.ts";
import type { NamedTable, Statement } from "../sql/query.ts";
import { withTables } from "../sql/query.ts";
import { storeValues } from "../table/build.ts";
import { type Column, columnOf } from "../table/table.ts";
import type { Execution } from "../values/execution.ts";
import { parseDatum } from "../values/text-form.ts";
import { type Datum, isList, type SqlType, type Value } from "../values/types.ts";
import { check, type Verdict } from "./check.ts";
import type { TableRow } from "./origin.ts";
import { cellReader } from "./row-run.ts";
import { withoutValues } from "./sql-edits.ts";

/** Only this many rows of each table are tried, since each is run dozens of times. */
const MAX_TRIED_ROWS = 2048;
const MAX_REPEATED_ROWS = 16;

interface Encoding {
  readonly name: string;
  /** The sets of rows to try. By default, all the rows once. */
  readonly samples?: (rows: readonly TableRow[]) => TableRow[][];
  /** Stores a column so that it reads as `values`. */
  readonly store: (column: Column, values: readonly Value[]) => Column;
}

function stored(column: Column, values: readonly Value[], text?: "flat" | "dictionary"): Column {
  return { ...column, ...columnOf(column.name, storeValues(column.type, values, text)) };
}

/** A value that would show if an engine read a slot that it should not. */
function garbage(type: SqlType, row: number): Datum {
  if (isList(type)) return '["garbage"]';
  const texts = row % 2 === 0 ? ["0", "0999-09-09", "1999-09-09"] : ["666", "true", "2066-06-06", "0.6"];
  return type.kind === "VARCHAR"
    ? "garbage"
    : (texts.map((text) => parseDatum(text, type)).find((datum) => datum !== undefined) ?? 0);
}

function withGarbage(column: Column, values: readonly Value[]): Column {
  const filled = stored(
    column,
    values.map((value, row) => value ?? garbage(column.type, row)),
  );
  if (values.includes(null))
    return { ...filled, isNull: Uint8Array.from(values, (value) => Number(value === null)), noNulls: false };
  return { ...filled, isNull: Uint8Array.from(values, (_, row) => row % 2), noNulls: true };
}

function repeating(column: Column, values: readonly Value[]): Column {
  const hidden = values.map((value, row) => (row === 0 ? value : garbage(column.type, row)));
  return { ...stored(column, hidden), isRepeating: true };
}

const ENCODINGS: readonly Encoding[] = [
  { name: "flat", store: (column, values) => stored(column, values, "flat") },
  { name: "dictionary", store: (column, values) => stored(column, values, "dictionary") },
  { name: "noNulls off", store: (column, values) => ({ ...stored(column, values), noNulls: false }) },
  { name: "garbage in hidden slots", store: withGarbage },
  {
    name: "constant columns repeating",
    store: (column, values) =>
      (values.every((value) => Object.is(value, values[0])) ? repeating : stored)(column, values),
  },
  {
    name: "each row repeating",
    samples: (rows) =>
      Array.from({ length: MAX_REPEATED_ROWS }, (_, wanted) =>
        rows.flatMap((each) => (each.row === wanted ? [each, each, each] : [])),
      ).filter(({ length }) => length > 0),
    store: repeating,
  },
];

/** The fewest rows found on which the engine is wrong. */
export interface Failure {
  readonly encoding: string;
  readonly batchSize: number;
  /** The query, with a table in the place of each VALUES, which cannot say how its rows are stored. */
  readonly sql: string;
  readonly tables: readonly Required<NamedTable>[];
  readonly rowCount: number;
  readonly message?: string;
}

export interface EncodingReport {
  readonly rowCount: number;
  /** Some table has more rows than were tried. */
  readonly isPart: boolean;
  readonly batchSizes: readonly number[];
  /** For each encoding, a verdict for each batch size. */
  readonly trials: readonly { readonly encoding: string; readonly verdicts: readonly Verdict["kind"][] }[];
  readonly failure?: Failure;
}

export function* tryEncodings(statement: Statement, configuration: Configuration): Execution<EncodingReport> {
  const cells = statement.tables.map(({ table }) => cellReader(table));
  const counts = statement.tables.map(({ table }) => Math.min(table.rowCount, MAX_TRIED_ROWS));
  const all = counts.flatMap((length, table) => Array.from({ length }, (_, row) => ({ table, row })));
  const longest = Math.max(...counts);
  const sizes = [1, 2, 3, Math.min(configuration.batchSize, longest), longest].filter((size) => size > 0);
  const batchSizes = [...new Set(sizes)].sort((a, b) => a - b);
  const over = ({ store }: Encoding, chosen: readonly TableRow[]) =>
    withTables(statement, (whole, table) => {
      // A SELECT without FROM reads one row of no columns.
      if (whole.columns.length === 0) return whole;
      const rows = chosen.filter((each) => each.table === table);
      const valuesOf = (column: number) => rows.map(({ row }) => cells[table](column, row));
      return {
        columns: whole.columns.map((column, index) => store(column, valuesOf(index))),
        rowCount: rows.length,
      };
    });

  const trials = [];
  let failure: Failure | undefined;
  for (const encoding of ENCODINGS) {
    const verdicts: Verdict["kind"][] = [];
    for (const batchSize of batchSizes) {
      const judge = (rows: readonly TableRow[]) =>
        check(over(encoding, rows), { ...configuration, batchSize });
      let worst: Verdict["kind"] = "equal";
      for (const rows of encoding.samples?.(all) ?? [all]) {
        const { kind } = yield* judge(rows);
        if (kind !== "equal") worst = kind;
        if (kind !== "wrong") continue;
        const fewest = yield* shrink(rows, judge);
        if (!failure || fewest.length < failure.rowCount) {
          failure = {
            encoding: encoding.name,
            batchSize,
            ...withoutValues(over(encoding, fewest)),
            rowCount: fewest.length,
            message: (yield* judge(fewest)).message,
          };
        }
        break;
      }
      verdicts.push(worst);
    }
    trials.push({ encoding: encoding.name, verdicts });
  }
  const isPart = statement.tables.some(({ table }) => table.rowCount > MAX_TRIED_ROWS);
  return { rowCount: all.length, isPart, batchSizes, trials, failure };
}

/** Drops ever smaller runs of rows for as long as the answer stays wrong, until no single row can go. */
function* shrink<Row>(
  start: readonly Row[],
  judge: (rows: readonly Row[]) => Execution<Verdict>,
): Execution<readonly Row[]> {
  let rows = start;
  for (let length = Math.ceil(rows.length / 2); length >= 1; ) {
    const before = rows.length;
    for (let at = 0; at < rows.length && rows.length > length; ) {
      const fewer = rows.toSpliced(at, length);
      if ((yield* judge(fewer)).kind === "wrong") rows = fewer;
      else at += length;
    }
    if (rows.length === before) length = Math.floor(length / 2);
  }
  return rows;
}
