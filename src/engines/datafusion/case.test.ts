import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildTable, query, trace } from "../../index.ts";
import { bindStatement } from "../../sql/bind.ts";
import { anyCase, seeded, tablePair } from "../../testing/arbitraries.ts";
import { outcome } from "../../testing/outcome.ts";
import { OPTIMIZATIONS } from "./optimizations.ts";
import { ProjectedCaseBody } from "./projection.ts";

const table = buildTable([
  { name: "a", type: "INT", values: [1, 2, 3, 4, 5] },
  { name: "b", type: "BIGINT", values: [5, 20, null, 15, 0] },
  { name: "s", type: "VARCHAR", values: ["x", "y", null, "x", "z"] },
  { name: "d", type: "BIGINT", values: [11, 22, 33, 44, 55] },
  { name: "p", type: "BOOLEAN", values: [true, false, null, true, false] },
]);

const stepsOf = (sql, settings = {}) => trace(table, sql, { engine: "datafusion", settings }).steps;
const labelsOf = (sql, settings?) => stepsOf(sql, settings).map(({ label }) => label);
const textOf = (line) => line.fragments.map(({ text }) => text).join("");

const COMBINATIONS = Array.from({ length: 2 ** OPTIMIZATIONS.length }, (_, bits) =>
  Object.fromEntries(OPTIMIZATIONS.map((id, bit) => [id, bits & (1 << bit) ? "on" : "off"])),
);
const [ALL_OFF] = COMBINATIONS;

test.each([
  ["CASE s WHEN 'x' THEN 1 WHEN 'y' THEN 2 END", "WithExprScalarLookupTable", "WithExpression"],
  ["CASE s WHEN 'x' THEN 1 END", "WithExpression", "WithExpression"],
  ["CASE s WHEN NULL THEN 1 WHEN NULL THEN 2 END", "WithExpression", "WithExpression"],
  ["CASE WHEN b > 10 THEN d ELSE NULL END", "InfallibleExprOrNull", "NoExpression"],
  ["CASE WHEN b > 10 THEN 1 ELSE 1 + 1 END", "ScalarOrScalar", "NoExpression"],
  ["CASE WHEN b > 10 THEN CAST(a AS BIGINT) END", "ExpressionOrExpression", "NoExpression"],
  ["CASE WHEN s = 'x' THEN 1 WHEN s = 'y' THEN 2 END", "NoExpression", "NoExpression"],
  ["COALESCE(b, d)", "ExpressionOrExpression", "NoExpression"],
])("%s is %s, and %s with every switch off", (sql, today, plain) => {
  const method = (settings) =>
    stepsOf(sql, settings)
      .find(({ op }) => op === "EvalMethod")
      .title.split("::")[1];
  expect([method({}), method(ALL_OFF)]).toEqual([today, plain]);
});

describe("ProjectedCaseBody", () => {
  const projected = (sql) =>
    new ProjectedCaseBody(bindStatement(table, `SELECT ${sql} FROM t`).query.items[0].expr);
  const example = "CASE WHEN b > 10 THEN d END";

  test("prints as Rust's Debug does", () => {
    expect(projected(example).debug()).toBe(
      "ProjectedCaseBody { projection: [1, 3], body: CaseBody { expr: None, when_then_expr: " +
        '[(BinaryExpr { left: Column { name: "b", index: 0 }, op: Gt, right: Literal { value: Int64(10) } }, ' +
        'Column { name: "d", index: 1 })], else_expr: None } }',
    );
  });

  test("is equal by value, with an equal hash", () => {
    const [one, other] = [projected(example), projected("  case when (B) > 10 then D end")];
    expect(one.equals(other)).toBe(true);
    expect(one.hash()).toBe(other.hash());
  });

  test.each([
    [example, "CASE WHEN b > 11 THEN d END"],
    [example, "CASE WHEN d > 10 THEN b END"],
    ["CASE WHEN p THEN b - (d - b) END", "CASE WHEN p THEN b - d - b END"],
    ["CASE WHEN p THEN 'NULL' END", "CASE WHEN p THEN NULL END"],
    ["CASE WHEN p THEN CAST(s AS INT) END", "CASE WHEN p THEN TRY_CAST(s AS INT) END"],
    ["CASE WHEN b IN (1, 2) THEN 1 END", "CASE WHEN b NOT IN (1, 2) THEN 1 END"],
  ])("%s differs from %s", (a, b) => {
    expect(projected(a).equals(projected(b))).toBe(false);
    expect(projected(a).hash()).not.toBe(projected(b).hash());
  });

  test.each([
    ["CASE WHEN d > 20 THEN b + 1 END", ["project [1, 3]"]],
    ["CASE WHEN a > 1 THEN CASE WHEN d > 30 THEN b ELSE 0 END END", ["project [0, 1, 3]", "project [1, 2]"]],
    ["CASE 1 WHEN 2 THEN 3 END", ["project []"]],
    ["CASE WHEN p THEN a + b + d WHEN s = 'y' THEN 0 END", ["no projection"]],
    ["CASE WHEN d > 0 THEN b + 1 END", []],
  ])("%s: %j", (sql, expected) => {
    expect(labelsOf(sql).filter((label) => label.includes("project"))).toEqual(expected);
  });
});

test.each([
  ["a > 10 AND s <> 'x'", "a@0 > 10 AND s@2 != x"],
  ["a + b", "CAST(a@0 AS Int64) + b@1"],
  ["TRY_CAST(s AS INT)", "TRY_CAST(s@2 AS Int32)"],
  ["-a", "(- a@0)"],
  ["NOT p", "NOT p@4"],
  ["b - (d - b)", "b@1 - d@3 - b@1"],
  ["(b + d) * 2.0", "CAST(b@1 + d@3 AS Float64) * 2"],
  ["a IN (1, 2)", "a@0 = 1 OR a@0 = 2"],
  ["a NOT IN (1, 2, 3, 4)", "a@0 NOT IN (SET) ([1, 2, 3, 4])"],
  ["a BETWEEN 1 AND 2", "a@0 >= 1 AND a@0 <= 2"],
  ["p IS TRUE", "p@4 IS NOT DISTINCT FROM true"],
  ["COALESCE(b, d)", "CASE WHEN b@1 IS NOT NULL THEN b@1 ELSE d@3 END"],
])("%s prints as %s", (sql, printed) => {
  const plan = stepsOf(sql).find(({ op }) => op === "create_physical_expr");
  expect(textOf(plan.panels[0].lines[1])).toBe(printed);
});

test("the cells copied under each switch are those of a real run with it", () => {
  const sql = "CASE WHEN b > 15 THEN d WHEN b > 4 THEN b ELSE 0 END";
  const copied = (settings) => stepsOf(sql, settings).at(-1).counters.cellsCopied;
  const bars = stepsOf(sql).find(({ op }) => op === "cells copied").panels[0].lines;
  const real = [{}, ...OPTIMIZATIONS.map((id) => ({ [id]: "off" })), ALL_OFF].map(copied);
  expect(bars.map(({ label }) => Number(label))).toEqual(real);
  // Two columns are filtered for 1, 4, 2 and 2 rows, and five cells are merged.
  expect(real[0]).toBe(2 * (1 + 4 + 2 + 2) + 5);
});

test.each(["on", "off"])(
  "with one merge %s, only early exit spares the branches after a full match",
  (oneMerge) => {
    const sql = "CASE WHEN d > 0 THEN 1 WHEN d > 7 THEN 2 END";
    expect(labelsOf(sql, { oneMerge })).not.toContain("d@0 > 7");
    expect(labelsOf(sql, { oneMerge, earlyExit: "off" })).toContain("d@0 > 7");
  },
);

test("a projection of no rows draws no arrows", () => {
  const sql = "CASE WHEN a > 0 THEN 1 WHEN a > 1 THEN 2 ELSE CASE b WHEN 1 THEN d END END";
  const inner = stepsOf(sql, { earlyExit: "off" }).findLast(({ op }) => op === "project");
  expect([inner.label, inner.flows]).toEqual(["project [1, 2]", []]);
});

test("AND guards its right side only by luck", () => {
  const run = (d) =>
    outcome(buildTable([{ name: "d", type: "BIGINT", values: d }]), "WHERE d <> 0 AND 9 / d > 1", {
      engine: "datafusion",
    });
  expect(run([0, 3]).error).toBe("divide-by-zero");
  expect(run([0, 0, 0, 0, 3]).rows).toEqual([["3"]]);
  expect(run([0, 0, 0, 0, 3, null]).error).toBe("divide-by-zero");
});

test.each([
  ["CASE WHEN b <> 0 THEN d / b END", ["2", "1", null, "2", null]],
  ["CASE WHEN d > 0 THEN 2 WHEN 5 / 0 > 1 THEN 5 / 0 ELSE 5 / 0 END", ["2", "2", "2", "2", "2"]],
  ["CASE CAST(NULL AS BIGINT) WHEN 5 / 0 THEN 1 ELSE 2 END", ["2", "2", "2", "2", "2"]],
])("%s is guarded under all 32 combinations of switches", (sql, expected) => {
  for (const settings of COMBINATIONS) {
    expect(query(table, `SELECT ${sql} FROM t`, { engine: "datafusion", settings }).toText().flat()).toEqual(
      expected,
    );
  }
});

test("no combination of switches changes a result", () => {
  let answered = 0;
  const property = fc.property(tablePair, anyCase, ({ plain, disguised }, expr) => {
    const sql = `SELECT ${expr} FROM t`;
    const stored = buildTable(disguised);
    const [first, ...others] = COMBINATIONS.map((settings) =>
      outcome(stored, sql, { engine: "datafusion", settings }),
    );
    const expected = outcome(buildTable(plain), sql, { engine: "row" });
    for (const other of others) expect(other.rows).toEqual(first.rows);
    if (first.error || expected.error) return;
    expect(first).toEqual(expected);
    answered++;
  });
  fc.assert(property, seeded(80));
  expect(answered).toBeGreaterThan(50);
});
