import { formatValue } from "../values/text-form.ts";
import { readAs, type Table } from "./table.ts";
import { valueReader } from "./vector.ts";

/** What rows `start` to `end` read as, in text form. */
export function textRows({ columns, rowCount }: Table, start = 0, end = rowCount): (string | null)[][] {
  const readers = columns.map((column) => valueReader(readAs(column)));
  const rows = [];
  for (let row = start; row < Math.min(end, rowCount); row++) {
    rows.push(readers.map((read, index) => formatValue(read(row), columns[index].type)));
  }
  return rows;
}
