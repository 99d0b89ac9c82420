/** Routines that read the usual spelling of a value, and give NOT_PARSED for any other text. */

import { SECONDS_PER_DAY } from "../../../values/time.ts";
import {
  all,
  any,
  type Code,
  choose,
  codeOf,
  i32,
  i64,
  ifElse,
  increase,
  not,
  returnIf,
  routine,
  set,
  type Term,
  whileLoop,
} from "../code.ts";
import { load } from "../lanes.ts";
import { endOf, sizeOf, span, startOf } from "../spans.ts";
import { ascii, byteAt, inEachByte } from "./bytes.ts";
import { JANUARY_OF_YEAR_0, MONTH_START } from "./calendar.ts";
import { SMALL_DIGITS, tenToThe } from "./numbers.ts";

export const NOT_PARSED = -(2n ** 63n);

const refuseIf = (condition: Term) => returnIf(condition, codeOf(NOT_PARSED, "i64"));

/** How many characters follow the last point, or 0. */
export const placesIn = routine("placesIn", {
  params: { text: "i64" },
  locals: { at: "i32" },
  body: [
    set("at", endOf("text")),
    whileLoop(i32.gt_s("at", startOf("text")), [
      increase("at", -1),
      returnIf(i32.eq(byteAt("at"), ascii(".")), i32.sub(i32.sub(endOf("text"), "at"), 1)),
    ]),
  ],
  result: 0,
});

const WORD_DIGITS = 8;

/** Joins neighbouring fields of `word`, of which the lower is the more significant. */
function pairUp(bits: number, mask: bigint): Code {
  const joined = i64.add(i64.mul("word", 10 ** (bits / 8)), i64.shr_u("word", bits));
  return set("word", i64.and(joined, mask));
}

/** The number from `at` to `end`, or -1 if a byte is no digit. It takes eight at a time, and the odd ones first. */
const readDigits = routine("readDigits", {
  params: { at: "i32", end: "i32" },
  locals: { number: "i64", count: "i32", word: "i64" },
  returns: "i64",
  body: [
    whileLoop(i32.lt_s("at", "end"), [
      set("count", i32.add(i32.and(i32.sub(i32.sub("end", "at"), 1), WORD_DIGITS - 1), 1)),
      set("word", i64.xor(load("i64", "at"), inEachByte(ascii("0")))),
      set("word", i64.shl("word", i64.extend_i32_u(i32.shl(i32.sub(WORD_DIGITS, "count"), 3)))),
      returnIf(
        i64.ne(i64.and(i64.or("word", i64.add("word", inEachByte(6))), inEachByte(0xf0)), 0),
        codeOf(-1, "i64"),
      ),
      pairUp(8, 0x00ff_00ff_00ff_00ffn),
      pairUp(16, 0x0000_ffff_0000_ffffn),
      pairUp(32, 0xffff_ffffn),
      set("number", i64.add(i64.mul("number", 10 ** WORD_DIGITS), "word")),
      increase("at", "count"),
    ]),
  ],
  result: "number",
});

const tenFor = (exponent: Term) => i64.trunc_sat_f64_s(tenToThe(exponent));

const readSign = [
  set("isNegative", i32.eq(byteAt(startOf("text")), ascii("-"))),
  set("at", i32.add(startOf("text"), "isNegative")),
];
const signed = i64.mul("digits", i64.extend_i32_s(i32.sub(1, i32.shl("isNegative", 1))));

export const parseInteger = routine("parseInteger", {
  params: { text: "i64" },
  locals: { at: "i32", isNegative: "i32", digits: "i64" },
  returns: "i64",
  body: [
    ...readSign,
    refuseIf(i32.ge_u(i32.sub(i32.sub(endOf("text"), "at"), 1), SMALL_DIGITS)),
    set("digits", readDigits("at", endOf("text"))),
    refuseIf(i64.lt_s("digits", 0)),
  ],
  result: signed,
});

/** Reads -12.5 as its digits at the given scale. `places` is what `placesIn` gives. */
export const parseDecimal = routine("parseDecimal", {
  params: { text: "i64", places: "i32", scale: "i32" },
  locals: { at: "i32", point: "i32", isNegative: "i32", digits: "i64", fraction: "i64" },
  returns: "i64",
  body: [
    ...readSign,
    set("point", i32.sub(i32.sub(endOf("text"), "places"), i32.ne("places", 0))),
    refuseIf(any(i32.le_s("point", "at"), i32.gt_s("places", "scale"))),
    refuseIf(i32.gt_s(i32.add(i32.sub("point", "at"), "scale"), SMALL_DIGITS)),
    set("digits", readDigits("at", "point")),
    set("fraction", readDigits(i32.sub(endOf("text"), "places"), endOf("text"))),
    refuseIf(i64.lt_s(i64.or("digits", "fraction"), 0)),
    set(
      "digits",
      i64.add(i64.mul("digits", tenFor("scale")), i64.mul("fraction", tenFor(i32.sub("scale", "places")))),
    ),
  ],
  result: signed,
});

/** Too large for any field of a date or a time. */
const NOT_A_FIELD = 100_000;

/** The `width` digits at an offset in the text. */
function fieldAt(offset: number, width: number): Code {
  const digits = Array.from({ length: width }, (_, index) =>
    i32.sub(byteAt(startOf("text"), offset + index), ascii("0")),
  );
  const number = digits.reduce((sum, digit) => i32.add(i32.mul(sum, 10), digit));
  return choose(all(...digits.map((digit) => i32.lt_u(digit, 10))), number, NOT_A_FIELD);
}

function holds(offset: number, character: string): Code {
  return i32.eq(byteAt(startOf("text"), offset), ascii(character));
}

/** 2024-02-29, as days. */
export const parseDate = routine("parseDate", {
  params: { text: "i64" },
  locals: { year: "i32", month: "i32", day: "i32", days: "i32" },
  returns: "i64",
  body: [
    set("year", fieldAt(0, 4)),
    refuseIf(not(all(i32.eq(sizeOf("text"), 10), holds(4, "-"), holds(7, "-"), i32.ne("year", NOT_A_FIELD)))),
    set("month", i32.sub(fieldAt(5, 2), 1)),
    set("day", i32.sub(fieldAt(8, 2), 1)),
    refuseIf(any(i32.ge_u("month", 12), i32.ge_u("day", 31))),
    increase("month", i32.add(i32.mul("year", 12), JANUARY_OF_YEAR_0)),
    set("days", i32.add(MONTH_START.scalar("month"), "day")),
    // Every month has 28 days.
    ifElse(i32.ge_u("day", 28), [refuseIf(i32.ge_s("days", MONTH_START.scalar(i32.add("month", 1))))]),
  ],
  result: i64.extend_i32_s("days"),
});

const hasTime = all(
  i32.eq(sizeOf("text"), 19),
  any(holds(10, " "), holds(10, "T")),
  holds(13, ":"),
  holds(16, ":"),
  i32.lt_u(fieldAt(11, 2), 24),
  i32.lt_u(fieldAt(14, 2), 60),
  i32.lt_u(fieldAt(17, 2), 60),
);

/** 2024-02-29 or 2024-02-29 13:45:10, as seconds since 1970. */
export const parseTimestamp = routine("parseTimestamp", {
  params: { text: "i64" },
  locals: { days: "i64", seconds: "i32" },
  returns: "i64",
  body: [
    ifElse(i32.ne(sizeOf("text"), 10), [
      refuseIf(not(hasTime)),
      set(
        "seconds",
        [11, 14, 17].map((at) => fieldAt(at, 2)).reduce((sum, next) => i32.add(i32.mul(sum, 60), next)),
      ),
    ]),
    set("days", parseDate(span(startOf("text"), 10))),
    refuseIf(i64.eq("days", NOT_PARSED)),
  ],
  result: i64.add(i64.mul("days", SECONDS_PER_DAY), i64.extend_i32_u("seconds")),
});
