/**
 * The operator table: each operation's instructions, by lane. This is the one twin of the scalar
 * definitions in `values`, and property tests hold the two together. An operation that is not
 * here still works, by lifting its scalar definition.
 */
import type { Operation } from "../../values/operation.ts";
import { isInteger, sameType } from "../../values/types.ts";
import {
  type Builder,
  type Code,
  choose,
  codeOf,
  i32,
  instruction as make,
  type Term,
  v128,
} from "./code.ts";
import type { Instructions, LaneFunction } from "./lane-function.ts";
import { byLane, type Lane, laneOf, SCALAR_TYPE, SIMD_TYPE } from "./memory.ts";

/** One set of builders for single values and one for SIMD, so that each rule below is written once. */
interface Instruction {
  readonly on: (name: string, ...args: Term[]) => Code;
  readonly and: Builder;
  readonly or: Builder;
  readonly not: Builder;
}

function scalarSet(lane: Lane): Instruction {
  return {
    on: (name, ...args) => make(`${SCALAR_TYPE[lane]}.${name}`)(...args),
    and: i32.and,
    or: i32.or,
    not: i32.eqz,
  };
}

function simdSet(lane: Lane): Instruction {
  return {
    on: (name, ...args) => make(`${SIMD_TYPE[lane]}.${name}`)(...args),
    and: v128.and,
    or: v128.or,
    // Only the lowest bit of a truth value is kept when it is stored.
    not: v128.not,
  };
}

type Rule = (use: Instruction, lane: Lane) => Builder;

function both(rule: Rule): (lane: Lane) => Instructions {
  return (lane) => ({ scalar: rule(scalarSet(lane), lane), simd: rule(simdSet(lane), lane) });
}

function instruction(name: string): Rule {
  return ({ on }) => {
    return (...args) => on(name, ...args);
  };
}

/** NaN equals NaN. */
const equals: Rule = ({ on, and, or }, lane) => {
  if (lane !== "f64") return (a, b) => on("eq", a, b);
  return (a, b) => or(on("eq", a, b), and(on("ne", a, a), on("ne", b, b)));
};

/** NaN is greater than every number. */
const less: Rule = ({ on, and, not }, lane) => {
  if (lane !== "f64") return (a, b) => on("lt_s", a, b);
  return (a, b) => and(on("eq", a, a), not(on("ge", a, b)));
};

function negated(rule: Rule): Rule {
  return (use, lane) => (a, b) => use.not(rule(use, lane)(a, b));
}

function swapped(rule: Rule): Rule {
  return (use, lane) => (a, b) => rule(use, lane)(b, a);
}

function constant(lane: Lane, value: number | bigint): Code {
  return [`${SCALAR_TYPE[lane]}.const`, String(value)];
}

function negate(lane: Lane): Instructions {
  const { on } = scalarSet(lane);
  return {
    scalar: (a) => (lane === "f64" ? on("neg", a) : on("sub", constant(lane, 0), a)),
    simd: (a) => simdSet(lane).on("neg", a),
  };
}

function division(name: "div" | "rem"): (lane: Lane, operation: Operation) => Instructions | undefined {
  return (lane, operation) => {
    const { on, or } = scalarSet(lane);
    const isZero = (b: Term) => on("eq", b, constant(lane, 0));
    if (lane !== "f64") {
      return {
        scalar: (a, b) => on(`${name}_s`, a, b),
        defers: (_, b) => or(isZero(b), on("eq", b, constant(lane, -1))),
      };
    }
    if (name === "rem") return undefined;
    const divide = both(instruction("div"))(lane);
    return operation.makesNulls ? { scalar: divide.scalar, defers: (_, b) => isZero(b) } : divide;
  };
}

function absolute(lane: Lane): Instructions {
  if (lane === "f64") return both(instruction("abs"))(lane);
  const { on } = scalarSet(lane);
  return {
    scalar: (a) => choose(on("lt_s", a, constant(lane, 0)), negate(lane).scalar(a), a),
    defers: (a) => on("eq", a, constant(lane, lane === "i32" ? -(2n ** 31n) : -(2n ** 63n))),
  };
}

function conversion(_: Lane, { params: [from], returns: to }: Operation): Instructions | undefined {
  const source = laneOf(from);
  if (sameType(from, to)) return { scalar: (a) => codeOf(a), simd: (a) => codeOf(a) };
  if (from.kind === "INT" && to.kind === "BIGINT") return { scalar: (a) => ["i64.extend_i32_s", codeOf(a)] };
  if (isInteger(from) && to.kind === "DOUBLE")
    return { scalar: (a) => [`f64.convert_${source}_s`, codeOf(a)] };
  if (from.kind === "BIGINT" && to.kind === "INT") {
    return {
      scalar: (a) => ["i32.wrap_i64", codeOf(a)],
      defers: (a) => ["i64.ne", codeOf(a), ["i64.extend32_s", codeOf(a)]],
    };
  }
  if (from.kind !== "DOUBLE" || !isInteger(to)) return undefined;
  const bound = constant("f64", to.kind === "INT" ? 2n ** 31n : 2n ** 63n);
  return {
    scalar: (a) => [`${laneOf(to)}.trunc_f64_s`, codeOf(a)],
    defers: (a) => ["i32.eqz", ["f64.lt", ["f64.abs", codeOf(a)], bound]],
  };
}

function extreme(isBetter: Rule): (lane: Lane) => Instructions {
  return (lane) => ({ scalar: (a, b) => choose(isBetter(scalarSet(lane), lane)(b, a), b, a) });
}

type Entry = (lane: Lane, operation: Operation) => Instructions | undefined;

/** Decimals have their own scaling and range checks. */
function unlessDecimal(entry: Entry): Entry {
  return (lane, operation) => (operation.returns.kind === "DECIMAL" ? undefined : entry(lane, operation));
}

/** What each operation does to arguments that are not NULL. */
const OPERATORS = new Map<string, Entry>([
  ["+", unlessDecimal(both(instruction("add")))],
  ["-", unlessDecimal(both(instruction("sub")))],
  ["*", unlessDecimal(both(instruction("mul")))],
  ["/", unlessDecimal(division("div"))],
  ["%", unlessDecimal(division("rem"))],
  ["unary -", negate],
  ["abs", absolute],
  ["floor", unlessDecimal(both(instruction("floor")))],
  ["ceil", unlessDecimal(both(instruction("ceil")))],
  ["=", both(equals)],
  ["<>", both(negated(equals))],
  ["<", both(less)],
  [">", both(swapped(less))],
  [">=", both(negated(less))],
  ["<=", both(negated(swapped(less)))],
  ["IS NOT DISTINCT FROM", both(equals)],
  ["IS DISTINCT FROM", both(negated(equals))],
  ["least", extreme(less)],
  ["greatest", extreme(swapped(less))],
  ["NOT", both(({ not }) => not)],
  ["AND", both(({ and }) => and)],
  ["OR", both(({ or }) => or)],
  ["cast", conversion],
]);

const resolved = new WeakMap<Operation, LaneFunction | undefined>();

export function laneFunctionOf(operation: Operation): LaneFunction | undefined {
  if (!resolved.has(operation)) resolved.set(operation, resolve(operation));
  return resolved.get(operation);
}

function resolve(operation: Operation): LaneFunction | undefined {
  const { name, params, returns } = operation;
  const inputs = params.map(laneOf);
  const isVariadic = name === "least" || name === "greatest";
  if (params.some((type) => type.kind === "VARCHAR") || inputs.includes("i128")) return undefined;
  if (isVariadic && params.length !== 2) return undefined;
  const instructions = OPERATORS.get(name)?.(inputs[0], operation);
  const key = `${name} ${params.map((type) => type.kind)} ${returns.kind} ${Boolean(instructions?.defers)}`;
  return instructions && { key, inputs, output: laneOf(returns), ...instructions };
}

function identity(lane: Lane): LaneFunction {
  return {
    key: `copy ${lane}`,
    inputs: [lane],
    output: lane,
    scalar: (a) => codeOf(a),
    simd: (a) => codeOf(a),
  };
}

export const COPY = byLane(identity);

/** Adds a base to text codes. */
export const ADD_I32: LaneFunction = {
  key: "add i32",
  inputs: ["i32", "i32"],
  output: "i32",
  ...both(instruction("add"))("i32"),
};

/** A function of truth values and NULL flags. */
function bitwise(key: string, count: number, rule: Rule): LaneFunction {
  return { key, inputs: Array(count).fill("i8"), output: "i8", ...both(rule)("i8") };
}

export const EITHER = bitwise("either", 2, ({ or }) => or);

/** An operation that sees NULLs. Both functions take the arguments' values, then their NULL flags. */
export interface ThreeValued {
  readonly value: LaneFunction;
  /** Absent if the result is never NULL. */
  readonly isNull?: LaneFunction;
}

const maybeBoth: Rule = ({ and, or }) => {
  return (a, b, aNull, bNull) => and(or(a, aNull), or(b, bNull));
};
const surelyOne: Rule = ({ and, or, not }) => {
  return (a, b, aNull, bNull) => or(and(a, not(aNull)), and(b, not(bNull)));
};
const unknownAnd: Rule = (use, lane) => {
  return (a, b, aNull, bNull) => use.and(use.or(aNull, bNull), maybeBoth(use, lane)(a, b, aNull, bNull));
};
const unknownOr: Rule = (use, lane) => {
  return (a, b, aNull, bNull) =>
    use.and(use.or(aNull, bNull), use.not(surelyOne(use, lane)(a, b, aNull, bNull)));
};

/** `IS x` and `IS NOT x`, as functions of a value and its NULL flag. */
function tests(word: string, rule: Rule): [string, ThreeValued][] {
  return [
    [`IS ${word}`, { value: bitwise(`is ${word}`, 2, rule) }],
    [`IS NOT ${word}`, { value: bitwise(`is not ${word}`, 2, negated(rule)) }],
  ];
}

const isUnknown: Rule = () => (_, isNull) => codeOf(isNull);
const isTrue: Rule = ({ and, not }) => {
  return (a, isNull) => and(a, not(isNull));
};

export const THREE_VALUED = new Map<string, ThreeValued>([
  ["AND", { value: bitwise("and3", 4, maybeBoth), isNull: bitwise("and3 null", 4, unknownAnd) }],
  ["OR", { value: bitwise("or3", 4, surelyOne), isNull: bitwise("or3 null", 4, unknownOr) }],
  ...tests("NULL", isUnknown),
  ...tests("UNKNOWN", isUnknown),
  ...tests("TRUE", isTrue),
  ...tests(
    "FALSE",
    negated(({ or }) => or),
  ),
]);
