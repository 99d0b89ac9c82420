/** The quick way through a column of ISO dates and times. It gives up at the first cell that is anything else. */

import { NO_TEXT } from "../../table/dictionary.ts";
import { allocateSlots, wordsOf } from "../../table/layout.ts";
import type { TextCells } from "../../table/text-cells.ts";
import type { Vector } from "../../table/vector.ts";
import { dateOf, isDateInRange } from "../../values/time.ts";
import { DATE, TIMESTAMP } from "../../values/types.ts";
import { COLON, MINUS, PLUS, POINT, SPACE, UPPER_T, UPPER_Z, ZERO } from "../ascii.ts";
import { POWERS_OF_TEN } from "./long-doubles.ts";
import { type IsMissing, MissingCells } from "./missing-cells.ts";
import { digitsBetween } from "./plain-numbers.ts";

const DATE_LENGTH = "2024-01-31".length;
const ZONE_LENGTH = "+00:00".length;
const DAY_NANOS = 86_400e9;

export function readPlainTimes(cells: TextCells, isMissing: IsMissing): Vector | undefined {
  const days = new Int32Array(cells.starts.length);
  const slots = allocateSlots(TIMESTAMP, days.length);
  const missing = new MissingCells(cells, isMissing);
  const found = fillTimes(cells, days, wordsOf(slots), missing);
  const shared = { isNull: missing.isNull, isRepeating: false, dictionary: NO_TEXT };
  if (found === "dates") return { ...shared, type: DATE, values: days };
  if (found !== "times") return undefined;
  addDays(days, wordsOf(slots), missing.isNull);
  return { ...shared, type: TIMESTAMP, values: slots };
}

/** Spreadsheets add a midnight to plain dates, so `words` are touched only for another time. */
function fillTimes(
  { bytes, starts, ends }: TextCells,
  days: Int32Array,
  words: Int32Array,
  missing: MissingCells,
): "dates" | "times" | undefined {
  const knownDays = new Map<number, number>();
  let hasTime = false;
  for (let row = 0; row < starts.length; row++) {
    const start = starts[row];
    const end = ends[row];
    const day = end - start < DATE_LENGTH ? undefined : dayAt(bytes, start, knownDays);
    if (day === undefined) {
      if (!missing.mark(row)) return undefined;
      // Hive's sentinel.
      days[row] = 1;
      continue;
    }
    days[row] = day;
    const nanos = end - start === DATE_LENGTH ? 0 : nanosOfDay(bytes, start + DATE_LENGTH, end);
    if (nanos === 0) continue;
    // An offset can move it to another day, even one out of range.
    const moved = Math.floor(nanos / DAY_NANOS);
    if (!isDateInRange(day + moved)) return undefined;
    days[row] = day + moved;
    words[4 * row] = nanos - moved * DAY_NANOS;
    words[4 * row + 1] = (nanos - moved * DAY_NANOS) / 2 ** 32;
    hasTime = true;
  }
  return hasTime ? "times" : "dates";
}

function addDays(days: Int32Array, words: Int32Array, isNull: Uint8Array | null): void {
  for (let row = 0; row < days.length; row++) {
    if (isNull?.[row]) words[4 * row] = 1;
    else {
      words[4 * row + 2] = days[row];
      words[4 * row + 3] = days[row] >> 31;
    }
  }
}

/** Two digits, or a negative number. */
function pairAt(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
}

function dayAt(bytes: Uint8Array, at: number, knownDays: Map<number, number>): number | undefined {
  const century = pairAt(bytes, at);
  const year = pairAt(bytes, at + 2);
  const month = pairAt(bytes, at + 5);
  const day = pairAt(bytes, at + 8);
  if ((century | year | month | day) < 0 || bytes[at + 4] !== MINUS || bytes[at + 7] !== MINUS)
    return undefined;
  const key = ((century * 100 + year) * 100 + month) * 100 + day;
  const known = knownDays.get(key);
  if (known !== undefined) return known;
  const date = dateOf(century * 100 + year, month, day);
  if (date !== undefined) knownDays.set(key, date | 0);
  return date;
}

/** hh:mm, or -1. */
function minutesAt(bytes: Uint8Array, at: number, lastHour: number): number {
  const hour = pairAt(bytes, at);
  const minute = pairAt(bytes, at + 3);
  const isValid = (hour | minute) >= 0 && hour <= lastHour && minute < 60 && bytes[at + 2] === COLON;
  return isValid ? hour * 60 + minute : -1;
}

/** Reads `Thh:mm[:ss[.fffffffff]][Z|±hh:mm]` in UTC, so it may be below zero or past a day. NaN for anything else. */
function nanosOfDay(bytes: Uint8Array, start: number, end: number): number {
  const zoneAt = end - ZONE_LENGTH;
  if (zoneAt < start || (bytes[start] !== UPPER_T && bytes[start] !== SPACE)) return Number.NaN;
  const sign = Number(bytes[zoneAt] === PLUS) - Number(bytes[zoneAt] === MINUS);
  const offset = sign === 0 ? 0 : minutesAt(bytes, zoneAt + 1, 19);
  const length = (sign === 0 ? end - Number(bytes[end - 1] === UPPER_Z) : zoneAt) - start;

  const hasSeconds = length >= 9 && bytes[start + 6] === COLON;
  const hasFraction = hasSeconds && length > 10 && length <= 19 && bytes[start + 9] === POINT;
  if (!hasFraction && length !== (hasSeconds ? 9 : 6)) return Number.NaN;
  const minutes = minutesAt(bytes, start + 1, 23);
  const seconds = hasSeconds ? pairAt(bytes, start + 7) : 0;
  const fraction = hasFraction ? digitsBetween(bytes, start + 10, start + length) : 0;
  if ((offset | minutes | seconds | fraction) < 0 || seconds > 59) return Number.NaN;
  const whole = (minutes - sign * offset) * 60 + seconds;
  return whole * 1e9 + (hasFraction ? fraction * POWERS_OF_TEN[19 - length] : 0);
}
