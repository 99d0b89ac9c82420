import { expect, test } from "vitest";
import { buildTable, query } from "../../index.ts";
import { tableOf } from "../../table/table.ts";
import { drain } from "../../values/execution.ts";
import { appendRow, columnsToFlatten } from "./append-row.ts";
import { sheetOf } from "./sheet-of.ts";

const reads = ({ columns }) =>
  query(tableOf(columns.map(({ column }) => column)), "SELECT * FROM t").toText();

test.each([
  [{ type: "BIGINT", values: [5, 9, null], isRepeating: true }, "100", ["x"]],
  [{ type: "VARCHAR", values: [null, "a", "b"], isRepeating: true }, "NULL", ["x"]],
  [{ type: "DECIMAL(30,1)", values: ["1.5", "2.5", "3.5"], isRepeating: true }, null, ["x"]],
  [{ type: "BIGINT", values: [4, 7], isNull: [0, 1], noNulls: true }, null, ["x"]],
  [{ type: "BIGINT", values: [4, 7], isNull: [0, 1], noNulls: true }, "8", []],
  [{ type: "BIGINT", values: [4, 7] }, null, []],
])("a row added to %j reads as %s, and the others as before", (column, text, flattened) => {
  const sheet = sheetOf(buildTable([{ name: "x", ...column }]));
  const cells = new Map([["x", text]]);
  expect(reads(drain(appendRow(sheet, cells)))).toEqual([...reads(sheet), [text]]);
  expect(columnsToFlatten(sheet, cells)).toEqual(flattened);
});
