/**
 * The quick way through a column of numbers that are written as programs write them. Each reader gives
 * up at the first cell that needs more thought, which `survey.ts` then gives it.
 */

import { decodeText, NO_TEXT } from "../../table/dictionary.ts";
import { wordsOf } from "../../table/layout.ts";
import type { TextCells } from "../../table/text-cells.ts";
import type { Vector } from "../../table/vector.ts";
import { BIGINT, DOUBLE } from "../../values/types.ts";
import { isDigit, MINUS, POINT, ZERO } from "../ascii.ts";
import { EXACT_DIGITS, POWERS_OF_TEN, shortestDouble } from "./long-doubles.ts";
import { type IsMissing, MissingCells } from "./missing-cells.ts";
import { survivesAsDouble } from "./spellings.ts";

const WORD_DIGITS = 9;
const BIGINT_DIGITS = 19;

/** Up to nine digits as a number, or -1 if one is no digit. */
export function digitsBetween(bytes: Uint8Array, start: number, end: number): number {
  let number = 0;
  for (let at = start; at < end; at++) {
    if (!isDigit(bytes[at])) return -1;
    number = (number * 10 + bytes[at] - ZERO) | 0;
  }
  return number;
}

export function readPlainIntegers(cells: TextCells, isMissing: IsMissing): Vector | undefined {
  const values = new BigInt64Array(cells.starts.length);
  const missing = new MissingCells(cells, isMissing);
  if (!fillIntegers(cells, wordsOf(values), missing)) return undefined;
  return { type: BIGINT, values, isNull: missing.isNull, isRepeating: false, dictionary: NO_TEXT };
}

function fillIntegers({ bytes, starts, ends }: TextCells, words: Int32Array, missing: MissingCells): boolean {
  for (let row = 0; row < starts.length; row++) {
    if (writeInteger(bytes, starts[row], ends[row], words, 2 * row)) continue;
    if (!missing.mark(row)) return false;
    // Hive's sentinel.
    words[2 * row] = 1;
  }
  return true;
}

/** As two 32-bit words, so that no bigint is made. False for anything else, a leading zero included. */
function writeInteger(bytes: Uint8Array, start: number, end: number, words: Int32Array, to: number): boolean {
  const isNegative = start < end && bytes[start] === MINUS;
  const first = isNegative ? start + 1 : start;
  const length = end - first;
  if (length === 0 || length > BIGINT_DIGITS || (length > 1 && bytes[first] === ZERO)) return false;
  const lastNine = Math.max(first, end - WORD_DIGITS);
  let low = digitsBetween(bytes, lastNine, end);
  let high = 0;
  if (low < 0) return false;
  if (length > WORD_DIGITS) {
    const others = digitsBetween(bytes, first + 1, lastNine);
    if (others < 0 || !isDigit(bytes[first])) return false;
    const billions = (bytes[first] - ZERO) * POWERS_OF_TEN[length - WORD_DIGITS - 1] + others;
    // It is off by far less than the 2^32 that it is rounded to.
    const rough = billions * 1e9 + low;
    low = (Math.imul(billions, 1e9) + low) | 0;
    const carried = Math.round((rough - (low >>> 0)) / 2 ** 32);
    if (carried >= 2 ** 31) return false;
    high = carried | 0;
  }
  words[to] = isNegative ? -low | 0 : low;
  words[to + 1] = isNegative ? ~high + Number(low === 0) : high;
  return true;
}

interface PlainDoubles {
  readonly vector: Vector;
  /** Some value, such as 0.5, shows that the point does not separate thousands. */
  readonly provesPoint: boolean;
}

/** For a column that is not all integers. */
export function readPlainDoubles(cells: TextCells, isMissing: IsMissing): PlainDoubles | undefined {
  const values = new Float64Array(cells.starts.length);
  const missing = new MissingCells(cells, isMissing);
  if (!fillDoubles(cells, values, missing)) return undefined;
  const { isNull } = missing;
  const provesPoint = cells.starts.some(
    (start, row) => !isNull?.[row] && isSurelyFraction(cells.bytes, start, cells.ends[row]),
  );
  return { vector: { type: DOUBLE, values, isNull, isRepeating: false, dictionary: NO_TEXT }, provesPoint };
}

function fillDoubles(
  { bytes, starts, ends }: TextCells,
  values: Float64Array,
  missing: MissingCells,
): boolean {
  for (let row = 0; row < starts.length; row++) {
    writeDouble(bytes, starts[row], ends[row], values, row);
    if (Number.isNaN(values[row]) && !missing.mark(row)) return false;
  }
  return true;
}

/** Whether the number has a point, and is not like 1.234. */
function isSurelyFraction(bytes: Uint8Array, start: number, end: number): boolean {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let point = first;
  while (point < end && bytes[point] !== POINT) point++;
  if (point === end) return false;
  return point !== end - 4 || point - first > 3 || bytes[first] === ZERO || !isDigit(bytes[end - 2]);
}

/** NaN for anything else, a leading zero included. A double that is returned would have to be boxed. */
function writeDouble(bytes: Uint8Array, start: number, end: number, values: Float64Array, row: number): void {
  const isNegative = start < end && bytes[start] === MINUS;
  const first = isNegative ? start + 1 : start;
  // The first significant digits, which a double holds exactly, and then the rest.
  let head = 0;
  let tail = 0;
  let tailLength = 0;
  let point = end;
  let at = first;
  for (; at < end; at++) {
    const byte = bytes[at];
    if (!isDigit(byte)) {
      if (byte !== POINT || point < end) break;
      point = at;
    } else if (head < POWERS_OF_TEN[EXACT_DIGITS - 1]) head = head * 10 + (byte - ZERO);
    else {
      tail = tail * 10 + (byte - ZERO);
      tailLength++;
    }
  }
  const scale = Math.max(0, end - point - 1);
  const isPlain = point > first && (point === first + 1 || bytes[first] !== ZERO);
  let number = Number.NaN;
  if (isPlain && at === end && scale < POWERS_OF_TEN.length) {
    if (tailLength === 0) number = head / POWERS_OF_TEN[scale];
    else if (scale > 0 && tailLength <= 2) number = shortestDouble(head, tail, tailLength, scale);
  }
  if (!Number.isNaN(number)) values[row] = isNegative ? -number : number;
  else
    values[row] = isPlain && point < end ? printedDouble(decodeText(bytes, start, end - start)) : Number.NaN;
}

/** A number with a long fraction or an exponent, if a double keeps all its digits. */
function printedDouble(text: string): number {
  const number = Number(text);
  const isKept =
    /^-?\d+\.\d+(?:e[+-]?\d+)?$/i.test(text) && Number.isFinite(number) && survivesAsDouble(text);
  return isKept ? number : Number.NaN;
}
