import { readAs, type Table } from "../table/table.ts";
import { valueReader } from "../table/vector.ts";
import { equal } from "../values/compare.ts";

const ROWS_PER_PAUSE = 4096;

/** The first result row at which two results differ, if any. It pauses now and then, like an execution. */
export function* firstDifference(a: Table, b: Table): Generator<number, number | undefined> {
  const [left, right] = [a, b].map(({ columns }) => columns.map((column) => valueReader(readAs(column))));
  const common = Math.min(a.rowCount, b.rowCount);
  for (let row = 0; row < common; row++) {
    for (let index = 0; index < left.length; index++) {
      const x = left[index](row);
      const y = right[index](row);
      if (x === null || y === null ? x !== y : !equal(x, y)) return row;
    }
    if (row % ROWS_PER_PAUSE === 0) yield row;
  }
  return a.rowCount === b.rowCount ? undefined : common;
}
