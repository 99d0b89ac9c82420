/** Set operations on ascending rows. */
import { type Rows, rowAt, selectedRows } from "../table/vector.ts";
import { temporary } from "./wasm/workspace.ts";

/** The rows of `a` that are not in `b`. `into` may be a's own selection. */
export function difference(a: Rows, b: Rows, into: Int32Array = temporary(Int32Array, a.count)): Rows {
  let count = 0;
  let other = 0;
  for (let position = 0; position < a.count; position++) {
    const row = rowAt(a, position);
    while (other < b.count && rowAt(b, other) < row) other++;
    if (other === b.count || rowAt(b, other) !== row) into[count++] = row;
  }
  return selectedRows(into, count);
}

/** The rows in either, each once. `into` must be neither's selection. */
export function union(a: Rows, b: Rows, into: Int32Array = temporary(Int32Array, a.count + b.count)): Rows {
  let count = 0;
  let left = 0;
  let right = 0;
  while (left < a.count && right < b.count) {
    const fromLeft = rowAt(a, left);
    const fromRight = rowAt(b, right);
    into[count++] = Math.min(fromLeft, fromRight);
    left += Number(fromLeft <= fromRight);
    right += Number(fromRight <= fromLeft);
  }
  while (left < a.count) into[count++] = rowAt(a, left++);
  while (right < b.count) into[count++] = rowAt(b, right++);
  return selectedRows(into, count);
}

export function copyRows(rows: Rows, into: Int32Array = temporary(Int32Array, rows.count)): Rows {
  if (rows.selection) into.set(rows.selection.subarray(0, rows.count));
  else for (let row = 0; row < rows.count; row++) into[row] = row;
  return selectedRows(into, rows.count);
}
