import { layoutOf } from "../../../table/layout.ts";
import { NANOSECOND_DAYS } from "../../../table/ticks.ts";
import { doubleTenTo, tenTo } from "../../../values/decimal.ts";
import type { Operation } from "../../../values/operation.ts";
import { FIRST_DAY, NANOS_PER_DAY, SECONDS_PER_DAY } from "../../../values/time.ts";
import {
  BIGINT,
  type DecimalType,
  isInteger,
  isTemporal,
  type SqlType,
  sameType,
  scaleOf,
} from "../../../values/types.ts";
import {
  after,
  all,
  any,
  type Builder,
  type Code,
  choose,
  codeOf,
  f64,
  i32,
  i64,
  not,
  set,
  type Term,
} from "../code.ts";
import { ascii, byteAt } from "../routines/bytes.ts";
import { nanosOfDay, timestampOfSeconds } from "../routines/calendar.ts";
import {
  formatDate,
  formatDigits,
  formatIsoTimestamp,
  formatPlainTimestamp,
  formatTruth,
} from "../routines/format.ts";
import { divideRounding, magnitude, SMALL_DIGITS, tenToThe } from "../routines/numbers.ts";
import {
  NOT_PARSED,
  parseDate,
  parseDecimal,
  parseInteger,
  parseTimestamp,
  placesIn,
} from "../routines/parse.ts";
import { wide } from "../routines/wide.ts";
import { wideMath } from "../routines/wide-math.ts";
import { startOf } from "../spans.ts";
import { formula } from "./compose.ts";
import { approximate, isLarge, roundingTo, shifted } from "./decimals.ts";
import { small } from "./digits.ts";
import { doubleToDecimal } from "./double-to-decimal.ts";
import { doubleToText } from "./double-to-text.ts";
import type { Entry, Instructions } from "./entry.ts";
import { withRefusals } from "./refusals.ts";
import { unchanged } from "./rules.ts";
import { daysIn, MIDNIGHT, timestampFrom } from "./times.ts";

/** Enough for any integer, small decimal, date or timestamp. */
const room = () => codeOf(48);
/** Either side of 1970, and inside the range of dates. */
const SAFE_DAYS = -FIRST_DAY;

const FROM_SECONDS: Instructions = { scalar: (seconds) => timestampOfSeconds(seconds) };

export const cast: Entry = (_, operation) => {
  const { params, returns: to, canFail, makesNulls } = operation;
  const [from] = params;
  if (from.kind === "NULL" || (from.kind === "VARCHAR" && to.kind === "VARCHAR")) return undefined;
  const keepsBits =
    sameType(from, to) || (isInteger(from) && isInteger(to) && layoutOf(from) === layoutOf(to));
  if (keepsBits) return unchanged(layoutOf(to));
  if (from.kind === "VARCHAR") return reading(fromText(to), operation);
  if (from.kind === "DOUBLE" && to.kind === "VARCHAR") return doubleToText(operation);
  if (isTemporal(from) && isTemporal(to))
    return formula((time) => (to.kind === "DATE" ? daysIn(time) : timestampFrom(time, MIDNIGHT)));
  const instructions = convert(from, to);
  // Rounding and formatting defer for their own reasons. A plain conversion does so only to fail.
  const alwaysFits = !canFail && !makesNulls && to.kind !== "VARCHAR";
  return instructions && alwaysFits ? { scalar: instructions.scalar } : instructions;
};

function reading(parser: Instructions | undefined, operation: Operation): ReturnType<Entry> {
  return parser && operation.makesNulls ? withRefusals(parser, operation) : parser;
}

/** For a dialect that writes a space before the time. */
export const plainCast: Entry = () => ({ room, scalar: formatPlainTimestamp });

/** The value is made whole first, and then cast as any other. */
export const roundingCast: Entry = (_, { params: [from], returns: to }) => {
  const isDouble = from.kind === "DOUBLE";
  const { scalar, defers } = toInteger(isDouble ? from : BIGINT, to) ?? {};
  if (!scalar || !defers || scaleOf(from) > SMALL_DIGITS) return undefined;
  const whole: Builder = isDouble ? f64.nearest : (a) => divideRounding(small(a, from), tenTo(scaleOf(from)));
  return {
    scalar: (a) => scalar(whole(a)),
    defers: (a) => any(isDouble ? 0 : isLarge(a, from), defers(whole(a))),
  };
};

/** For a dialect that takes only a space before the time. */
export const spacedCast: Entry = (_, operation) => {
  const parse: Builder = (text) =>
    choose(i32.eq(byteAt(startOf(text), 10), ascii("T")), NOT_PARSED, parseTimestamp(text), "i64");
  return reading(parsing(parse, FROM_SECONDS), operation);
};

function convert(from: SqlType, to: SqlType): Instructions | undefined {
  if (from.kind === "TIMESTAMP" && to.kind !== "VARCHAR") return fromTimestamp(to);
  switch (to.kind) {
    case "BOOLEAN":
      if (from.kind === "DECIMAL") return undefined;
      return { scalar: (a) => (from.kind === "DOUBLE" ? f64.ne(a, 0) : i64.ne(small(a, from), 0)) };
    case "INT":
    case "BIGINT":
      return toInteger(from, to);
    case "DOUBLE":
      return {
        scalar: (a) =>
          scaleOf(from) === 0
            ? approximate(a, from)
            : f64.div(approximate(a, from), doubleTenTo(scaleOf(from))),
      };
    case "DECIMAL":
      return toDecimal(from, to);
    case "DATE":
      return {
        scalar: (a) => i32.wrap_i64(small(a, from)),
        defers: (a) => exceeds(small(a, from), SAFE_DAYS),
      };
    case "TIMESTAMP":
      return {
        scalar: (a) => timestampOfSeconds(small(a, from)),
        defers: (a) => exceeds(small(a, from), BigInt(SAFE_DAYS) * SECONDS_PER_DAY),
      };
    case "VARCHAR":
      return toText(from);
    default:
      return undefined;
  }
}

/** As a number, a timestamp is its nanoseconds since 1970. */
function fromTimestamp(to: SqlType): Instructions | undefined {
  const nanos: Builder = (time) =>
    wideMath.add(wideMath.product(wide.high(time), NANOS_PER_DAY), wide.from(nanosOfDay(time)));
  if (to.kind === "DOUBLE") return { scalar: (time) => wideMath.toDouble(nanos(time)) };
  if (to.kind !== "BIGINT") return undefined;
  return {
    scalar: (time) => i64.add(i64.mul(wide.high(time), NANOS_PER_DAY), nanosOfDay(time)),
    defers: (time) => exceeds(wide.high(time), NANOSECOND_DAYS),
  };
}

function exceeds(integer: Term, limit: number | bigint): Code {
  return i64.gt_u(magnitude(integer), limit);
}

function toInteger(from: SqlType, to: SqlType): Instructions | undefined {
  if (scaleOf(from) > SMALL_DIGITS) return undefined;
  const isDouble = from.kind === "DOUBLE";
  const whole: Builder = (a) => {
    if (isDouble) return i64.trunc_sat_f64_s(a);
    return scaleOf(from) === 0 ? small(a, from) : i64.div_s(small(a, from), tenTo(scaleOf(from)));
  };
  const isUnsafe: Builder = (a) => {
    if (isDouble) return not(f64.lt(f64.abs(a), 2 ** 63));
    return layoutOf(from) === "i128" ? isLarge(a, from) : codeOf(0);
  };
  if (to.kind === "BIGINT") return { scalar: whole, defers: isUnsafe };
  return {
    scalar: (a) => i32.wrap_i64(whole(a)),
    defers: (a) => any(isUnsafe(a), exceeds(whole(a), 2 ** 31 - 1)),
  };
}

function toDecimal(from: SqlType, to: DecimalType): Instructions | undefined {
  if (from.kind === "BOOLEAN") return undefined;
  if (from.kind === "DOUBLE") return doubleToDecimal(to);
  const shift = to.scale - scaleOf(from);
  if (shift < 0) return roundingTo(from, to);
  return {
    scalar: (a) => shifted(a, from, shift, to),
    defers: (a) => isLarge(a, from, to.precision - shift),
  };
}

function toText(from: SqlType): Instructions | undefined {
  if (from.kind === "BOOLEAN") return { room, scalar: formatTruth };
  if (from.kind === "DATE") return { room, scalar: formatDate };
  if (from.kind === "TIMESTAMP") return { room, scalar: formatIsoTimestamp };
  if (scaleOf(from) > SMALL_DIGITS) return undefined;
  const scalar: Builder = (to, a) => formatDigits(to, small(a, from), scaleOf(from));
  return layoutOf(from) === "i128" ? { room, scalar, defers: (a) => isLarge(a, from) } : { room, scalar };
}

/** Parses the usual spellings into an i64, which `then` converts. Any other text is deferred. */
function parsing(parse: Builder, then: Instructions | undefined): Instructions | undefined {
  if (!then) return undefined;
  const isUnusable = (text: Term) => any(i64.eq("parsed", NOT_PARSED), then.defers?.("parsed", text) ?? 0);
  return {
    locals: { ...then.locals, parsed: "i64" },
    defers: (text) => after([set("parsed", parse(text))], "i32", isUnusable(text)),
    scalar: (text) => then.scalar("parsed", text),
  };
}

function fromText(to: SqlType): Instructions | undefined {
  if (isInteger(to)) return parsing(parseInteger, toInteger(BIGINT, to));
  switch (to.kind) {
    case "DECIMAL":
      return parsing(
        (text) => parseDecimal(text, placesIn(text), to.scale),
        toDecimal(BIGINT, { ...to, scale: 0 }),
      );
    case "DOUBLE":
      // Both numbers are exact, so their quotient is the nearest double. Zero has a sign, which digits lose.
      return parsing(
        (text) => after([set("places", placesIn(text))], "i64", parseDecimal(text, "places", "places")),
        {
          locals: { places: "i32" },
          scalar: (digits) => f64.div(f64.convert_i64_s(digits), tenToThe("places")),
          defers: (digits, text) =>
            any(exceeds(digits, 2 ** 53), all(i64.eqz(digits), i32.eq(byteAt(startOf(text)), ascii("-")))),
        },
      );
    case "DATE":
      return parsing(parseDate, { scalar: (days) => i32.wrap_i64(days) });
    case "TIMESTAMP":
      return parsing(parseTimestamp, FROM_SECONDS);
    default:
      return undefined;
  }
}
