/** One query at two sizes. Node runs it in a process of its own, since a page cannot see its peak memory. */
import { query } from "../index.ts";
import type { Table } from "../table/table.ts";
import { columnsIn, generateTable, wordsIn } from "./data.ts";
import type { BenchQuery } from "./fresh/queries.ts";
import { drawTables } from "./fresh/tables.ts";
import { type Clock, measure } from "./measure.ts";
import { WORKLOADS } from "./workloads.ts";

/** Arrays that a result shares with its table count once. */
function bytesOf(...tables: Table[]): number {
  const arrays = tables.flatMap(({ columns }) =>
    columns.flatMap(({ values, isNull, dictionary }) => [
      values,
      isNull,
      ...(dictionary.kind === "utf8" ? [dictionary.bytes, dictionary.offsets] : []),
    ]),
  );
  return [...new Set(arrays)].reduce((total, array) => total + (array?.byteLength ?? 0), 0);
}

/** `subject` is a fresh query, or the number of a workload. `peakBytes` gives the growth of the process so far. */
export function scaling(
  subject: BenchQuery | number,
  seed: number,
  rowCount: number,
  clock: Clock,
  peakBytes: () => number,
) {
  const isWorkload = typeof subject === "number";
  const { sql, dialect } = isWorkload ? { ...WORKLOADS[subject], dialect: undefined } : subject;
  const words = wordsIn(sql);
  const tablesOf = (size: number): Record<string, Table> =>
    isWorkload
      ? { t: generateTable(columnsIn(sql), size) }
      : drawTables(seed, size, (column) => words.has(column));

  const largeTables = tablesOf(10 * rowCount);
  const data = bytesOf(...Object.values(largeTables), query(largeTables, sql, { dialect }).table);
  const peak = peakBytes();
  const runs = [tablesOf(rowCount), largeTables].map((tables) => () => query(tables, sql, { dialect }));
  const [small, large] = measure(runs, { warmUps: 1, rounds: 9, budgetMs: 2000, clock });
  return { small, large, data, peak };
}
