/**
 * The intermediate form. A node is one value for one row, and a loop is some outputs of nodes.
 * There is no NULL and no control flow: a NULL flag is a truth like any other, and a CASE is `choose`.
 */

import { LAYOUT_BYTES, type Slots } from "../../table/layout.ts";
import { memoized } from "../../values/memoized.ts";
import { type Builder, i32, i32x4, choose as select, type ValueType, v128 } from "../wasm/code.ts";
import type { Operator } from "../wasm/instructions/entry.ts";
import { both, just } from "../wasm/instructions/rules.ts";
import type { Lane } from "../wasm/lanes.ts";
import { SCALAR_TYPE } from "../wasm/lanes.ts";

export type NodeType = Lane | "truth" | "text";

export interface Constant {
  readonly kind: "constant";
  readonly type: NodeType;
  readonly value: number | bigint;
}

/** The row's slot in one of the loop's operands. */
export interface Input {
  readonly kind: "input";
  readonly type: NodeType;
  readonly operand: number;
}

/** Constant bytes: as a `text`, or else their address. */
export interface Data {
  readonly kind: "data";
  readonly type: "text" | "i32";
  readonly array: Slots;
}

/** The row is among those that the loop was given. A SIMD block also holds rows that are not. */
interface Chosen {
  readonly kind: "chosen";
  readonly type: "truth";
}

/** The same integer in another lane, which it must fit. */
interface Resize {
  readonly kind: "resize";
  readonly type: Lane;
  readonly args: readonly [Node];
}

export interface Call {
  readonly kind: "call";
  readonly type: NodeType;
  readonly operator: Operator;
  readonly args: readonly Node[];
  /** Where this is FALSE nothing uses the value, so the call may be skipped. */
  readonly guard: Node;
}

/** The call's instructions could not decide the row. */
interface Deferred {
  readonly kind: "deferred";
  readonly type: "truth";
  readonly args: readonly [Call];
}

export type Node = Constant | Input | Data | Chosen | Resize | Call | Deferred;

/** Writes the row's slot. A text goes to the loop's text buffer, and its code to the slot. */
export interface Store {
  readonly kind: "store";
  readonly operand: number;
  readonly value: Node;
  /** Where this is TRUE the slot keeps what it holds. */
  readonly unless?: Node;
}

/** Appends the row's number if `value` is TRUE. A loop returns the size of its first list. */
export interface List {
  readonly kind: "list";
  readonly operand: number;
  readonly value: Node;
  /** It tests before it writes, which is quicker only if the test is easy to predict. */
  readonly branches?: boolean;
}

/**
 * `total = operator(total, value)`. An operator with a SIMD form may take the rows in any order.
 * For a text, the operator says whether the value takes the total's place, and the total is left in the text buffer.
 */
export interface Fold {
  readonly kind: "fold";
  readonly operand: number;
  readonly value: Node;
  readonly operator: Operator;
  /** Folding this changes no total. */
  readonly identity: Constant;
  /** How many bytes into the operand the row's total is. Without it, all rows share the one at its start. */
  readonly place?: Node;
}

export type Output = Store | List | Fold;

export function constant(type: NodeType, value: number | bigint): Constant {
  return { kind: "constant", type, value };
}

export const TRUE = constant("truth", 1);
export const FALSE = constant("truth", 0);
export const CHOSEN: Node = { kind: "chosen", type: "truth" };

export function input(type: NodeType, operand: number): Input {
  return { kind: "input", type, operand };
}

export function call(type: NodeType, operator: Operator, args: readonly Node[], guard: Node = TRUE): Call {
  return { kind: "call", type, operator, args, guard };
}

/** One WebAssembly instruction on numbers of one lane, such as `add` or `lt_s`. */
export function instruction(name: string, ...args: Node[]): Call {
  const lane = args[0].type as Lane;
  const compares = /^(eq|ne|[lg][te])(_|$)/.test(name);
  return call(compares ? "truth" : lane, { name: `${lane}.${name}`, ...both(just(name))(lane) }, args);
}

export function resize(node: Node, type: NodeType): Node {
  if (node.type === type) return node;
  if (node.kind === "constant") return constant(type, node.value);
  if (node.kind === "resize") return resize(node.args[0], type);
  return { kind: "resize", type: type as Lane, args: [node] };
}

export function bytesOf(type: NodeType): number {
  return LAYOUT_BYTES[laneOf(type)];
}

/** What holds one value of the type. */
export function laneOf(type: NodeType): Lane {
  return type === "truth" ? "i8" : type === "text" ? "i64" : type;
}

export function localTypeOf(type: NodeType): ValueType {
  return SCALAR_TYPE[laneOf(type)];
}

const AND: Operator = { name: "and", scalar: i32.and, simd: v128.and };
const OR: Operator = { name: "or", scalar: i32.or, simd: v128.or };
const NOT: Operator = { name: "not", scalar: i32.eqz, simd: v128.not };

/** One of two values, with no branch: a test of rows' values is hard to predict. */
export function selecting(type: ValueType): Builder {
  if (type === "v128") return (test, a, b) => v128.bitselect(a, b, i32x4.splat(i32.sub(0, test)));
  return (test, a, b) => select(test, a, b, type);
}

function argsOf(node: Node, operator: Operator): readonly Node[] | undefined {
  return node.kind === "call" && node.operator === operator ? node.args : undefined;
}

function connect(operator: Operator, decisive: Node, truths: readonly Node[]): Node {
  const open = [...new Set(truths)].filter((truth) => truth !== not(decisive));
  if (open.includes(decisive)) return decisive;
  return open.length === 0 ? not(decisive) : open.reduce((a, b) => call("truth", operator, [a, b]));
}

export function and(...truths: Node[]): Node {
  return connect(AND, FALSE, truths);
}

export function or(...truths: Node[]): Node {
  return connect(OR, TRUE, truths);
}

export function not(truth: Node): Node {
  if (truth.kind === "constant") return truth.value ? FALSE : TRUE;
  return argsOf(truth, NOT)?.[0] ?? call("truth", NOT, [truth]);
}

export function choose(test: Node, ifTrue: Node, ifFalse: Node): Node {
  if (test === TRUE || ifTrue === ifFalse) return ifTrue;
  if (test === FALSE) return ifFalse;
  if (ifTrue === FALSE) return and(not(test), ifFalse);
  if (ifFalse === FALSE) return and(test, ifTrue);
  if (ifTrue === TRUE) return or(test, ifFalse);
  if (ifFalse === TRUE) return or(not(test), ifTrue);
  return call(ifTrue.type, choosing(ifTrue.type), [test, ifTrue, ifFalse]);
}

const choosing = memoized((type: NodeType): Operator => {
  const simd: Builder = (lanes, a, b) => v128.bitselect(a, b, lanes);
  const fillsLanes = type !== "text" && type !== "i128";
  return { name: "choose", scalar: selecting(localTypeOf(type)), simd: fillsLanes ? simd : undefined };
});

export function isChoiceBy(test: Node, node: Node): node is Call {
  return argsOf(node, choosing(node.type))?.[0] === test;
}

/** Whether `truth` must be `value` wherever `fact` is `holds`, as far as AND, OR and NOT show. */
export function implies(fact: Node, truth: Node, value = true, holds = true): boolean {
  if (fact === truth) return value === holds;
  const negated = argsOf(fact, NOT);
  if (negated) return implies(negated[0], truth, value, !holds);
  return argsOf(fact, holds ? AND : OR)?.some((part) => implies(part, truth, value, holds)) ?? false;
}
