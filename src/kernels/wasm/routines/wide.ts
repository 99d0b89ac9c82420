/** 128-bit integers, held in a vector as a low and a high word. */
import { all, any, type Builder, type Code, codeOf, i64, routine } from "../code.ts";
import { splat, vectorConstant } from "../lanes.ts";

const low: Builder = (a) => ["i64x2.extract_lane", 0, codeOf(a)];
const high: Builder = (a) => ["i64x2.extract_lane", 1, codeOf(a)];
const pair: Builder = (lowWord, highWord) => [
  "i64x2.replace_lane",
  1,
  splat("i64", lowWord),
  codeOf(highWord, "i64"),
];

function constant(value: bigint): Code {
  return vectorConstant("i64", [BigInt.asIntN(64, value), value >> 64n]);
}

const from = routine("widen", {
  params: { a: "i64" },
  returns: "v128",
  result: pair("a", i64.shr_s("a", 63)),
});

const equals: Builder = (a, b) => all(i64.eq(low(a), low(b)), i64.eq(high(a), high(b)));
const less: Builder = (a, b) =>
  any(i64.lt_s(high(a), high(b)), all(i64.eq(high(a), high(b)), i64.lt_u(low(a), low(b))));

export const wide = { low, high, pair, constant, from, equals, less };
