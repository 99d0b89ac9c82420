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
    for (const calls of ["sum($)", "avg($)", "avg($), min($), sum(few), sum($), min($)"])
      expectAgreement(
        `SELECT ${calls.replaceAll("$", name)} FROM t GROUP BY id % 300`,
        dialect,
        RUNS.slice(0, 1),
      );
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

test("a top-N of one long batch is split, and keeps the row engine's rows", () => {
  const long = query(table, "SELECT a.*, b.id AS copy FROM t a, t b WHERE b.id < 5").table;
  for (const order of ["few DESC, real", "city NULLS FIRST, id DESC", "note || city, moment", "price"])
    for (const rest of ["", "WHERE id % 7 > 0"]) {
      const sql = `SELECT id, copy, upper(note), huge FROM t ${rest} ORDER BY ${order} LIMIT 9 OFFSET 3`;
      const expected = outcome(long, sql, { engine: "row" });
      expect(expected.rows).toHaveLength(9);
      for (const engine of ["simd", "hive", "duckdb"])
        expect(outcome(long, sql, { engine, batchSize: 7000 }), `${engine}: ${sql}`).toEqual(expected);
    }
  const { steps } = trace(long, "SELECT id FROM t ORDER BY price LIMIT 3", {
    engine: "simd",
    batchSize: 7000,
    pipeline: 0,
  });
  expect(steps.map(({ op }) => op).filter((op) => op === "store" || op === "beat")).toEqual([
    "store",
    "beat",
  ]);
});

test("text that a compiled loop made outlasts its batch, in whatever keeps it", () => {
  const runs = [{ engine: "simd", batchSize: 200, settings: { fusion: "on" } }];
  for (const text of ["note || id", "CASE WHEN flag THEN upper(note) ELSE city || id END"])
    for (const sql of [
      `SELECT ${text} FROM t`,
      `SELECT ${text} FROM t LIMIT 250 OFFSET 190`,
      `SELECT ${text} AS s FROM t ORDER BY s, id`,
      `SELECT few, min(${text}), max(${text}) FROM t GROUP BY few`,
      `SELECT a.s, b.s FROM (SELECT id, ${text} AS s FROM t) a JOIN (SELECT id, ${text} AS s FROM t) b USING (id)`,
    ])
      expect(expectAgreement(sql, undefined, runs).length).toBeGreaterThan(7);
});

test("a group's best text may come from a ranked dictionary or from other text", () => {
  const both = "SELECT few, city AS s FROM t WHERE few <> 1 UNION ALL SELECT few, note FROM t WHERE few < 2";
  expect(expectAgreement(`SELECT few, min(s), max(s) FROM (${both}) u GROUP BY few`)).toHaveLength(7);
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

test("groups whose index and records are too large for the cache", () => {
  const many = buildTable([
    { name: "k", type: "INT", values: Array.from({ length: 90_000 }, (_, row) => scrambled(row, 200_000)) },
  ]);
  const sql =
    "SELECT k, count(*), min(k % 7), sum(k) FILTER (WHERE k % 3 = 0) FROM t WHERE k % 11 > 0 GROUP BY k";
  for (const text of [sql, sql.replace("WHERE k % 11 > 0", "")])
    expect(query(many, text, { batchSize: 20_000 }).toText()).toEqual(
      query(many, text, { engine: "row" }).toText(),
    );
});
