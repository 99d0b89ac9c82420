/** The table's types, and timestamps that count in a coarser unit than the table's nanoseconds. */

import { parseType } from "../../values/parse-type.ts";
import { asBigint, formatDatum } from "../../values/text-form.ts";
import {
  floorDivide,
  formatFraction,
  NANOS_PER_DAY,
  nanosOfSecond,
  parseTimestamp,
} from "../../values/time.ts";
import { NULL, type SqlType, typeName, type Value } from "../../values/types.ts";

const NANOS_PER_TICK = { s: 1_000_000_000n, ms: 1_000_000n, us: 1_000n, ns: 1n };

export type DataType = SqlType & { readonly unit?: keyof typeof NANOS_PER_TICK };

/** Reads a table type, `NULL`, or `TIMESTAMP(ms)` with a unit of s, ms, us or ns. */
export function parseDataType(text: string): DataType {
  const name = text.replaceAll(" ", "").toLowerCase();
  if (name === "null") return NULL;
  const unit = (["s", "ms", "us", "ns"] as const).find((each) => name === `timestamp(${each})`);
  return unit ? { kind: "TIMESTAMP", unit } : parseType(text);
}

export function dataTypeName(type: DataType): string {
  return type.unit && type.unit !== "ns" ? `TIMESTAMP(${type.unit})` : typeName(type);
}

export function nanosPerTick(type: DataType): bigint {
  return NANOS_PER_TICK[type.unit ?? "ns"];
}

/** About 262,000 years either side of year 0, which is as far as Arrow's calendar goes. */
export function isInCalendar(nanos: bigint): boolean {
  const days = floorDivide(nanos, NANOS_PER_DAY);
  return days >= -96_465_292n && days <= 95_026_236n;
}

/** `2024-01-02T03:04:05`, with 3, 6 or 9 digits of any fraction. */
export function isoText(nanos: bigint): string {
  const seconds = new Date(Number(floorDivide(nanos, 1_000_000n))).toISOString().slice(0, -".000Z".length);
  return seconds + formatFraction(nanosOfSecond(nanos), 3);
}

/** Reads a time as a count of the type's ticks. */
export function parseTicks(text: string, type: DataType): bigint | undefined {
  const nanos = parseTimestamp(text);
  return nanos === undefined ? undefined : asBigint(floorDivide(nanos, nanosPerTick(type)));
}

/** A date or a time beyond the calendar is shown as its raw count. */
export function valueText(value: Value, type: DataType): string | null {
  if (value === null) return null;
  if (type.kind !== "DATE" && type.kind !== "TIMESTAMP")
    return Object.is(value, -0) ? "-0" : formatDatum(value, type);
  const nanos = BigInt(value) * (type.kind === "DATE" ? NANOS_PER_DAY : nanosPerTick(type));
  if (!isInCalendar(nanos)) return String(value);
  return type.kind === "DATE" ? isoText(nanos).split("T")[0] : isoText(nanos).replace("T", " ");
}
