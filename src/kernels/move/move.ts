/** Moving values between vectors: gather, scatter and plain copies are one loop with different indexing. */

import { type Dictionary, emptyChain, includeInChain, NO_TEXT } from "../../table/dictionary.ts";
import type { Slots } from "../../table/layout.ts";
import { LAYOUT_BYTES, layoutOf, slotsPerValue, storedLayout } from "../../table/layout.ts";
import { firstRows, type Rows, selectedRows, type Vector } from "../../table/vector.ts";
import { work } from "../../trace/work.ts";
import type { Operation } from "../../values/operation.ts";
import { BOOLEAN, INT, type SqlType } from "../../values/types.ts";
import { input, instruction, resize } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { type Access, type Operand, operand } from "../compiler/operand.ts";
import { nullsOf, valuesOf } from "../compiler/vector-loop.ts";
import type { Buffers } from "../compute/apply.ts";
import { mayBeNull } from "../compute/apply.ts";
import type { Arena } from "../memory/arena.ts";
import { dirtySlots, zeroedArray } from "../memory/arena.ts";
import { compress, Mask } from "../select/mask.ts";
import { byLane } from "../wasm/lanes.ts";
import { favoursLanes, isMasked, type MaskedRows, SHAPE, shapeOf } from "../wasm/loops.ts";

const COPY = byLane((lane) => new Loop([{ kind: "store", operand: 1, value: input(lane, 0) }]));
const LOW_WORDS = new Loop([{ kind: "store", operand: 1, value: resize(input("i128", 0), "i64") }]);
const ADD = new Loop([
  { kind: "store", operand: 1, value: instruction("add", input("i32", 0), input("i32", 2)) },
]);
const ONE: Operand = operand(Uint8Array.of(1), "repeating");

/** A vector of known length that is filled from other vectors. */
export class VectorBuilder {
  private readonly values: Slots;
  private isNull: Uint8Array | null = null;
  private dictionary = NO_TEXT;
  private chain?: ReturnType<typeof emptyChain>;
  /** Until a row is written, a copy under a mask may as well copy every row, which is quicker. */
  private isBlank = true;

  constructor(
    private readonly arena: Arena,
    private readonly type: SqlType,
    readonly length: number,
    layout = layoutOf(type),
  ) {
    this.values = arena.zeroed(dirtySlots(arena, layout, length));
  }

  /** The source's rows go to consecutive slots, from `start`. */
  gather(source: Vector, rows: Rows, start = 0): this {
    return this.move(source, "row", "position", rows, start);
  }

  /** The source's consecutive values go to the rows. */
  scatter(source: Vector, rows: Rows): this {
    return this.move(source, "position", "row", rows, 0);
  }

  /** The source's rows go to the same rows. */
  copy(source: Vector, rows: Rows): this {
    return this.move(source, "row", "row", rows, 0);
  }

  /** `copy`, for rows that have not been NULL so far. Their flags need no clearing. */
  claim(source: Vector, rows: Rows): this {
    return this.move(source, "row", "row", rows, 0, false);
  }

  /** Lets `apply` write here itself, unless its result may be text or one repeating value. */
  buffersFor(operation: Operation, args: readonly Vector[]): Buffers | undefined {
    const mayRepeat =
      args.every((arg) => arg.isRepeating) || args.some((arg) => arg.isRepeating && arg.isNull);
    if (mayRepeat || this.type.kind === "VARCHAR") return undefined;
    this.isBlank = false;
    return { values: this.values, isNull: mayBeNull(operation, args) ? this.nullFlags() : null };
  }

  holds(vector: Vector): boolean {
    return vector.values === this.values;
  }

  setNull(rows: Rows): this {
    if (rows.count === 0) return this;
    COPY.i8.run(this.arena, [ONE, operand(this.nullFlags())], rows);
    return this;
  }

  /** The first `length` rows. */
  finish(length = this.length): Vector {
    const { type, values, isNull, dictionary } = this;
    if (length === this.length) return { type, values, isNull, isRepeating: false, dictionary };
    // A view saves a copy, but keeps the whole array alive.
    const cut = 2 * length < this.length ? "slice" : "subarray";
    const kept = values[cut](0, length * slotsPerValue(type));
    return { type, values: kept, isNull: isNull?.[cut](0, length) ?? null, isRepeating: false, dictionary };
  }

  private nullFlags(): Uint8Array {
    this.isNull ??= zeroedArray(this.arena, Uint8Array, this.length);
    return this.isNull;
  }

  private move(
    source: Vector,
    from: Access,
    to: Access,
    rows: Rows,
    start: number,
    clearsFlags = true,
  ): this {
    if (rows.count === 0) return this;
    const { arena } = this;
    const target = (array: Slots, width: number): Operand => {
      const isPart = to === "position" && rows.count < this.length;
      return operand(isPart ? array.subarray(start * width, (start + rows.count) * width) : array, to);
    };
    const values = target(this.values, slotsPerValue(this.type));
    const base = this.adopt(source.dictionary);
    const mayOverreach =
      this.isBlank && from === to && isMasked(rows) && favoursLanes(rows, LAYOUT_BYTES[layoutOf(this.type)]);
    this.isBlank = false;
    if (base === 0)
      copySlots(
        arena,
        this.type,
        valuesOf(source, from),
        values,
        mayOverreach ? firstRows(rows.length) : rows,
      );
    else shiftCodes(arena, valuesOf(source, from), base, values, rows);
    if ((this.isNull && clearsFlags) || mayMoveNulls(source, from, rows))
      copySlots(arena, BOOLEAN, nullsOf(source, from), target(this.nullFlags(), 1), rows);
    return this;
  }

  /** Makes a source's text readable from here, and returns what to add to its codes. */
  private adopt(dictionary: Dictionary): number {
    if (this.dictionary === NO_TEXT) this.dictionary = dictionary;
    if (dictionary === NO_TEXT || dictionary === this.dictionary) return 0;
    if (!this.chain) {
      this.chain = emptyChain();
      includeInChain(this.chain, this.dictionary);
      this.dictionary = this.chain;
    }
    return includeInChain(this.chain, dictionary);
  }
}

/** A filter has often dropped every NULL already, and under a mask that is cheap to see. */
function mayMoveNulls(source: Vector, from: Access, rows: Rows): boolean {
  if (!source.isNull) return false;
  return from !== "row" || !(rows instanceof Mask) || rows.whereKnown(source).count < rows.count;
}

export function shiftCodes(arena: Arena, source: Operand, amount: number, target: Operand, rows: Rows): void {
  ADD.run(arena, [source, target, operand(Int32Array.of(amount), "repeating")], rows);
}

/** The two may have slots of different widths. */
export function copySlots(arena: Arena, type: SqlType, source: Operand, target: Operand, rows: Rows): void {
  const isAlike = shapeOf(rows) === SHAPE.dense && source.array.constructor === target.array.constructor;
  const length = rows.count * slotsPerValue(type);
  const [from, to] = [source.array as Uint8Array, target.array as Uint8Array];
  if (isAlike && source.access !== "repeating")
    to.set(from.length === length ? from : from.subarray(0, length));
  else if (isAlike && length === rows.count) to.fill(from[0], 0, length);
  else if (isWorthCompressing(source, target, rows))
    compress(arena, source.array as Int32Array, rows, target.array as Int32Array);
  else COPY[layoutOf(type)].run(arena, [source, target], rows);
}

/** Copies integers into shorter slots, which they must fit. */
export function resizeSlots(arena: Arena, source: Vector, target: Slots): void {
  const loop = storedLayout(source) === "i128" ? LOW_WORDS : COPY.i64;
  loop.run(arena, [valuesOf(source), operand(target)], firstRows(target.length));
}

function isWorthCompressing(source: Operand, target: Operand, rows: Rows): rows is MaskedRows {
  const isGather = source.access === "row" && target.access === "position";
  const fitsLanes = source.array instanceof Int32Array && target.array instanceof Int32Array;
  return isGather && fitsLanes && isMasked(rows) && favoursLanes(rows, LAYOUT_BYTES.i32);
}

/** A compact copy of the rows. */
export function take(arena: Arena, source: Vector, rows: Rows): Vector {
  countCopy(rows.count);
  return takeUncounted(arena, source, rows);
}

/** `take`, for a loop that reads through a selection as part of its own work. The rows may come in any order. */
export function takeUncounted(
  arena: Arena,
  source: Vector,
  rows: Rows,
  layout = layoutOf(source.type),
): Vector {
  const { type, dictionary } = source;
  const gathered = <T extends Slots>(slotType: SqlType, from: Operand, array: T) => {
    copySlots(arena, slotType, from, operand(array, "position"), rows);
    return array;
  };
  const values = gathered(type, valuesOf(source), dirtySlots(arena, layout, rows.count));
  const isNull =
    source.isNull && rows.count > 0
      ? gathered(BOOLEAN, nullsOf(source), arena.allocate(Uint8Array, rows.count))
      : null;
  return { type, values, isNull, isRepeating: false, dictionary };
}

/** The entries of `rows` at the picked positions: where a compact batch's picks lie in the batch it came from. */
export function pick(arena: Arena, rows: Rows, picked: Rows): Rows {
  if (!rows.selection) return picked;
  const array = arena.allocate(Int32Array, picked.count);
  copySlots(arena, INT, operand(rows.selection), operand(array, "position"), picked);
  return selectedRows(array);
}

/** The vector with a slot for every row. */
export function expand(arena: Arena, vector: Vector, length: number): Vector {
  return vector.isRepeating
    ? new VectorBuilder(arena, vector.type, length).gather(vector, firstRows(length)).finish()
    : vector;
}

export interface Part {
  /** One value for each of the rows, or a repeating one for all. */
  readonly values: Vector;
  readonly rows: Rows;
}

/** Puts compact parts back in row order. Rows in no part are NULL. */
export function merge(arena: Arena, type: SqlType, length: number, parts: readonly Part[]): Vector {
  const builder = new VectorBuilder(arena, type, length);
  const covered = parts.reduce((total, part) => total + part.rows.count, 0);
  if (covered < length) builder.setNull(firstRows(length));
  for (const { values, rows } of parts) builder.scatter(values, rows);
  countCopy(covered);
  return builder.finish();
}

export function countCopy(cells: number): void {
  work.kernelCalls++;
  work.cellsCopied += cells;
}
