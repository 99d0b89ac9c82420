import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_DIALECT } from "../dialects/index.ts";
import { query } from "../index.ts";
import { seeded } from "../testing/arbitraries.ts";
import { anyTables, wholeQuery } from "../testing/whole-queries.ts";
import { attempt } from "../values/errors.ts";
import { neededColumns } from "./needed-columns.ts";
import { parse } from "./parse.ts";

const needs = (sql, tables) =>
  neededColumns(
    parse(sql, () => DEFAULT_DIALECT.rules),
    tables,
  );

test.each([
  ["SELECT a FROM x WHERE B > 0", "ab", "ab"],
  ["SELECT count(*) FROM x", "", ""],
  ["SELECT * FROM y", "", "abc"],
  ["SELECT * FROM t", "abc", ""],
  ["a + 1", "abc", "a"],
  ["sum(a)", "a", "a"],
  ["1 + (SELECT max(a) FROM y)", "abc", "a"],
  ["SELECT q.* FROM x JOIN y q USING (a)", "a", "abc"],
  ["SELECT a FROM x NATURAL JOIN y", "abc", "abc"],
  ["SELECT p FROM y AS q(p, r, s)", "", "abc"],
  ["SELECT a FROM (SELECT * FROM x)", "a", "a"],
  ["SELECT a FROM (SELECT DISTINCT * FROM x)", "abc", "a"],
  ["SELECT a FROM (SELECT * FROM x ORDER BY 2 LIMIT 1)", "abc", "a"],
  ["SELECT a FROM (SELECT * FROM x UNION SELECT * FROM y)", "abc", "abc"],
  ["SELECT a FROM x WHERE EXISTS (SELECT * FROM y WHERE b = 1)", "ab", "ab"],
  ["SELECT a FROM x WHERE a IN (SELECT * FROM y)", "a", "abc"],
  ["WITH w AS (SELECT * FROM y) SELECT a FROM w", "a", "a"],
  ["WITH y AS (SELECT * FROM y) SELECT * FROM y", "", "abc"],
  ["WITH y AS (SELECT a FROM x) SELECT * FROM y", "a", "a"],
  ["WITH w(p, q, r) AS (SELECT * FROM y) SELECT p FROM w", "", "abc"],
])("%s needs %j of x and %j of y", (sql, ...expected) => {
  expect(needs(sql, ["x", "y"]).map((isNeeded) => [..."abc"].filter(isNeeded).join(""))).toEqual(expected);
});

test("a lone table is whole under any name", () => {
  expect(needs("SELECT * FROM other", ["x"])[0]("a")).toBe(true);
});

test("a query gives the same rows without the columns that it does not need", () => {
  const property = fc.property(anyTables, wholeQuery, (tables, sql) => {
    const tests = needs(sql, Object.keys(tables));
    const pruned = Object.entries(tables).map(([name, table], place) => [
      name,
      { ...table, columns: table.columns.filter((column) => tests[place](column.name)) },
    ]);
    const rowsOf = (given) => attempt(() => query(given, sql, { engine: "row" }).toText());
    const rows = rowsOf(Object.fromEntries(pruned));
    // A star over no columns is refused, and the command then reads them all.
    if (!rows.message?.startsWith("* needs columns")) expect(rows).toEqual(rowsOf(tables));
  });
  fc.assert(property, seeded(60));
});
