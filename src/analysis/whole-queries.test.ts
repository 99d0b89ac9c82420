import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { configure } from "../engines/options.ts";
import { buildTable, query, trace, verify, warnings, whyRow } from "../index.ts";
import { reproLogicTest, reproSql } from "../io/export/repro.ts";
import { bindStatement } from "../sql/bind.ts";
import { seeded } from "../testing/arbitraries.ts";
import { anyTables, wholeQuery } from "../testing/whole-queries.ts";
import { drain } from "../values/execution.ts";
import { explainRow, inspect, sourceOfResultRow, tryEncodings } from "./index.ts";

const integers = (columns) =>
  buildTable(Object.entries(columns).map(([name, values]) => ({ name, type: "BIGINT", values })));
const shop = {
  orders: integers({
    id: [1, 2, 3, 4, 5, 6],
    buyer: [20, 10, 20, null, 50, 20],
    amount: [15, 80, 40, 25, 60, 5],
  }),
  people: integers({ id: [10, 20, 30], age: [31, null, 45] }),
};
const JOIN = "FROM orders o JOIN people p ON p.id = o.buyer";
const TOTALS = `SELECT buyer, sum(amount) AS total ${JOIN} GROUP BY buyer`;

describe("why this row", () => {
  test.each([
    [
      `SELECT * ${JOIN}`,
      "orders",
      3,
      "is dropped by the join. It matches no row of people, because o.buyer is NULL",
    ],
    [`SELECT * ${JOIN}`, "orders", 4, "because none has p.id = 50"],
    [`SELECT * ${JOIN} WHERE p.id <> 20`, "orders", 0, "none that gets as far as the join has p.id = 20"],
    [`SELECT * ${JOIN}`, "people", 1, "ends up in result rows 0, 2 and 3"],
    [`SELECT * ${JOIN} AND amount > age`, "orders", 0, "age is NULL"],
    [`SELECT * ${JOIN} WHERE amount > 50`, "orders", 0, "Row 0 of orders is dropped because"],
    [
      `${TOTALS} HAVING sum(amount) > 70`,
      "orders",
      2,
      "its group is dropped by HAVING because sum(amount) is 60",
    ],
    [`${TOTALS} ORDER BY total DESC LIMIT 1`, "orders", 0, "its group is left out by LIMIT"],
    [`${TOTALS} ORDER BY total DESC OFFSET 1`, "orders", 1, "its group is left out by OFFSET"],
    ["SELECT id FROM people EXCEPT SELECT buyer FROM orders", "people", 0, "dropped by EXCEPT"],
    ["SELECT id FROM people WHERE id IN (SELECT buyer FROM orders)", "orders", 0, "is one of the rows that"],
    [
      "SELECT id FROM orders WHERE id > 9 UNION ALL SELECT id FROM orders",
      "orders",
      2,
      "ends up in result row 2",
    ],
  ])("%s: %s, row %i", (sql, table, row, expected) => {
    expect(whyRow(shop, sql, row, { table }).text).toContain(expected);
  });

  test("it lists every stop on the way", () => {
    const stops = (sql, table, row) => whyRow(shop, sql, row, { table }).stops.map(({ text }) => text);
    expect(stops(`${TOTALS} ORDER BY total`, "orders", 1)).toEqual([
      "It matches 1 row of people.",
      "It goes into the group buyer = 10.",
      "Its group comes at place 2 of 2.",
      "Its group ends up in result row 1.",
    ]);
    expect(stops("SELECT * FROM people p LEFT JOIN orders ON buyer = p.id", "people", 2)[0]).toContain(
      "padded with NULLs",
    );
    expect(
      stops("SELECT * FROM people WHERE id NOT IN (SELECT buyer FROM orders)", "people", 2)[0],
    ).toContain("there is a NULL that might have");
  });
});

describe("a warning's fix", () => {
  const LEFT = "SELECT p.id, amount FROM people p LEFT JOIN orders o ON o.buyer = p.id";
  test.each([
    [
      "SELECT id FROM people WHERE id NOT IN (SELECT buyer FROM orders)",
      "(SELECT buyer FROM orders WHERE buyer IS NOT NULL)",
    ],
    [
      "SELECT id FROM people WHERE NOT id IN (SELECT buyer FROM orders WHERE id = 4 OR id = 2)",
      "WHERE (id = 4 OR id = 2) AND buyer IS NOT NULL)",
    ],
    [
      "SELECT id FROM people WHERE id NOT IN (SELECT max(buyer) FROM orders GROUP BY id)",
      "AS s(v) WHERE v IS NOT NULL)",
    ],
    [`${LEFT} WHERE amount > 20`, "ON o.buyer = p.id AND amount > 20"],
    [`${LEFT} WHERE p.id > 0 AND amount > 20 ORDER BY 1`, "AND amount > 20 WHERE p.id > 0 ORDER BY 1"],
    ["SELECT * FROM people LEFT JOIN orders USING (id) WHERE amount > 20", "(amount > 20 OR amount IS NULL)"],
  ])("for %s changes the result, and ends the warning", (sql, fixed) => {
    const [{ fix }, ...others] = warnings(shop, sql);
    expect([fix.sql, others]).toEqual([expect.stringContaining(fixed), []]);
    expect(query(shop, fix.sql).rowCount - query(shop, sql).rowCount).toBe(fix.changes.length);
    expect(warnings(shop, fix.sql)).toEqual([]);
  });

  test.each([
    "SELECT id FROM orders WHERE id NOT IN (SELECT id FROM people)",
    "SELECT id FROM people WHERE id IN (SELECT buyer FROM orders)",
    `${LEFT} WHERE amount IS NULL`,
    `${LEFT} WHERE p.id > 10`,
    `${LEFT} WHERE amount > 20 OR p.id = 30`,
  ])("is not offered for %s", (sql) => expect(warnings(shop, sql)).toEqual([]));

  test("is found in any clause of any part", () => {
    const sql = `WITH w AS (${TOTALS} HAVING sum(amount) / count(*) > 0) SELECT total / 7 FROM w, people WHERE age = NULL OR TRUE`;
    expect(
      warnings(shop, sql)
        .map(({ code }) => code)
        .sort(),
    ).toEqual(["equals-null", "integer-division"]);
  });
});

test("a bug behind a join is found in its own pipeline, and shrunk across the tables", () => {
  const sql = `SELECT o.id ${JOIN} WHERE NOT (p.id = 30 OR age = 31)`;
  const options = { engine: "druid", replay: ["druid#17655"] };
  const { kind, divergence } = verify(shop, sql, options);
  expect(kind).toBe("wrong");
  const { steps, plan } = trace(shop, sql, { ...options, ...divergence });
  expect(plan.pipelines[steps[divergence.step].pipeline].table).toBe("people");
  const { failure } = drain(tryEncodings(bindStatement(shop, sql), configure(options)));
  expect(failure.tables.map(({ table }) => table.rowCount)).toEqual([1, 1]);
});

test("a repro holds every table that the query reads", () => {
  expect(reproLogicTest(shop, TOTALS, {})).toMatch(
    /CREATE TABLE orders.*CREATE TABLE people.*query II rowsort.*----\n10 80\n20 60\n$/s,
  );
});

test("the tools agree with the result of any query", () => {
  const property = fc.property(anyTables, wholeQuery, fc.nat(99), (tables, sql, choice) => {
    const statement = bindStatement(tables, sql);
    const result = query(tables, sql);
    if (result.rowCount > 0) {
      const source = drain(sourceOfResultRow(statement, configure({}), choice % result.rowCount));
      const canBeAsked = statement.tables[source.table].table.rowCount > 0;
      const why = canBeAsked && drain(explainRow(statement, source)).explanation;
      if (why) expect(why.text).not.toMatch(/undefined|NaN|fails/);
    }
    for (const { fix } of warnings(tables, sql)) expect(query(tables, fix.sql).names).toEqual(result.names);
    inspect(statement, Math.floor((sql.length * choice) / 100), 0, 4);
    if (statement.tables.some(({ table }) => table.rowCount === 0)) return;
    expect(query(buildTable([]), reproSql(tables, sql, {})).toText()).toEqual(result.toText());
  });
  fc.assert(property, { ...seeded(70), endOnFailure: true });
});
