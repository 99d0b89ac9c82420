/** Where Arrow's layout is already a table's, a column is read by copying its buffers. */

import { type Batch, type DataType, DateUnit, Precision, Type } from "@uwdata/flechette";
import { NO_TEXT } from "../../table/dictionary.ts";
import { allocateSlots, countUp } from "../../table/layout.ts";
import { dictionaryEncoded } from "../../table/store-text.ts";
import { cellsOfEntries } from "../../table/text-cells.ts";
import { areInRange, storeTicks } from "../../table/ticks.ts";
import { nullSentinel, slotWriter, type Vector } from "../../table/vector.ts";
import { isDateInRange } from "../../values/time.ts";
import type { SqlType } from "../../values/types.ts";

type Batches = readonly Batch<unknown>[];

/** By Arrow's TimeUnit: seconds, milliseconds, microseconds, nanoseconds. */
export const NANOS_PER_UNIT = [1_000_000_000n, 1_000_000n, 1000n, 1n];

/** A stream may lack its end marker, which the decoder finds out by reading this far past the end. */
const END_MARKER_BYTES = 8;

/**
 * The bytes, made to throw on a read past their end. The decoder reads zeros there, so one damaged
 * count would have it list billions of fields. Each message is bounded in turn. The names and
 * buffers cut from a message or from the footer are plain arrays again.
 */
export function bounded(bytes: Uint8Array, messagesEnd = footerStart(bytes)): Uint8Array {
  const outside = () => new Error("it points outside itself");
  const subarray = (start: number, end: number) => {
    if (start < 0 || end < start) throw outside();
    return start < messagesEnd ? bounded(bytes.subarray(start, end), 0) : bytes.subarray(start, end);
  };
  return new Proxy(bytes, {
    get(target, key) {
      if (key === "subarray") return subarray;
      const value = Reflect.get(target, key);
      const index = value === undefined && typeof key === "string" ? Number(key) : 0;
      if (index < 0 || index >= target.length + END_MARKER_BYTES) throw outside();
      return value;
    },
  });
}

/** A file ends in its footer, the footer's length and "ARROW1". A stream has none. */
export function footerStart(bytes: Uint8Array): number {
  const [start, end] = [bytes.subarray(0, 6), bytes.subarray(-6)].map((magic) =>
    String.fromCharCode(...magic),
  );
  if (start !== "ARROW1") return bytes.length;
  if (end !== start) throw new Error("its footer is missing");
  const lengthAt = bytes.length - 10;
  return lengthAt - new DataView(bytes.buffer, bytes.byteOffset).getInt32(lengthAt, true);
}

/** A decoder trusts lengths and offsets, and would read a damaged file's gaps as zeros. */
export function checkBuffers({
  type,
  length,
  nullCount,
  validity,
  values,
  offsets,
  children,
}: Batch<unknown>): void {
  const fail = () => new Error("a buffer is shorter than its column");
  if (nullCount > 0 && validity && validity.length * 8 < length) throw fail();
  if (type.typeId === Type.Bool && values.length * 8 < length) throw fail();
  if (
    [Type.Int, Type.Float, Type.Date, Type.Timestamp, Type.Dictionary].some((id) => id === type.typeId) &&
    values.length < length
  )
    throw fail();
  if (length > 0 && [Type.Utf8, Type.LargeUtf8, Type.List, Type.LargeList].some((id) => id === type.typeId)) {
    if (!(offsets[0] >= 0 && offsets[length] <= (values ?? children[0]).length)) throw fail();
    if (!isAscending(offsets, length)) throw new Error("its offsets are out of order");
  }
  for (const child of children ?? []) checkBuffers(child);
}

/** Undefined if the values must be converted one by one. */
export function copyBuffers(
  batches: Batches,
  arrowType: DataType,
  type: SqlType,
  rowCount: number,
): Vector | undefined {
  if (arrowType.typeId === Type.Utf8) return copyText(batches, type, rowCount);
  if (!copiesAsIs(arrowType)) return undefined;
  const values = allocateSlots(type, rowCount);
  let start = 0;
  for (const batch of batches) {
    const source = batch.values.subarray(0, batch.length);
    if (arrowType.typeId === Type.Timestamp)
      storeTicks(source as BigInt64Array, NANOS_PER_UNIT[arrowType.unit], values as BigInt64Array, start);
    // Both arrays hold numbers or both bigints, which the union of their `set`s cannot express.
    else (values as Int32Array).set(source as Int32Array, start);
    start += batch.length;
  }
  const write = slotWriter(type, values, []);
  const sentinel = nullSentinel(type);
  const isNull = markNulls(batches, rowCount, (row) => write(row, sentinel));
  if (type.kind === "DATE" && !(values as Int32Array).every(isDateInRange)) return undefined;
  if (type.kind === "TIMESTAMP" && !areInRange(values as BigInt64Array)) return undefined;
  return { type, values, isNull, isRepeating: false, dictionary: NO_TEXT };
}

function copiesAsIs(type: DataType): boolean {
  switch (type.typeId) {
    case Type.Int:
      return type.signed || type.bitWidth < 32;
    case Type.Float:
      return type.precision !== Precision.HALF;
    case Type.Date:
      return type.unit === DateUnit.DAY;
    case Type.Timestamp:
      return true;
    default:
      return false;
  }
}

function markNulls(batches: Batches, rowCount: number, onNull: (row: number) => void): Uint8Array | null {
  if (batches.every(({ nullCount }) => nullCount === 0)) return null;
  const isNull = new Uint8Array(rowCount);
  let start = 0;
  for (const { length, nullCount, validity } of batches) {
    for (let byte = 0; nullCount > 0 && byte * 8 < length; byte++) {
      // Visits the clear bits only, lowest first.
      for (let bits = ~validity[byte] & 0xff; bits !== 0; bits &= bits - 1) {
        const row = byte * 8 + 31 - Math.clz32(bits & -bits);
        if (row >= length) break;
        isNull[start + row] = 1;
        onNull(start + row);
      }
    }
    start += length;
  }
  return isNull;
}

function copyText(batches: Batches, type: SqlType, rowCount: number): Vector | undefined {
  const filled = batches.filter(({ length }) => length > 0);
  const parts = filled.map(({ values, offsets, length }) =>
    (values as Uint8Array).subarray(Number(offsets[0]), Number(offsets[length])),
  );
  const bytes = new Uint8Array(parts.reduce((total, { length }) => total + length, 0));
  const offsets = new Int32Array(rowCount + 1);
  let start = 0;
  for (const [index, batch] of filled.entries()) {
    const source = (batch.offsets as Int32Array).subarray(0, batch.length + 1);
    const shift = offsets[start] - source[0];
    bytes.set(parts[index], offsets[start]);
    offsets.set(source, start);
    if (shift !== 0) addTo(offsets.subarray(start, start + source.length), shift);
    start += batch.length;
  }
  let hidesText = false;
  const isNull = markNulls(batches, rowCount, (row) => {
    hidesText ||= offsets[row + 1] > offsets[row];
  });
  // Under a NULL there must be the empty string.
  if (hidesText) return undefined;
  const dictionary = { kind: "utf8", bytes, offsets, distinct: false } as const;
  const encoded = dictionaryEncoded(cellsOfEntries(dictionary, isNull));
  return encoded ?? { type, values: countUp(rowCount), isNull, isRepeating: false, dictionary };
}

// The loops over every row have functions to themselves, which are compiled sooner than a long one.

function isAscending(offsets: ArrayLike<number | bigint>, length: number): boolean {
  for (let row = 0; row < length; row++) if (offsets[row] > offsets[row + 1]) return false;
  return true;
}

function addTo(numbers: Int32Array, amount: number): void {
  for (let index = 0; index < numbers.length; index++) numbers[index] += amount;
}
