/** Which rows under the header hold data. */
import { checkTableSize } from "../../table/table.ts";
import { QueryError } from "../../values/errors.ts";
import { plural } from "../../values/wording.ts";
import { looksTyped } from "../inference/cell-kinds.ts";
import type { Notes } from "../notes.ts";
import { filledWidth, isEmptyCell } from "./sample.ts";
import type { DelimitedRows } from "./split-rows.ts";

export function bodyRows(
  rows: DelimitedRows,
  first: number,
  width: number,
  delimiter: string,
  notes: Notes,
): Int32Array {
  checkTableSize(0, width);
  let end = rows.count;
  while (end > first && rows.width(end - 1) === 1 && isBlankAt(rows, end - 1) && width > 1) end--;
  if (end - first > 1 && isTotal(rows, end - 1, notes)) end--;
  const body = new Int32Array(end - first);
  let count = 0;
  let shortCount = 0;
  let firstShort = 0;
  for (let row = first; row < end; row++) {
    // With one column, an empty line is the only way to write NULL.
    if (width > 1 && isBlankAt(rows, row)) continue;
    if (rows.width(row) > width && filledWidth(rows.row(row)) > width) {
      const sizes = `${plural(rows.width(row), "field")}, but the header has ${width}`;
      throw new QueryError(
        "syntax",
        `row ${row + 1} has ${sizes}; put quotes around a value that contains "${delimiter}"`,
      );
    }
    if (rows.width(row) < width && shortCount++ === 0) firstShort = row;
    body[count++] = row;
  }
  checkTableSize(count, width);
  if (count < body.length)
    notes.add(`${plural(body.length - count, "empty row was", "empty rows were")} left out.`);
  if (shortCount > 0) {
    const subject = plural(shortCount, "row has", "rows have");
    notes.add(
      `${subject} fewer than ${width} fields, first row ${firstShort + 1}. The missing cells are NULL.`,
    );
  }
  return body.subarray(0, count);
}

/** "Total" under numbers or dates cannot be data. Under text it might be, so there it stays. */
function isTotal(rows: DelimitedRows, row: number, notes: Notes): boolean {
  if (!/^\s*(grand )?totals?:?\s*$/i.test(rows.cell(row, 0) ?? "")) return false;
  const isLeftOut = looksTyped(rows.cell(row - 1, 0) ?? "");
  notes.add(`Row ${row + 1} looks like a total, ${isLeftOut ? "and was left out" : "but was kept as data"}.`);
  return isLeftOut;
}

export function isBlankAt(rows: DelimitedRows, row: number): boolean {
  if (rows.opensVisibly(row)) return false;
  for (let column = 0; column < rows.width(row); column++)
    if (!isEmptyCell(rows.cell(row, column))) return false;
  return true;
}
