/** What typed and pasted text means. `NULL` is NULL, so the text NULL is written 'NULL'. */
import { parseCell } from "../../table/cell.ts";
import { BIGINT, DOUBLE, type SqlType, VARCHAR } from "../../values/types.ts";
import { addColumn, type CellText, cellAt, NULL_CELL, type Sheet, setCells } from "./sheet.ts";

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
export function changeRange(
  sheet: Sheet,
  range: Range,
  change: (cell: CellText, type: SqlType) => CellText,
): Sheet {
  let changed = sheet;
  for (let index = range.left; index <= range.right; index++) {
    const column = sheet.columns[index];
    const cells = rowsOf(range).map((row) => change(cellAt(column, row), column.column.type));
    changed = setCells(changed, index, range.top, cells);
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
export function pasteBlock(
  sheet: Sheet,
  range: Range,
  block: readonly (readonly (string | null)[])[],
): Sheet {
  const width = block.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (block.length === 1 && width === 1 && sheet.rowCount > 0 && sheet.columns.length > 0) {
    return changeRange(sheet, range, (_, type) => typedCell(block[0][0], type));
  }
  let pasted = sheet;
  for (let offset = 0; offset < width; offset++) {
    const index = range.left + offset;
    const texts = block.map((row) => row[offset] ?? null);
    if (index >= pasted.columns.length) pasted = addColumn(pasted, typeFor(texts));
    const { type } = pasted.columns[index].column;
    pasted = setCells(
      pasted,
      index,
      range.top,
      texts.map((text) => typedCell(text, type)),
    );
  }
  return pasted;
}

/** A number type, if it would show every value exactly as it was pasted. */
function typeFor(texts: readonly (string | null)[]): SqlType {
  const keeps = (type: SqlType) => (text: string | null) => {
    return typedCell(text, type).isNull || String(parseCell(text ?? "", type)) === text;
  };
  return [BIGINT, DOUBLE].find((type) => texts.every(keeps(type))) ?? VARCHAR;
}
