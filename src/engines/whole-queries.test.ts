import fc from "fast-check";
import { expect, test } from "vitest";
import { query, trace } from "../index.ts";
import { seeded } from "../testing/arbitraries.ts";
import { askDuckDb } from "../testing/duckdb.ts";
import { loopFaults } from "../testing/loops.ts";
import { expectWellFormed } from "../testing/steps.ts";
import { anyTables, isOrdered, wholeQuery } from "../testing/whole-queries.ts";
import { ENGINES } from "./all.ts";

const batchSizes = fc.constantFrom(1, 2, 5, undefined);
const engines = fc.constantFrom(...ENGINES.map(({ id }) => id));

function check(runs, ...parts) {
  fc.assert(fc.property(anyTables, wholeQuery, ...parts), { ...seeded(runs), endOnFailure: true });
}

/** Rewrites and DuckDB may give rows in any order that the query allows. */
function comparable(sql, rows) {
  const lines = rows.map((cells) =>
    JSON.stringify(cells.map((cell) => cell?.replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, "") ?? null)),
  );
  return isOrdered(sql) ? lines : lines.sort();
}

/** DuckDB refuses some correlated outer joins. */
function unlessRefused(ask) {
  try {
    return ask();
  } catch (error) {
    if (/Not implemented|not supported/i.test(error.message)) return undefined;
    throw error;
  }
}

test("every engine gives the row engine's rows, in its order", () => {
  let withRows = 0;
  check(170, batchSizes, (tables, sql, batchSize) => {
    const expected = query(tables, sql, { engine: "row" }).toText();
    withRows += Number(expected.length > 0);
    for (const { id: engine } of ENGINES)
      expect(query(tables, sql, { engine, batchSize }).toText(), engine).toEqual(expected);
  });
  expect(withRows).toBeGreaterThan(seeded(170).numRuns / 3);
});

test("the rewrites change no answer", () => {
  check(300, engines, (tables, sql, engine) => {
    const answer = (options) => comparable(sql, query(tables, sql, options).toText());
    const written = answer({ engine: "row", rewrites: false });
    expect(answer({ engine })).toEqual(written);
    expect(answer({ engine, rewrites: false })).toEqual(written);
  });
});

test("the row engine gives DuckDB's answer", () => {
  let asked = 0;
  check(170, (tables, sql) => {
    const theirs = unlessRefused(() => askDuckDb(tables, sql));
    if (!theirs) return;
    asked++;
    expect(comparable(sql, query(tables, sql, { engine: "row", rewrites: false }).toText())).toEqual(
      comparable(sql, theirs),
    );
  });
  expect(asked).toBeGreaterThan(0.9 * seeded(170).numRuns);
});

test("every pipeline's steps are well formed, and belong to the plan", () => {
  check(120, engines, batchSizes, fc.nat(9), (tables, sql, engine, batchSize, choice) => {
    const { pipelines } = trace(tables, sql, { engine, batchSize }).plan;
    const { steps, plan, error } = trace(tables, sql, {
      engine,
      batchSize,
      pipeline: choice % pipelines.length,
    });
    expect(error).toBeUndefined();
    expectWellFormed(steps);
    if (engine !== "row") expect(loopFaults(steps)).toEqual([]);
    for (const { node = 0 } of steps) expect(plan.nodes[node]).toBeDefined();
  });
});
