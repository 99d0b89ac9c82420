/** A rule is written once, and built twice: for one value, and for a vector of lanes. */
import { type Builder, codeOf, i32, instruction, type Term, v128 } from "../code.ts";
import { type Lane, SCALAR_TYPE, SIMD_TYPE } from "../lanes.ts";
import type { Instructions } from "./entry.ts";

interface InstructionSet {
  readonly on: (name: string, ...args: Term[]) => ReturnType<Builder>;
  readonly and: Builder;
  readonly or: Builder;
  readonly not: Builder;
}

export function scalarSet(lane: Lane): InstructionSet {
  const type = SCALAR_TYPE[lane];
  const on: InstructionSet["on"] = (name, ...args) => instruction(`${type}.${name}`, type)(...args);
  return { on, and: i32.and, or: i32.or, not: i32.eqz };
}

export function simdSet(lane: Lane): InstructionSet {
  const on: InstructionSet["on"] = (name, ...args) => instruction(`${SIMD_TYPE[lane]}.${name}`)(...args);
  return { on, and: v128.and, or: v128.or, not: v128.not };
}

export type Rule = (use: InstructionSet, lane: Lane) => Builder;

export function both(rule: Rule): (lane: Lane) => Instructions {
  return (lane) => ({ scalar: rule(scalarSet(lane), lane), simd: rule(simdSet(lane), lane) });
}

/** Copies a lane. A 128-bit one fills a vector by itself, so it has no SIMD form. */
export function unchanged(lane: Lane): Instructions {
  const same: Builder = (a) => codeOf(a);
  return { scalar: same, simd: lane === "i128" ? undefined : same };
}

/** The rule that is one instruction. */
export function just(name: string): Rule {
  return ({ on }) => {
    return (...args) => on(name, ...args);
  };
}

export function negated(rule: Rule): Rule {
  return (use, lane) => {
    return (...args) => use.not(rule(use, lane)(...args));
  };
}

export function swapped(rule: Rule): Rule {
  return (use, lane) => (a, b) => rule(use, lane)(b, a);
}
