import fc from "fast-check";
import { expect, test } from "vitest";
import { executePlan } from "../../engines/execute.ts";
import { configure } from "../../engines/options.ts";
import { buildTable, query, trace } from "../../index.ts";
import { bindStatement } from "../../sql/bind.ts";
import { textRows } from "../../table/text.ts";
import { seeded } from "../../testing/arbitraries.ts";
import { anyTables, wholeQuery } from "../../testing/whole-queries.ts";
import { drain } from "../../values/execution.ts";
import { optimize } from "../optimize.ts";
import { withRoot } from "../prepare.ts";

/** Plans as if the tables had these sizes, and runs on the rows that they do have. */
function answerIfSized(tables, sql, sizes, engine) {
  const statement = bindStatement(tables, sql);
  const inflated = statement.tables.map((each, index) => ({
    ...each,
    table: { ...each.table, rowCount: sizes[index % sizes.length] },
  }));
  const plan = optimize({ ...statement, tables: inflated });
  return textRows(
    drain(executePlan(withRoot({ ...plan, tables: statement.tables }, plan.root), configure({ engine }))),
  );
}

const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
const written = (tables, sql) => sorted(query(tables, sql, { engine: "row", rewrites: false }).toText());

test("the rewrites for large tables change no answer", () => {
  const sizes = fc.array(fc.constantFrom(1e3, 1e5, 1e7), { minLength: 3, maxLength: 3 });
  const property = fc.property(
    anyTables,
    wholeQuery,
    sizes,
    fc.constantFrom("row", "simd"),
    (tables, sql, sizes, engine) => {
      expect(sorted(answerIfSized(tables, sql, sizes, engine))).toEqual(written(tables, sql));
    },
  );
  fc.assert(property, { ...seeded(150), endOnFailure: true });
});

function tableOf(rowCount) {
  const column = (name, period) => ({
    name,
    type: "INT",
    values: Array.from({ length: rowCount }, (_, row) => (row % 11 === period % 11 ? null : row % period)),
  });
  return buildTable([column("k", 50), column("v", 7)]);
}
const tables = { big: tableOf(1100), small: tableOf(30) };

test.each([
  ["outerToInner", true, "big b LEFT JOIN small s ON b.k = s.k WHERE s.v + 1 > 3 OR s.k IS NOT NULL"],
  ["outerToInner", true, "big b FULL JOIN small s ON b.k = s.k WHERE b.v IN (1, 2)"],
  ["outerToInner", false, "big b LEFT JOIN small s ON b.k = s.k WHERE s.v > 3 OR b.v = 1"],
  ["outerToInner", false, "big b LEFT JOIN small s ON b.k = s.k WHERE coalesce(s.v, 9) > 3 AND s.k IS NULL"],
  ["implyFilters", true, "big b JOIN small s ON b.k = s.k WHERE b.v = 1 AND s.v = 2 OR b.v = 3 AND s.v = 3"],
  ["implyFilters", false, "big b JOIN small s ON b.k = s.k WHERE b.v = 1 OR s.v = 3"],
  [
    "implyFilters",
    false,
    "big b JOIN small s ON b.k = s.k WHERE CASE WHEN b.v > s.v THEN 6 / b.v > 1 END OR s.v = 3",
  ],
  ["pushSubqueries", true, "big b JOIN small s ON b.k = s.k WHERE b.v IN (SELECT k FROM small WHERE v = 2)"],
  [
    "pushSubqueries",
    false,
    "big b JOIN small s ON b.k = s.k WHERE b.v NOT IN (SELECT k FROM small WHERE v = 2)",
  ],
  ["pushSubqueries", false, "small s LEFT JOIN big b ON b.k = s.k WHERE b.v IN (SELECT k FROM small)"],
  ["swapSides", true, "small s LEFT JOIN big b ON b.k = s.k AND b.v > s.v"],
  ["trimSubqueries", true, "small s WHERE NOT EXISTS (SELECT 1 FROM big b WHERE b.k = s.k AND b.v < s.v)"],
  ["trimSubqueries", false, "small s WHERE (s.k + 40 IN (SELECT k FROM big)) IS NULL"],
])("%s is %s for %s", (op, isMade, from) => {
  const sql = `SELECT * FROM ${from}`;
  expect(trace(tables, sql, { batchSize: 16 }).steps.some((step) => step.op === op)).toBe(isMade);
  expect(sorted(query(tables, sql).toText())).toEqual(written(tables, sql));
});
