/** Native DuckDB on one thread. It takes 100 MB and only this benchmark needs it, so it is fetched on first use. */
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const [PACKAGE, VERSION] = ["@duckdb/node-api", "2.0.0-r.1"];
const FOLDER = resolve("node_modules/.cache", `native-duckdb-${VERSION}`);

export async function connect() {
  const manifest = join(FOLDER, "package.json");
  if (!existsSync(join(FOLDER, "node_modules", PACKAGE))) {
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(manifest, JSON.stringify({ dependencies: { [PACKAGE]: VERSION } }));
    execSync("npm install --silent", { cwd: FOLDER, stdio: ["ignore", "ignore", "inherit"] });
  }
  const { DuckDBInstance } = createRequire(manifest)(PACKAGE);
  const connection = await (await DuckDBInstance.create(":memory:", { threads: "1" })).connect();
  return async (sql) => (await connection.runAndReadAll(sql)).getRows();
}
