/**
 * Decimals are integers of 64 or 128 bits. Sums and products are exact in either. Whatever divides
 * takes operands of 64 bits, and defers a row that needs more.
 */

import { doubleTenTo, tenTo } from "../../../values/decimal.ts";
import type { Operation } from "../../../values/operation.ts";
import { decimal, MAX_PRECISION, type SqlType, scaleOf } from "../../../values/types.ts";
import { after, any, type Builder, type Code, codeOf, f64, i64, not, set, type Term } from "../code.ts";
import { divideRounding, floorDivide, magnitude, SMALL_DIGITS } from "../routines/numbers.ts";
import { wide } from "../routines/wide.ts";
import { wideMath } from "../routines/wide-math.ts";
import { isWide, small } from "./digits.ts";
import type { Entries, Entry, Instructions } from "./entry.ts";

function fromSmall(digits: Term, type: SqlType): Code {
  return isWide(type) ? wide.from(digits) : codeOf(digits, "i64");
}

/** The nearest double to the digits. */
export function approximate(value: Term, type: SqlType): Code {
  return isWide(type) ? wideMath.toDouble(value) : f64.convert_i64_s(small(value, type));
}

/** Whether a double is so near to having more than `digits` digits that the definition must decide. */
export function nearsLimit(approximation: Term, digits: number): Code {
  return not(f64.lt(f64.abs(approximation), doubleTenTo(digits) * (1 - 1e-12)));
}

export function isLarge(value: Term, type: SqlType, digits = SMALL_DIGITS): Code {
  return nearsLimit(approximate(value, type), digits);
}

/** The digits times 10^shift, as wide as `target`. */
export function shifted(value: Term, type: SqlType, shift: number, target: SqlType): Code {
  if (!isWide(target)) return shift === 0 ? small(value, type) : i64.mul(small(value, type), tenTo(shift));
  if (!isWide(type) && shift > 0 && shift <= SMALL_DIGITS)
    return wideMath.product(small(value, type), tenTo(shift));
  const digits = isWide(type) ? codeOf(value) : wide.from(small(value, type));
  return shift === 0 ? digits : wideMath.mul(digits, wide.constant(tenTo(shift)));
}

/** Only a result whose precision was capped can overflow. */
function checked({ canFail, makesNulls }: Operation, scalar: Builder, defers: Builder): Instructions {
  return canFail || makesNulls ? { scalar, defers } : { scalar };
}

function precisionOf(type: SqlType): number {
  return type.kind === "DECIMAL" ? type.precision : SMALL_DIGITS;
}

/** Powers of ten whose product is 10^digits, none of more than `most` digits. */
function inSteps(digits: number, most: number): bigint[] {
  return Array.from({ length: Math.ceil(digits / most) }, (_, step) =>
    tenTo(Math.min(most, digits - step * most)),
  );
}

function additive(name: "add" | "sub"): Entry {
  return (_, operation) => {
    const { params, returns } = operation;
    const shifts = params.map((type) => scaleOf(returns) - scaleOf(type));
    const combine = isWide(returns) ? wideMath[name] : i64[name];
    return checked(
      operation,
      (...args) => combine(...args.map((arg, at) => shifted(arg, params[at], shifts[at], returns))),
      (...args) =>
        any(...args.map((arg, at) => isLarge(arg, params[at], precisionOf(returns) - 1 - shifts[at]))),
    );
  };
}

const multiply: Entry = (_, operation) => {
  const { params, returns } = operation;
  const product: Builder = (...args) => {
    if (params.some(isWide))
      return wideMath.mul(...args.map((arg, at) => shifted(arg, params[at], 0, returns)));
    return isWide(returns) ? wideMath.product(...args) : i64.mul(...args);
  };
  return checked(operation, product, (...args) =>
    nearsLimit(f64.mul(...args.map((arg, at) => approximate(arg, params[at]))), precisionOf(returns)),
  );
};

/** A power of ten of this many digits is a divisor of 32 bits. */
const DIVISOR_DIGITS = 9;

/** An exact sum or product, rounded to the places that the dialect has room for. */
function fitted(entry: Entry, exactScale: (a: number, b: number) => number): Entry {
  return (lane, operation) => {
    const scale = exactScale(scaleOf(operation.params[0]), scaleOf(operation.params[1]));
    const lost = scale - scaleOf(operation.returns);
    if (lost === 0) return entry(lane, operation);
    const exact =
      scale <= MAX_PRECISION && entry(lane, { ...operation, returns: decimal(MAX_PRECISION, scale) });
    if (!exact || "compose" in exact) return undefined;
    const halfUp = wideMath.add(wideMath.magnitude("exact"), wide.constant(tenTo(lost) / 2n));
    const size = inSteps(lost, DIVISOR_DIGITS).reduce((rest, unit) => wideMath.divide(rest, unit), halfUp);
    return {
      locals: { exact: "v128" },
      scalar: (...args) =>
        after([set("exact", exact.scalar(...args))], "v128", wideMath.withSign(size, wide.high("exact"))),
      defers: exact.defers,
    };
  };
}

/** A longer divisor would leave room for only a few digits in each step. */
const LONGEST_DIVISOR = 12;

/** Long division. Each step brings down as many digits as 64 bits hold beside the remainder. */
const roundedQuotient: Entry = (_, { params: [dividend, divisor], returns }) => {
  const shift = scaleOf(returns) - scaleOf(dividend) + scaleOf(divisor);
  if (shift < 0) return undefined;
  const divisorDigits = Math.min(precisionOf(divisor), LONGEST_DIVISOR);
  const step = (unit: bigint) => [
    set("rest", i64.mul("rest", unit)),
    set(
      "digits",
      wideMath.add(wideMath.mul("digits", wide.constant(unit)), wide.from(i64.div_u("rest", "by"))),
    ),
    set("rest", i64.rem_u("rest", "by")),
  ];
  const roundsUp = i64.extend_i32_u(i64.ge_u(i64.shl("rest", 1), "by"));
  return {
    locals: { digits: "v128", rest: "i64", by: "i64" },
    scalar: (a, b) => {
      const [x, y] = [small(a, dividend), small(b, divisor)];
      const start = [
        set("by", magnitude(y)),
        set("digits", wide.from(i64.div_u(magnitude(x), "by"))),
        set("rest", i64.rem_u(magnitude(x), "by")),
      ];
      const steps = inSteps(shift, SMALL_DIGITS - divisorDigits).flatMap(step);
      const result = after(
        [...start, ...steps],
        "v128",
        wideMath.withSign(wideMath.add("digits", wide.from(roundsUp)), i64.xor(x, y)),
      );
      return isWide(returns) ? result : wide.low(result);
    },
    defers: (a, b) =>
      any(
        isLarge(a, dividend),
        isLarge(b, divisor, divisorDigits),
        nearsLimit(
          f64.add(
            f64.abs(f64.div(f64.mul(approximate(a, dividend), doubleTenTo(shift)), approximate(b, divisor))),
            1,
          ),
          precisionOf(returns),
        ),
      ),
  };
};

/** `shiftsOf` says how far each operand's point moves first. */
function dividing(divide: Builder, shiftsOf: (a: number, b: number, result: number) => number[]): Entry {
  return (_, { params, returns }) => {
    const shifts = shiftsOf(scaleOf(params[0]), scaleOf(params[1]), scaleOf(returns));
    if (Math.max(...shifts) > SMALL_DIGITS) return undefined;
    const operand = (arg: Term, at: number) => i64.mul(small(arg, params[at]), tenTo(shifts[at]));
    const isTooLarge = (arg: Term, at: number) => isLarge(arg, params[at], SMALL_DIGITS - shifts[at]);
    return {
      scalar: (...args) => fromSmall(divide(...args.map(operand)), returns),
      defers: (...args) => any(...args.map(isTooLarge)),
    };
  };
}

const truncatedQuotient = dividing(i64.div_s, (a, b, result) => [result - a + b, 0]);

/** A function of small digits, whose result may not fit its type. */
function viaSmall(from: SqlType, to: SqlType, compute: (digits: Code) => Code): Instructions | undefined {
  if (to.kind !== "DECIMAL" || scaleOf(from) > SMALL_DIGITS) return undefined;
  const limit = tenTo(Math.min(to.precision, SMALL_DIGITS));
  return {
    scalar: (value) => fromSmall(compute(small(value, from)), to),
    defers: (value) => any(isLarge(value, from), i64.ge_u(magnitude(compute(small(value, from))), limit)),
  };
}

export function roundingTo(from: SqlType, to: SqlType): Instructions | undefined {
  return viaSmall(from, to, (digits) => divideRounding(digits, tenTo(scaleOf(from) - scaleOf(to))));
}

function toWhole(sign: 1 | -1): Entry {
  return (_, { params: [type], returns }) => {
    const one = tenTo(scaleOf(returns)) * BigInt(sign);
    return viaSmall(type, returns, (digits) =>
      i64.mul(floorDivide(i64.mul(digits, sign), tenTo(scaleOf(type))), one),
    );
  };
}

const round: Entry = (_, { params: [type], returns }) => {
  if (scaleOf(returns) > scaleOf(type)) return undefined;
  const { scalar, defers } = roundingTo(type, returns) ?? {};
  if (!scalar || !defers) return undefined;
  return { scalar, defers: (value, places = 0) => any(defers(value), i64.ne(places, scaleOf(returns))) };
};

export const DECIMALS: Entries = {
  "+": additive("add"),
  "-": additive("sub"),
  "*": multiply,
  "+ fitted": fitted(additive("add"), Math.max),
  "- fitted": fitted(additive("sub"), Math.max),
  "* fitted": fitted(multiply, (a, b) => a + b),
  "/ rounding": roundedQuotient,
  "try_divide rounding": roundedQuotient,
  "/": truncatedQuotient,
  try_divide: truncatedQuotient,
  "%": dividing(i64.rem_s, (a, b, result) => [result - a, result - b]),
  "unary -": (lane) => ({ scalar: lane === "i128" ? wideMath.negate : (a) => i64.sub(0, a) }),
  abs: (lane) => ({ scalar: lane === "i128" ? wideMath.magnitude : magnitude }),
  floor: toWhole(1),
  ceil: toWhole(-1),
  "floor to whole": toWhole(1),
  "ceil to whole": toWhole(-1),
  round,
};
