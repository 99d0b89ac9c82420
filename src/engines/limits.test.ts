import { describe, expect, onTestFinished, test, vi } from "vitest";
import { buildTable, trace } from "../index.ts";
import { bindStatement } from "../sql/bind.ts";
import { outcome } from "../testing/outcome.ts";
import { Recorder } from "../trace/recorder.ts";
import { attempt } from "../values/errors.ts";
import { ENGINES } from "./all.ts";

const table = buildTable([
  { name: "a", type: "BIGINT", values: [1, 999, null, 20_000] },
  { name: "s", type: "VARCHAR", values: ["x", "a".repeat(50_000), null, ""] },
]);

const chain = (count, item, separator) =>
  Array.from({ length: count }, (_, index) => item(index)).join(separator);
const nest = (depth, before, inner, after) => before.repeat(depth) + inner + after.repeat(depth);
const column = (...values) => values.map((value) => [value]);
const itself = column("1", "999", null, "20000");

/** Their traces have thousands of steps that are all alike. */
const REPETITIVE = [
  [
    "2,000 ANDs in SELECT",
    `SELECT ${chain(2000, (n) => `a <> ${n + 2}`, " AND ")} FROM t`,
    column("true", "false", null, "true"),
  ],
  [
    "10,000 WHENs",
    `SELECT CASE a ${chain(10_000, (n) => `WHEN ${n} THEN -a`, " ")} END FROM t`,
    column("-1", "-999", null, null),
  ],
  [
    "3,000 computed IN items",
    `SELECT a FROM t WHERE 1000 IN (${chain(3000, (n) => `a+${n}`, ",")})`,
    column("1", "999"),
  ],
  [
    "10,000 additions",
    `SELECT ${chain(10_000, () => "a", " + ")} FROM t`,
    column("10000", "9990000", null, "200000000"),
  ],
  [
    "2,000 large COALESCE arguments",
    `SELECT COALESCE(${chain(2000, () => "a + 0 + 0 + 0", ",")}) FROM t`,
    itself,
  ],
];

const WORKING = [
  [
    "2,000 ORs in WHERE",
    `SELECT a FROM t WHERE ${chain(2000, (n) => `a = ${n}`, " OR ")}`,
    column("1", "999"),
  ],
  [
    "200 ANDs in SELECT",
    `SELECT ${chain(200, (n) => `a <> ${n + 900}`, " AND ")} FROM t`,
    column("true", "false", null, "true"),
  ],
  [
    "1,000 WHENs",
    `SELECT CASE ${chain(1000, (n) => `WHEN a = ${n} THEN a + 1`, " ")} END FROM t`,
    column("2", "1000", null, null),
  ],
  ["10,000 IN items", `SELECT a FROM t WHERE a IN (${chain(10_000, (n) => n, ",")})`, column("1", "999")],
  ["256 parentheses", `SELECT ${nest(256, "0 + (", "a", ")")} FROM t`, itself],
  ["256 NOTs", `SELECT a FROM t WHERE ${nest(256, "NOT (", "a = 1", ")")}`, column("1")],
  [
    "256 levels of AND and OR",
    `SELECT a FROM t WHERE ${nest(256, "a < 0 OR a > 0 AND (", "a = 1", ")")}`,
    column("1"),
  ],
  ["256 CASEs in THEN", `SELECT ${nest(256, "CASE WHEN a > 0 THEN ", "a", " END")} FROM t`, itself],
  [
    "256 CASEs in the base",
    `SELECT ${nest(256, "CASE ", "a", " WHEN 1 THEN 1 WHEN 2 THEN a ELSE a END")} FROM t`,
    itself,
  ],
  ["256 COALESCEs", `SELECT ${nest(256, "COALESCE(", "a", ", a)")} FROM t`, itself],
  ...["greatest", "least"].map((name) => [
    `256 of ${name}`,
    `SELECT ${nest(256, `${name}(`, "a", ", a)")} FROM t`,
    itself,
  ]),
  ["256 NULLIFs", `SELECT ${nest(256, "nullif(", "a", ", 7)")} FROM t`, itself],
  ["256 concats", `SELECT ${nest(256, "concat(", "a", ", NULL)")} FROM t`, column("1", "999", "", "20000")],
  [
    "256 INs and null-safe comparisons",
    `SELECT ${nest(128, "((", "a = 1", ") IN (TRUE, a < 0)) <=> TRUE")} FROM t`,
    column("true", "true", "false", "true"),
  ],
  [
    "256 BETWEENs",
    `SELECT ${nest(256, "(", "a = 1", ") BETWEEN TRUE AND TRUE")} FROM t`,
    column("true", "false", null, "false"),
  ],
  [
    "a hostile LIKE",
    `SELECT s LIKE '${"%a".repeat(200)}%b' OR s ILIKE '${"%a_".repeat(200)}%b' FROM t`,
    column("false", "false", null, "false"),
  ],
];

const REFUSED = [
  ["257 parentheses", `SELECT ${nest(257, "(", "a", ")")} FROM t`],
  ["100,000 parentheses", nest(100_000, "(", "a", ")")],
  ["100,000 NOTs", nest(100_000, "NOT ", "TRUE", "")],
  ["100,000 signs", nest(100_000, "- ", "a", "")],
  ["100,000 casts", nest(100_000, "", "a", "::INT")],
  ["10,000 CASEs", nest(10_000, "CASE WHEN TRUE THEN ", "a", " END")],
  ["casts piled up at every level", nest(200, "(", "a", `${"::INT".repeat(200)})`)],
  ["over 1 MB", `SELECT 1 ${" ".repeat(2 ** 20)}`],
  ["100,000 columns", `SELECT ${chain(100_000, () => "*", ",")} FROM t`],
];

describe.each(ENGINES)("$id", ({ id: engine }) => {
  function expectRunAndTrace(sql, rows) {
    expect(outcome(table, sql, { engine })).toMatchObject({ rows });
    expect(trace(table, sql, { engine }).error).toBeUndefined();
  }

  test.each(WORKING)("runs and traces %s", (_, sql, rows) => expectRunAndTrace(sql, rows));

  test.each(REPETITIVE)("runs %s, to the end of a trace that is cut short", (_, sql, rows) => {
    const limit = vi.spyOn(Recorder, "maxSteps", "get").mockReturnValue(200);
    onTestFinished(() => limit.mockRestore());
    expectRunAndTrace(sql, rows);
  });

  test.each(["flat", "dictionary"])(
    "refuses a batch of %s text that grows tenfold eight times",
    (encoding) => {
      // A long pattern reaches the limit with far fewer replacements.
      const run = "v".repeat(50);
      const values = Array.from({ length: 2000 }, (_, row) => run + row);
      const many = buildTable([{ name: "s", type: "VARCHAR", values, encoding }]);
      const sql = nest(8, "replace(", "s", `, '${run}', '${run.repeat(10)}')`);
      expect(outcome(many, sql, { engine })).toEqual({ error: "limit" });
    },
  );

  test("refuses text that doubles 40 times", () => {
    expect(outcome(table, nest(40, "replace(", "s", ", 'a', 'aa')"), { engine })).toEqual({ error: "limit" });
  });
});

test.each(REFUSED)("%s is refused before any engine sees it", (_, sql) => {
  expect(attempt(() => bindStatement(table, sql, {}))).toMatchObject({ kind: "limit" });
});
