import { expect, test } from "vitest";
import { drain } from "../values/execution.ts";
import { parseType } from "../values/parse-type.ts";
import { buildTable } from "./build.ts";
import { dictionarySize } from "./dictionary.ts";
import { nullColumn, spliceColumn } from "./edit.ts";
import { encodingOf, tableOf } from "./table.ts";
import { textRows } from "./text.ts";

test.each(["BIGINT", "DOUBLE", "DECIMAL(30,2)", "VARCHAR"])(
  "a column of %s NULLs is as if built cell by cell",
  (type) => {
    for (const length of [1, 7]) {
      const [built] = buildTable([{ name: "x", type, values: Array(length).fill(null) }]).columns;
      expect(nullColumn("x", parseType(type), length)).toEqual(built);
    }
  },
);

test("an edit reuses a dictionary's entries, and adds only what is new", () => {
  const [column] = buildTable([{ name: "s", type: "VARCHAR", values: ["ab", "bb", "é", ""] }]).columns;
  const cells = ["bb", "cb", "", "é"].map((datum) => ({ datum, isNull: false }));
  const edited = drain(spliceColumn(column, 0, 1, cells));
  expect(textRows(tableOf([edited])).flat()).toEqual(["bb", "cb", "", "é", "bb", "é", ""]);
  expect(dictionarySize(edited.dictionary)).toBe(5);
});

test("text whose values turn out to differ is stored flat, with nothing lost on the way", () => {
  const values = Array.from({ length: 3000 }, (_, row) => (row < 500 ? "same" : `v${row}`));
  const table = buildTable([{ name: "s", type: "VARCHAR", values }]);
  expect(encodingOf(table.columns[0])).toBe("flat");
  expect(textRows(table).flat()).toEqual(values);
});
