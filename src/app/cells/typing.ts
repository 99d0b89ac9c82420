/** What typed and pasted text means. `NULL` is NULL, so the text NULL is written 'NULL'. */
import { inferCells } from "../../io/inference/infer-cells.ts";
import { nullColumn } from "../../table/edit.ts";
import { listInTurns, mapInTurns } from "../../table/in-turns.ts";
import type { Execution } from "../../values/execution.ts";
import { type SqlType, VARCHAR } from "../../values/types.ts";
import {
  addColumn,
  type CellText,
  cellAt,
  NULL_CELL,
  type Sheet,
  type SheetColumn,
  setCells,
} from "./sheet.ts";

type Texts = readonly (string | null)[];

const MAX_RETYPED_ROWS = 50_000;

export interface Position {
  readonly row: number;
  readonly column: number;
}

/** Both corners included. */
export interface Range {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

export function rangeOf(a: Position, b: Position): Range {
  return {
    top: Math.min(a.row, b.row),
    bottom: Math.max(a.row, b.row),
    left: Math.min(a.column, b.column),
    right: Math.max(a.column, b.column),
  };
}

export function typedCell(text: string | null, type: SqlType): CellText {
  if (text === null || /^\s*null\s*$/i.test(text)) return NULL_CELL;
  if (type.kind !== "VARCHAR") return text.trim() === "" ? NULL_CELL : { text, isNull: false };
  return { text: /^'+(\s*null\s*)?'+$/i.test(text) ? text.slice(1, -1) : text, isNull: false };
}

/** The text that, typed again, gives the same cell. */
export function typedForm({ text = "", isNull }: CellText): string | null {
  if (isNull) return null;
  return /^('*\s*null\s*'*|''+)$/i.test(text) && /^[^']*$|^'.*'$/s.test(text) ? `'${text}'` : text;
}

/** Replaces each cell of the range. */
export function* changeRange(
  sheet: Sheet,
  range: Range,
  change: (cell: CellText, type: SqlType) => CellText,
): Execution<Sheet> {
  let changed = sheet;
  for (let index = range.left; index <= range.right; index++) {
    const column = sheet.columns[index];
    const cells = yield* mapInTurns(rowsOf(range), (row) => change(cellAt(column, row), column.column.type));
    changed = yield* setCells(changed, index, range.top, cells);
  }
  return changed;
}

function rowsOf({ top, bottom }: Range): number[] {
  return Array.from({ length: bottom - top + 1 }, (_, offset) => top + offset);
}

export function copyBlock(sheet: Sheet, range: Range): (string | null)[][] {
  const columns = sheet.columns.slice(range.left, range.right + 1);
  return rowsOf(range).map((row) => columns.map((column) => typedForm(cellAt(column, row))));
}

/** Pastes at the range's corner, adding rows and columns as needed. A single value fills the range. */
export function pasteBlock(sheet: Sheet, range: Range, block: readonly Texts[]): Execution<Sheet> {
  const width = block.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (block.length === 1 && width === 1 && sheet.rowCount > 0 && sheet.columns.length > 0) {
    const [[text]] = block;
    const columns = range.right - range.left + 1;
    return enterBlock(sheet, range, columns, () => rowsOf(range).map(() => text));
  }
  return enterBlock(sheet, range, width, (offset) => block.map((row) => row[offset] ?? null));
}

function* enterBlock(
  sheet: Sheet,
  { top, left }: Range,
  width: number,
  textsAt: (offset: number) => Texts,
): Execution<Sheet> {
  let entered = sheet;
  for (let offset = 0; offset < width; offset++) {
    if (left + offset >= entered.columns.length) entered = addColumn(entered);
    entered = yield* enterCells(entered, { row: top, column: left + offset }, textsAt(offset));
  }
  return entered;
}

/**
 * Writes text down a column. A new column takes the type that a file's reader would give it, until the
 * user picks one. But a slip among numbers or dates is a bad cell, and does not turn them into text.
 */
export function* enterCells(
  sheet: Sheet,
  { row: top, column: index }: Position,
  texts: Texts,
): Execution<Sheet> {
  const old = sheet.columns[index];
  const cellsAs = (type: SqlType) => mapInTurns(texts, (text) => typedCell(text, type));
  const written = yield* setCells(sheet, index, top, yield* cellsAs(old.column.type));
  if (!old.isTypeOpen) return written;

  // In a long table, only the first entry sets the type, since every cell is read again for it.
  const isLong = sheet.rowCount > MAX_RETYPED_ROWS;
  if (isLong && (old.column.isNull?.includes(0) ?? true)) return written;
  const start = isLong ? top : 0;
  const above = isLong ? [] : yield* cellsBetween(old, 0, top);
  const below = isLong ? [] : yield* cellsBetween(old, top + texts.length, sheet.rowCount);
  const hasTypedValues =
    old.column.type.kind !== "VARCHAR" && [...above, ...below].some(({ isNull }) => !isNull);
  if (hasTypedValues && written.columns[index].bad.size === 0) return written;

  const cells = [...above, ...(yield* cellsAs(VARCHAR)), ...below];
  const inferred = yield* inferCells(cells.map(({ text = null, isNull }) => (isNull ? null : text)));
  const isBlank = inferred.texts.every((text) => !text);
  if (inferred.type.kind === "VARCHAR" && (hasTypedValues || isBlank)) return written;

  const { name, isRepeating } = old.column;
  const column = { ...nullColumn(name, inferred.type, sheet.rowCount), isRepeating };
  const emptied = { ...sheet, columns: sheet.columns.with(index, { ...old, column }) };
  const retyped = inferred.texts.map((text, row): CellText => {
    if (text !== null) return { text, isNull: false };
    // A value may lie under a NULL.
    return cells[row].isNull ? cells[row] : NULL_CELL;
  });
  return yield* setCells(emptied, index, start, retyped);
}

function cellsBetween(column: SheetColumn, start: number, end: number): Execution<CellText[]> {
  return listInTurns(end - start, (offset) => cellAt(column, start + offset));
}
