import type { Table } from "../table/table.ts";
import { textRows } from "../table/text.ts";
import { joinRows } from "./join-rows.ts";

const ROWS_PER_CHUNK = 10_000;

/** A spreadsheet would run text that starts like this as a formula. A plain number is safe. */
function asText(text: string): string {
  return /^[=+\-@\t\r]/.test(text) && !/^[+-]?[\d.]*$/.test(text) ? `'${text}` : text;
}

/** The table as CSV with a header, in pieces, so that a large one is never one string. */
export function* csvChunks(table: Table): Generator<string> {
  yield joinRows([table.columns.map(({ name }) => asText(name))], ",");
  const isText = table.columns.map(({ type }) => type.kind === "VARCHAR");
  for (let start = 0; start < table.rowCount; start += ROWS_PER_CHUNK) {
    const rows = textRows(table, start, start + ROWS_PER_CHUNK);
    yield joinRows(
      rows.map((row) => row.map((cell, index) => (cell !== null && isText[index] ? asText(cell) : cell))),
      ",",
    );
  }
}
