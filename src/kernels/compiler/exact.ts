/** Integers and decimals whose ranges are known, as plain integer instructions in the narrowest lane that holds them. */

import { layoutOf } from "../../table/layout.ts";
import { doubleTenTo } from "../../values/decimal.ts";
import type { Operation } from "../../values/operation.ts";
import type { SqlType, Value } from "../../values/types.ts";
import { isInteger, scaleOf } from "../../values/types.ts";
import { shuffle } from "../wasm/blocks.ts";
import { type Builder, f64, i32, i64 } from "../wasm/code.ts";
import { COMPARISONS } from "../wasm/instructions/comparisons.ts";
import type { Computed } from "../wasm/instructions/compose.ts";
import type { Instructions, Operator } from "../wasm/instructions/entry.ts";
import { absolute, negate, roundingHalfAway } from "../wasm/instructions/numbers.ts";
import { simdSet } from "../wasm/instructions/rules.ts";
import { type Lane, splat, VECTOR_BYTES } from "../wasm/lanes.ts";
import type { Shortcut } from "./calls.ts";
import { call, choose, constant, FALSE, instruction, type Node, not, resize } from "./ir.ts";
import { isMember } from "./membership.ts";
import type { Nullable } from "./nulls.ts";
import {
  type Arithmetic,
  arithmeticOf,
  isExact,
  type Kind,
  laneFor,
  limitOf,
  magnitudeOfCall,
  narrowLane,
  reachesOf,
} from "./ranges.ts";

/** SIMD has no conversion between i64 and f64. Below this, adding MAGIC puts a whole double's value in its low bits. */
const DOUBLE_LIMIT = 2 ** 51;
const MAGIC = splat("f64", 2 ** 52 + 2 ** 51);
const [longs, doubles] = [simdSet("i64").on, simdSet("f64").on];

const TO_DOUBLE: Operator = {
  name: "small to double",
  scalar: f64.convert_i64_s,
  simd: (a) => doubles("sub", longs("add", a, MAGIC), MAGIC),
};
const TRUNCATE: Operator = {
  name: "truncate small",
  scalar: i64.trunc_sat_f64_s,
  simd: (x) => longs("sub", doubles("add", doubles("trunc", x), MAGIC), MAGIC),
};

/** Between 32-bit integers and doubles there are instructions, which take the low two lanes. */
const lowQuotients: Builder = (dividends, divisors) => {
  const [a, b] = [dividends, divisors].map((lanes) => doubles("convert_low_i32x4_s", lanes));
  return simdSet("i32").on("trunc_sat_f64x2_s_zero", doubles("div", a, b));
};
const highHalf: Builder = (lanes) => shuffle([8, 8], 8, lanes, lanes);
const NARROW_QUOTIENT: Operator = {
  name: "narrow quotient",
  scalar: (a, b) => i32.wrap_i64(i64.div_s(i64.extend_i32_s(a), i64.extend_i32_s(b))),
  simd: (a, b) => shuffle([0, VECTOR_BYTES], 8, lowQuotients(a, b), lowQuotients(highHalf(a), highHalf(b))),
};

export const exactly: Shortcut = (written, args) => {
  const operation = roundingAsCast(written, args);
  const { id, params, returns, members } = operation;
  const [{ value }] = args;
  if (id === "cast" && params[0].kind === "BOOLEAN" && isInteger(returns))
    return certain(choose(value, constant("i32", 1), constant("i32", 0)), 1);
  if (params[0].kind === "DOUBLE" && isInteger(returns)) return wholeOf(operation, value);
  if (members && params[0].kind === "DATE") return membership(value, members);
  if (!params.every(isExact)) return undefined;

  const magnitudes = params.map((type, index) => Math.min(args[index].magnitude ?? Infinity, limitOf(type)));
  if (members) {
    const most = members.reduce<number>(
      (most, member) => Math.max(most, Math.abs(Number(member))),
      magnitudes[0],
    );
    return membership(resize(value, narrowLane(params[0], most)), members);
  }
  if (returns.kind === "BOOLEAN") return comparison(operation, args, Math.max(...magnitudes));
  if (id === "cast" && returns.kind === "DOUBLE")
    return magnitudes[0] < DOUBLE_LIMIT ? certain(asDouble(value, params[0])) : undefined;
  const arithmetic = arithmeticOf(operation);
  return arithmetic && compute(operation, arithmetic, args.slice(0, params.length), magnitudes);
};

/** Rounding a decimal to the places that its result has is what a cast does. */
function roundingAsCast(operation: Operation, [, places]: readonly Nullable[]): Operation {
  const { id, params, returns } = operation;
  const wanted = !places ? 0 : places.value.kind === "constant" ? Number(places.value.value) : undefined;
  const isCast = id === "round" && returns.kind === "DECIMAL" && wanted === returns.scale;
  return isCast ? { ...operation, id: "cast", params: [params[0]] } : operation;
}

function membership(value: Node, members: readonly Value[]): Computed | undefined {
  const found = value.type === "i128" || members.includes(null) ? undefined : isMember(value, members);
  return found && certain(found);
}

/** The instruction that makes a double whole, for each operation that then gives it as an integer. */
const WHOLE = new Map([
  ["cast", "trunc"],
  ["cast rounding", "nearest"],
  ["floor to integer", "floor"],
  ["ceil to integer", "ceil"],
]);

function wholeOf({ id, returns }: Operation, double: Node): Computed | undefined {
  const name = WHOLE.get(id);
  if (!name) return undefined;
  const whole = instruction(name, double);
  const fits = instruction(
    "lt",
    instruction("abs", whole),
    constant("f64", Math.min(DOUBLE_LIMIT, limitOf(returns))),
  );
  return { value: resize(call("i64", TRUNCATE, [whole]), layoutOf(returns)), isDeferred: not(fits) };
}

function certain(value: Node, magnitude?: number): Computed {
  return { value, isDeferred: FALSE, magnitude };
}

function comparison(
  operation: Operation,
  args: readonly Nullable[],
  magnitude: number,
): Computed | undefined {
  const lane = narrowLane(operation.params[0], magnitude);
  const instructions = COMPARISONS[operation.id]?.(lane, operation);
  const values = args.map(({ value }) => resize(value, lane));
  return instructions && certain(call("truth", { name: `${operation.id} ${lane}`, ...instructions }, values));
}

function toDouble(digits: Node): Node {
  return digits.kind === "constant"
    ? constant("f64", Number(digits.value))
    : call("f64", TO_DOUBLE, [resize(digits, "i64")]);
}

function asDouble(digits: Node, type: SqlType): Node {
  const scale = scaleOf(type);
  return scale === 0
    ? toDouble(digits)
    : instruction("div", toDouble(digits), constant("f64", doubleTenTo(scale)));
}

function compute(
  operation: Operation,
  arithmetic: Arithmetic,
  args: readonly Nullable[],
  magnitudes: readonly number[],
): Computed | undefined {
  const { kind, factors, divisor } = arithmetic;
  const { returns, canFail, makesNulls } = operation;
  const reaches = reachesOf(arithmetic, magnitudes);
  const most = Math.max(...reaches);
  const lane = laneFor(most);
  const divides = kind === "div" || kind === "round div" || kind === "rem" || divisor > 1;
  if (!lane || (divides && Math.max(most, divisor) >= DOUBLE_LIMIT)) return undefined;
  const mayOverflow = Math.ceil(reaches[2] / divisor) >= limitOf(returns);
  // What wraps around is done as quickly by the table.
  if (mayOverflow && !canFail && !makesNulls && returns.kind !== "DECIMAL") return undefined;

  const operands = args.map(({ value }, index) => times(resize(value, lane), factors[index]));
  const exact = operate(kind, lane, operands);
  const digits = divisor > 1 ? quotient(exact, constant(lane, divisor), "round div") : exact;
  const magnitude = magnitudeOfCall(operation, magnitudes);
  const value = resize(digits, narrowLane(returns, magnitude));
  if (!mayOverflow || (!canFail && !makesNulls)) return certain(value, magnitude);
  const size = unary("abs", absolute, resize(digits, lane));
  return {
    value,
    magnitude,
    isDeferred: instruction("ge_s", size, constant(lane, BigInt(limitOf(returns)))),
  };
}

function times(digits: Node, factor: number): Node {
  if (factor === 1) return digits;
  if (digits.kind === "constant") return constant(digits.type, BigInt(digits.value) * BigInt(factor));
  return instruction("mul", digits, constant(digits.type, BigInt(factor)));
}

function unary(name: string, instructionsFor: (lane: Lane) => Instructions, arg: Node): Node {
  return call(arg.type, { name: `${name} ${arg.type}`, ...instructionsFor(arg.type as Lane) }, [arg]);
}

function operate(kind: Kind, lane: Lane, [a, b]: readonly Node[]): Node {
  switch (kind) {
    case "cast":
      return a;
    case "neg":
      return unary(kind, negate, a);
    case "abs":
      return unary(kind, absolute, a);
    case "div":
    case "round div":
      return quotient(a, b, kind);
    case "rem":
      return instruction("sub", a, instruction("mul", resize(quotient(a, b, "div"), lane), b));
    default:
      return instruction(kind, a, b);
  }
}

/** SIMD has no division of integers. That of doubles never traps, and for small numbers its whole part is exact. */
function quotient(dividend: Node, divisor: Node, kind: "div" | "round div"): Node {
  if (kind === "div" && dividend.type === "i32") return call("i32", NARROW_QUOTIENT, [dividend, divisor]);
  const ratio = instruction("div", toDouble(dividend), toDouble(divisor));
  return call("i64", TRUNCATE, [kind === "div" ? ratio : unary("round", roundingHalfAway, ratio)]);
}
