/** What can be done to the selected cells. The menu, the toolbar and the keys all use these. */
import { editSheet } from "../store.ts";
import { getSelection, hasCells } from "./selection.ts";
import { deleteRows, insertRows, NULL_CELL, type Sheet } from "./sheet.ts";
import { changeRange, type Range, typedCell } from "./typing.ts";

interface Command {
  readonly label: string;
  readonly keys?: string;
  readonly run: () => void;
}

function command(label: string, edit: (sheet: Sheet, range: Range) => Sheet, keys?: string): Command {
  const run = () => {
    if (hasCells()) editSheet((sheet) => edit(sheet, getSelection().range));
  };
  return { label, keys, run };
}

export const COMMANDS = {
  setNull: command("Set NULL", (sheet, range) => changeRange(sheet, range, () => NULL_CELL), "Delete"),
  hideUnderNull: command(
    "Set NULL, keeping the value under it",
    (sheet, range) => changeRange(sheet, range, (cell) => ({ ...cell, isNull: true })),
    "Shift+Delete",
  ),
  setEmpty: command("Set the empty string", (sheet, range) => {
    return changeRange(sheet, range, (cell, type) => (type.kind === "VARCHAR" ? typedCell("", type) : cell));
  }),
  insertAbove: command("Insert a row above", (sheet, { top }) => insertRows(sheet, top, 1)),
  insertBelow: command("Insert a row below", (sheet, { bottom }) => insertRows(sheet, bottom + 1, 1)),
  deleteRows: command("Delete the selected rows", (sheet, { top, bottom }) =>
    deleteRows(sheet, top, bottom - top + 1),
  ),
} satisfies Record<string, Command>;
