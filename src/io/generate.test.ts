import { expect, test } from "vitest";
import { textRows } from "../table/text.ts";
import { generateTable } from "./generate.ts";

function values(recipe, rows = 10_000, seed = 1) {
  return textRows(generateTable({ rows, seed, columns: [{ name: "x", type: "BIGINT", ...recipe }] })).flat();
}

const share = (items, matches) => items.filter(matches).length / items.length;

test("a seed decides the values, whatever other columns there are", () => {
  expect(values({})).toEqual(values({}));
  expect(values({}, 100, 2)).not.toEqual(values({}, 100));
  const pair = generateTable({
    rows: 100,
    columns: [
      { name: "w", type: "INT" },
      { name: "x", type: "BIGINT" },
    ],
  });
  expect(textRows(pair).map(([, x]) => x)).toEqual(values({}, 100));
});

test("null rate, cardinality and runs are as asked", () => {
  expect(share(values({ nullRate: 0.3 }), (value) => value === null)).toBeCloseTo(0.3, 1);
  expect(new Set(values({ type: "VARCHAR", cardinality: 30 })).size).toBe(30);
  const runs = values({ runLength: 4, cardinality: 1e9 });
  expect(runs.every((value, row) => (value === runs[row - 1]) === (row % 4 !== 0))).toBe(true);
});

test("each distribution has its shape", () => {
  const isMiddle = (value) => value >= 33 && value < 67;
  expect(share(values({}), isMiddle)).toBeCloseTo(0.34, 1);
  expect(share(values({ distribution: "normal" }), isMiddle)).toBeCloseTo(0.69, 1);
  expect(share(values({ distribution: "zipf" }), (value) => value < 9)).toBeCloseTo(0.5, 1);
  expect(values({ distribution: "ascending", cardinality: 3 }, 6).join("")).toBe("001122");
  expect(values({ distribution: "cycle", cardinality: 3 }, 6).join("")).toBe("012012");
});

test.each([
  ["BOOLEAN", "true"],
  ["DOUBLE", "0.25"],
  ["DECIMAL(12,2)", "0.01"],
  ["VARCHAR[]", '["b"]'],
  ["DATE", "2024-01-02"],
  ["TIMESTAMP", "2024-01-01 00:00:01"],
])("the second %s is %s", (type, expected) => {
  expect(values({ type, distribution: "cycle" }, 2)[1]).toBe(expected);
});

test("a recipe that cannot be met is refused", () => {
  expect(() => values({}, 30e6)).toThrow("20,000,000 rows");
  expect(() => values({ nullRate: 2 })).toThrow("null rate of `x`");
  expect(() => values({ type: "DECIMAL(1,0)" })).toThrow("from 1 to 10");
});
