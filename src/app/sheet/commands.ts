/** What can be done to the selected cells. The menu, the toolbar and the keys all use these. */

import type { Execution } from "../../values/execution.ts";
import type { SqlType } from "../../values/types.ts";
import { type CellText, deleteRows, insertRows, NULL_CELL, type Sheet } from "../cells/sheet.ts";
import { changeRange, type Range, typedCell } from "../cells/typing.ts";
import { editInTurns } from "../long-edit.ts";
import { refusesRange } from "./large-edits.ts";
import { getSelection, hasCells } from "./selection.ts";

interface Command {
  readonly label: string;
  readonly keys?: string;
  readonly run: () => void;
}

function command(label: string, edit: (sheet: Sheet, range: Range) => Execution<Sheet>): Command {
  const run = () => {
    const { range } = getSelection();
    if (hasCells()) editInTurns((sheet) => edit(sheet, range));
  };
  return { label, run };
}

/** A command that replaces each selected cell. */
function cellCommand(
  label: string,
  change: (cell: CellText, type: SqlType) => CellText,
  keys?: string,
): Command {
  const { run } = command(label, (sheet, range) => changeRange(sheet, range, change));
  const runUnlessHuge = () => {
    if (!refusesRange(getSelection().range)) run();
  };
  return { label, keys, run: runUnlessHuge };
}

export const COMMANDS = {
  setNull: cellCommand("Set NULL", () => NULL_CELL, "Delete"),
  hideUnderNull: cellCommand(
    "Set NULL, keeping the value under it",
    (cell) => ({ ...cell, isNull: true }),
    "Shift+Delete",
  ),
  setEmpty: cellCommand("Set the empty string", (cell, type) =>
    type.kind === "VARCHAR" ? typedCell("", type) : cell,
  ),
  insertAbove: command("Insert a row above", (sheet, { top }) => insertRows(sheet, top, 1)),
  insertBelow: command("Insert a row below", (sheet, { bottom }) => insertRows(sheet, bottom + 1, 1)),
  deleteRows: command("Delete the selected rows", (sheet, { top, bottom }) =>
    deleteRows(sheet, top, bottom - top + 1),
  ),
} satisfies Record<string, Command>;
