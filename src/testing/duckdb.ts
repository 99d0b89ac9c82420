/** Real DuckDB, for tests to ask. */

import { tableFromIPC, tableToIPC } from "apache-arrow";
import { MACROS, spellForDuckDb, tablesForDuckDb } from "../analysis/duckdb-spelling.ts";
import { toArrowTable } from "../io/arrow/write-arrow.ts";
import { bindStatement } from "../sql/bind.ts";
import { startDuckDb } from "./start-duckdb.ts";

const bindings = await startDuckDb();
bindings.open({});

const connect = () => bindings.connect().useUnsafe((_, id) => id);
const runOn = (id) => (statement) => tableFromIPC(bindings.runQuery(id, statement));

/** Runs statements on a connection of its own, whose settings no other test sees. */
export const duckDbSession = () => runOn(connect());

const connection = connect();
const run = runOn(connection);
for (const statement of ["SET autoinstall_known_extensions = false", ...MACROS]) run(statement);

const loaded = new Map();

/** Its rows as text. It gets the query as the Ask DuckDB tool would spell it. */
export function askDuckDb(tables, sql, dialect) {
  const statement = bindStatement(tables, sql, { dialect });
  const fresh = statement.tables.filter(({ name, table }) => loaded.get(name) !== table);
  for (const [name, table] of Object.entries(tablesForDuckDb({ ...statement, tables: fresh }))) {
    run(`DROP TABLE IF EXISTS "${name}"`);
    bindings.insertArrowFromIPCStream(connection, tableToIPC(toArrowTable(table), "stream"), { name });
  }
  for (const { name, table } of fresh) loaded.set(name, table);
  run(`CREATE OR REPLACE TABLE answer AS ${spellForDuckDb(statement)}`);
  const answer = run("SELECT COLUMNS(*)::VARCHAR FROM answer");
  const columns = answer.schema.fields.map((_, index) => [...answer.getChildAt(index)]);
  return Array.from({ length: answer.numRows }, (_, row) => columns.map((column) => column[row]));
}
