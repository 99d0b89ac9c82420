import { type Interval, readInterval } from "../../../values/interval.ts";
import { FIRST_DAY, LAST_DAY, NANOS_PER_DAY, SECONDS_PER_DAY } from "../../../values/time.ts";
import { call, constant, FALSE, instruction, type Node, or, resize } from "../../compiler/ir.ts";
import { type Builder, i32, i64 } from "../code.ts";
import { floorDivide } from "../routines/numbers.ts";
import { type Computed, formula } from "./compose.ts";
import type { Entries, Entry } from "./entry.ts";
import { both, just, unchanged } from "./rules.ts";
import {
  addMonths,
  clockIn,
  dayOfMonth,
  daysIn,
  FIELDS,
  isBelow,
  isNoDate,
  isOutside,
  MIDNIGHT,
  MOST_MONTHS,
  minus,
  mondayOf,
  monthNumber,
  monthStart,
  nanosIn,
  plus,
  remainder,
  times,
  timestampFrom,
} from "./times.ts";

/** The time is the last argument. */
function field(name: string, first = 0): ReturnType<Entry> {
  const of = FIELDS.get(name);
  if (!of) return undefined;
  return formula((...args) => {
    const value = of(args[args.length - 1]);
    return first === 0 ? value : plus(value, first);
  });
}

function named(first = 0): Entry {
  return (_lane, _operation, name = "") => field(name.toLowerCase(), first);
}

/** `move` takes a date and a count. That is a BIGINT, which often is an INT that was widened. */
function movingBy(move: (days: Node, count: Node) => Node, most = LAST_DAY - FIRST_DAY): Entry {
  const compose = ([days, count]: readonly Node[]): Computed => {
    const value = move(days, resize(count, "i32"));
    const isSmall = count.kind === "constant" && Math.abs(Number(count.value)) <= most;
    const isTooFar = isSmall
      ? FALSE
      : isOutside(count.kind === "resize" ? count.args[0] : count, -most, most);
    return { value, isDeferred: or(isTooFar, isNoDate(value)) };
  };
  return () => ({ compose });
}

const carry: Builder = (nanos) => i32.wrap_i64(floorDivide(nanos, NANOS_PER_DAY));

function shifting(sign: 1 | -1): Entry {
  return (_, { returns }, text) => {
    if (text === undefined) return undefined;
    const { months, nanos } = readInterval(text);
    const [whole, rest] = [nanos / NANOS_PER_DAY, nanos % NANOS_PER_DAY].map((part) => sign * Number(part));
    if (Math.abs(months) > MOST_MONTHS || Math.abs(whole) > LAST_DAY) return undefined;
    const compose = ([time]: readonly Node[]): Computed => {
      let [days, clock] = [daysIn(time), nanosIn(time)];
      if (months !== 0) days = addMonths(days, sign * months);
      if (whole !== 0) days = plus(days, whole);
      if (rest !== 0) {
        const sum = plus(clock, rest);
        const carried = call("i32", { name: "whole days", scalar: carry }, [sum]);
        days = plus(days, carried);
        clock = minus(sum, times(resize(carried, "i64"), Number(NANOS_PER_DAY)));
      }
      return {
        value: returns.kind === "DATE" ? days : timestampFrom(days, clock),
        isDeferred: isNoDate(days),
      };
    };
    return { compose };
  };
}

/** The first day of the unit that holds this one. */
function firstDay({ months, nanos }: Interval, days: Node): Node {
  if (months === 0) return nanos > NANOS_PER_DAY ? mondayOf(days) : days;
  if (months === 1) return plus(minus(days, dayOfMonth(days)), 1);
  const month = monthNumber(days);
  // Month 0 is a March, two months into its year.
  return monthStart(minus(month, remainder(plus(month, 2), months)));
}

const truncating: Entry = (_lane, _operation, name) => {
  if (name === undefined) return undefined;
  const unit = readInterval(`1 ${name}`);
  const keepsTime = unit.months === 0 && unit.nanos < NANOS_PER_DAY;
  const scalar: Builder = (nanos) => i64.sub(nanos, i64.rem_u(nanos, unit.nanos));
  const compose = ([, time]: readonly Node[]): Computed => {
    const days = firstDay(unit, daysIn(time));
    const clock = keepsTime
      ? call("i64", { name: `whole ${unit.nanos} ns`, scalar }, [nanosIn(time)])
      : MIDNIGHT;
    // The first week starts before the first date.
    return {
      value: timestampFrom(days, clock),
      isDeferred: unit.nanos > NANOS_PER_DAY ? isBelow(days, FIRST_DAY) : FALSE,
    };
  };
  return { compose };
};

function epochSeconds(time: Node): Node {
  const midnight = instruction("mul", resize(daysIn(time), "i64"), constant("i64", SECONDS_PER_DAY));
  return plus(midnight, resize(clockIn(time), "i64"));
}

export const DATES: Entries = {
  ...Object.fromEntries([...FIELDS.keys()].map((name) => [name, () => field(name)])),
  weekofyear: () => field("week"),
  dayofyear: () => field("doy"),
  dayofweek: () => field("dow"),
  "dayofweek from 1": () => field("dow", 1),
  date_part: named(),
  extract: named(),
  "date_part from 1": named(1),
  "extract from 1": named(1),
  "+ days": movingBy(plus),
  "- days": movingBy(minus),
  "date_add days": movingBy(plus),
  "date_sub days": movingBy(minus),
  "+ INTERVAL": shifting(1),
  "- INTERVAL": shifting(-1),
  add_months: movingBy(addMonths, MOST_MONTHS),
  last_day: () => formula((days) => minus(monthStart(plus(monthNumber(days), 1)), 1)),
  date_trunc: truncating,
  "- dates": () => both(just("sub"))("i32"),
  datediff: () => both(just("sub"))("i32"),
  to_date: unchanged,
  unix_timestamp: () => formula(epochSeconds),
};
