/** A number for each row of an answer, equal for rows of equal values. Types are not compared, so 3 is 3.0. */

import { viewOf } from "../../table/byte-ranges.ts";
import { type Column, readAs, type Table } from "../../table/table.ts";
import { valueReader } from "../../table/vector.ts";
import { formatValue } from "../../values/text-form.ts";
import { isNumeric, type SqlType, typeName, type Value } from "../../values/types.ts";

/** A DOUBLE and a DECIMAL that agree this far are the same answer. */
const SIGNIFICANT_DIGITS = 12;

function rounded(number: number, digits: number): number {
  // Halves, quarters and the like are short already, and printing a number is slow.
  const isShort = Number.isInteger(number) || (Number.isInteger(number * 16) && Math.abs(number) < 1e7);
  return (isShort ? number : Number(number.toPrecision(digits))) + 0;
}

/** The same for equal values of any two types, text included. */
export function comparable(value: Value, type: SqlType, digits = SIGNIFICANT_DIGITS): number | string | null {
  if (value === null) return null;
  if (type.kind === "INT" || type.kind === "BIGINT" || type.kind === "DOUBLE") {
    const number = Number(value);
    if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return rounded(number, digits);
  }
  const text = formatValue(value, type) as string;
  if (type.kind === "TIMESTAMP") return text.replace(/ 00:00:00$/, "");
  const number = Number(text);
  const isSafe = Math.abs(number) <= Number.MAX_SAFE_INTEGER;
  if (!isNumeric(type)) return isSafe && String(number) === text ? number : text;
  if (isSafe) return rounded(number, digits);
  return /^(-?\d+)(\.0*)?$/.exec(text)?.[1] ?? String(Number(number.toPrecision(digits)));
}

function mix(hash: number, word: number, multiplier: number): number {
  const mixed = Math.imul(hash ^ word, multiplier);
  return mixed ^ (mixed >>> 15);
}

const [LOW, HIGH] = [0x9e3779b1, 0x85ebca6b];
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** Two 32-bit hashes for each cell. */
function hashesOf(column: Column, rowCount: number): Int32Array {
  const read = valueReader(readAs(column));
  const hashes = new Int32Array(2 * rowCount);
  for (let row = 0; row < rowCount; row++) {
    const cell = comparable(read(row), column.type);
    if (cell === null) continue;
    const isText = typeof cell === "string";
    if (!isText) double[0] = cell;
    let low = isText ? 1 : 2;
    let high = low;
    for (let index = 0; index < (isText ? cell : halves).length; index++) {
      const word = isText ? cell.charCodeAt(index) : halves[index];
      low = mix(low, word, LOW);
      high = mix(high, word, HIGH);
    }
    hashes[2 * row] = low;
    hashes[2 * row + 1] = high;
  }
  return hashes;
}

/** Keys have 52 bits, so two rows that differ share one by a chance of 1 in 10^15. */
function keysOf(columns: readonly Int32Array[], rowCount: number): Float64Array {
  const keys = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    let low = 0;
    let high = 0;
    for (const hashes of columns) {
      low = mix(low + 1, hashes[2 * row], HIGH);
      high = mix(high + 1, hashes[2 * row + 1], LOW);
    }
    keys[row] = (high >>> 12) * 2 ** 32 + (low >>> 0);
  }
  return keys;
}

function isSameBytes(a: ArrayBufferView, b: ArrayBufferView): boolean {
  if (a.byteLength !== b.byteLength) return false;
  const [ours, theirs] = [a, b].map(viewOf);
  let at = 0;
  while (at + 4 <= ours.byteLength && ours.getInt32(at) === theirs.getInt32(at)) at += 4;
  while (at < ours.byteLength && ours.getUint8(at) === theirs.getUint8(at)) at++;
  return at === ours.byteLength;
}

/** Whether two vectors, or two of their parts, hold the same data. */
function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (ArrayBuffer.isView(a) && ArrayBuffer.isView(b))
    return a.constructor === b.constructor && isSameBytes(a, b);
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const [ours, theirs] = [Object.values(a), Object.values(b)];
  return ours.length === theirs.length && ours.every((part, index) => isSameData(part, theirs[index]));
}

export interface KeyedRows {
  readonly table: Table;
  readonly keys: Float64Array;
}

/** Most trial runs give an answer that was seen before. That is noticed from its bytes, and it gets the same object. */
export function rowKeyer(): (table: Table) => KeyedRows {
  const columns: { readonly stored: unknown; readonly hashes: Int32Array }[] = [];
  const answers: { readonly parts: readonly Int32Array[]; readonly rows: KeyedRows }[] = [];

  const hashed = (column: Column, rowCount: number): Int32Array => {
    const stored = [typeName(column.type), rowCount, readAs(column)];
    const known = columns.find((each) => isSameData(each.stored, stored));
    if (known) return known.hashes;
    const fresh = hashesOf(column, rowCount);
    const hashes = columns.find((each) => isSameBytes(each.hashes, fresh))?.hashes ?? fresh;
    columns.push({ stored, hashes });
    return hashes;
  };

  return (table) => {
    const parts = table.columns.map((column) => hashed(column, table.rowCount));
    const known = answers.find((each) => isSameData(each.parts, parts));
    if (known) return known.rows;
    const rows = { table, keys: keysOf(parts, table.rowCount) };
    answers.push({ parts, rows });
    return rows;
  };
}
