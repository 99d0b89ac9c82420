/** Run by Node in a process of its own, since a page cannot see its peak memory. Prints bytes, as JSON. */
import { query } from "../index.ts";
import type { Table } from "../table/table.ts";
import { columnsIn, generateTable } from "./data.ts";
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

const [index, rowCount] = process.argv.slice(2).map(Number);
const { sql } = WORKLOADS[index];
const before = process.memoryUsage.rss();
const table = generateTable(columnsIn(sql), rowCount);
const result = query(table, sql);
const peak = process.resourceUsage().maxRSS * 1024 - before;
console.log(JSON.stringify({ data: bytesOf(table, result.table), peak }));
