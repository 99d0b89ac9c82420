/** Spreads a few values over many rows, as a dictionary's indices say. */
import type { SqlType, Value } from "../values/types.ts";
import { allocateSlots, LAYOUT_BYTES, layoutOf, type Slots } from "./layout.ts";
import { storeText } from "./store-text.ts";
import { cellsOfTexts, pickNulls } from "./text-cells.ts";
import { type Vector, vectorOf } from "./vector.ts";

/** Row i is the item at `picks[i]`. */
export function takeValues(type: SqlType, items: readonly Value[], picks: Int32Array): Vector {
  if (type.kind === "VARCHAR") return { ...storeText(cellsOfTexts(items as (string | null)[]), picks), type };
  const source = vectorOf(type, items);
  const values = allocateSlots(type, picks.length);
  takeSlots(type, source.values, picks, values);
  return { ...source, values, isNull: source.isNull && pickNulls(source.isNull, picks) };
}

export function takeSlots(type: SqlType, source: Slots, picks: Int32Array, target: Slots): void {
  const bytes = LAYOUT_BYTES[layoutOf(type)];
  if (bytes === 1) for (let row = 0; row < picks.length; row++) target[row] = source[picks[row]];
  else if (bytes === 4) takeWords(source as Int32Array, picks, target as Int32Array);
  else (bytes === 8 ? takeLongs : takePairs)(longsOf(source), picks, longsOf(target));
}

// Each loop sees one kind of array, and so is compiled for it.

function takeWords(source: Int32Array, picks: Int32Array, target: Int32Array): void {
  for (let row = 0; row < picks.length; row++) target[row] = source[picks[row]];
}

function takeLongs(source: BigInt64Array, picks: Int32Array, target: BigInt64Array): void {
  for (let row = 0; row < picks.length; row++) target[row] = source[picks[row]];
}

function takePairs(source: BigInt64Array, picks: Int32Array, target: BigInt64Array): void {
  for (let row = 0; row < picks.length; row++) {
    target[2 * row] = source[2 * picks[row]];
    target[2 * row + 1] = source[2 * picks[row] + 1];
  }
}

function longsOf({ buffer, byteOffset, byteLength }: Slots): BigInt64Array {
  return new BigInt64Array(buffer, byteOffset, byteLength / 8);
}
