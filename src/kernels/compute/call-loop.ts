/** A single kernel is a small expression: one call, whose arguments are all inputs. */

import { storedReader, type Vector } from "../../table/vector.ts";
import { memoized } from "../../values/memoized.ts";
import type { Operation } from "../../values/operation.ts";
import type { Value } from "../../values/types.ts";
import { callOf, hasNodes, type Shortcut } from "../compiler/calls.ts";
import { constant, TRUE } from "../compiler/ir.ts";
import { ResultLoop, type Target, vectorInput } from "../compiler/vector-loop.ts";
import type { Memory } from "../memory/memory.ts";
import type { Containment } from "../text/contains.ts";
import { containmentOf, specializedArgument } from "../wasm/instructions/index.ts";

/** How far from zero each argument can be, and the instructions that make use of it. */
export interface Proof {
  readonly magnitudes: readonly number[];
  readonly shortcut: Shortcut;
}

export interface CallLoop {
  readonly loop: ResultLoop;
  readonly containment?: Containment;
}

/** All that a call's loop depends on, beside its operation. */
interface Situation {
  readonly args: readonly Pick<Vector, "isNull">[];
  readonly fixed?: Value;
  readonly isFresh: boolean;
  readonly hasFlags: boolean;
  readonly proof?: Proof;
}

interface Known extends Situation {
  readonly call?: CallLoop;
}

/** A constant that changes with every batch must not make the list ever longer. */
const MAX_SITUATIONS = 16;

interface Calls {
  /** Of the argument that the operation is specialized on. */
  readonly place?: number;
  known: readonly Known[];
}

const knownLoops = () =>
  memoized((operation: Operation): Calls => ({ place: specializedArgument(operation), known: [] }));

/** Undefined if the operation has no instructions for these arguments. */
export function callLoopFor(
  memory: Memory,
  operation: Operation,
  args: readonly Vector[],
  { isFresh, isNull }: Target,
  proof?: Proof,
): CallLoop | undefined {
  const calls = memory.cache(knownLoops)(operation);
  const special = calls.place === undefined ? undefined : args[calls.place];
  const fixed = special?.isRepeating ? storedReader(special)(0) : undefined;
  const situation = { args, fixed, isFresh, hasFlags: isNull !== null, proof };
  for (const other of calls.known) if (isAlike(other, situation)) return other.call;
  const call = compile(operation, situation);
  // Only whether there are flags matters, and the batch's own must not be kept alive.
  const shapes = args.map((arg) => ({ isNull: arg.isNull && new Uint8Array() }));
  calls.known = [{ ...situation, args: shapes, call }, ...calls.known.slice(0, MAX_SITUATIONS)];
  return call;
}

function isAlike(a: Situation, b: Situation): boolean {
  const isSameUse = a.isFresh === b.isFresh && a.hasFlags === b.hasFlags && a.proof === b.proof;
  return (
    isSameUse &&
    Object.is(a.fixed, b.fixed) &&
    a.args.every((arg, index) => !arg.isNull === !b.args[index].isNull)
  );
}

function compile(operation: Operation, situation: Situation): CallLoop | undefined {
  const { args, fixed, proof } = situation;
  if (
    !hasNodes(
      operation,
      fixed,
      args.some((arg) => arg.isNull),
    )
  )
    return undefined;
  const inputs = operation.params.map((type, index) => {
    const input = vectorInput(index, type, args[index].isNull !== null, proof?.magnitudes[index]);
    const isFixed =
      index === specializedArgument(operation) && (typeof fixed === "number" || typeof fixed === "bigint");
    return isFixed ? { ...input, value: constant(input.value.type, fixed) } : input;
  });
  const formula = callOf(operation, inputs, { guard: TRUE, constant: fixed, shortcut: proof?.shortcut });
  return {
    loop: new ResultLoop(inputs.length, operation.returns, formula, situation),
    containment: containmentOf(operation, fixed),
  };
}
