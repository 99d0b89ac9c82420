/** DuckDB-WASM, from our own origin and in the calling thread, which must be a worker's. */
import wasmUrl from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
// The package ships its blocking build for browsers, but does not export it.
import * as duckdb from "../../node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking";
import type { Bindings } from "./duckdb-session.ts";

export { openWith, textRowsOf } from "./duckdb-session.ts";

export async function startDuckDb(): Promise<Bindings> {
  const bundle = { mainModule: new URL(wasmUrl, import.meta.url).href, mainWorker: "" };
  const bindings = await duckdb.createDuckDB(
    { mvp: bundle, eh: bundle },
    new duckdb.VoidLogger(),
    duckdb.BROWSER_RUNTIME,
  );
  return bindings.instantiate(() => {});
}
