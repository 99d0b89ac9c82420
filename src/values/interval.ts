/** A length of time, which exists only to be added to a date or a timestamp. */

import type { Rules } from "../dialects/rules.ts";
import { QueryError } from "./errors.ts";
import { type Operation, overflow } from "./operation.ts";
import {
  asTimestamp,
  calendarOfDate,
  dateOfTimestamp,
  MS_PER_DAY,
  NANOS_PER_DAY,
  NANOS_PER_SECOND,
} from "./time.ts";
import { DATE, type SqlType, TIMESTAMP, VARCHAR } from "./types.ts";

/** Months differ in length, so they are counted apart. */
export interface Interval {
  readonly text: string;
  readonly months: number;
  readonly nanos: bigint;
  /** Which units it names, even with an amount of 0. */
  readonly hasMonths: boolean;
  readonly hasTime: boolean;
}

const MONTHS_IN = new Map([
  ["year", 12],
  ["quarter", 3],
  ["month", 1],
]);

const NANOS_IN = new Map([
  ["week", 7n * NANOS_PER_DAY],
  ["day", NANOS_PER_DAY],
  ["hour", 3600n * NANOS_PER_SECOND],
  ["minute", 60n * NANOS_PER_SECOND],
  ["second", NANOS_PER_SECOND],
  ["millisecond", 1_000_000n],
  ["microsecond", 1000n],
]);

export function singular(unit: string): string {
  return unit.toLowerCase().replace(/s$/, "");
}

export function isIntervalUnit(word: string): boolean {
  return MONTHS_IN.has(singular(word)) || NANOS_IN.has(singular(word));
}

export function readInterval(text: string): Interval {
  const parts = [...text.matchAll(/\s*([+-]?\d{1,15})\s*([a-z]+)\s*/giy)];
  const isWhole = parts.length > 0 && parts.map(([part]) => part).join("") === text;
  if (!isWhole || !parts.every(([, , unit]) => isIntervalUnit(unit))) {
    const example = "INTERVAL '3' MONTH or INTERVAL '1 day 12 hours'";
    throw new QueryError("argument", `an INTERVAL takes whole numbers with units, such as ${example}`);
  }
  let months = 0;
  let nanos = 0n;
  for (const [, amount, unit] of parts) {
    months += Number(amount) * (MONTHS_IN.get(singular(unit)) ?? 0);
    nanos += BigInt(amount) * (NANOS_IN.get(singular(unit)) ?? 0n);
  }
  const units = parts.map(([, , unit]) => singular(unit));
  const hasTime = units.some((unit) => (NANOS_IN.get(unit) ?? NANOS_PER_DAY) < NANOS_PER_DAY);
  return { text, months, nanos, hasMonths: units.some((unit) => MONTHS_IN.has(unit)), hasTime };
}

/** 31 January and a month is the last day of February. */
function addMonths(days: number, months: number): number {
  const calendar = calendarOfDate(days);
  const dayOfMonth = calendar.getUTCDate();
  calendar.setUTCMonth(calendar.getUTCMonth() + months + 1, 0);
  calendar.setUTCDate(Math.min(dayOfMonth, calendar.getUTCDate()));
  return days + (calendar.getTime() - calendarOfDate(days).getTime()) / MS_PER_DAY;
}

/** Throws if that leaves the years that dates span. */
export function shifted(instant: bigint, months: number, nanos: bigint): bigint {
  const day = dateOfTimestamp(instant);
  const days = addMonths(day, months) - day;
  const moved = Number.isNaN(days) ? undefined : asTimestamp(instant + BigInt(days) * NANOS_PER_DAY + nanos);
  if (moved === undefined) throw overflow("the years 0 to 9999");
  return moved;
}

function keepsDate({ nanos, hasMonths, hasTime }: Interval, rules: Rules): boolean {
  switch (rules.datePlusInterval) {
    case "date":
      return nanos % NANOS_PER_DAY === 0n;
    case "dateByUnit":
      return !hasTime;
    case "dateForMonths":
      return hasMonths && nanos === 0n;
    case "timestamp":
      return false;
  }
}

/** Its second argument is the interval's text, for printing. */
export function shiftOperation(sign: "+" | "-", type: SqlType, interval: Interval, rules: Rules): Operation {
  const { months, nanos } = interval;
  const direction = sign === "+" ? 1 : -1;
  const shift = (instant: bigint) => shifted(instant, direction * months, BigInt(direction) * nanos);
  const isDate = type.kind === "DATE" && keepsDate(interval, rules);
  const returns = isDate ? DATE : TIMESTAMP;
  const apply = isDate ? (days: number) => dateOfTimestamp(shift(BigInt(days) * NANOS_PER_DAY)) : shift;
  const name = `${sign} INTERVAL`;
  return { id: name, name, params: [returns, VARCHAR], returns, apply, canFail: true };
}
