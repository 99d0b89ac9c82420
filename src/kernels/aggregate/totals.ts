/** The kinds of running value that a group can have for an aggregate: how each lies in memory, and takes a value in. */

import { NO_TEXT } from "../../table/dictionary.ts";
import { ARRAY_KIND, type Layout, layoutOf, slotsPerValue } from "../../table/layout.ts";
import { storedReader } from "../../table/vector.ts";
import type { Aggregation } from "../../values/aggregates.ts";
import type { Datum, SqlType } from "../../values/types.ts";
import {
  all,
  any,
  type Builder,
  type Code,
  choose,
  f64,
  i32,
  i64,
  ifElse,
  not,
  set,
  type Term,
} from "../wasm/code.ts";
import { load, SCALAR_TYPE, store } from "../wasm/lanes.ts";
import { wide } from "../wasm/routines/wide.ts";

export interface Total {
  /** All that its code depends on. */
  readonly key: string;
  /** Its words before the first value. */
  readonly initial: readonly bigint[];
  /** Takes the value into the total at an address, unless `isNull`. It may use the TOTAL_LOCALS. */
  update(at: Term, value: Code, isNull?: Code): Code[];
  read(words: BigInt64Array): Datum;
}

export const TOTAL_LOCALS = {
  i32Value: "i32",
  i64Value: "i64",
  f64Value: "f64",
  v128Value: "v128",
  before: "i64",
  after: "i64",
  excess: "i64",
} as const;

/** Undefined for `count`, which needs none, and for text, which has no fixed size. */
export function totalOf({ combine, param }: Aggregation): Total | undefined {
  if (!combine || param.kind === "VARCHAR") return undefined;
  if (combine.name === "least" || combine.name === "greatest") return extreme(param, combine.name);
  return param.kind === "DECIMAL" ? exactSum(layoutOf(param) === "i128") : plainSum(param);
}

function readerOf(type: SqlType): Total["read"] {
  return (words) => {
    const values = new ARRAY_KIND[layoutOf(type)](words.slice().buffer, 0, slotsPerValue(type));
    return storedReader({ type, values, dictionary: NO_TEXT })(0);
  };
}

const MOST = 2n ** 63n - 1n;
const LEAST = -(2n ** 63n);

function bitsOf(value: number): bigint {
  return new BigInt64Array(Float64Array.of(value).buffer)[0];
}

/** A DOUBLE, or a BIGINT that wraps around. Unlike 0, -0 changes no number that it is added to. */
function plainSum(type: SqlType): Total {
  const isReal = type.kind === "DOUBLE";
  const update = (at: Term, value: Code, isNull?: Code) => {
    if (!isReal) return [store("i64", at, i64.add(load("i64", at), unless(isNull, value)))];
    const bits = i64.xor(unless(isNull, i64.xor(i64.reinterpret_f64(value), LEAST)), LEAST);
    return [store("f64", at, f64.add(load("f64", at), isNull ? f64.reinterpret_i64(bits) : value))];
  };
  return { key: `sum ${type.kind}`, initial: [isReal ? bitsOf(-0) : 0n], update, read: readerOf(type) };
}

/** The word, or 0 for a NULL. NULLs come unpredictably, and `select` may become a branch. */
function unless(isNull: Code | undefined, word: Code): Code {
  return isNull ? i64.and(word, i64.sub(i64.extend_i32_u(isNull), 1)) : word;
}

/**
 * A decimal's digits, as a signed low word plus so many times 2^64. Most sums never leave the low word,
 * so most rows touch nothing else.
 */
function exactSum(isWide: boolean): Total {
  const update = (at: Term, value: Code, isNull?: Code) => {
    const known = (word: Code) => unless(isNull, word);
    const sign = i64.shr_s("i64Value", 63);
    const split = isWide
      ? [
          set("v128Value", value),
          set("i64Value", known(wide.low("v128Value"))),
          set("excess", i64.sub(known(wide.high("v128Value")), sign)),
        ]
      : [set("i64Value", known(value))];
    const overflows = i64.lt_s(i64.and(i64.xor("after", "before"), i64.xor("after", "i64Value")), 0);
    const carry = choose(overflows, i64.or(sign, 1), 0, "i64");
    const upper = i32.add(at, 8);
    return [
      ...split,
      set("before", load("i64", at)),
      set("after", i64.add("before", "i64Value")),
      store("i64", at, "after"),
      isWide
        ? ifElse(any(overflows, i64.ne("excess", 0)), [
            store("i128", upper, wide.add(load("i128", upper), wide.from(i64.add("excess", carry)))),
          ])
        : ifElse(overflows, [store("i64", upper, i64.add(load("i64", upper), carry))]),
    ];
  };
  const read = ([low, middle, high = middle >> 63n]: BigInt64Array) =>
    low + (BigInt.asUintN(64, middle) << 64n) + (high << 128n);
  return { key: `exact sum ${isWide}`, initial: isWide ? [0n, 0n, 0n] : [0n, 0n], update, read };
}

/** NaN is the greatest DOUBLE. */
const IS_LESS: Readonly<Record<Layout, Builder>> = {
  i8: i32.lt_s,
  i32: i32.lt_s,
  i64: i64.lt_s,
  f64: (a, b) => all(f64.eq(a, a), not(f64.ge(a, b))),
  i128: wide.less,
};

/** No value beats these, so they can stand for none. */
const WORST: Readonly<Record<Layout, Readonly<Record<"least" | "greatest", readonly bigint[]>>>> = {
  i8: { least: [1n], greatest: [0n] },
  i32: { least: [2n ** 31n - 1n], greatest: [2n ** 31n] },
  i64: { least: [MOST], greatest: [LEAST] },
  f64: { least: [bitsOf(Number.NaN)], greatest: [bitsOf(-Infinity)] },
  i128: { least: [-1n, MOST], greatest: [0n, LEAST] },
};

function extreme(type: SqlType, which: "least" | "greatest"): Total {
  const lane = layoutOf(type);
  const local = `${SCALAR_TYPE[lane]}Value`;
  const update = (at: Term, value: Code, isNull?: Code) => {
    const best = load(lane, at);
    const beats = which === "least" ? IS_LESS[lane](local, best) : IS_LESS[lane](best, local);
    return [set(local, value), ifElse(isNull ? all(beats, not(isNull)) : beats, [store(lane, at, local)])];
  };
  return { key: `${which} ${lane}`, initial: WORST[lane][which], update, read: readerOf(type) };
}
