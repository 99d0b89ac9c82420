/** Lining up two dialects' answers. */

import { QueryError } from "../../values/errors.ts";
import type { KeyedRows } from "./row-keys.ts";

export type Rows = KeyedRows | QueryError;

/**
 * The lines on which another answer differs from ours, each with that answer's row. A line is named by our
 * row's number. One that we lack has a negative name, which is the same for every answer that has the row.
 */
export type Lines = ReadonlyMap<number, number>;

/** In place of their row, where they have none. */
export const NO_ROW = -1;

/** Where only one of two answers is an error, this is their one line. */
const FAILURE = -1;

export function isOurRow(line: number): boolean {
  return line >= 0;
}

export function differingLines(ours: Rows, theirs: Rows): Lines {
  const lines = new Map<number, number>();
  if (ours instanceof QueryError || theirs instanceof QueryError)
    return ours instanceof QueryError && theirs instanceof QueryError ? lines : lines.set(FAILURE, NO_ROW);
  if (ours.keys.length !== theirs.keys.length) return unpairedRows(ours.keys, theirs.keys);
  for (let row = 0; row < ours.keys.length; row++)
    if (ours.keys[row] !== theirs.keys[row]) lines.set(row, row);
  return lines;
}

/** Other rows were kept, so places mean nothing, and equal rows are paired off. */
function unpairedRows(ours: Float64Array, theirs: Float64Array): Lines {
  const lines = new Map<number, number>();
  const spare = new Map<number, number>();
  for (const key of theirs) spare.set(key, (spare.get(key) ?? 0) + 1);
  for (let row = 0; row < ours.length; row++) {
    const count = spare.get(ours[row]);
    if (count) spare.set(ours[row], count - 1);
    else lines.set(row, NO_ROW);
  }
  for (let row = 0; row < theirs.length; row++) {
    const count = spare.get(theirs[row]);
    if (!count) continue;
    spare.set(theirs[row], count - 1);
    lines.set(FAILURE - theirs[row] - count, row);
  }
  return lines;
}

/** Whether they differ in nothing but the order of their rows. */
export function isReordered(ours: Rows, theirs: Rows): boolean {
  if (ours instanceof QueryError || theirs instanceof QueryError || ours === theirs) return false;
  return unpairedRows(ours.keys, theirs.keys).size === 0;
}
