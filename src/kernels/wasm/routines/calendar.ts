/**
 * The Gregorian calendar without branches or tables, for one day or for four. Years are counted from
 * 1 March, so that the leap day comes last, and from 400 years before year 0, so that nothing is negative.
 */
import { NANOS_PER_SECOND, SECONDS_PER_DAY } from "../../../values/time.ts";
import { type Builder, type Code, i32, i32x4, i64, instruction, routine, set, type Term } from "../code.ts";
import type { Operator } from "../instructions/entry.ts";
import { splat } from "../lanes.ts";
import { floorDivide } from "./numbers.ts";
import { wide } from "./wide.ts";

const DAYS_IN_400_YEARS = 146_097;
const DAYS_IN_4_YEARS = 1461;
/** March to July, a pattern that then repeats. */
const DAYS_IN_5_MONTHS = 153;
const MARCH_TO_JANUARY = 306;
/** From 1 March of year -400 to 1 January 1970. */
const EPOCH = 719_468 + DAYS_IN_400_YEARS;
const MOST_YEARS = 11_000;

/** A timestamp's lane has the day in its high word, so timestamps compare as 128-bit integers do. */
export const daysOfTimestamp: Builder = (time) => i32.wrap_i64(wide.high(time));
export const nanosOfDay: Builder = wide.low;
export const timestampOf: Builder = (day, nanos) => wide.pair(nanos, day);

/** From seconds since 1970, in an i64. */
export const timestampOfSeconds = routine("timestampOfSeconds", {
  params: { seconds: "i64" },
  locals: { day: "i64" },
  returns: "v128",
  body: [set("day", floorDivide("seconds", SECONDS_PER_DAY))],
  result: timestampOf("day", i64.mul(i64.sub("seconds", i64.mul("day", SECONDS_PER_DAY)), NANOS_PER_SECOND)),
});

/** A float holds every integer below this, and no quotient of two such rounds up to a whole number. */
const EXACT_FLOATS = 2 ** 24;

/** Trying more quotients than this takes too long. */
const MOST_TRIED = 2 ** 14;

/** A float to multiply by in place of dividing, if one is right on both sides of each multiple. */
function reciprocalOf(divisor: number, bound: number): number | undefined {
  if (bound / divisor > MOST_TRIED) return undefined;
  const multiples = Array.from({ length: bound / divisor }, (_, index) => (index + 1) * divisor);
  const isRight = (factor: number, dividend: number) =>
    Math.floor(Math.fround(dividend * factor)) === Math.floor(dividend / divisor);
  return [1, 1 + 2 ** -24, 1 + 2 ** -23]
    .map((one) => Math.fround(one / divisor))
    .find((factor) =>
      multiples.every((multiple) => isRight(factor, multiple - 1) && isRight(factor, multiple)),
    );
}

/** SIMD has no integer division. A small dividend is multiplied by the divisor's reciprocal, and a larger goes through floats. */
export function divideLanes(dividend: Term, divisor: number, bound = EXACT_FLOATS): Code {
  for (let shift = 0; shift < 32; shift++) {
    const factor = Math.ceil(2 ** shift / divisor);
    const isExact = (factor * divisor - 2 ** shift) * bound < 2 ** shift && factor * bound <= 2 ** 32;
    if (isExact)
      return i32x4.shr_u(factor === 1 ? dividend : i32x4.mul(dividend, splat("i32", factor)), shift);
  }
  const reciprocal = reciprocalOf(divisor, bound);
  const operand = ["f32x4.splat", ["f32.const", String(reciprocal ?? divisor)]];
  const float = instruction("f32x4.convert_i32x4_s")(dividend);
  return ["i32x4.trunc_sat_f32x4_s", [reciprocal ? "f32x4.mul" : "f32x4.div", float, operand]];
}

interface Arithmetic extends Readonly<Record<"add" | "sub" | "mul", Builder>> {
  /** The dividend is not negative, and below the bound. */
  readonly divide: typeof divideLanes;
}

function withSplats(build: Builder): Builder {
  return (...args) => build(...args.map((arg) => (typeof arg === "number" ? splat("i32", arg) : arg)));
}

const ONE_DAY: Arithmetic = { ...i32, divide: (dividend, divisor) => i32.div_u(dividend, divisor) };
const FOUR_DAYS: Arithmetic = {
  add: withSplats(i32x4.add),
  sub: withSplats(i32x4.sub),
  mul: (a, b) => (b === 4 ? i32x4.shl(a, 2) : withSplats(i32x4.mul)(a, b)),
  divide: divideLanes,
};

/** A function of the integer `given`: some named steps, and then its result. */
type Steps = (use: Arithmetic) => Readonly<Record<string, Code>> & { readonly result: Code };

function inBothForms(name: string, stepsOf: Steps): Operator {
  const form = (use: Arithmetic, type: "i32" | "v128") => {
    const { result, ...steps } = stepsOf(use);
    return routine(`${name}_${type}`, {
      params: { given: type },
      locals: Object.fromEntries(Object.keys(steps).map((step) => [step, type])),
      returns: type,
      body: Object.entries(steps).map(([step, value]) => set(step, value)),
      result,
    });
  };
  return { name, scalar: form(ONE_DAY, "i32"), simd: form(FOUR_DAYS, "v128") };
}

function daysBefore({ add, mul, divide }: Arithmetic, monthsSinceMarch: Term): Code {
  return divide(add(mul(monthsSinceMarch, DAYS_IN_5_MONTHS), 2), 5, 12 * DAYS_IN_5_MONTHS);
}

/** It first works out the year, the day in it and the month, all counted from March and from 0. */
function calendarField(name: string, resultOf: (use: Arithmetic) => Code): Operator {
  return inBothForms(name, (use) => {
    const { add, sub, mul, divide } = use;
    // Quarter days make centuries and years come out even.
    const quarters: Builder = (days) => add(mul(days, 4), 3);
    return {
      inEra: quarters(add("given", EPOCH)),
      centuries: divide("inEra", DAYS_IN_400_YEARS, MOST_YEARS * DAYS_IN_4_YEARS),
      inCentury: quarters(divide(sub("inEra", mul("centuries", DAYS_IN_400_YEARS)), 4)),
      years: divide("inCentury", DAYS_IN_4_YEARS, DAYS_IN_400_YEARS + 4),
      year: add(mul("centuries", 100), "years"),
      inYear: divide(sub("inCentury", mul("years", DAYS_IN_4_YEARS)), 4),
      month: divide(add(mul("inYear", 5), 2), DAYS_IN_5_MONTHS, 5 * 366),
      result: resultOf(use),
    };
  });
}

const isInNextYear = ({ divide }: Arithmetic) => divide("inYear", MARCH_TO_JANUARY, 366);

export const YEAR = calendarField("year", (use) => use.add(use.sub("year", 400), isInNextYear(use)));
export const MONTH = calendarField("month", (use) =>
  use.sub(use.add("month", 3), use.mul(isInNextYear(use), 12)),
);
export const DAY = calendarField("day", (use) => use.add(use.sub("inYear", daysBefore(use, "month")), 1));

/** Counts months as the years are counted. */
export const MONTH_NUMBER = calendarField("monthNumber", ({ add, mul }) => add(mul("year", 12), "month"));
export const JANUARY_OF_YEAR_0 = 400 * 12 - 2;

/** The first day of the month with this number. */
export const MONTH_START = inBothForms("monthStart", (use) => {
  const { add, sub, mul, divide } = use;
  return {
    year: divide("given", 12, 12 * MOST_YEARS),
    centuries: divide("year", 100, MOST_YEARS),
    leapDays: add(sub(divide("year", 4), "centuries"), divide("centuries", 4)),
    inYear: daysBefore(use, sub("given", mul("year", 12))),
    result: add(add(mul("year", 365), "leapDays"), sub("inYear", EPOCH)),
  };
});
