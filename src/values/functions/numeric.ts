import { doubleTenTo, fitsPrecision, magnitude, rescale, roundHalfAway, tenTo } from "../decimal.ts";
import { QueryError } from "../errors.ts";
import { type CallSite, fixed, overflow, type ScalarFunction } from "../operation.ts";
import { asBigint, asInt } from "../text-form.ts";
import { floorDivide } from "../time.ts";
import { BIGINT, BOOLEAN, type DecimalType, DOUBLE, decimal, isInteger, typeName } from "../types.ts";

type Resolve = ScalarFunction["resolve"];

function orOverflow<T>(result: T | undefined, type: string): T {
  if (result === undefined) throw overflow(type);
  return result;
}

function checkedDigits(digits: bigint, type: DecimalType): bigint {
  return orOverflow(fitsPrecision(digits, type.precision) ? digits : undefined, typeName(type));
}

const abs: Resolve = (call) => {
  if (call.types.length !== 1) return undefined;
  const [type] = call.types;
  const keepsType = { params: [type], returns: type, canFail: isInteger(type) };
  switch (type.kind) {
    case "INT":
      return { ...keepsType, apply: (x: number) => orOverflow(asInt(Math.abs(x)), "INT") };
    case "BIGINT":
      return { ...keepsType, apply: (x: bigint) => orOverflow(asBigint(magnitude(x)), "BIGINT") };
    case "DECIMAL":
      return { ...keepsType, apply: magnitude };
    default:
      return fixed([DOUBLE], DOUBLE, Math.abs)(call);
  }
};

function toWhole(double: (x: number) => number, divide: (digits: bigint, unit: bigint) => bigint): Resolve {
  return (call) => {
    const [type] = call.types;
    if (call.types.length !== 1 || type.kind !== "DECIMAL") return fixed([DOUBLE], DOUBLE, double)(call);
    const unit = tenTo(type.scale);
    const apply = (digits: bigint) => checkedDigits(divide(digits, unit) * unit, type);
    return { params: [type], returns: type, apply, canFail: true };
  };
}

function roundDouble(x: number, places = 0n): number {
  const unit = places === 0n ? 1 : doubleTenTo(Number(places));
  if (unit === 0 && Number.isFinite(x)) return 0;
  return Number.isFinite(x * unit) ? roundHalfAway(x * unit) / unit : x;
}

function roundDecimal(type: DecimalType, { types, literals }: CallSite): ReturnType<Resolve> {
  if (types.length > 2 || !types.slice(1).every((arg) => isInteger(arg) || arg.kind === "NULL"))
    return undefined;
  // The places decide the result's type only when they are known before any row is read.
  const known = types.length === 1 ? 0 : Number(literals[1] ?? type.scale);
  const returns = decimal(type.precision, Math.max(0, Math.min(known, type.scale)));
  const apply = (digits: bigint, places = 0n) => {
    const kept = Math.max(-type.precision - 1, Math.min(Number(places), type.scale));
    return checkedDigits(rescale(rescale(digits, type.scale, kept), kept, returns.scale), returns);
  };
  return { params: [type, BIGINT].slice(0, types.length), returns, apply, canFail: true };
}

function squareRoot(x: number): number {
  if (x < 0) throw new QueryError("argument", "a negative number has no square root");
  return Math.sqrt(x);
}

export const NUMERIC: readonly ScalarFunction[] = [
  {
    name: "abs",
    signature: "abs(number)",
    summary: "The distance from zero. Fails on the smallest integer, which has no opposite.",
    example: "abs(-4)",
    resolve: abs,
  },
  {
    name: "round",
    signature: "round(number [, places])",
    summary: "Rounds half away from zero. A DECIMAL stays a DECIMAL; anything else gives a DOUBLE.",
    example: "round(-2.5)",
    resolve: (call) => {
      const type = call.types.at(0);
      if (type?.kind === "DECIMAL") return roundDecimal(type, call);
      return fixed([DOUBLE, BIGINT], DOUBLE, roundDouble, { optional: 1 })(call);
    },
  },
  {
    name: "floor",
    signature: "floor(number)",
    summary: "Rounds down. A DECIMAL keeps its type; anything else gives a DOUBLE.",
    example: "floor(-2.5)",
    resolve: toWhole(Math.floor, floorDivide),
  },
  {
    name: "ceil",
    aliases: ["ceiling"],
    signature: "ceil(number)",
    summary: "Rounds up. A DECIMAL keeps its type; anything else gives a DOUBLE.",
    example: "ceil(2.1)",
    resolve: toWhole(Math.ceil, (digits, unit) => -floorDivide(-digits, unit)),
  },
  {
    name: "sqrt",
    signature: "sqrt(number)",
    summary: "The square root. Fails on a negative number.",
    example: "sqrt(2)",
    resolve: fixed([DOUBLE], DOUBLE, squareRoot, { canFail: true }),
  },
  {
    name: "power",
    aliases: ["pow"],
    signature: "power(base, exponent)",
    summary: "The base raised to the exponent, as a DOUBLE.",
    example: "power(2.0, 10)",
    resolve: fixed([DOUBLE, DOUBLE], DOUBLE, (base: number, exponent: number) => base ** exponent),
  },
  {
    name: "exp",
    signature: "exp(number)",
    summary: "e raised to the number.",
    example: "exp(0)",
    resolve: fixed([DOUBLE], DOUBLE, Math.exp),
  },
  {
    name: "ln",
    signature: "ln(number)",
    summary: "The natural logarithm.",
    example: "ln(1)",
    resolve: fixed([DOUBLE], DOUBLE, Math.log),
  },
  {
    name: "log10",
    signature: "log10(number)",
    summary: "The logarithm to base 10.",
    example: "log10(1000)",
    resolve: fixed([DOUBLE], DOUBLE, Math.log10),
  },
  {
    name: "signum",
    aliases: ["sign"],
    signature: "signum(number)",
    summary: "-1, 0 or 1, as a DOUBLE.",
    example: "signum(-7)",
    resolve: fixed([DOUBLE], DOUBLE, Math.sign),
  },
  {
    name: "isnan",
    signature: "isnan(number)",
    summary: "TRUE for NaN.",
    example: "isnan(0.0 / 0.0)",
    resolve: fixed([DOUBLE], BOOLEAN, Number.isNaN),
  },
];
