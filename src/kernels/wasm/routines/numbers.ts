import {
  all,
  type Builder,
  type Code,
  choose,
  codeOf,
  f64,
  i32,
  i64,
  increase,
  routine,
  set,
  type Term,
  whileLoop,
} from "../code.ts";

/** An i64 holds any number of this many digits. */
export const SMALL_DIGITS = 18;

export const magnitude = routine("magnitude", {
  params: { a: "i64" },
  returns: "i64",
  result: i64.sub(i64.xor("a", i64.shr_s("a", 63)), i64.shr_s("a", 63)),
});

/** For a positive divisor. */
export function floorDivide(dividend: Term, divisor: bigint): Code {
  return i64.add(i64.div_s(dividend, divisor), i64.shr_s(i64.rem_s(dividend, divisor), 63));
}

/** Rounds half away from zero. */
export function divideRounding(dividend: Term, divisor: bigint): Code {
  const sign = i64.or(i64.shr_s(dividend, 63), 1);
  return i64.div_s(i64.add(dividend, i64.mul(sign, divisor / 2n)), divisor);
}

/** The largest double below a half. Adding a whole half would round that very number up. */
export const ALMOST_HALF = 0.49999999999999994;

export const roundHalfAway = routine("roundHalfAway", {
  params: { x: "f64" },
  returns: "f64",
  result: f64.trunc(f64.add("x", f64.copysign(ALMOST_HALF, "x"))),
});

export function hasSmallQuotient(a: Term, b: Term): Code {
  return all(f64.lt(f64.abs(f64.div(a, b)), 2 ** 24), f64.lt(f64.abs(b), 1e300));
}

/** Exact for a small quotient, since each half of the divisor's digits then multiplies without rounding. */
export const remainder = routine("remainder", {
  params: { a: "f64", b: "f64" },
  locals: { times: "f64", top: "f64", rest: "f64" },
  returns: "f64",
  body: [
    set("b", f64.abs("b")),
    set("times", f64.trunc(f64.div(f64.abs("a"), "b"))),
    set("top", f64.reinterpret_i64(i64.and(i64.reinterpret_f64("b"), -(2 ** 27)))),
    set(
      "rest",
      f64.sub(f64.sub(f64.abs("a"), f64.mul("times", "top")), f64.mul("times", f64.sub("b", "top"))),
    ),
  ],
  // The division may have rounded up to a whole number.
  result: f64.copysign(choose(f64.lt("rest", 0), f64.add("rest", "b"), "rest"), "a"),
});

/** Exact up to 10^22. */
export const tenToThe = routine("tenToThe", {
  params: { exponent: "i32" },
  locals: { power: "f64" },
  returns: "f64",
  body: [
    set("power", codeOf(1, "f64")),
    whileLoop(i32.gt_s("exponent", 0), [set("power", f64.mul("power", 10)), increase("exponent", -1)]),
  ],
  result: "power",
});

function keeping(name: string, isKept: Builder): Builder {
  return routine(name, { params: { a: "i32", b: "i32" }, result: choose(isKept("a", "b"), "a", "b") });
}

export const least = keeping("least", i32.lt_s);
export const greatest = keeping("greatest", i32.gt_s);
