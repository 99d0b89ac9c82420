/** The first rows of delimited text, from which its layout is found. */
import { attempt, QueryError } from "../../values/errors.ts";
import { DelimitedRows, type TextRow } from "./split-rows.ts";

export const SAMPLE_ROWS = 100;
const SAMPLE_LENGTH = 2 ** 20;

/** As many of the first rows as can be read. A fault further down is reported when the file is read. */
export function sampleRows(bytes: Uint8Array, delimiter: string): TextRow[] {
  const start = bytes.subarray(0, SAMPLE_LENGTH);
  for (let count = SAMPLE_ROWS; count > 0; count >>= 1) {
    const rows = attempt(() => new DelimitedRows(start, delimiter, count).list());
    if (!(rows instanceof QueryError)) return rows;
  }
  return [];
}

export function isEmptyCell(cell: string | null): boolean {
  return cell === null || (cell !== "" && cell.trim() === "");
}

export function isBlank(row: TextRow): boolean {
  return row.every(isEmptyCell);
}

/** The row's width without the empty fields at its end. */
export function filledWidth(row: TextRow): number {
  return row.findLastIndex((cell) => cell?.trim()) + 1;
}

/** The commonest number of fields. */
export function usualWidth(rows: readonly TextRow[]): number {
  const counts = new Map<number, number>();
  for (const row of rows) if (!isBlank(row)) counts.set(row.length, (counts.get(row.length) ?? 0) + 1);
  const [[width] = [0]] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  return width;
}
