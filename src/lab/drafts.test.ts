import { expect, test } from "vitest";
import { printField, readDeclarations, readField, rewrite, starterOf } from "./drafts.ts";
import { CLASSES } from "./registry.ts";
import { runLab } from "./run.ts";

function edited(text, edit) {
  const [first] = readDeclarations(text);
  return rewrite(text, first, edit(first.value));
}

test("an edit rewrites one declaration, and keeps the comments and the other lines", () => {
  const text = "// mine\na = LongColumnVector([1, 2]) // here\nb = a";
  expect(edited(text, (draft) => draft.with("isRepeating", true))).toBe(
    "// mine\na = LongColumnVector([1, 2], isRepeating: true) // here\nb = a",
  );
  expect(edited("a = NullVector(1)\nb = NullVector(2)", () => undefined)).toBe("b = NullVector(2)");
});

test("typing null marks the slot even where isNull and noNulls were written out", () => {
  const text = "a = LongColumnVector([1, 2], [0, 0], false, true)";
  expect(edited(text, (draft) => draft.withCell(draft.labClass.params[0], 1, null))).toBe(
    "a = LongColumnVector([1, null], isNull: [0, 1], isRepeating: false, noNulls: false)",
  );
});

test("a struct's fields grow with it", () => {
  expect(edited("a = StructColumnVector([LongColumnVector([1])], [1])", (draft) => draft.resized(1))).toBe(
    "a = StructColumnVector([LongColumnVector([1, 0])], isNull: [1, 0])",
  );
});

test.each(CLASSES.filter(({ name }) => /(Column|Flat|Dictionary)Vector$/.test(name)))(
  "a $name can gain and lose a slot",
  (labClass) => {
    for (const change of [1, -1]) {
      const draft = starterOf(labClass).resized(change);
      const { objects, problem } = runLab({ vectors: `a = ${draft}`, script: "" });
      expect(problem?.error.message).toBeUndefined();
      expect(objects.get("a").capacity ?? objects.get("a").length).toBe(
        starterOf(labClass).slotCount + change,
      );
    }
  },
);

test.each([
  ["9007199254740993", "9007199254740993"],
  ["NULL", "null"],
  ["eu", '"eu"'],
  ['"12"', '"12"'],
  ["1 // 2", '"1 // 2"'],
  ['"); b = 1', '"\\"); b = 1"'],
  ["DECIMAL(5,2)", '"DECIMAL(5,2)"'],
])("typing %s in a cell gives %s", (typed, printed) => {
  expect(printField(readField(typed, "cells"))).toBe(printed);
});
