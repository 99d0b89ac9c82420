/** Dates and timestamps in the intermediate form. A timestamp is taken apart into its day and its nanoseconds, so that days stay in SIMD lanes. */
import { FIRST_DAY, LAST_DAY, NANOS_PER_SECOND } from "../../../values/time.ts";
import { call, choose, constant, instruction, type Node, or, resize } from "../../compiler/ir.ts";
import { type Builder, codeOf, i32, i64 } from "../code.ts";
import {
  DAY,
  divideLanes,
  JANUARY_OF_YEAR_0,
  MONTH,
  MONTH_NUMBER,
  MONTH_START,
  nanosOfDay,
  timestampOf,
  YEAR,
} from "../routines/calendar.ts";
import type { Operator } from "./entry.ts";

type Field = (days: Node) => Node;

function integer(name: string): (a: Node, b: Node | number) => Node {
  return (a, b) => instruction(name, a, typeof b === "number" ? constant(a.type, b) : b);
}

export const [plus, minus, times, isBelow, isAbove] = ["add", "sub", "mul", "lt_s", "gt_s"].map(integer);

/** For a dividend from 0 up to 2^24. */
export function quotient(dividend: Node, divisor: number): Node {
  const scalar: Builder = (a) => i32.div_u(a, divisor);
  return call("i32", { name: `over ${divisor}`, scalar, simd: (a) => divideLanes(a, divisor) }, [dividend]);
}

export function remainder(dividend: Node, divisor: number): Node {
  return minus(dividend, times(quotient(dividend, divisor), divisor));
}

export function isOutside(number: Node, least: number, most: number): Node {
  return or(isBelow(number, least), isAbove(number, most));
}

export function isNoDate(days: Node): Node {
  return isOutside(days, FIRST_DAY, LAST_DAY);
}

const TIMESTAMP: Operator = {
  name: "timestamp",
  scalar: (days, nanos) => timestampOf(i64.extend_i32_s(days), nanos),
};
const HIGH_WORD_TWICE = [0, 1].flatMap(() => [8, 9, 10, 11, 12, 13, 14, 15]);
const dayFirst: Builder = (time) => ["i8x16.shuffle", ...HIGH_WORD_TWICE, codeOf(time), codeOf(time)];

export const MIDNIGHT = constant("i64", 0);

export function timestampFrom(days: Node, nanos: Node): Node {
  return call("i128", TIMESTAMP, [days, nanos]);
}

function partsOf(time: Node): readonly Node[] | undefined {
  if (time.type === "i32") return [time, MIDNIGHT];
  return time.kind === "call" && time.operator === TIMESTAMP ? time.args : undefined;
}

/** Of a date or a timestamp, as are the two below. */
export function daysIn(time: Node): Node {
  const operator = { name: "day of timestamp", scalar: dayFirst, simd: dayFirst };
  return partsOf(time)?.[0] ?? resize(call("i128", operator, [time]), "i32");
}

export function nanosIn(time: Node): Node {
  return partsOf(time)?.[1] ?? call("i64", { name: "nanoseconds of day", scalar: nanosOfDay }, [time]);
}

/** How many whole units of the day have passed. */
export function clockIn(time: Node, unit = NANOS_PER_SECOND): Node {
  const scalar: Builder = (nanos) => i32.wrap_i64(i64.div_u(nanos, unit));
  return call("i32", { name: `units of ${unit} ns`, scalar }, [nanosIn(time)]);
}

export const [yearOf, monthOf, dayOfMonth, monthNumber, monthStart] = [
  YEAR,
  MONTH,
  DAY,
  MONTH_NUMBER,
  MONTH_START,
].map((operator): Field => {
  return (given) => call("i32", operator, [given]);
});

/** 1970-01-01 was a Thursday. The whole weeks keep every date's sum positive. */
const WEEKDAY_SHIFT = 4 + 7 * 200_000;

const sinceMonday: Field = (days) => remainder(plus(days, WEEKDAY_SHIFT - 1), 7);
export const mondayOf: Field = (days) => minus(days, sinceMonday(days));

const newYear: Field = (days) => monthStart(plus(times(yearOf(days), 12), JANUARY_OF_YEAR_0));
const dayOfYear: Field = (days) => plus(minus(days, newYear(days)), 1);

const OF_DAYS: Readonly<Record<string, Field>> = {
  year: yearOf,
  quarter: (days) => quotient(plus(monthOf(days), 2), 3),
  month: monthOf,
  day: dayOfMonth,
  // A week belongs to the year that its Thursday is in.
  week: (days) => quotient(plus(dayOfYear(plus(mondayOf(days), 3)), 6), 7),
  doy: dayOfYear,
  dow: (days) => remainder(plus(days, WEEKDAY_SHIFT), 7),
  isodow: (days) => plus(sinceMonday(days), 1),
};

/** Each is a function of a date or a timestamp. */
export const FIELDS = new Map<string, Field>([
  ...Object.entries(OF_DAYS).map(([name, field]) => [name, (time: Node) => field(daysIn(time))] as const),
  ["hour", (time) => quotient(clockIn(time), 3600)],
  ["minute", (time) => remainder(quotient(clockIn(time), 60), 60)],
  ["second", (time) => remainder(clockIn(time), 60)],
]);

/** The calendar reaches this far before year 0. */
export const MOST_MONTHS = 399 * 12;

/** A day that the new month lacks becomes its last. */
export function addMonths(days: Node, months: Node | number): Node {
  const month = plus(monthNumber(days), months);
  const [same, next] = [plus(monthStart(month), dayOfMonth(days)), monthStart(plus(month, 1))];
  return minus(choose(isBelow(same, next), same, next), 1);
}
