/** How values lie in memory, which is apart from their SQL type: a BIGINT may be held in 32 bits. */
import type { SqlType } from "../values/types.ts";

export type Slots = Uint8Array | Int32Array | BigInt64Array | Float64Array;

/**
 * What holds one value. `i128` takes two slots: a DECIMAL of over 18 digits, low word first, or a
 * TIMESTAMP, as the nanosecond of its day and then the day. Text is held as codes.
 */
export type Layout = "i8" | "i32" | "i64" | "f64" | "i128";

export interface ArrayKind<T extends Slots = Slots> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): T;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
}

export const ARRAY_KIND: Readonly<Record<Layout, ArrayKind>> = {
  i8: Uint8Array,
  i32: Int32Array,
  i64: BigInt64Array,
  f64: Float64Array,
  i128: BigInt64Array,
};

export const LAYOUT_BYTES: Readonly<Record<Layout, number>> = { i8: 1, i32: 4, i64: 8, f64: 8, i128: 16 };

/** The layout that holds every value of the type. Tables use it. */
export function layoutOf(type: SqlType): Layout {
  switch (type.kind) {
    case "BOOLEAN":
    case "NULL":
      return "i8";
    case "INT":
    case "DATE":
    case "VARCHAR":
      return "i32";
    case "BIGINT":
      return "i64";
    case "DOUBLE":
      return "f64";
    case "DECIMAL":
      return type.precision > 18 ? "i128" : "i64";
    case "TIMESTAMP":
      return "i128";
  }
}

/** The smaller layout that the slots have, where an engine has proved that it will do. Otherwise the type's own. */
export function narrowestLayout(type: SqlType, slots: Slots): Layout {
  const layout = layoutOf(type);
  if (slots instanceof Uint8Array) return "i8";
  return slots instanceof Int32Array && type.kind === "BIGINT" ? "i32" : layout;
}

/** How a vector's slots really lie, which may be narrower than its type's layout, or wider. */
export function storedLayout({ type, values }: { readonly type: SqlType; readonly values: Slots }): Layout {
  if (values instanceof Float64Array) return "f64";
  if (values instanceof BigInt64Array) return slotsPerValue(type) === 2 ? "i128" : "i64";
  return values instanceof Int32Array ? "i32" : "i8";
}

/** How its slots lie if that is narrower than its type's layout, and otherwise that layout. */
export function leanLayout(vector: { readonly type: SqlType; readonly values: Slots }): Layout {
  const [stored, own] = [storedLayout(vector), layoutOf(vector.type)];
  return LAYOUT_BYTES[stored] < LAYOUT_BYTES[own] ? stored : own;
}

export function slotsPerValue(type: SqlType): 1 | 2 {
  return layoutOf(type) === "i128" ? 2 : 1;
}

export function allocateSlots(type: SqlType, length: number): Slots {
  return new ARRAY_KIND[layoutOf(type)](length * slotsPerValue(type));
}

/** The same memory as 32-bit words, lowest first. JavaScript is quicker with those than with 64-bit integers. */
export function wordsOf({ buffer, byteOffset, byteLength }: Slots): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength / 4);
}

/** 0, 1, 2, … */
export function countUp(length: number, first = 0): Int32Array {
  const numbers = new Int32Array(length);
  for (let index = 0; index < length; index++) numbers[index] = first + index;
  return numbers;
}

/** The array itself if it is long enough, or else a copy with room to spare. */
export function withRoom<T extends Slots>(array: T, length: number): T {
  if (length <= array.length) return array;
  const longer = new (array.constructor as ArrayKind<T>)(Math.max(length, 2 * array.length));
  (longer as Uint8Array).set(array as Uint8Array);
  return longer;
}
