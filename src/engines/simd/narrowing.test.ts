import fc from "fast-check";
import { expect, test } from "vitest";
import { DIALECT_IDS } from "../../dialects/dialect.ts";
import { buildTable, query, trace } from "../../index.ts";
import { toArrowTable } from "../../io/arrow/write-arrow.ts";
import { expression, seeded, tablePair } from "../../testing/arbitraries.ts";
import { outcome } from "../../testing/outcome.ts";
import { formatValue } from "../../values/text-form.ts";
import { decimal } from "../../values/types.ts";
import { ENGINES } from "../all.ts";

const integers = (name, values) => ({ name, type: "BIGINT", values });
const titles = (table, sql, options?) =>
  trace(table, sql, options)
    .steps.filter(({ op }) => op === "lanes")
    .map(({ title }) => title);

test.each([
  [2 ** 30 - 1, "n + n", "i32x4.add"],
  [2 ** 30, "n + n", "i64x2.add"],
  [46_340, "n * n", "i32x4.mul"],
  [46_341, "n * n", "i64x2.mul"],
  [2 ** 31 - 1, "-n", "i32x4.neg"],
  [-(2 ** 31), "-n", "i64x2.neg"],
  [2 ** 32 + 1, "n > 1", "i64x2.lt_s"],
  [5, "n > 4294967297", "i64x2.lt_s"],
])("with %d in the column, %s runs as %s", (value, sql, title) => {
  const table = buildTable([integers("n", [value, 1, null, ...new Array(30).fill(-1)])]);
  expect(titles(table, sql)).toEqual([title]);
  expect(query(table, sql).toText()).toEqual(query(table, sql, { engine: "row" }).toText());
});

test("the switch keeps lanes wide", () => {
  const table = buildTable([integers("n", [1, 2])]);
  expect(titles(table, "n + 1", { settings: { bigintLanes: "wide" } })).toEqual(["i64x2.add"]);
});

test("an INT that wraps around is not taken to be small", () => {
  const table = buildTable([{ name: "i", type: "INT", values: [2 ** 30, -(2 ** 30)] }]);
  expect(query(table, "SELECT -CAST(i + i AS BIGINT) FROM t").toText()).toEqual([
    ["2147483648"],
    ["2147483648"],
  ]);
});

const operand = fc.constantFrom("a", "b", "i", "0", "-1", "3", "65536", "4294967296");
const { arithmetic } = fc.letrec((tie) => {
  const sub = fc.oneof({ maxDepth: 3 }, operand, tie("arithmetic"));
  const spelled = (spell, ...parts) => fc.tuple(...parts).map((drawn) => spell(...drawn));
  const comparison = fc.constantFrom("<", "=", ">=", "<>");
  return {
    arithmetic: fc.oneof(
      spelled((a, operator, b) => `(${a} ${operator} ${b})`, sub, fc.constantFrom(..."++--**/%"), sub),
      spelled((name, a) => `${name}(${a})`, fc.constantFrom("- ", "abs"), sub),
      spelled(
        (a, is, b, c, d) => `CASE WHEN ${a} ${is} ${b} THEN ${c} ELSE ${d} END`,
        sub,
        comparison,
        sub,
        sub,
        sub,
      ),
    ),
  };
});

const columnOf = (name, type) =>
  fc.tuple(fc.constantFrom(4, 46_340, 2 ** 30, 2 ** 31 - 1), fc.boolean()).chain(([most, hasNulls]) => {
    const value = fc.oneof(
      fc.constantFrom(most, -most, most, -most, -1, 0),
      fc.integer({ min: 1, max: most }),
    );
    const values = fc.array(hasNulls ? fc.option(value) : value, { minLength: 37, maxLength: 37 });
    return fc.record({ name: fc.constant(name), type: fc.constant(type), values });
  });

test("integer arithmetic gives the row evaluator's answer, in whatever mix of lanes it runs", () => {
  const columns = fc.tuple(columnOf("a", "BIGINT"), columnOf("b", "BIGINT"), columnOf("i", "INT"));
  const clauses = fc.constantFrom(
    "SELECT $ FROM t",
    "SELECT a, $ FROM t WHERE b > 2",
    "SELECT sum($), max($) FROM t",
    `SELECT $ IN (0, 3, -1, 4294967296), $ IN (${Array.from({ length: 20 }, (_, item) => 3 * item - 9)}) FROM t`,
    "SELECT TRY_CAST($ / 2e0 AS INT), TRY_CAST($ * 1e6 AS BIGINT) FROM t",
  );
  const property = fc.property(columns, arithmetic, clauses, (inputs, expr, clause) => {
    const [table, sql] = [buildTable(inputs), clause.replaceAll("$", expr)];
    const [actual, expected] = ["simd", "row"].map((engine) =>
      outcome(table, sql, { engine, batchSize: 20, settings: { fusion: "on" } }),
    );
    if (expected.error) expect(actual.error).toBeDefined();
    else expect(actual).toEqual(expected);
  });
  fc.assert(property, seeded(400));
});

test.each(ENGINES)("$id can query a result that is stored narrow", ({ id }) => {
  const narrowing = "SELECT a2 % 7 AS a2, b2, CASE a6 WHEN 'a' THEN 'A' WHEN '' THEN '12' ELSE a6 END AS a6";
  const kept = [
    "a0",
    "b0",
    "a1",
    "b1",
    "a3",
    "b3",
    "a4",
    "b4",
    "a5",
    "b5",
    "b6",
    "a7",
    "b7",
    "a8",
    "b8",
    "tags",
  ];
  let narrowColumns = 0;
  const anyOutput = fc.oneof(...["BIGINT", "VARCHAR", "BOOLEAN"].map((type) => expression(type, 2)));
  const property = fc.property(tablePair, anyOutput, ({ plain }, expr) => {
    const source = buildTable(plain);
    const first = `${narrowing}, ${kept} FROM t WHERE a0 IS NOT FALSE`;
    const [narrow, wide] = ["simd", "row"].map((engine) => query(source, first, { engine }));
    narrowColumns += narrow.table.columns.filter(
      ({ values }, index) => values.BYTES_PER_ELEMENT < wide.table.columns[index].values.BYTES_PER_ELEMENT,
    ).length;
    const exported = ({ table }) => String(toArrowTable({ ...table, columns: table.columns.slice(0, 3) }));
    expect(exported(narrow)).toEqual(exported(wide));
    for (const sql of [`SELECT *, ${expr} AS e FROM t`, "SELECT sum(a2), min(b2), max(a6) FROM t"]) {
      const expected = outcome(wide.table, sql, { engine: id });
      expect(outcome(narrow.table, sql, { engine: id })).toEqual(expected);
    }
  });
  fc.assert(property, seeded(60));
  expect(narrowColumns).toBeGreaterThan(50);
});

const decimalOf = (name, precision, scale) =>
  fc.integer({ min: 1, max: precision }).chain((digits) => {
    const most = 10n ** BigInt(digits) - 1n;
    const value = fc.oneof(fc.constantFrom(most, -most, 0n, 5n, -15n), fc.bigInt(-most, most));
    const spelled = value.map((unscaled) => formatValue(unscaled, decimal(precision, scale)));
    const values = fc.array(fc.option(spelled, { freq: 12 }), { minLength: 37, maxLength: 37 });
    return fc.record({
      name: fc.constant(name),
      type: fc.constant(`DECIMAL(${precision},${scale})`),
      values,
    });
  });

test("so does decimal arithmetic, in every dialect, whether or not the rows are stored", () => {
  const columns = fc.tuple(decimalOf("a", 12, 2), decimalOf("b", 24, 5), columnOf("i", "INT"));
  const clauses = fc.constantFrom(
    "SELECT $ FROM t",
    "SELECT CAST($ AS DECIMAL(7,1)), CAST($ AS INT) FROM t WHERE i < 5",
    "SELECT TRY_CAST($ AS DECIMAL(9,3)), CAST($ AS DOUBLE) FROM t",
    "SELECT sum($), min($) FROM t",
    "SELECT round($, 1), round($), round($, -1), floor($ / 3e0) FROM t",
    "SELECT $ > 5e-2, -1.5e-4 >= $, $ < 1e17 FROM t",
    "SELECT $ FROM (SELECT * FROM t ORDER BY abs(a), abs(b) LIMIT 99) AS u",
  );
  const options = fc.record({
    dialect: fc.constantFrom(...DIALECT_IDS),
    fusion: fc.constantFrom("on", "on", "off"),
  });
  let answered = 0;
  const property = fc.property(
    columns,
    arithmetic,
    clauses,
    options,
    (inputs, expr, clause, { dialect, fusion }) => {
      const [table, sql] = [buildTable(inputs), clause.replaceAll("$", expr)];
      const [actual, expected] = ["simd", "row"].map((engine) =>
        outcome(table, sql, { engine, dialect, batchSize: 20, settings: { fusion } }),
      );
      if (expected.error) expect(actual.error).toBeDefined();
      else expect(actual).toEqual(expected);
      answered += Number(!expected.error);
    },
  );
  const parameters = seeded(200);
  fc.assert(property, parameters);
  expect(answered).toBeGreaterThan(parameters.numRuns / 3);
});

test("a result that starts narrow widens for a later batch", () => {
  const labels = (prefix) => Array.from({ length: 600 }, (_, row) => `${prefix}${row % 200}`);
  const tableOf = (prefix, value) =>
    buildTable([
      { name: "n", type: "BIGINT", values: labels("").map(() => value) },
      { name: "s", type: "VARCHAR", values: labels(prefix), encoding: "dictionary" },
    ]);
  const tables = {
    a: query(tableOf("a", 7n), "SELECT n + 1 AS n, s FROM t").table,
    b: tableOf("b", 2n ** 40n),
  };
  expect(tables.a.columns[0].values).toBeInstanceOf(Int32Array);
  const both = "(SELECT * FROM a ORDER BY s) UNION ALL (SELECT * FROM b ORDER BY s)";
  for (const sql of [both, `SELECT n, upper(s) FROM (${both}) u`])
    expect(outcome(tables, sql, { settings: { fusion: "on" } })).toEqual(
      outcome(tables, sql, { engine: "row" }),
    );
});
