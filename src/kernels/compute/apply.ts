/** Applies an operation to vectors. */

import { type Dictionary, emptyChain, includeInChain, NO_TEXT } from "../../table/dictionary.ts";
import { type Layout, layoutOf, type Slots } from "../../table/layout.ts";
import { firstRows, type Rows, rowAt, type Vector } from "../../table/vector.ts";
import { work } from "../../trace/work.ts";
import type { Operation } from "../../values/operation.ts";
import type { Loop } from "../compiler/loop.ts";
import { operand } from "../compiler/operand.ts";
import type { Target } from "../compiler/vector-loop.ts";
import { type Arena, dirtySlots } from "../memory/arena.ts";
import { shiftCodes } from "../move/move.ts";
import { reachOf } from "../wasm/loops.ts";
import { callLoopFor, type Proof } from "./call-loop.ts";
import { lift, RowFailure } from "./lift.ts";
import { lookUpIfTabulated } from "./per-entry.ts";

/** Arrays of the caller's to write into. Slots outside the rows keep what they hold. */
export interface Buffers {
  readonly values: Slots;
  /** Null only if no row can be NULL. */
  readonly isNull: Uint8Array | null;
}

/** What an engine may know about a call beforehand, and want to know afterwards. */
export interface Hints {
  /** One that the result fits. */
  readonly layout: Layout;
  readonly proof?: Proof;
  readonly onLoop: (loop: Loop) => void;
}

/**
 * Computes the given rows, each into its own slot. The result repeats, and only its slot 0 is
 * written, if all arguments repeat or a repeating NULL decides it. Its `isNull` is null, and the
 * buffer untouched, if no row can be NULL. Throws RowFailure.
 */
export function apply(
  arena: Arena,
  operation: Operation,
  args: readonly Vector[],
  rows: Rows,
  into?: Buffers,
  hints?: Hints,
): Vector {
  const result = applyUncounted(arena, operation, args, rows, into, hints);
  const count = result.isRepeating ? 1 : rows.count;
  work.kernelCalls++;
  for (const arg of args) work.cellsRead += Math.min(count, arg.isRepeating ? 1 : Infinity);
  work.cellsWritten += count;
  return result;
}

/** `apply`, for a kernel that counts the work as its own. */
export function applyUncounted(
  arena: Arena,
  operation: Operation,
  args: readonly Vector[],
  rows: Rows,
  into?: Buffers,
  hints?: Hints,
): Vector {
  // One plain loop, since an engine with small batches comes here very often.
  let [allRepeat, hasRepeatingNull] = [true, false];
  for (const arg of args) {
    allRepeat &&= arg.isRepeating;
    hasRepeatingNull ||= arg.isRepeating && Boolean(arg.isNull?.[0]);
  }
  const isRepeating = rows.count > 0 && (allRepeat || (hasRepeatingNull && !operation.seesNulls));
  const visited = isRepeating ? firstRows(1) : rows;
  const length = reachOf(visited);

  const values = into?.values ?? dirtySlots(arena, hints?.layout ?? layoutOf(operation.returns), length);
  const borrowed = into || isRepeating ? undefined : onlyNulls(operation, args);
  const hasFlags = !borrowed && mayBeNull(operation, args);
  const flags = hasFlags ? (into ? into.isNull : arena.allocate(Uint8Array, length)) : null;
  const target: Target = { values, isNull: flags, isFresh: !into };

  let dictionary = NO_TEXT;
  try {
    // For one value, calling a loop costs more than the scalar definition does.
    if (isRepeating || rows.count === 0) dictionary = lift(arena, operation, args, visited, target);
    else dictionary = compute(arena, operation, args, visited, target, hints);
  } catch (error) {
    if (error instanceof RowFailure && isRepeating)
      throw new RowFailure(rowAt(rows, 0), error.args, error.reason);
    throw error;
  }
  return { type: operation.returns, values, isNull: borrowed ?? flags, isRepeating, dictionary };
}

export function mayBeNull(operation: Operation, args: readonly Vector[]): boolean {
  if (operation.seesNulls && operation.id.startsWith("IS ")) return false;
  return operation.makesNulls === true || args.some((arg) => arg.isNull !== null);
}

/** One argument's NULL flags, if they already say everything. */
function onlyNulls({ seesNulls, makesNulls }: Operation, args: readonly Vector[]): Uint8Array | undefined {
  const nullable = args.filter((arg) => arg.isNull);
  const isEnough = !seesNulls && !makesNulls && nullable.length === 1 && !nullable[0].isRepeating;
  return (isEnough && nullable[0].isNull) || undefined;
}

/** Takes the first way that fits, and gives the dictionary of the result. */
function compute(
  arena: Arena,
  operation: Operation,
  args: readonly Vector[],
  rows: Rows,
  target: Target,
  hints?: Hints,
): Dictionary {
  const overEntries = (entryArgs: readonly Vector[], entries: Rows) =>
    applyUncounted(arena.memory.query, operation, entryArgs, entries);
  const lookedUp = lookUpIfTabulated(arena, operation, args, rows, target, overEntries);
  if (lookedUp) return lookedUp;

  const call = callLoopFor(arena.memory, operation, args, target, hints?.proof);
  if (call?.containment?.mark(arena, args[0], rows, target)) return NO_TEXT;
  const ran = call?.loop.store(arena, args, target, rows);
  if (!call || !ran) return lift(arena, operation, args, rows, target);
  hints?.onLoop(call.loop.loop);
  if (ran.deferred.count === 0) return ran.dictionary;

  const rest = lift(arena, operation, args, ran.deferred, { ...target, isFresh: false });
  if (operation.returns.kind !== "VARCHAR") return NO_TEXT;
  const chain = emptyChain();
  includeInChain(chain, ran.dictionary);
  const codes = operand(target.values);
  shiftCodes(arena, codes, includeInChain(chain, rest), codes, ran.deferred);
  return chain;
}
