import { floorDivide, NANOS_PER_DAY } from "../values/time.ts";
import { type Datum, INT, type SqlType, type Value } from "../values/types.ts";
import { type Dictionary, entryReader, NO_TEXT } from "./dictionary.ts";
import { allocateSlots, type Slots, slotsPerValue } from "./layout.ts";

/** A run of values of one type, as kernels read and write them. */
export interface Vector {
  readonly type: SqlType;
  /** Their layout may differ from the type's own: Hive keeps an INT in 64 bits, and SIMD a small BIGINT in 32. */
  readonly values: Slots;
  /** One byte per row, 1 for NULL. Null when no row is NULL. */
  readonly isNull: Uint8Array | null;
  /** Every row reads slot 0. */
  readonly isRepeating: boolean;
  readonly dictionary: Dictionary;
}

/** Any rows of a vector, in any order and as often as wanted. */
export type Indices = Int32Array;

/** Rows in ascending order, each once: the first `count` entries of `selection`, or 0 to count - 1 without one. */
export interface Rows {
  readonly count: number;
  readonly selection: Int32Array | null;
}

export function firstRows(count: number): Rows {
  return { count, selection: null };
}

export function selectedRows(selection: Int32Array, count = selection.length): Rows {
  return { count, selection };
}

/** Whether they are 0 to count - 1. A bitmap knows that without listing them. */
export function isDense(rows: Rows): boolean {
  return "isFull" in rows ? rows.isFull === true : rows.selection === null;
}

export function rowAt(rows: Rows, position: number): number {
  return rows.selection ? rows.selection[position] : position;
}

export function listRows(rows: Rows): number[] {
  return Array.from({ length: rows.count }, (_, position) => rowAt(rows, position));
}

/** How many slots the rows reach over. */
export function extentOf(rows: Rows): number {
  return rows.count === 0 ? 0 : rowAt(rows, rows.count - 1) + 1;
}

/** Reads what a slot stores, whatever the flags say. */
export function storedReader(
  vector: Pick<Vector, "type" | "values" | "dictionary">,
): (slot: number) => Datum {
  const { type, values } = vector;
  if (type.kind === "VARCHAR") {
    const entry = entryReader(vector.dictionary);
    return (slot) => entry(values[slot] as number);
  }
  if (type.kind === "BOOLEAN") return (slot) => Boolean(values[slot]);
  if (type.kind === "INT" || type.kind === "DATE") return (slot) => Number(values[slot]);
  if (values instanceof Int32Array) return (slot) => BigInt(values[slot]);
  if (slotsPerValue(type) === 1) return (slot) => values[slot];
  const words = values as BigInt64Array;
  if (type.kind === "TIMESTAMP") return (slot) => words[2 * slot + 1] * NANOS_PER_DAY + words[2 * slot];
  return (slot) => (words[2 * slot + 1] << 64n) | BigInt.asUintN(64, words[2 * slot]);
}

/** Reads what a row means: slot 0 if the vector repeats, and null for NULL. */
export function valueReader(vector: Vector): (row: number) => Value {
  const { isNull } = vector;
  const stored = storedReader(vector);
  if (vector.isRepeating) {
    const only = isNull?.[0] ? null : stored(0);
    return () => only;
  }
  return isNull ? (row) => (isNull[row] ? null : stored(row)) : stored;
}

/** Writes into slots. Text goes to the same place in `strings`, which then serves as the slots' dictionary. */
export function slotWriter(
  type: SqlType,
  values: Slots,
  strings: string[],
): (slot: number, datum: Datum) => void {
  if (type.kind === "VARCHAR") {
    return (slot, text) => {
      strings[slot] = text as string;
      values[slot] = slot;
    };
  }
  if (!(values instanceof BigInt64Array)) {
    return (slot, datum) => {
      values[slot] = Number(datum);
    };
  }
  if (slotsPerValue(type) === 1) {
    return (slot, datum) => {
      values[slot] = BigInt(datum);
    };
  }
  if (type.kind === "TIMESTAMP") {
    return (slot, nanos) => {
      const day = floorDivide(nanos as bigint, NANOS_PER_DAY);
      values[2 * slot] = (nanos as bigint) - day * NANOS_PER_DAY;
      values[2 * slot + 1] = day;
    };
  }
  return (slot, digits) => {
    values[2 * slot] = digits as bigint;
    values[2 * slot + 1] = (digits as bigint) >> 64n;
  };
}

/** What Hive leaves in the slot under a NULL. */
export function nullSentinel(type: SqlType): Datum {
  if (type.kind === "VARCHAR") return "";
  if (type.kind === "DOUBLE") return Number.NaN;
  return ["BIGINT", "DECIMAL", "TIMESTAMP"].includes(type.kind) ? 1n : 1;
}

export function vectorOf(type: SqlType, items: readonly Value[]): Vector {
  const values = allocateSlots(type, items.length);
  const isNull = items.includes(null) ? new Uint8Array(items.length) : null;
  const strings: string[] = [];
  const write = slotWriter(type, values, strings);
  const sentinel = nullSentinel(type);
  for (let row = 0; row < items.length; row++) {
    write(row, items[row] ?? sentinel);
    if (isNull && items[row] === null) isNull[row] = 1;
  }
  const dictionary: Dictionary = type.kind === "VARCHAR" ? { kind: "list", strings } : NO_TEXT;
  return { type, values, isNull, isRepeating: false, dictionary };
}

/** Numbers of rows or keys, as a column. */
export function numbersVector(values: Int32Array): Vector {
  return { type: INT, values, isNull: null, isRepeating: false, dictionary: NO_TEXT };
}

/** One value that stands for every row. */
export function constantVector(type: SqlType, value: Value): Vector {
  return { ...vectorOf(type, [value]), isRepeating: true };
}

/** A view of some rows. It copies nothing. */
export function sliceVector(vector: Vector, start: number, end: number): Vector {
  if (vector.isRepeating) return vector;
  const width = slotsPerValue(vector.type);
  return {
    type: vector.type,
    values: vector.values.subarray(start * width, end * width),
    isNull: vector.isNull?.subarray(start, end) ?? null,
    isRepeating: false,
    dictionary: vector.dictionary,
  };
}

const PIECE_ROWS = 2 ** 16;

/** Every slot of a vector, a piece at a time. Kernels can take a whole column so, with no room for all of it. */
export function* piecesOf(vector: Vector): Generator<{ piece: Vector; start: number; rowCount: number }> {
  const length = vector.values.length / slotsPerValue(vector.type);
  for (let start = 0; start < length; start += PIECE_ROWS) {
    const rowCount = Math.min(PIECE_ROWS, length - start);
    yield { piece: sliceVector(vector, start, start + rowCount), start, rowCount };
  }
}

/** What a slot reads as under a NULL that was given no datum. */
export function sentinelDatum(type: SqlType): Datum {
  return type.kind === "BOOLEAN" ? true : nullSentinel(type);
}
