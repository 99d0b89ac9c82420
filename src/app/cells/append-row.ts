/** Adds a row that reads as it is given, whatever the flags, while every other row reads as it did. */

import { slotsPerValue } from "../../table/layout.ts";
import { type Column, lengthOf } from "../../table/table.ts";
import type { Execution } from "../../values/execution.ts";
import { insertRows, type Sheet, type SheetColumn, setCells } from "./sheet.ts";

/** Text by column name. Null is NULL. */
export type NamedCells = ReadonlyMap<string, string | null>;

/** Whether a flag would make a new row read as something other than the text. */
function wouldHide({ column, noNulls }: SheetColumn, text: string | null | undefined): boolean {
  if (text === undefined) return false;
  return (column.isRepeating && lengthOf(column) > 0) || (text === null && noNulls === true);
}

/** The names of the columns that `appendRow` has to flatten. */
export function columnsToFlatten({ columns }: Sheet, cells: NamedCells): string[] {
  const hiding = columns.filter((edited) => wouldHide(edited, cells.get(edited.column.name)));
  return hiding.map(({ column }) => column.name);
}

/** It stores what it reads as, and so needs neither flag. */
function flatten(column: Column): Column {
  const isNull = column.noNulls ? null : column.isNull;
  if (!column.isRepeating) return { ...column, isNull };
  const values = column.values.slice();
  // Each copy doubles the part that holds row 0's value.
  for (let filled = slotsPerValue(column.type); filled < values.length; filled *= 2)
    values.copyWithin(filled, 0, filled);
  return { ...column, values, isNull: isNull?.[0] ? isNull.map(() => 1) : null, isRepeating: false };
}

export function* appendRow(sheet: Sheet, cells: NamedCells): Execution<Sheet> {
  const columns = sheet.columns.map((edited): SheetColumn => {
    const text = cells.get(edited.column.name);
    if (!wouldHide(edited, text)) return edited;
    const noNulls = text === null && edited.noNulls ? undefined : edited.noNulls;
    return { column: flatten(edited.column), noNulls, bad: edited.bad };
  });
  let grown = yield* insertRows({ ...sheet, columns }, sheet.rowCount, 1);
  for (const [index, { column }] of columns.entries()) {
    const text = cells.get(column.name);
    if (typeof text === "string")
      grown = yield* setCells(grown, index, sheet.rowCount, [{ text, isNull: false }]);
  }
  return grown;
}
