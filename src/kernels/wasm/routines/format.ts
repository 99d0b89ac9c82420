/** Routines that write a value's text form at `to`, and give the address after it. They may write 7 bytes too many. */
import { tenTo } from "../../../values/decimal.ts";
import { NANOS_PER_SECOND } from "../../../values/time.ts";
import {
  type Builder,
  type Code,
  choose,
  i32,
  i64,
  increase,
  not,
  returnIf,
  routine,
  set,
  type Term,
  whileLoop,
} from "../code.ts";
import { store } from "../lanes.ts";
import { lowestSetBit } from "../loops.ts";
import { ascii, inEachByte, putByte } from "./bytes.ts";
import { DAY, daysOfTimestamp, MONTH, nanosOfDay, YEAR } from "./calendar.ts";
import { magnitude } from "./numbers.ts";

const WORD_DIGITS = 8;
const WORD_LIMIT = tenTo(WORD_DIGITS);
const ZEROS = inEachByte(ascii("0"));

/** Splits each field of `word` in two. `high` is the quotient of each by `unit`, and the remainder goes `bits` further up. */
function halve(high: Code, unit: number, bits: number): Code[] {
  return [
    set("high", high),
    set("word", i64.or("high", i64.shl(i64.sub("word", i64.mul("high", unit)), bits))),
  ];
}

/** A number below 10^8 as one digit in each byte, the first lowest. One multiplication divides all the fields at once. */
const eightDigits = routine("eightDigits", {
  params: { word: "i64" },
  locals: { high: "i64" },
  returns: "i64",
  body: [
    ...halve(i64.shr_u(i64.mul("word", Math.ceil(2 ** 40 / 10_000)), 40), 10_000, 32),
    ...halve(i64.and(i64.shr_u(i64.mul("word", Math.ceil(2 ** 20 / 100)), 20), 0x7f_0000_007fn), 100, 16),
    ...halve(i64.and(i64.shr_u(i64.mul("word", Math.ceil(2 ** 10 / 10)), 10), 0xf_000f_000f_000fn), 10, 8),
  ],
  result: "word",
});

/** Writes the last `count` of eight digits, and moves `to` on. */
function putDigits(digits: Term, count: Term): Code[] {
  const skipped = i64.extend_i32_u(i32.shl(i32.sub(WORD_DIGITS, count), 3));
  return [store("i64", "to", i64.shr_u(i64.or(digits, ZEROS), skipped)), increase("to", count)];
}

/** Exactly `width` digits, from 1 up to 24. The number must fit them. */
export const formatPadded = routine("formatPadded", {
  params: { to: "i32", number: "i64", width: "i32" },
  locals: { count: "i32", unit: "i64", part: "i64" },
  body: [
    whileLoop(i32.gt_u("width", WORD_DIGITS), [
      set("count", i32.add(i32.and(i32.sub("width", 1), WORD_DIGITS - 1), 1)),
      set("width", i32.sub("width", "count")),
      set("unit", choose(i32.gt_u("width", WORD_DIGITS), WORD_LIMIT ** 2n, WORD_LIMIT, "i64")),
      set("part", i64.div_u("number", "unit")),
      set("number", i64.sub("number", i64.mul("part", "unit"))),
      ...putDigits(eightDigits("part"), "count"),
    ]),
    ...putDigits(eightDigits("number"), "width"),
  ],
  result: "to",
});

/** Without a sign. The first word loses its leading zeros, and the others are whole. */
export const formatNatural = routine("formatNatural", {
  params: { to: "i32", number: "i64" },
  locals: { first: "i64", unit: "i64", rest: "i32", count: "i32" },
  body: [
    set("first", "number"),
    set("unit", i64.extend_i32_u(1)),
    whileLoop(i64.ge_u("first", WORD_LIMIT), [
      set("first", i64.div_u("first", WORD_LIMIT)),
      set("unit", i64.mul("unit", WORD_LIMIT)),
      increase("rest", WORD_DIGITS),
    ]),
    set("number", i64.sub("number", i64.mul("first", "unit"))),
    set("first", eightDigits("first")),
    set("count", i32.sub(WORD_DIGITS, i32.shr_u(lowestSetBit(i64.or("first", 1n << 56n)), 3))),
    ...putDigits("first", "count"),
    returnIf(not("rest"), "to"),
  ],
  result: formatPadded("to", "number", "rest"),
});

/** The sign is always written, and kept only if it is wanted. */
export const formatSign = routine("formatSign", {
  params: { to: "i32", bits: "i64" },
  body: [store("i8", "to", ascii("-"))],
  result: i32.add("to", i64.lt_s("bits", 0)),
});

export const formatPoint = routine("formatPoint", {
  params: { to: "i32" },
  body: putByte(ascii(".")),
  result: "to",
});

/** An integer, or a decimal with `scale` digits after the point. */
export function formatDigits(to: Term, digits: Term, scale: number): Code {
  const start = formatSign(to, digits);
  if (scale === 0) return formatNatural(start, magnitude(digits));
  const [whole, fraction] = [i64.div_u, i64.rem_u].map((divide) => divide(magnitude(digits), tenTo(scale)));
  return formatPadded(formatPoint(formatNatural(start, whole)), fraction, scale);
}

/** Up to eight characters, as the number whose bytes they are. */
function word(text: string): bigint {
  return [...text].reduceRight((bytes, character) => (bytes << 8n) | BigInt(ascii(character)), 0n);
}

export const formatTruth = routine("formatTruth", {
  params: { to: "i32", truth: "i32" },
  body: [store("i64", "to", choose("truth", word("true"), word("false"), "i64"))],
  result: i32.sub(i32.add("to", "false".length), "truth"),
});

/** Writes three numbers, of which the last two have two digits. It needs the local `digits`. */
function putFields(numbers: readonly Code[], firstWidth: number, separator: string): Code[] {
  const joined = numbers.reduce((sum, number) => i32.add(i32.mul(sum, 100), number));
  const put = (before: number, width: number) => putDigits(i64.shl("digits", 8 * before), width);
  return [
    set("digits", eightDigits(i64.extend_i32_u(joined))),
    ...put(4, firstWidth),
    ...[2, 0].flatMap((before) => [...putByte(ascii(separator)), ...put(before, 2)]),
  ];
}

export const formatDate = routine("formatDate", {
  params: { to: "i32", days: "i32" },
  locals: { digits: "i64" },
  body: putFields(
    [YEAR, MONTH, DAY].map(({ scalar }) => scalar("days")),
    4,
    "-",
  ),
  result: "to",
});

const CLOCK = [i32.div_u("seconds", 3600), i32.rem_u(i32.div_u("seconds", 60), 60), i32.rem_u("seconds", 60)];

/** A fraction of a second loses its last zeros, `group` at a time. */
function timestampFormat(name: string, separator: string, group: number): Builder {
  return routine(name, {
    params: { to: "i32", time: "v128" },
    locals: { seconds: "i32", fraction: "i64", width: "i32", digits: "i64" },
    body: [
      set("to", formatDate("to", daysOfTimestamp("time"))),
      set("seconds", i32.wrap_i64(i64.div_u(nanosOfDay("time"), NANOS_PER_SECOND))),
      set("fraction", i64.rem_u(nanosOfDay("time"), NANOS_PER_SECOND)),
      ...putByte(ascii(separator)),
      ...putFields(CLOCK, 2, ":"),
      returnIf(i64.eqz("fraction"), "to"),
      set("width", 9),
      whileLoop(i64.eqz(i64.rem_u("fraction", tenTo(group))), [
        set("fraction", i64.div_u("fraction", tenTo(group))),
        increase("width", -group),
      ]),
    ],
    result: formatPadded(formatPoint("to"), "fraction", "width"),
  });
}

export const formatIsoTimestamp = timestampFormat("formatIsoTimestamp", "T", 3);
export const formatPlainTimestamp = timestampFormat("formatPlainTimestamp", " ", 1);
