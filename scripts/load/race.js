/** `readTable` and native DuckDB take turns at loading one file into a table in memory. */
import { readFileSync } from "node:fs";
import { query, readTable } from "../../dist/lib/index.js";
import { cpuMilliseconds } from "./clock.js";

const ROUNDS = 7;
const CHECKED_ROWS = 1000;

/** Each contender's times, in the order that they were taken. */
export async function race(duckdb, path) {
  const times = { ours: [], theirs: [] };
  let table;
  for (let round = 0; round <= ROUNDS; round++) {
    table = undefined;
    times.ours.push(await cpuMilliseconds(async () => (table = await readTable(readFileSync(path), path))));
    await duckdb("DROP TABLE IF EXISTS t");
    times.theirs.push(await cpuMilliseconds(() => duckdb(`CREATE TABLE t AS FROM '${path}'`)));
  }
  await checkEqual(duckdb, table, path);
  return { rowCount: table.rowCount, ...times };
}

/** The first rows and the last, cell by cell, and each column's count of distinct values. */
async function checkEqual(duckdb, table, path) {
  const counts = table.columns.map(({ name }) => `count(DISTINCT "${name}") AS "${name}"`);
  const queries = [
    `SELECT count(*) AS n, ${counts} FROM t`,
    `SELECT * FROM t LIMIT ${CHECKED_ROWS}`,
    `SELECT * FROM t LIMIT ${2 * CHECKED_ROWS} OFFSET ${table.rowCount - CHECKED_ROWS}`,
  ];
  for (const sql of queries) {
    const result = query(table, sql);
    const comparable = (cell, place) =>
      cell !== null && result.types[place] === "DOUBLE" ? Number(cell) : cell;
    const [ours, theirs] = [result.toText(), await duckdb(`SELECT COLUMNS(*)::VARCHAR FROM (${sql})`)].map(
      (rows) => JSON.stringify(rows.map((row) => row.map(comparable))),
    );
    if (ours !== theirs) throw new Error(`${path}: DuckDB gives another answer to ${sql}`);
  }
}
