/** Talking to a DuckDB-WASM that has been started, in a browser or in Node. */
import { tableFromIPC, tableToIPC } from "apache-arrow";
import type { DuckDBBindings } from "../../node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking";
import { toArrowTable } from "../io/arrow/write-arrow.ts";
import type { Table } from "../table/table.ts";

export type Bindings = DuckDBBindings;

export function connect(bindings: Bindings, ...statements: string[]): number {
  const connection = bindings.connect().useUnsafe((_, id) => id);
  for (const statement of statements) bindings.runQuery(connection, statement);
  return connection;
}

/** A new database that holds the tables, and that fetches no extension. */
export function openWith(
  bindings: Bindings,
  tables: Readonly<Record<string, Table>>,
  ...statements: string[]
): number {
  bindings.open({});
  const noExtensions = ["SET autoinstall_known_extensions = false", "SET autoload_known_extensions = false"];
  const connection = connect(bindings, ...noExtensions, ...statements);
  for (const [name, table] of Object.entries(tables)) {
    if (table.columns.length > 0)
      bindings.insertArrowFromIPCStream(connection, tableToIPC(toArrowTable(table), "stream"), { name });
  }
  return connection;
}

/** The result of a query whose columns are all text. */
export function textRowsOf(bindings: Bindings, connection: number, sql: string): (string | null)[][] {
  const result = tableFromIPC(bindings.runQuery(connection, sql));
  const columns = result.schema.fields.map((_, index) => [...(result.getChildAt(index) ?? [])]);
  return Array.from({ length: result.numRows }, (_, row) => columns.map((column) => column[row]));
}
