/** Integers and doubles. */
import { hasSmallQuotient, remainder, roundHalfAway, tenToThe } from "../routines/numbers.ts";
import { after, choose, f64, i32, i64, mathFunction, not, set } from "../wasm/code.ts";
import type { Instructions } from "../wasm/lane-function.ts";
import type { Lane } from "../wasm/memory.ts";
import type { Entries, Entry } from "./entry.ts";
import { both, just, scalarSet, simdSet } from "./rules.ts";

function negate(lane: Lane): Instructions {
  const { on } = scalarSet(lane);
  return {
    scalar: (a) => (lane === "f64" ? on("neg", a) : on("sub", 0, a)),
    simd: (a) => simdSet(lane).on("neg", a),
  };
}

function division(name: "div" | "rem"): Entry {
  return (lane, { makesNulls }) => {
    const { on, or } = scalarSet(lane);
    if (lane !== "f64")
      return {
        scalar: (a, b) => on(`${name}_s`, a, b),
        defers: (_, b) => or(on("eq", b, 0), on("eq", b, -1)),
      };
    if (name === "rem") return { scalar: remainder, defers: (a, b) => not(hasSmallQuotient(a, b)) };
    return makesNulls ? { scalar: f64.div, defers: (_, b) => f64.eq(b, 0) } : both(just("div"))(lane);
  };
}

function absolute(lane: Lane): Instructions {
  if (lane === "f64") return both(just("abs"))(lane);
  const { on } = scalarSet(lane);
  return {
    scalar: (a) => choose(on("lt_s", a, 0), negate(lane).scalar(a), a),
    defers: (a) => on("eq", a, lane === "i32" ? -(2n ** 31n) : -(2n ** 63n)),
  };
}

/** The largest power of ten that a double holds exactly. */
const EXACT_PLACES = 22;

const round: Entry = (_, { params }) => {
  if (params.length === 1) return { scalar: roundHalfAway };
  return {
    locals: { unit: "f64" },
    defers: (_, places) => i64.gt_u(places, EXACT_PLACES),
    scalar: (x, places) => {
      const scaled = f64.mul(x, "unit");
      const fits = f64.eq(f64.sub(scaled, scaled), 0);
      const rounded = choose(fits, f64.div(roundHalfAway(scaled), "unit"), x);
      return after([set("unit", tenToThe(i32.wrap_i64(places)))], "f64", rounded);
    },
  };
};

const [exp, log, pow] = (["exp", "log", "pow"] as const).map(mathFunction);

export const NUMBERS: Entries = {
  "+": both(just("add")),
  "-": both(just("sub")),
  "*": both(just("mul")),
  "/": division("div"),
  "%": division("rem"),
  "unary -": negate,
  abs: absolute,
  floor: both(just("floor")),
  ceil: both(just("ceil")),
  round,
  sqrt: () => ({ scalar: f64.sqrt, defers: (x) => f64.lt(x, 0) }),
  exp: () => ({ scalar: exp }),
  ln: () => ({ scalar: log }),
  power: () => ({ scalar: pow }),
  signum: () => ({ scalar: (x) => choose(f64.gt(f64.abs(x), 0), f64.copysign(1, x), x) }),
  isnan: both(({ on }) => {
    return (x) => on("ne", x, x);
  }),
};
