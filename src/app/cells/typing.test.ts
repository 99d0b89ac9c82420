import { expect, test } from "vitest";
import { buildTable } from "../../table/build.ts";
import { read } from "../../testing/read-text.ts";
import { drain } from "../../values/execution.ts";
import { BIGINT, typeName } from "../../values/types.ts";
import { addColumn, cellAt, retypeColumn } from "./sheet.ts";
import { sheetOf } from "./sheet-of.ts";
import { enterCells, pasteBlock } from "./typing.ts";

const start = sheetOf(buildTable([{ name: "id", type: "INT", values: [1, 2, 3] }]));

function lastColumn({ columns, rowCount }) {
  const last = columns.at(-1);
  const cells = Array.from({ length: rowCount }, (_, row) => cellAt(last, row).text ?? null);
  return [typeName(last.column.type), ...cells];
}

function typed(sheet, texts) {
  return texts.reduce((edited, text, row) => drain(enterCells(edited, { row, column: 1 }, [text])), sheet);
}

test.each([
  [["10.50", "9.25", "100.00"], "DOUBLE"],
  [["10", "9.25", "1,200.50"], "DOUBLE"],
  [["1", "", "9007199254740993"], "BIGINT"],
  [["007", "12", "13"], "VARCHAR"],
  [["+15550100123", "+15550100124", "+15550100125"], "VARCHAR"],
  [["01/02/2024", "31/01/2024", "2024-03-01"], "DATE"],
  [["TRUE", "FALSE", "NULL"], "BOOLEAN"],
])("%j in a new column is what it is in a file", async (texts, type) => {
  const { rows } = await read(["id,x", ...texts.map((text) => `1,"${text}"`)].join("\n"));
  const expected = [type, ...rows.map(([, cell]) => cell)];
  const corner = (column) => ({ top: 0, bottom: 0, left: column, right: column });
  expect(
    lastColumn(
      drain(
        pasteBlock(
          start,
          corner(0),
          texts.map((text) => ["1", text]),
        ),
      ),
    ),
  ).toEqual(expected);
  expect(
    lastColumn(
      drain(
        pasteBlock(
          addColumn(start),
          corner(1),
          texts.map((text) => [text]),
        ),
      ),
    ),
  ).toEqual(expected);
  expect(lastColumn(typed(addColumn(start), texts))).toEqual(expected);
});

test("a slip among numbers is a bad cell, and a mended first cell gives numbers", () => {
  const slipped = typed(addColumn(start), ["1", "2x"]).columns[1];
  expect([slipped.column.type, [...slipped.bad]]).toEqual([BIGINT, [[1, "2x"]]]);
  expect(lastColumn(typed(typed(addColumn(start), ["1x", "2"]), ["1"]))).toEqual(["BIGINT", "1", "2", null]);
});

test("a type that the user picked stays", () => {
  const picked = typed(retypeColumn(addColumn(start), 1, BIGINT), ["10.5"]).columns[1];
  expect([picked.column.type, picked.bad.size]).toEqual([BIGINT, 1]);
});
