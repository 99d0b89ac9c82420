import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const duckdb = require("@duckdb/duckdb-wasm/dist/duckdb-node-blocking.cjs");
const bundle = { mainModule: require.resolve("@duckdb/duckdb-wasm/dist/duckdb-eh.wasm"), mainWorker: "" };

/** A DuckDB of one's own, in Node. Opening a database ends all of an instance's connections. */
export async function startDuckDb() {
  const logger = new duckdb.VoidLogger();
  const made = await duckdb.createDuckDB({ mvp: bundle, eh: bundle }, logger, duckdb.NODE_RUNTIME);
  return made.instantiate();
}
