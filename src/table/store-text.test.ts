import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../testing/arbitraries.ts";
import { VARCHAR } from "../values/types.ts";
import { storeValues } from "./build.ts";
import { dictionarySize, isDistinct } from "./dictionary.ts";
import { storeText } from "./store-text.ts";
import { cellsOfTexts } from "./text-cells.ts";
import { valueReader } from "./vector.ts";

test("bytes are stored as the same strings would be, directly or through a file's own dictionary", () => {
  const text = fc.option(fc.string({ unit: fc.constantFrom("a", "\0", "é", "😀"), maxLength: 6 }));
  const property = fc.property(fc.array(text, { minLength: 1 }), fc.array(fc.nat()), (texts, numbers) => {
    expect(storeText(cellsOfTexts(texts))).toEqual(storeValues(VARCHAR, texts));
    const picks = Int32Array.from(numbers, (number) => number % texts.length);
    const picked = storeText(cellsOfTexts(texts), picks);
    const expected = Array.from(picks, (cell) => texts[cell]);
    expect(expected.map((_, row) => valueReader(picked)(row))).toEqual(expected);
    expect(picked.dictionary).toEqual(storeValues(VARCHAR, expected).dictionary);
  });
  fc.assert(property, seeded(200));
});

const ROWS = 40_000;

test.each([
  ["cyclic", (row) => `é${row % 10_000}`, 10_000],
  ["sorted", (row) => `é${row >> 2}`, 10_000],
  ["mostly NULL", (row) => (row % 5 ? null : `é${row}`), 8001],
  ["cyclic, with one value too many", (row) => `é${row % 10_001}`, undefined],
  ["distinct", (row) => `é${row}`, undefined],
])("a long column that is %s is a dictionary only if its values repeat four times", (_, textAt, entries) => {
  const texts = Array.from({ length: ROWS }, (_, row) => textAt(row));
  const vector = storeText(cellsOfTexts(texts));
  expect(isDistinct(vector.dictionary)).toBe(entries !== undefined);
  expect(dictionarySize(vector.dictionary)).toBe(entries ?? ROWS);
  const read = valueReader(vector);
  expect(texts.findIndex((text, row) => read(row) !== text)).toBe(-1);
});
