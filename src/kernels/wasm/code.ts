/** WebAssembly instructions as nested arrays, which `watr` assembles. */

import { hoistVectors } from "./hoist.ts";

export type Code = readonly (string | number | Code)[];

/** An operand. A string reads the local of that name, and a number is a constant of the instruction's type. */
export type Term = Code | string | number | bigint;

export type ValueType = "i32" | "i64" | "f64" | "v128";

/** Each local's name and type. They start at zero. */
export type Locals = Readonly<Record<string, ValueType>>;

export type Builder = (...args: Term[]) => Code;

export function codeOf(term: Term, type: ValueType = "i32"): Code {
  if (typeof term === "object") return term;
  return typeof term === "string" ? ["local.get", `$${term}`] : [`${type}.const`, spell(term)];
}

function spell(number: number | bigint): string {
  return Object.is(number, -0) ? "-0" : String(number).replace("Infinity", "inf").replace("NaN", "nan");
}

export function withLocalsRenamed(code: Code, rename: (local: string) => string): Code {
  const isOfLocal = String(code[0]).startsWith("local.");
  return code.map((part, index) => {
    if (typeof part === "object") return withLocalsRenamed(part, rename);
    return isOfLocal && index === 1 ? `$${rename(String(part).slice(1))}` : part;
  });
}

/** The builder of one instruction, whose constant operands have the given type. */
export function instruction(name: string, operands: ValueType = "i32"): Builder {
  return (...args) => [name, ...args.map((arg) => codeOf(arg, operands))];
}

/** Builders for `prefix.name`, for each of the names. */
function family<Name extends string>(prefix: string, operands: ValueType, ...names: Name[]) {
  const entries = names.map((name) => [name, instruction(`${prefix}.${name}`, operands)]);
  return Object.fromEntries(entries) as Readonly<Record<Name, Builder>>;
}

const ARITHMETIC = ["add", "sub", "mul", "eq", "ne"] as const;
const DIVISIONS = ["div_s", "div_u", "rem_s", "rem_u"] as const;
const BITS = ["and", "or", "xor", "shl", "shr_s", "shr_u", "clz", "popcnt", "eqz"] as const;
const ORDER = ["lt_s", "lt_u", "le_s", "le_u", "gt_s", "gt_u", "ge_s", "ge_u"] as const;
const INTEGER = [...ARITHMETIC, ...DIVISIONS, ...BITS, ...ORDER] as const;
const ROUNDING = ["abs", "neg", "floor", "ceil", "trunc", "nearest", "sqrt", "copysign"] as const;

export const i32 = { ...family("i32", "i32", ...INTEGER), ...family("i32", "i64", "wrap_i64") };
export const i64 = {
  ...family("i64", "i64", ...INTEGER),
  ...family("i64", "i32", "extend_i32_s", "extend_i32_u"),
  ...family("i64", "f64", "trunc_sat_f64_s", "trunc_sat_f64_u", "reinterpret_f64"),
};
export const f64 = {
  ...family("f64", "f64", ...ARITHMETIC, ...ROUNDING, "div", "lt", "gt", "ge"),
  ...family("f64", "i64", "convert_i64_s", "convert_i64_u", "reinterpret_i64"),
};
export const v128 = family("v128", "v128", "and", "or", "xor", "not", "bitselect", "any_true");
export const i8x16 = family(
  "i8x16",
  "i32",
  "eq",
  "ne",
  "sub",
  "shl",
  "lt_s",
  "lt_u",
  "max_u",
  "bitmask",
  "swizzle",
);
export const i32x4 = family("i32x4", "i32", "splat", "add", "sub", "mul", "shl", "shr_s", "shr_u");

export const not = i32.eqz;

/** All the conditions are evaluated, so there is no branch. */
export function all(...conditions: Term[]): Code {
  return codeOf(conditions.reduce((a, b) => i32.and(a, b)));
}

export function any(...conditions: Term[]): Code {
  return codeOf(conditions.reduce((a, b) => i32.or(a, b)));
}

export function set(name: string, value: Term): Code {
  return ["local.set", `$${name}`, codeOf(value)];
}

export function increase(name: string, amount: Term = 1): Code {
  return set(name, i32.add(name, amount));
}

/** Computes both values and keeps one, without a branch. */
export function choose(condition: Term, ifTrue: Term, ifFalse: Term, type: ValueType = "i32"): Code {
  return ["select", codeOf(ifTrue, type), codeOf(ifFalse, type), codeOf(condition)];
}

export function ifElse(condition: Term, ifTrue: readonly Code[], ifFalse: readonly Code[] = []): Code {
  return ["if", codeOf(condition), ["then", ...ifTrue], ["else", ...ifFalse]];
}

/** Computes only the value that is chosen. */
export function branch(condition: Term, ifTrue: Term, ifFalse: Term, type: ValueType): Code {
  return [
    "if",
    ["result", type],
    codeOf(condition),
    ["then", codeOf(ifTrue, type)],
    ["else", codeOf(ifFalse, type)],
  ];
}

export function returnIf(condition: Term, value: Term): Code {
  return ifElse(condition, [["return", codeOf(value)]]);
}

export function whileLoop(condition: Term, body: readonly Code[]): Code {
  return ifElse(condition, [["loop", ...body, ["br_if", 0, codeOf(condition)]]]);
}

/** Statements that `leaveIf` can jump to the end of. */
export function block(label: string, body: readonly Code[]): Code {
  return ["block", `$${label}`, ...body];
}

export function leaveIf(label: string, condition: Term): Code {
  return ["br_if", `$${label}`, codeOf(condition)];
}

/** Runs the statements, then gives the value. */
export function after(statements: readonly Code[], type: ValueType, value: Term): Code {
  return ["block", ["result", type], ...statements, codeOf(value, type)];
}

/** The names of the instructions that compute something, in the order that they run. */
export function instructionsIn(code: Code): string[] {
  const [name, ...operands] = code;
  const inner = operands.flatMap((operand) => (typeof operand === "object" ? instructionsIn(operand) : []));
  const callee = routineCalledBy(code);
  if (callee) return [...inner, ...[...(callee.body ?? []), codeOf(callee.result)].flatMap(instructionsIn)];
  return /^local|const$|splat$/.test(String(name)) ? inner : [...inner, String(name)];
}

export interface FunctionSource {
  readonly params: Locals;
  readonly locals?: Locals;
  readonly body?: readonly Code[];
  readonly result: Term;
  /** By default i32. */
  readonly returns?: ValueType;
}

const routines = new Map<string, FunctionSource>();

/** A function that kernels can call. Each module gets a copy of the ones it uses. */
export function routine(name: string, source: FunctionSource): Builder {
  routines.set(`$${name}`, source);
  const types = Object.values(source.params);
  return (...args) => ["call", `$${name}`, ...args.map((arg, index) => codeOf(arg, types[index]))];
}

export function routineCalledBy(code: Code): FunctionSource | undefined {
  return code[0] === "call" ? routines.get(String(code[1])) : undefined;
}

const mathImports = new Map<string, Code>();

/** One of JavaScript's own Math functions, which the scalar definitions also use. V8 calls these three directly. */
export function mathFunction(name: "exp" | "log" | "pow"): Builder {
  const params = Array(Math[name].length).fill("f64");
  mathImports.set(`$${name}`, [
    "import",
    '"Math"',
    `"${name}"`,
    ["func", `$${name}`, ["param", ...params], ["result", "f64"]],
  ]);
  return (...args) => ["call", `$${name}`, ...args.map((arg) => codeOf(arg, "f64"))];
}

function functionOf(name: string, source: FunctionSource): Code {
  const { params, result, returns = "i32" } = source;
  const { constants, body } = hoistVectors(source.body ?? []);
  const locals = {
    ...source.locals,
    ...Object.fromEntries([...constants.keys()].map((local) => [local, "v128" as const])),
  };
  const setConstants = [...constants].map(([local, value]) => set(local, value));
  const declare = (kind: string, names: Locals) =>
    Object.entries(names).map(([local, type]) => [kind, `$${local}`, type]);
  const signature = [...declare("param", params), ["result", returns]];
  return [
    "func",
    name,
    ...signature,
    ...declare("local", locals),
    ...setConstants,
    ...body,
    codeOf(result, returns),
  ];
}

/** A module that exports `main` as `run`, and works on the workspace's memory. Each function goes through `optimize`. */
export function moduleOf(main: FunctionSource, optimize = (source: FunctionSource) => source): Code {
  const functions = new Map<string, Code>();
  const define = (name: string, source: FunctionSource) => {
    const code = functionOf(name, optimize(source));
    functions.set(name, code);
    defineCallees(code);
  };
  const defineCallees = (code: Code) => {
    const callee = routineCalledBy(code);
    if (callee && !functions.has(String(code[1]))) define(String(code[1]), callee);
    for (const part of code) if (typeof part === "object") defineCallees(part);
  };
  define("$main", main);
  const memory = ["import", '"workspace"', '"memory"', ["memory", 1]];
  return [
    "module",
    memory,
    ...mathImports.values(),
    ...functions.values(),
    ["export", '"run"', ["func", "$main"]],
  ];
}
