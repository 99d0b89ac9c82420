/** The contenders that need no download. */
import { type QueryOptions, query, type Tables } from "../index.ts";
import type { Table } from "../table/table.ts";
import { type Answer, type Contender, contender, plainColumns } from "./answers.ts";
import type { Workload } from "./workloads.ts";

/** Through the public `query`: parsing, planning and building the result are all timed. */
export function engineContender(name: string, tables: Tables, sql: string, options: QueryOptions): Contender {
  return contender(
    name,
    () => query(tables, sql, options),
    (result) => plainColumns(result.table),
  );
}

export function loopContender(table: Table, { loop }: Workload): Contender {
  const columns = plainColumns(table);
  const fields = (row: number) => table.columns.map(({ name }, index) => [name, columns[index][row]]);
  // Parsed objects have the compact layout of literals, which objects built key by key do not.
  const rows = Array.from({ length: table.rowCount }, (_, row) =>
    JSON.parse(JSON.stringify(Object.fromEntries(fields(row)))),
  );
  return contender(
    "row loop",
    () => loop(rows),
    (result) => result as Answer,
  );
}
