/** Turns one call of an operation into nodes. */

import { attempt, QueryError } from "../../values/errors.ts";
import { applyOperation, type Operation } from "../../values/operation.ts";
import type { SqlType, Value } from "../../values/types.ts";
import { v128 } from "../wasm/code.ts";
import { type Computed, invoke } from "../wasm/instructions/compose.ts";
import { operatorFor } from "../wasm/instructions/index.ts";
import { and, call, choose, constant, FALSE, instruction, type Node, not, or, resize, TRUE } from "./ir.ts";
import { LOGIC, type Nullable, nodeTypeOf } from "./nulls.ts";

/** Quicker nodes than the table's, for what is known about the arguments. */
export type Shortcut = (operation: Operation, args: readonly Nullable[]) => Computed | undefined;

interface CallContext {
  /** The rows whose value is used. */
  readonly guard: Node;
  /** The value of the argument that the operation is specialized on, if it is the same for every row. */
  readonly constant?: Value;
  readonly shortcut?: Shortcut;
}

export interface Formula {
  readonly result: Nullable;
  /** The rows that matter, and whose result is not to be trusted. */
  readonly isDeferred: Node;
}

/** Whether `callOf` can take it, given that some argument may be NULL. */
export function hasNodes(operation: Operation, constant?: Value, mayBeNull = true): boolean {
  if (LOGIC.has(operation.id)) return true;
  return !(operation.seesNulls && mayBeNull) && operatorFor(operation, constant) !== undefined;
}

export function callOf(operation: Operation, args: readonly Nullable[], context: CallContext): Formula {
  const logic = LOGIC.get(operation.id);
  if (logic) return { result: logic(...args), isDeferred: FALSE };

  const { operands, isZero } = withSafeDivisor(operation, args);
  const {
    value,
    isDeferred,
    isNull: isRefused = FALSE,
    magnitude,
  } = context.shortcut?.(operation, operands) ?? fromTable(operation, operands, context);
  const failsOnZero = isZero !== FALSE && onZeroDivisor(operation) === "fails";
  const isNull = or(...args.map((arg) => arg.isNull), isRefused, failsOnZero ? FALSE : isZero);
  return {
    result: { value, isNull, magnitude },
    isDeferred: and(context.guard, not(isNull), or(isDeferred, failsOnZero ? isZero : FALSE)),
  };
}

/** The instructions are blind to NULLs: they compute on whatever lies under them. */
function fromTable(
  operation: Operation,
  args: readonly Nullable[],
  { guard, constant }: CallContext,
): Computed {
  const { id, params, returns } = operation;
  if (id === "cast" && params[0].kind === "INT" && returns.kind === "BIGINT")
    return { value: resize(args[0].value, "i64"), isDeferred: FALSE };
  const operator = operatorFor(operation, constant);
  if (!operator) throw new Error(`${operation.id} has no instructions`);
  const values = args.map(({ value }, index) => resize(value, nodeTypeOf(operation.params[index])));
  return "compose" in operator
    ? operator.compose(values, guard)
    : invoke(nodeTypeOf(returns), operator, values, guard);
}

const DIVISIONS = new Set(["/", "%", "DIV", "//", "pmod", "try_divide"]);

function numberOf({ kind }: SqlType, number: number): Value {
  return kind === "INT" || kind === "DOUBLE" ? number : BigInt(number);
}

/** The definition knows what its dialect does. */
function onZeroDivisor(operation: Operation): "fails" | "null" | "divides" {
  const args = operation.params.map((type, index) => numberOf(type, 1 - index));
  const answer = attempt(() => applyOperation(operation, args));
  return answer instanceof QueryError ? "fails" : answer === null ? "null" : "divides";
}

/** A zero divisor is replaced by 1, so that instructions need not mind it, and a row that has one costs no branch. */
function withSafeDivisor(
  operation: Operation,
  operands: readonly Nullable[],
): { operands: readonly Nullable[]; isZero: Node } {
  if (!DIVISIONS.has(operation.name) || onZeroDivisor(operation) === "divides")
    return { operands, isZero: FALSE };
  const [dividend, divisor] = operands;
  const isZero = equalsZero(divisor.value);
  const value = choose(isZero, constant(divisor.value.type, 1), divisor.value);
  return { operands: [dividend, { ...divisor, value }], isZero };
}

function equalsZero(node: Node): Node {
  if (node.kind === "constant") return Number(node.value) === 0 ? TRUE : FALSE;
  if (node.type !== "i128") return instruction("eq", node, constant(node.type, 0));
  return not(call("truth", { name: "any bit", scalar: v128.any_true }, [node]));
}
