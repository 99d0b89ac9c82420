/** Integers and doubles. */

import { doubleTenTo } from "../../../values/decimal.ts";
import {
  after,
  all,
  any,
  type Builder,
  choose,
  f64,
  i32,
  i64,
  mathFunction,
  not,
  set,
  type Term,
  v128,
} from "../code.ts";
import type { Lane } from "../lanes.ts";
import { splat } from "../lanes.ts";
import { ALMOST_HALF, hasSmallQuotient, remainder, roundHalfAway, tenToThe } from "../routines/numbers.ts";
import type { Entries, Entry, Instructions } from "./entry.ts";
import { both, just, scalarSet, simdSet } from "./rules.ts";

export function negate(lane: Lane): Instructions {
  const { on } = scalarSet(lane);
  return {
    scalar: (a) => (lane === "f64" ? on("neg", a) : on("sub", 0, a)),
    simd: (a) => simdSet(lane).on("neg", a),
  };
}

const smallest = (lane: Lane) => (lane === "i32" ? -(2n ** 31n) : -(2n ** 63n));

/** No divisor is 0 by now. The smallest integer over -1 would trap. */
function division(name: "div" | "rem"): Entry {
  return (lane, { params, returns }) => {
    const { on, and } = scalarSet(lane);
    if (params[0].kind !== returns.kind || returns.kind === "DECIMAL") return undefined;
    if (lane === "f64")
      return name === "div"
        ? both(just("div"))(lane)
        : { scalar: remainder, defers: (a, b) => not(hasSmallQuotient(a, b)) };
    const scalar: Builder = (a, b) => on(`${name}_s`, a, b);
    return name === "rem"
      ? { scalar }
      : { scalar, defers: (a, b) => and(on("eq", a, smallest(lane)), on("eq", b, -1)) };
  };
}

/** A double's estimate of the result shows whether it comes anywhere near the integer's limit. */
function checked(name: "add" | "sub" | "mul"): Entry {
  return (lane) => {
    const estimate = (integer: Term) =>
      f64.convert_i64_s(lane === "i32" ? i64.extend_i32_s(integer) : integer);
    const limit = lane === "i32" ? 2 ** 31 : 2 ** 62;
    return {
      scalar: (a, b) => scalarSet(lane).on(name, a, b),
      defers: (a, b) => f64.ge(f64.abs(scalarSet("f64").on(name, estimate(a), estimate(b))), limit),
    };
  };
}

/** The smallest integer stays as it is. */
export function absolute(lane: Lane): Instructions {
  if (lane === "f64") return both(just("abs"))(lane);
  return {
    scalar: (a) => choose(scalarSet(lane).on("lt_s", a, 0), negate(lane).scalar(a), a),
    simd: (a) => simdSet(lane).on("abs", a),
  };
}

/** The smallest integer has no opposite. */
function exceptSmallest(instructionsFor: (lane: Lane) => Instructions): Entry {
  return (lane) => {
    if (lane === "f64") return instructionsFor(lane);
    return {
      scalar: instructionsFor(lane).scalar,
      defers: (a) => scalarSet(lane).on("eq", a, smallest(lane)),
    };
  };
}

export function roundingHalfAway(): Required<Pick<Instructions, "scalar" | "simd">> {
  const { on } = simdSet("f64");
  const almostHalf: Builder = (x) => v128.bitselect(x, splat("f64", ALMOST_HALF), splat("f64", -0));
  return { scalar: roundHalfAway, simd: (x) => on("trunc", on("add", x, almostHalf(x))) };
}

/** The largest power of ten that a double holds exactly. */
const EXACT_PLACES = 22;

/** 10^places, if they are a constant that a double scales by exactly. */
function unitOf(places?: string): number | undefined {
  return Number(places) >= 0 && Number(places) <= EXACT_PLACES ? doubleTenTo(Number(places)) : undefined;
}

const round: Entry = (_, { params }, places) => {
  if (params.length === 1) return roundingHalfAway();
  const rounded = (x: Term, unit: Term) =>
    choose(f64.lt(f64.abs(f64.mul(x, unit)), Infinity), f64.div(roundHalfAway(f64.mul(x, unit)), unit), x);
  const unit = unitOf(places);
  if (unit === undefined) {
    return {
      locals: { unit: "f64" },
      defers: (_, places) => i64.gt_u(places, EXACT_PLACES),
      scalar: (x, places) => after([set("unit", tenToThe(i32.wrap_i64(places)))], "f64", rounded(x, "unit")),
    };
  }
  const { on } = simdSet("f64");
  const [units, { simd: whole }] = [splat("f64", unit), roundingHalfAway()];
  const simd: Builder = (x) => {
    const scaled = on("mul", x, units);
    const fits = on("lt", on("abs", scaled), splat("f64", Infinity));
    return v128.bitselect(on("div", whole(scaled), units), x, fits);
  };
  return { variant: places, scalar: (x) => rounded(x, unit), simd };
};

/** Scaling gives the same as going by the printed digits, unless the result is huge or very near a half. */
const roundAsPrinted: Entry = (_lane, _operation, constant) => {
  const isTooFar = (places: Term) => i64.gt_u(places, EXACT_PLACES);
  const unit = (places: Term) =>
    unitOf(constant) ?? tenToThe(choose(isTooFar(places), 0, i32.wrap_i64(places)));
  const isClear = (x: Term) =>
    all(f64.lt(f64.abs(x), 2 ** 40), f64.lt(f64.abs(f64.sub(x, f64.nearest(x))), 0.499));
  return {
    variant: constant,
    defers: (x, places = 0) => any(isTooFar(places), not(isClear(f64.mul(x, unit(places))))),
    // Adding zero turns -0 into 0.
    scalar: (x, places = 0) => f64.add(f64.div(f64.nearest(f64.mul(x, unit(places))), unit(places)), 0),
  };
};

const QUOTIENTS = ["/", "/ guarded", "//", "// guarded", "DIV", "try_divide", "try_divide guarded"];

const [exp, log, pow] = (["exp", "log", "pow"] as const).map(mathFunction);

export const NUMBERS: Entries = {
  "+": both(just("add")),
  "-": both(just("sub")),
  "*": both(just("mul")),
  "+ checked": checked("add"),
  "- checked": checked("sub"),
  "* checked": checked("mul"),
  "&": (lane) => ({ scalar: (a, b) => scalarSet(lane).on("and", a, b), simd: v128.and }),
  "|": (lane) => ({ scalar: (a, b) => scalarSet(lane).on("or", a, b), simd: v128.or }),
  ...Object.fromEntries(QUOTIENTS.map((id) => [id, division("div")])),
  "%": division("rem"),
  "% guarded": division("rem"),
  "unary -": negate,
  "unary - checked": exceptSmallest(negate),
  abs: exceptSmallest(absolute),
  floor: both(just("floor")),
  ceil: both(just("ceil")),
  "floor to integer": () => ({ scalar: (x) => i64.trunc_sat_f64_s(f64.floor(x)) }),
  "ceil to integer": () => ({ scalar: (x) => i64.trunc_sat_f64_s(f64.ceil(x)) }),
  round,
  "round as printed": roundAsPrinted,
  "round to even": both(just("nearest")),
  sqrt: both(just("sqrt")),
  "sqrt guarded": () => ({ scalar: f64.sqrt, defers: (x) => f64.lt(x, 0) }),
  exp: () => ({ scalar: exp }),
  ln: () => ({ scalar: log }),
  "ln guarded": () => ({ scalar: log, defers: (x) => f64.ge(0, x) }),
  power: () => ({ scalar: pow }),
  "power guarded": () => ({ scalar: pow, defers: (base) => f64.eq(base, 0) }),
  signum: () => ({ scalar: (x) => choose(f64.gt(f64.abs(x), 0), f64.copysign(1, x), x) }),
  isnan: both(({ on }) => {
    return (x) => on("ne", x, x);
  }),
};
