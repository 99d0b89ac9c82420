/**
 * Smaller copies of a column, for an engine to scan in its place. Reading memory is most of a
 * simple query's time. Columns never change, so each copy is made once and lasts as long as its column.
 */

import { BIGINT, decimal, isInteger } from "../values/types.ts";
import { derivedFrom } from "./derived.ts";
import { dictionarySize } from "./dictionary.ts";
import type { Slots } from "./layout.ts";
import { layoutOf, slotsPerValue, storedLayout, wordsOf } from "./layout.ts";
import { type Column, readAs } from "./table.ts";
import type { Vector } from "./vector.ts";

/** The largest magnitude that 32 bits hold with either sign. */
export const NARROW_LIMIT = 2 ** 31 - 1;

/** How far from zero the digits of integers or decimals reach, hidden slots included. Infinity for other types. */
export function magnitudeIn({ type, values }: Pick<Vector, "type" | "values">): number {
  if (!isInteger(type) && type.kind !== "DECIMAL") return Infinity;
  const words = wordsOf(values);
  const stride = values instanceof Int32Array ? 1 : 2 * slotsPerValue(type);
  let [low, high, hasHigh] = [0, 0, 0];
  if (stride === 1) for (let at = 0; at < words.length; at++) low = Math.max(low, Math.abs(words[at]));
  for (let at = 0; stride > 1 && at < words.length; at += stride) {
    const sign = words[at + 1] >> 31;
    if (stride === 4 && (words[at + 2] !== sign || words[at + 3] !== sign)) return Infinity;
    low = Math.max(low, Math.abs(words[at]));
    high |= words[at + 1] ^ sign;
    hasHigh |= words[at + 1] ^ (words[at] >> 31);
  }
  return hasHigh ? (high + 1) * 2 ** 32 : low;
}

const magnitudes = {
  narrow: (values: Slots) => magnitudeIn({ type: BIGINT, values }),
  wide: (values: Slots) => magnitudeIn({ type: decimal(38, 0), values }),
};

/** `magnitudeIn`, for a table's column. */
export function magnitudeOf({ type, values }: Vector): number {
  if (!isInteger(type) && type.kind !== "DECIMAL") return Infinity;
  return derivedFrom(values, slotsPerValue(type) === 2 ? magnitudes.wide : magnitudes.narrow);
}

function lowHalves(values: Slots): Int32Array {
  const words = wordsOf(values);
  const lows = new Int32Array(values.length);
  for (let row = 0; row < lows.length; row++) lows[row] = words[2 * row];
  return lows;
}

/** A column of 64-bit integers or decimals in 32 bits, if it fits. Any other column stays as it is. */
export function narrowed(vector: Vector): Vector {
  const fits = storedLayout(vector) === "i64" && magnitudeOf(vector) <= NARROW_LIMIT;
  return fits ? { ...vector, values: derivedFrom(vector.values, lowHalves) } : vector;
}

function lowWords(values: Slots): BigInt64Array {
  const longs = new BigInt64Array(values.length / 2);
  const [from, to] = [wordsOf(values), wordsOf(longs)];
  for (let word = 0; word < to.length; word += 2) {
    to[word] = from[2 * word];
    to[word + 1] = from[2 * word + 1];
  }
  return longs;
}

function lowQuarters(values: Slots): Int32Array {
  return lowHalves(lowWords(values));
}

/** A column of 128-bit decimals as one of 18 digits, if it fits. */
export function shortened(vector: Vector): Vector | undefined {
  const { type, values } = vector;
  const magnitude = magnitudeOf(vector);
  if (type.kind !== "DECIMAL" || layoutOf(type) !== "i128" || magnitude >= 1e18) return undefined;
  const shorter =
    magnitude <= NARROW_LIMIT ? derivedFrom(values, lowQuarters) : derivedFrom(values, lowWords);
  return { ...vector, type: decimal(18, type.scale), values: shorter };
}

/** A dictionary column's NULL flags and codes in one array, where NULL comes after the last entry. */
export function entryNumbersOf(column: Column): Slots {
  return derivedFrom(column, numberEntries);
}

function numberEntries(column: Column): Slots {
  const { values, isNull, dictionary } = readAs(column);
  const size = dictionarySize(dictionary);
  const numbers = new (size < 2 ** 8 ? Uint8Array : Int32Array)(values as Int32Array);
  for (let row = 0; isNull && row < numbers.length; row++) if (isNull[row]) numbers[row] = size;
  return numbers;
}
