import { expect, test } from "vitest";
import { query } from "../../index.ts";
import { buildTable } from "../../table/build.ts";

const upTo = (count) => Array.from({ length: count }, (_, row) => row);
const WORDS = ["ärger", "zoo", "", "ſtraße", null, "Ω", "apple pie, and a good deal more than that"];
const table = buildTable([
  { name: "n", type: "INT", values: upTo(3000) },
  {
    name: "s",
    type: "VARCHAR",
    values: upTo(3000).map((row) => WORDS[row % 7]?.concat((row * 37) % 2999) ?? null),
  },
  { name: "k", type: "VARCHAR", values: upTo(3000).map((row) => WORDS[row % 5]) },
]);
const CHOICE = "CASE WHEN n % 3 = 0 THEN s WHEN n % 3 = 1 THEN k END";

test.each([
  // Some rows are deferred, and one of those is the greatest.
  "SELECT min(upper(s)), max(upper(s) || n), max(upper(s)) FILTER (WHERE n % 7 = 3 OR n % 7 = 0), count(upper(s)) FROM t",
  "SELECT max(lpad(CAST(n AS VARCHAR), 400, '0')), min(substr(s, 2)) FILTER (WHERE n % 7 = 4) FROM t",
  "SELECT concat_ws('é ', s, k, NULL, s), concat_ws('', k, s), concat_ws('-', k), concat_ws(k, s, s) FROM t",
  `SELECT min(${CHOICE}), max(${CHOICE}), sum(length(${CHOICE})) FROM t`,
  `SELECT c || '-' || n, length(c) FROM (SELECT n, ${CHOICE} AS c FROM t LIMIT 2900) AS u WHERE c < 'zz'`,
])("%s", (sql) => {
  const expected = query(table, sql, { engine: "row" }).toText();
  for (const engine of ["simd", "datafusion"])
    expect(query(table, sql, { engine, batchSize: 1100 }).toText()).toEqual(expected);
});
