/** The grid's model: a table's columns, plus whatever was typed that does not fit its column. Every edit returns a new sheet, and those that copy cells pause as they go. */

import type { SavedColumn, SavedSheet } from "../../io/scenario/scenario.ts";
import { storeValues } from "../../table/build.ts";
import { parseCell } from "../../table/cell.ts";
import { nullColumn, type StoredCell, spliceColumn } from "../../table/edit.ts";
import { mapInTurns } from "../../table/in-turns.ts";
import { type Column, columnOf, lengthOf, type SelectorKind } from "../../table/table.ts";
import { sentinelDatum, storedReader } from "../../table/vector.ts";
import { drain, type Execution } from "../../values/execution.ts";
import { formatDatum } from "../../values/text-form.ts";
import { BIGINT, type SqlType } from "../../values/types.ts";
import { hasNull } from "./sheet-of.ts";

export interface SheetColumn extends SavedColumn {
  /** The column is new and nobody has picked its type, so that follows what is entered. */
  readonly isTypeOpen?: boolean;
}

export interface Sheet {
  readonly columns: readonly SheetColumn[];
  readonly rowCount: number;
}

export interface NamedSheet extends Sheet, Pick<SavedSheet, "name" | "isMade"> {}

/** A cell as the user sees it. A NULL has text too if a value lies under it. */
export interface CellText {
  readonly text?: string;
  readonly isNull: boolean;
}

export const NULL_CELL: CellText = { isNull: true };

/** What the slot stores, as text. Unlike a result, it keeps the sign of zero. */
export function storedText(column: Column, row: number): string {
  const datum = storedReader(column)(row);
  return Object.is(datum, -0) ? "-0" : formatDatum(datum, column.type);
}

/** Past the last row, every cell is NULL. */
export function cellAt({ column, bad, underNull }: SheetColumn, row: number): CellText {
  if (row >= lengthOf(column)) return NULL_CELL;
  const typed = bad.get(row) ?? underNull?.get(row);
  if (typed !== undefined) return { text: typed, isNull: !bad.has(row) };
  const text = storedText(column, row);
  const isNull = column.isNull?.[row] === 1;
  return isNull && Object.is(storedReader(column)(row), sentinelDatum(column.type))
    ? NULL_CELL
    : { text, isNull };
}

function* splice(
  edited: SheetColumn,
  start: number,
  deleteCount: number,
  cells: readonly CellText[],
): Execution<SheetColumn> {
  const { type } = edited.column;
  const [bad, underNull] = [edited.bad, edited.underNull ?? []].map((texts) => {
    const moved = new Map<number, string>();
    for (const [row, text] of texts) {
      if (row < start) moved.set(row, text);
      else if (row >= start + deleteCount) moved.set(row - deleteCount + cells.length, text);
    }
    return moved;
  });
  const stored = yield* mapInTurns(cells, ({ text, isNull }, index): StoredCell => {
    if (text === undefined) return { isNull: true };
    const datum = parseCell(text, type);
    if (datum === undefined) (isNull ? underNull : bad).set(start + index, text);
    else if (isNull && Object.is(datum, sentinelDatum(type))) underNull.set(start + index, text);
    return { datum, isNull: isNull || datum === undefined };
  });
  const column = yield* spliceColumn(edited.column, start, deleteCount, stored);
  return withFlags({ ...edited, column, bad, underNull });
}

function withFlags(edited: SheetColumn): SheetColumn {
  return { ...edited, column: { ...edited.column, noNulls: edited.noNulls ?? !hasNull(edited.column) } };
}

function changeColumn(sheet: Sheet, index: number, change: (column: SheetColumn) => SheetColumn): Sheet {
  return { ...sheet, columns: sheet.columns.with(index, change(sheet.columns[index])) };
}

function nulls(count: number): CellText[] {
  return new Array(count).fill(NULL_CELL);
}

function* spliceRows(sheet: Sheet, at: number, deleteCount: number, insertCount: number): Execution<Sheet> {
  const columns: SheetColumn[] = [];
  for (const column of sheet.columns)
    columns.push(yield* splice(column, at, deleteCount, nulls(insertCount)));
  return { columns, rowCount: sheet.rowCount - deleteCount + insertCount };
}

export function insertRows(sheet: Sheet, at: number, count: number): Execution<Sheet> {
  return spliceRows(sheet, at, 0, count);
}

export function deleteRows(sheet: Sheet, at: number, count: number): Execution<Sheet> {
  return spliceRows(sheet, at, count, 0);
}

/** Writes cells down one column, adding rows if they run past the end. */
export function* setCells(
  sheet: Sheet,
  index: number,
  start: number,
  cells: readonly CellText[],
): Execution<Sheet> {
  const missing = start + cells.length - sheet.rowCount;
  const grown = missing > 0 ? yield* insertRows(sheet, sheet.rowCount, missing) : sheet;
  const written = yield* splice(grown.columns[index], start, cells.length, cells);
  return changeColumn(grown, index, () => written);
}

function emptyColumn(name: string, type: SqlType): SheetColumn {
  return { column: columnOf(name, storeValues(type, [])), bad: new Map() };
}

export function addColumn(sheet: Sheet): Sheet {
  const taken = new Set(sheet.columns.map(({ column }) => column.name));
  let number = sheet.columns.length + 1;
  while (taken.has(`c${number}`)) number++;
  return {
    ...sheet,
    columns: [
      ...sheet.columns,
      { column: nullColumn(`c${number}`, BIGINT, sheet.rowCount), bad: new Map(), isTypeOpen: true },
    ],
  };
}

export function deleteColumn(sheet: Sheet, index: number): Sheet {
  return { ...sheet, columns: sheet.columns.toSpliced(index, 1) };
}

export function renameColumn(sheet: Sheet, index: number, name: string): Sheet {
  return changeColumn(sheet, index, (edited) => ({ ...edited, column: { ...edited.column, name } }));
}

export function setSelector(sheet: Sheet, index: number, selector: SelectorKind | undefined): Sheet {
  return changeColumn(sheet, index, (edited) => ({ ...edited, column: { ...edited.column, selector } }));
}

/** Reads every cell's text again as the new type. What does not fit is kept: as a bad cell, or still under its NULL. */
export function retypeColumn(sheet: Sheet, index: number, type: SqlType): Sheet {
  return changeColumn(sheet, index, (old) => {
    const cells = Array.from({ length: lengthOf(old.column) }, (_, row) => cellAt(old, row));
    const { column, bad } = emptyColumn(old.column.name, type);
    return drain(
      splice(
        { column: { ...column, isRepeating: old.column.isRepeating }, noNulls: old.noNulls, bad },
        0,
        0,
        cells,
      ),
    );
  });
}

export const FLAGS = ["isRepeating", "noNulls"] as const;

export type Flag = (typeof FLAGS)[number];

export function setFlag(sheet: Sheet, index: number, flag: Flag, isOn: boolean): Sheet {
  return changeColumn(sheet, index, (edited) => {
    if (flag === "isRepeating") return { ...edited, column: { ...edited.column, isRepeating: isOn } };
    return withFlags({ ...edited, noNulls: isOn });
  });
}

/** Forgets the user's setting of `noNulls`. */
export function followData(sheet: Sheet, index: number): Sheet {
  return changeColumn(sheet, index, (edited) => withFlags({ ...edited, noNulls: undefined }));
}
