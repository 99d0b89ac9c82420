import { expect, test } from "vitest";
import { seededDraw } from "../../bench/data.ts";
import { buildTable, query, trace } from "../../index.ts";

const draw = seededDraw("sort");
const pick = (choices) => choices[draw(choices.length)];
const near = (...centres) => String(pick(centres) + BigInt(draw(5) - 2));

/** Values on both sides of each place where one word stops telling them apart. */
const VALUES = {
  DATE: () => `19${draw(9)}0-01-1${draw(9)}`,
  "DECIMAL(12,2)": () => (draw(2e6) - 1e6) / 4,
  INT: () => pick([draw(9), draw(2 ** 31), -(2 ** 31), 2 ** 31 - 1]),
  BIGINT: () =>
    near(0n, 2n ** 32n, 2n ** 52n, -(2n ** 52n), 2n ** 60n, -(2n ** 63n) + 2n, BigInt(draw(2 ** 30))),
  "DECIMAL(38,0)": () =>
    near(0n, 2n ** 52n, -(2n ** 52n), 2n ** 64n, -(2n ** 64n), 2n ** 100n, -(10n ** 37n)),
  DOUBLE: () =>
    pick([
      "NaN",
      "Infinity",
      "-Infinity",
      "-0.0",
      0,
      5e-324,
      1 + draw(4) * 2 ** -52,
      (draw(99) - 50) * 10 ** (draw(600) - 300),
    ]),
  TIMESTAMP: () => `${pick(["0001", "1969", "2024"])}-12-31 23:59:5${draw(3)}.${draw(3)}0000000${draw(3)}`,
  BOOLEAN: () => draw(2) === 0,
  VARCHAR: () =>
    Array.from({ length: draw(5) }, () =>
      pick(["a", "b", "\0", "abcdef", "é", "😀", "～", `${draw(50)}`]),
    ).join(""),
};

function tableOf(type, rowCount) {
  const column = (value) => Array.from({ length: rowCount }, (_, row) => value(row));
  return buildTable([
    { name: "id", type: "INT", values: column((row) => row) },
    { name: "k", type, values: column(() => (draw(9) === 0 ? null : VALUES[type]())) },
    { name: "few", type: "VARCHAR", values: column(() => pick(["x", "", "xy", null])) },
  ]);
}

function expectRowOrder(table, order) {
  const sql = `SELECT id, k FROM t ORDER BY ${order}`;
  const ids = (options) => query(table, sql, options).toText().join();
  expect(ids({ batchSize: 256 }), order).toBe(ids({ engine: "row" }));
}

test.each(Object.keys(VALUES))("a %s sorts as the row evaluator has it, ties in their order", (type) => {
  const tables = [tableOf(type, 200), tableOf(type, 1500)];
  for (const order of ["k NULLS FIRST", "k DESC NULLS LAST, few", "few DESC, k DESC"])
    for (const limit of ["", " LIMIT 1", " LIMIT 600"])
      for (const table of tables) expectRowOrder(table, order + limit);
});

test("text that each batch chose from two columns sorts as one column does", () => {
  expectRowOrder(tableOf("VARCHAR", 1500), "CASE WHEN id % 3 = 0 THEN few ELSE k END DESC");
});

test("a word is a row's distance from the first in order, above which NULL has a bit", () => {
  const table = buildTable([{ name: "k", type: "INT", values: [1004, null, 1007, 1001] }]);
  const { panels } = trace(table, "SELECT k FROM t ORDER BY k DESC NULLS LAST").steps.find(
    ({ op }) => op === "sortByKey",
  );
  expect(panels[1].lines.at(-1)).toMatchObject({ label: "word", cells: ["0", "3", "6", "8"] });
});
