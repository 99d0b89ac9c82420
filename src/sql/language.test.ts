/** What the recordings do not cover: pasted spellings, the Hive dialect, and the wording of errors. */

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ENGINES } from "../engines/all.ts";
import { buildTable, QueryError, query, trace } from "../index.ts";
import { anyQuery, seeded } from "../testing/arbitraries.ts";
import { outcome } from "../testing/outcome.ts";
import { attempt } from "../values/errors.ts";
import { bindStatement } from "./bind.ts";
import { FUNCTION_NAMES } from "./catalog.ts";
import { OTHER_KEYWORDS, RESERVED } from "./keywords.ts";

const table = buildTable([
  { name: "qty", type: "BIGINT", values: [7, 0, null] },
  { name: "region", type: "VARCHAR", values: ["eu", "12", null] },
  { name: "Unit Price", type: "DECIMAL(6,2)", values: ["1.50", "0", null] },
  { name: "Day", type: "DATE", values: ["2024-02-29", "1969-12-31", null] },
]);

function lastColumn(sql, options) {
  const { rows, error } = outcome(table, sql, options);
  return error ?? rows.map((row) => row.at(-1) ?? "NULL").join(" ");
}

describe.each(ENGINES)("$id", ({ id: engine }) => {
  test.each([
    ["IF(qty > 0, 10 / qty, -1)", "1 -1 -1"],
    ["NVL(qty, 9) + IFNULL(qty, 1) + NVL2(qty, 100, 200)", "114 100 210"],
    ["qty ISNULL OR NOT region NOTNULL", "false false true"],
    ["qty <=> NULL", "false false true"],
    ["qty != 0 /* a block */ AND qty == 7L -- and a line", "true false NULL"],
    ['`Unit Price` + "Unit Price"', "3.00 0.00 NULL"],
    ["day", "2024-02-29 1969-12-31 NULL"],
    ["select x.QTY from t as x where x.qty is not null limit 1 offset 1;", "0"],
    ["SELECT t.* FROM t LIMIT 0", ""],
    ["SELECT b FROM t x(a, b, c, d)", "eu 12 NULL"],
    ["WHERE region LIKE 'e!_' ESCAPE '!' OR qty = 0", "1969-12-31"],
    ["qty::STRING || qty::TEXT || qty::INTEGER || qty::LONG || qty::NUMERIC(3,1)", "77777.0 00000.0 NULL"],
    ["SELECT 1 + 1", "2"],
    ["SELECT -9223372036854775808 % -1", "0"],
    ["VALUES (1, 'a'), (2.5, NULL)", "a NULL"],
    ["sum(qty) / count(*)", "2"],
    ["SELECT count(*) FILTER (WHERE qty > 0), sum(10 / qty) FILTER (WHERE qty <> 0) FROM t", "1"],
    [
      "SELECT substring('vector' FROM 2 FOR 3) || trim(LEADING '0' FROM '007') || position('c' IN 'abc')",
      "ect73",
    ],
    ["CASE qty WHEN 1 / (qty - qty) THEN 1 ELSE 2 END WHERE qty IS NULL", "2"],
    ["CASE WHEN qty < 0 THEN 5 / 0 ELSE 2 END", "2 2 2"],
    ["-0.0 = 0.0 * qty", "true true NULL"],
    ["SELECT CAST(1e16 AS VARCHAR) || ' ' || 0.00001 || ' ' || 1.5e-7", "1e16 0.00001 1.5e-7"],
    [`SELECT '${"9".repeat(37)}'::DECIMAL(38,0) * 10 + 9`, "9".repeat(38)],
    [`SELECT '${"9".repeat(38)}'::DECIMAL(38,0) + 1`, "overflow"],
    ["SELECT TIMESTAMP '2024-01-01T01:30:00.123456789+02:00'", "2023-12-31 23:30:00.123456789"],
    ["SELECT TIMESTAMP '9999-12-31 23:59:59.999999999' > TIMESTAMP '0001-01-01'", "true"],
    ["SELECT CAST(DATE '9999-12-31' AS TIMESTAMP)", "9999-12-31 00:00:00"],
    ["SELECT TIMESTAMP '9999-12-31 23:00:00-05:00'", "cast"],
    ["SELECT CAST(1.005 AS DECIMAL(5,2))", "1.01"],
    ["SELECT CAST(1e30 AS DECIMAL(38,2))", `1${"0".repeat(30)}.00`],
  ])("%s", (sql, expected) => expect(lastColumn(sql, { engine })).toBe(expected));

  test("every price equals the DOUBLE with its digits", () => {
    const values = Array.from({ length: 10_000 }, (_, cents) => (cents / 100).toFixed(2));
    const prices = buildTable(
      ["DECIMAL(6,2)", "DOUBLE"].map((type, at) => ({ name: `p${at}`, type, values })),
    );
    const sql = "SELECT count(*) FILTER (WHERE p0 = p1), count(*) FILTER (WHERE p0 = 4.07) FROM t";
    expect(query(prices, sql, { engine }).toText()).toEqual([["10000", "1"]]);
  });

  test.each([
    ["qty / 2", "3 0 NULL", "3.5 0 NULL"],
    ["14 / qty", "divide-by-zero", "2 NULL NULL"],
    ["15 % qty", "divide-by-zero", "1 NULL NULL"],
    ["3.5 / qty", "0.5 Infinity NULL", "0.500000000000000000000 NULL NULL"],
    ["3 / `Unit Price`", "divide-by-zero", "2.0000000 NULL NULL"],
    ["CAST(region AS INT)", "cast", "NULL 12 NULL"],
    ["region = 12", "cast", "NULL true NULL"],
    ["qty + 9223372036854775807", "-9223372036854775802 9223372036854775807 NULL", undefined],
  ])("dialects: %s", (sql, datafusion, hive) => {
    expect(lastColumn(sql, { engine })).toBe(datafusion);
    expect(lastColumn(sql, { engine, dialect: "hive" })).toBe(hive ?? datafusion);
  });

  test("a run-time error names the row, the operands and the subexpression", () => {
    const sql = "SELECT CASE WHEN region <> 'eu' THEN 1 + 10 / qty END FROM t WHERE qty < 100";
    for (const batchSize of [1, 2, 8]) {
      const error = attempt(() => query(table, sql, { engine, batchSize }));
      expect(error.message).toMatch(/^`10 \/ qty` fails on row 1, where `qty` is 0: division by zero$/);
      expect([error.row, sql.slice(error.span.start, error.span.end)]).toEqual([1, "10 / qty"]);
    }
  });

  test("inserted casts and wrapped integers show in the steps", () => {
    const { steps } = trace(table, "SELECT qty * 0.5, qty + 9223372036854775807 FROM t", { engine });
    expect(steps[0].text).toBe("qty is BIGINT where DOUBLE is needed, so a cast is inserted to convert it.");
    const notices = steps.flatMap(({ notice }) => (notice?.kind === "wrapped" ? notice.text : []));
    expect(notices).toEqual([
      "Row 0 wrapped around: the true result, 9223372036854775814, does not fit BIGINT.",
    ]);
  });
});

test.each([
  ["SELECT regoin FROM t", "unknown-column", "regoin", "no column `regoin`; did you mean `region`?"],
  ['SELECT "day" FROM t', "unknown-column", '"day"', "did you mean `Day`?"],
  ['WHERE region = "north"', "unknown-column", '"north"', "for text, use single quotes: 'north'"],
  ["SELECT qty", "unknown-column", "qty", "FROM t"],
  ["SELECT lenght(region) FROM t", "unsupported", "lenght", "did you mean `length`?"],
  ["SELCT qty FROM t", "syntax", "SELCT", "did you mean `SELECT`?"],
  ["SELECT qty FORM t", "syntax", "FORM", "did you mean `FROM`?"],
  ["SELECT qty FROM t WHRE qty > 1", "syntax", "WHRE", "did you mean `WHERE`?"],
  ["SELECT CASE WHEN qty > 1 THEN 2 ELSE 3 FROM t", "syntax", "FROM", "END to close the CASE"],
  ["SELECT qty +", "syntax", "+", "the query ends here"],
  ["region = 'eu", "syntax", "'eu", "never closed"],
  ["region = ‘eu’", "syntax", "‘", "straight quotes"],
  ["0x1F", "syntax", "0x1F", "not a number"],
  ["WHERE qty", "type", "qty", "WHERE needs a condition"],
  ["1 + upper(qty)", "type", "upper(qty)", "it takes upper(text)"],
  ["qty = TRUE", "type", "qty = TRUE", "cannot compare BIGINT with BOOLEAN"],
  ["qty::TIME", "unsupported", "TIME", "use TIMESTAMP"],
  ["DATE '2023-02-29'", "cast", "DATE '2023-02-29'", "a date such as"],
  ["SELECT qty, count(*) FROM t", "grouping", "qty", "GROUP BY"],
  ["WHERE sum(qty) > 1", "syntax", "sum(qty)", "cannot be used in WHERE"],
  ["SELECT region FROM t GROUP BY qty", "grouping", "region", "GROUP BY"],
  ["SELECT qty FROM t GROUP BY qty HAVING region = 'eu'", "grouping", "region", "GROUP BY"],
  ["SELECT qty FROM t ORDER BY 2", "unknown-column", "2", "that column of the"],
  ["SELECT qty FROM t a JOIN t b ON TRUE", "ambiguous-name", "qty", "a.qty"],
  ["SELECT 1 FROM t JOIN t ON TRUE", "ambiguous-name", "t", "another name"],
  ["SELECT 1 FROM t a JOIN t b", "syntax", "b", "ON or USING"],
  ["SELECT (SELECT 1 UNION SELECT 2)", "subquery", "(SELECT 1 UNION SELECT 2)", "more than one row"],
  ["WHERE qty IN (SELECT 1, 2)", "subquery", "SELECT 1, 2", "one column"],
  ["SELECT 1 UNION SELECT 1, 2", "syntax", "SELECT 1, 2", "the first has 1"],
  ["SELECT sum(qty) OVER () FROM t", "unsupported", "OVER", "not supported"],
  ["WITH RECURSIVE x AS (SELECT 1) SELECT * FROM x", "unsupported", "RECURSIVE", "WITH RECURSIVE"],
  ["SELECT qty FROM t GROUP BY ROLLUP (qty)", "unsupported", "ROLLUP", "ROLLUP"],
  ["SELECT 1 FROM t, LATERAL (SELECT 1) x", "unsupported", "LATERAL", "LATERAL"],
])("the error for %s gives the place and a way forward", (sql, kind, place, advice) => {
  const error = attempt(() => query(table, sql));
  expect([error.kind, sql.slice(error.span.start, error.span.end)]).toEqual([kind, place]);
  expect(error.message).toContain(advice);
});

test.each([[[table]], [[[], "1"]], [[table, "1", null]], [[table, "1", { replay: "HIVE-17682" }]]])(
  "a wrong argument is a QueryError (%#)",
  (args) => {
    for (const call of [query, trace]) expect(attempt(() => call(...args)).kind).toBe("argument");
  },
);

test("no text makes the parser or binder throw anything but a QueryError with a place", () => {
  const symbols =
    "( ( ) ) , , * + - / % || :: = <=> < . ; ' \" ` -- /* */ 1 2.5 1e999 'a' '%' t qty region day";
  const types = ["INT", "DATE", "DECIMAL(", "VARCHAR", "YEAR", "constructor", "__proto__"];
  const word = fc.constantFrom(
    ...RESERVED,
    ...OTHER_KEYWORDS,
    ...FUNCTION_NAMES,
    ...types,
    ...symbols.split(" "),
  );
  const soup = fc.array(word, { maxLength: 14 }).map((words) => words.join(" "));
  const operand = fc.constantFrom(
    "qty",
    "region",
    "day",
    '"Unit Price"',
    "NULL",
    "TRUE",
    "1",
    "-2.5",
    "'x'",
    "*",
  );
  const anyCall = fc
    .tuple(fc.constantFrom(...FUNCTION_NAMES), fc.array(operand, { maxLength: 4 }))
    .map(([name, args]) => `${name}(${args})`);
  const damaged = fc.tuple(anyQuery, fc.nat(), fc.nat(8), word).map(([sql, at, length, insert]) => {
    const text = sql.replace(/\b[ab]\d\b/g, "qty");
    return text.slice(0, at % text.length) + insert + text.slice((at % text.length) + length);
  });

  let bound = 0;
  const property = fc.property(fc.oneof(soup, anyCall, damaged, fc.string({ unit: "binary" })), (sql) => {
    const result = attempt(() => bindStatement(table, sql));
    if (result instanceof QueryError) {
      expect(result.span.start).toBeLessThanOrEqual(result.span.end);
      expect(result.span.end).toBeLessThanOrEqual(sql.length);
    } else {
      outcome(table, sql, {});
      bound++;
    }
  });
  fc.assert(property, seeded(4000));
  expect(bound).toBeGreaterThan(100);
});
