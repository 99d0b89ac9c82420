/** The strategies that only tables of over a thousand rows reach, held to the row engine's answers. */
import { expect, test } from "vitest";
import { DIALECT_IDS } from "../dialects/dialect.ts";
import { buildTable, query, trace } from "../index.ts";
import { loopFaults } from "../testing/loops.ts";
import { outcome } from "../testing/outcome.ts";
import { expectWellFormed } from "../testing/steps.ts";

const ROWS = 1500;
const scrambled = (row, bound) => (Math.imul(row + 1, 0x9e3779b1) >>> 7) % bound;
const pick = (items) => (row) => items[scrambled(row, items.length)];
const holed = (valueAt, every) => (row) => (scrambled(row + every, every) === 0 ? null : valueAt(row));

const COLUMNS = {
  id: ["BIGINT", (row) => row],
  falling: ["INT", (row) => -7 * row],
  few: ["INT", holed((row) => scrambled(row, 7) - 3, 9)],
  /** In a small range at first, and then far outside it. */
  spreads: ["BIGINT", (row) => (row < 900 ? row % 400 : scrambled(row, 300) * 1e9)],
  lateNull: ["INT", (row) => (row > 1200 && row % 3 === 0 ? null : row % 450)],
  highest: ["BIGINT", holed((row) => 2n ** 63n - 1n - BigInt(scrambled(row, 200)), 5)],
  ends: ["BIGINT", pick([-(2n ** 63n), 2n ** 63n - 1n, 0n, -1n])],
  real: ["DOUBLE", holed(pick([0, -0, 1.5, Number.NaN, Infinity, -Infinity, 1e300, -2.25]), 6)],
  price: ["DECIMAL(12,2)", holed((row) => `${scrambled(row, 900) - 450}.25`, 8)],
  huge: [
    "DECIMAL(38,2)",
    holed(pick(["9".repeat(36), `-${"9".repeat(36)}`, "1.5", "-18446744073709551616"]), 7),
  ],
  big: ["DECIMAL(18,0)", pick(["9".repeat(18), "9".repeat(18), `-${"8".repeat(18)}`])],
  moment: ["TIMESTAMP", holed((row) => `19${60 + scrambled(row, 20)}-01-01 0${row % 10}:00:00`, 11)],
  flag: ["BOOLEAN", holed((row) => row % 3 === 0, 4)],
  city: ["VARCHAR", holed(pick(["", "Zürich", "東京", "😀", "～", "a", "a\0", "sixteen bytes ok"]), 10)],
  note: ["VARCHAR", holed((row) => `${"é".repeat(scrambled(row, 30))}/${scrambled(row, 40)}`, 13), "flat"],
};

const table = buildTable(
  Object.entries(COLUMNS).map(([name, [type, valueAt, encoding]]) => ({
    ...{ name, type, encoding },
    values: Array.from({ length: ROWS }, (_, row) => valueAt(row)),
  })),
);

const RUNS = [
  { engine: "simd", batchSize: 400 },
  { engine: "hive", batchSize: 700 },
  { engine: "duckdb", batchSize: 2048 },
];

function expectAgreement(sql, dialect, runs = RUNS) {
  const answer = (options) => outcome(table, sql, { dialect, ...options });
  const expected = answer({ engine: "row" });
  for (const run of runs) expect(answer(run), `${run.engine}: ${sql}`).toEqual(expected);
  return expected.rows;
}

const KEYS = [
  ...Object.keys(COLUMNS),
  "few, flag, lateNull",
  "city, few",
  "city, spreads, real",
  "note, city",
  "CASE WHEN few > 0 THEN 'up' WHEN few < 0 THEN city END",
  "CASE WHEN few > 0 THEN note WHEN few < 0 THEN city || note END",
  "substr(note, 25), 1 + 1",
];

test.each(KEYS)("groups by %s", (keys) => {
  const sql = `SELECT ${keys}, count(*), sum(few), max(city), count(DISTINCT few) FROM t WHERE id % 5 > 0 GROUP BY ${keys}`;
  expect(expectAgreement(sql).length).toBeGreaterThan(1);
});

test("every type's least, greatest and distinct values", () => {
  const calls = Object.keys(COLUMNS).map((name) => `min(${name}), max(${name}), count(DISTINCT ${name})`);
  for (const key of ["few", "lateNull"])
    expect(expectAgreement(`SELECT ${calls} FROM t GROUP BY ${key}`).length).toBeGreaterThan(7);
});

test.each(DIALECT_IDS)("%s: sums and means are exact, or fail as they should", (dialect) => {
  for (const name of ["few", "highest", "real", "price", "huge", "big"])
    for (const call of ["sum", "avg"])
      expectAgreement(`SELECT ${call}(${name}) FROM t GROUP BY id % 300`, dialect, RUNS.slice(0, 1));
});

const JOINS = [
  "a.id = b.lateNull",
  "a.spreads = b.spreads",
  "a.note = b.note",
  "a.city = b.city AND a.lateNull = b.lateNull",
  "a.highest IS NOT DISTINCT FROM b.highest AND a.few = b.few",
];

test.each(JOINS)("joins on %s", (on) => {
  for (const sql of [
    `SELECT a.id, b.id, b.city FROM (SELECT * FROM t WHERE few > -2) a JOIN t b ON ${on}`,
    `SELECT a.id, b.id, b.huge FROM t a FULL JOIN t b ON ${on} AND a.price <= b.price`,
    `SELECT id, few IN (SELECT few FROM t b WHERE ${on} AND b.id <> a.id) FROM t a`,
    `SELECT id, EXISTS (SELECT 1 FROM t b WHERE ${on} AND b.id > 2 * a.id) FROM t a`,
  ])
    expect(expectAgreement(sql).length).toBeGreaterThan(100);
});

test("a join to no rows", () => {
  const none = "(SELECT * FROM t WHERE id < 0)";
  expect(expectAgreement(`SELECT a.id FROM t a JOIN ${none} b ON a.city = b.city`)).toEqual([]);
  expect(expectAgreement(`SELECT a.id, b.note FROM t a FULL JOIN ${none} b ON a.few = b.few`)).toHaveLength(
    ROWS,
  );
});

test.each(["few", "spreads", "city", "note"])("IN and set operations on %s", (name) => {
  const some = `SELECT ${name} FROM t WHERE id % 97 = 3`;
  for (const sql of [
    `SELECT ${name} IN (${some}), ${name} NOT IN (${some} AND ${name} IS NOT NULL) FROM t`,
    `SELECT ${name}, flag FROM t EXCEPT ALL SELECT ${name}, flag FROM t WHERE id > 700`,
    `SELECT ${name} FROM t INTERSECT ${some}`,
  ])
    expect(expectAgreement(sql).length).toBeGreaterThan(1);
});

test.each([
  ["SELECT DISTINCT few, flag FROM t", 0, "index"],
  ["SELECT DISTINCT spreads FROM t", 30, "outgrow hash claim"],
  ["SELECT DISTINCT city FROM t", 0, "recall hash claim remember"],
  ["SELECT DISTINCT city FROM t", 9, "recall"],
  ["SELECT DISTINCT city, few FROM t", 9, "numberText recall index"],
])("%s says which way batch %i took", (sql, batch, ops) => {
  const { steps } = trace(table, sql, { engine: "simd", batchSize: 30, pipeline: 0, batch });
  const told = steps.filter(({ title }) => title.startsWith("Hash")).map(({ op }) => op);
  expect(told.join(" ")).toBe(`group ${ops}`);
  expectWellFormed(steps);
  expect(loopFaults(steps)).toEqual([]);
});

test("a Bloom filter before a large table loses no match", () => {
  const sparse = (count, step) =>
    buildTable([
      { name: "k", type: "DOUBLE", values: Array.from({ length: count }, (_, row) => row * step) },
    ]);
  const tables = { a: sparse(40_000, 3), b: sparse(34_000, 10) };
  const sql = "SELECT count(*) FROM a JOIN b USING (k)";
  expect(query(tables, sql, { engine: "simd", batchSize: 5000 }).toText()).toEqual([["4000"]]);
  const { steps } = trace(tables, sql, { engine: "simd", batchSize: 40, pipeline: 1, batch: 5 });
  expect(steps.map(({ op }) => op)).toContain("sift");
  expect(loopFaults(steps)).toEqual([]);
});
