/** Input that would make an operator run away. */
import { expect, test } from "vitest";
import { ENGINES } from "../engines/all.ts";
import { buildTable, generateTable, query, trace } from "../index.ts";
import { slotsOf } from "../kernels/hash/column.ts";
import { hashRows } from "../kernels/hash/hash.ts";
import { standaloneArena } from "../kernels/memory/memory.ts";
import { readAs } from "../table/table.ts";
import { firstRows } from "../table/vector.ts";
import { work } from "../trace/work.ts";
import { attempt } from "../values/errors.ts";
import { FIRST_SEED } from "./hash-table.ts";

const numbers = (rows) =>
  generateTable({
    rows,
    columns: [{ name: "n", type: "INT", distribution: "ascending", cardinality: rows }],
  });
const three = numbers(3);

test("a join that explodes stops at the limit, and says which join it is", () => {
  const sql = "SELECT count(*) FROM t a JOIN t b ON a.n * 0 = b.n * 0";
  const error = attempt(() => query(numbers(100_000), sql));
  expect([error.kind, error.message]).toEqual(["limit", expect.stringMatching(/this join.*20,000,000 rows/)]);
  expect(sql.slice(error.span.start, error.span.end)).toContain("a.n * 0 = b.n * 0");
});

test.each(ENGINES)("$id stops a join at LIMIT, long before it would explode", ({ id: engine }) => {
  expect(query(numbers(20_000), "SELECT * FROM t a, t b LIMIT 5", { engine }).rowCount).toBe(5);
});

test("keys that were chosen to collide cost no more than a few tries each", () => {
  const candidates = numbers(2 ** 21);
  const hashes = new Int32Array(candidates.rowCount);
  const key = slotsOf(readAs(candidates.columns[0]));
  hashRows(standaloneArena().memory, [key], firstRows(hashes.length), FIRST_SEED, hashes);
  const values = [...hashes.keys()].filter((row) => (hashes[row] & 0x3fff) < 32);
  const table = buildTable([{ name: "n", type: "INT", values }]);
  const before = work.cellsRead;
  expect(query(table, "SELECT n, count(*) FROM t GROUP BY n").rowCount).toBe(values.length);
  expect(work.cellsRead - before).toBeLessThan(50 * values.length);
  expect(trace(table, "SELECT DISTINCT n FROM t").steps.map(({ op }) => op)).toContain("rehash");
});

const repeated = (count, text, separator) =>
  Array.from({ length: count }, (_, index) => text(index)).join(separator);

test.each([
  ["a UNION of 2,000", repeated(2000, (index) => `SELECT ${index % 7}`, " UNION "), 7],
  [
    "60 joined tables",
    `SELECT 1 FROM t t0 ${repeated(59, (index) => `JOIN t t${index + 1} USING (n)`, " ")}`,
    3,
  ],
  ["100 derived tables", `${"SELECT * FROM (".repeat(100)}SELECT * FROM t${") x".repeat(100)}`, 3],
  [
    "WITH queries that double",
    `WITH w0 AS (SELECT * FROM t), ${repeated(40, (index) => `w${index + 1} AS (SELECT a.n FROM w${index} a JOIN w${index} b USING (n))`, ", ")} SELECT * FROM w40`,
    3,
  ],
  [
    "20 correlated levels",
    `SELECT * FROM t t0 WHERE ${repeated(20, (index) => `EXISTS (SELECT 1 FROM t t${index + 1} WHERE t${index + 1}.n = t${index}.n AND `, "")}TRUE${")".repeat(20)}`,
    3,
  ],
])("%s run on every engine", (_, sql, rowCount) => {
  for (const { id: engine } of ENGINES) {
    expect(query(three, sql, { engine }).rowCount).toBe(rowCount);
    expect(trace(three, sql, { engine }).error).toBeUndefined();
  }
});

test.each([
  ["derived tables", `${"SELECT * FROM (".repeat(5000)}SELECT 1${") x".repeat(5000)}`],
  ["subqueries", `SELECT ${"(SELECT ".repeat(5000)}1${")".repeat(5000)}`],
  ["EXCEPTs", repeated(5000, () => "SELECT 1", " EXCEPT ")],
  [
    "WITH queries",
    `WITH w0 AS (SELECT 1), ${repeated(5000, (index) => `w${index + 1} AS (SELECT * FROM w${index})`, ", ")} SELECT * FROM w5000`,
  ],
  ["tables", `SELECT 1 FROM ${repeated(5000, (index) => `t t${index}`, ", ")}`],
])("5,000 %s are refused by a limit", (_, sql) => {
  expect(attempt(() => query(three, sql)).kind).toBe("limit");
});
