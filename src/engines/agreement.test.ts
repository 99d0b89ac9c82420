import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededDraw } from "../bench/data.ts";
import { DIALECT_IDS } from "../dialects/dialect.ts";
import { buildTable, query, trace } from "../index.ts";
import { expressionsOfNode } from "../plan/nodes.ts";
import { writtenNodes } from "../plan/prepare.ts";
import { bindStatement } from "../sql/bind.ts";
import { canFail } from "../sql/evaluate.ts";
import { nodesOf } from "../sql/expression.ts";
import { utf8Dictionary } from "../table/dictionary.ts";
import { anyQuery, seeded, tablePair } from "../testing/arbitraries.ts";
import { loopFaults } from "../testing/loops.ts";
import { outcome } from "../testing/outcome.ts";
import { expectWellFormed } from "../testing/steps.ts";
import { attempt, QueryError } from "../values/errors.ts";
import { ENGINES } from "./all.ts";

/** SQL promises no order among the operands of AND and OR, nor for rows past a LIMIT. */
function errorsMayDiffer(table, sql, { dialect, settings }) {
  const nodes = writtenNodes(bindStatement(table, sql, { dialect }));
  const roots = nodes.flatMap(expressionsOfNode);
  const unordered = [...nodesOf(...roots)].filter(({ kind }) => ["logical", "in", "between"].includes(kind));
  const isEager = ["good", "adaptor"].includes(settings.ifMode);
  return (nodes.some(({ kind }) => kind === "limit") || isEager ? roots : unordered).some(canFail);
}

function optionsFor(engine) {
  const settings = engine.settings.map(({ id, choices }) => [
    id,
    fc.constantFrom(...choices.map(({ value }) => value)),
  ]);
  return fc.record({
    engine: fc.constant(engine.id),
    batchSize: fc.constantFrom(1, 2, 5, 17, undefined),
    dialect: fc.constantFrom("datafusion", ...DIALECT_IDS),
    settings: fc.record(Object.fromEntries(settings)),
  });
}

/** Whether there was an answer to compare. */
function expectAgreement({ plain, disguised }, sql, options) {
  const table = buildTable(plain);
  const expected = outcome(table, sql, { engine: "row", dialect: options.dialect });
  const actual = outcome(buildTable(disguised), sql, options);
  // The queries are made for DataFusion, and a stricter dialect may refuse one.
  if (["syntax", "type", "unknown-column", "unsupported"].includes(expected.error)) {
    expect([options.dialect === "datafusion", actual]).toEqual([false, expected]);
    return false;
  }
  if (!expected.error && !actual.error) expect(actual).toEqual(expected);
  // Which of several failures is reported may differ too.
  else expect(Boolean(expected.error && actual.error) || errorsMayDiffer(table, sql, options)).toBe(true);
  return !expected.error && !actual.error;
}

/** The same rows, drawn again and again. */
function lengthened(columns, rowCount) {
  const draw = seededDraw("lengthened");
  const { length } = columns[0].values;
  const rows = Array.from({ length: length && rowCount }, (_, row) => row && draw(length));
  const pick = (cells) => cells && rows.map((row) => cells[row]);
  return columns.map((column) => ({ ...column, values: pick(column.values), isNull: pick(column.isNull) }));
}

describe.each(ENGINES)("$id", (engine) => {
  test("gives the row evaluator's answer, whatever the batch size, switches, encoding and hidden garbage", () => {
    let answered = 0;
    const parameters = seeded(320);
    const property = fc.property(tablePair, anyQuery, optionsFor(engine), (pair, sql, options) => {
      answered += Number(expectAgreement(pair, sql, options));
    });
    fc.assert(property, parameters);
    expect(answered).toBeGreaterThan(0.6 * parameters.numRuns);
  });

  test("gives it in batches long enough for the kernels that short ones skip", () => {
    const batchSizes = fc.constantFrom(130, 520, undefined);
    const property = fc.property(
      tablePair,
      anyQuery,
      optionsFor(engine),
      batchSizes,
      (pair, sql, options, batchSize) => {
        const [plain, disguised] = [pair.plain, pair.disguised].map((columns) => lengthened(columns, 700));
        expectAgreement({ plain, disguised }, sql, { ...options, batchSize });
      },
    );
    fc.assert(property, { ...seeded(80), endOnFailure: true });
  });

  test("records well-formed steps of the same run, whose loops end as the steps do", () => {
    const property = fc.property(tablePair, anyQuery, optionsFor(engine), ({ disguised }, sql, given) => {
      const table = buildTable(disguised);
      const options = { ...given, batchSize: undefined };
      fc.pre(!(attempt(() => bindStatement(table, sql, options)) instanceof QueryError));
      const { steps, error } = trace(table, sql, options);
      expect(error?.kind).toBe(outcome(table, sql, options).error);
      expectWellFormed(steps);
      if (engine.id !== "row") expect(loopFaults(steps)).toEqual([]);
    });
    fc.assert(property, seeded(120));
  });
});

test.each(ENGINES)("$id: nested text functions look nothing up in a dictionary without entries", ({ id }) => {
  const sql = "SELECT strpos(substr(s, 0), ''), length(upper(CASE WHEN n > 0 THEN lower(s) END)) FROM t";
  const litter = buildTable([
    { name: "a", type: "BIGINT", values: new Array(1024).fill(0x7f7f7f7f7f7f7f7fn) },
  ]);
  for (const rowCount of [0, 1, 700]) {
    // A stray read finds these in the kernels' memory, and they are no valid code.
    for (const engine of ["hive", "simd"]) query(litter, "a + 1", { engine });
    const nulls = new Array(rowCount).fill(null);
    const { columns } = buildTable([
      { name: "s", type: "VARCHAR", values: nulls, encoding: "dictionary" },
      { name: "n", type: "INT", values: nulls.map((_, row) => row) },
    ]);
    const table = {
      rowCount,
      columns: [{ ...columns[0], dictionary: utf8Dictionary([], true) }, columns[1]],
    };
    expect(query(table, sql, { engine: id }).toText()).toEqual(nulls.map(() => [null, null]));
  }
});
