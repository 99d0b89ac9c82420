/** Moving values between vectors: gather, scatter and plain copies are one loop with different indexing. */
import { type Dictionary, emptyChain, includeInChain, NO_TEXT } from "../table/dictionary.ts";
import {
  allocateSlots,
  firstRows,
  type Rows,
  type Slots,
  selectedRows,
  slotsPerValue,
  type Vector,
} from "../table/vector.ts";
import { work } from "../trace/work.ts";
import { INT, type SqlType } from "../values/types.ts";
import { nullsOf, ONE, valuesOf } from "./operands.ts";
import { ADD_I32, identity, laneOf } from "./wasm/lanes.ts";
import { type Access, mapLanes, type Operand } from "./wasm/map.ts";

const COPY_FLAGS = identity("i8");

/** A vector of known length that is filled from other vectors. */
export class VectorBuilder {
  private readonly values: Slots;
  private isNull: Uint8Array | null = null;
  private dictionary = NO_TEXT;
  private chain?: ReturnType<typeof emptyChain>;

  constructor(
    private readonly type: SqlType,
    private readonly length: number,
  ) {
    this.values = allocateSlots(type, length);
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

  setNull(rows: Rows): this {
    if (rows.count === 0) return this;
    this.isNull ??= new Uint8Array(this.length);
    mapLanes(COPY_FLAGS, [ONE], { array: this.isNull, access: "row" }, rows);
    return this;
  }

  /** The first `length` rows. */
  finish(length = this.length): Vector {
    const isWhole = length === this.length;
    return {
      type: this.type,
      values: isWhole ? this.values : this.values.slice(0, length * slotsPerValue(this.type)),
      isNull: isWhole ? this.isNull : (this.isNull?.slice(0, length) ?? null),
      isRepeating: false,
      dictionary: this.dictionary,
    };
  }

  private move(source: Vector, from: Access, to: Access, rows: Rows, start: number): this {
    if (rows.count === 0) return this;
    const values: Operand = { array: this.values.subarray(start * slotsPerValue(this.type)), access: to };
    const base = this.adopt(source.dictionary);
    if (base === 0) copySlots(this.type, valuesOf(source, from), values, rows);
    else
      mapLanes(
        ADD_I32,
        [valuesOf(source, from), { array: Int32Array.of(base), access: "repeating" }],
        values,
        rows,
      );

    if (source.isNull) this.isNull ??= new Uint8Array(this.length);
    if (this.isNull)
      mapLanes(COPY_FLAGS, [nullsOf(source, from)], { array: this.isNull.subarray(start), access: to }, rows);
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

/** The target's slots may be wider than the type needs. */
export function copySlots(type: SqlType, source: Operand, target: Operand, rows: Rows): void {
  const isBlockCopy =
    !rows.selection && source.access !== "repeating" && source.array.constructor === target.array.constructor;
  if (isBlockCopy)
    (target.array as Uint8Array).set(
      source.array.subarray(0, rows.count * slotsPerValue(type)) as Uint8Array,
    );
  else mapLanes(identity(laneOf(type)), [source], target, rows);
}

/** A compact copy of the rows, which may come in any order and repeat. */
export function take(source: Vector, rows: Rows): Vector {
  countCopy(rows.count);
  return new VectorBuilder(source.type, rows.count).gather(source, rows).finish();
}

/** The entries of `rows` at the picked positions: where a compact batch's picks lie in the batch it came from. */
export function pick(rows: Rows, picked: Rows): Rows {
  if (!rows.selection) return picked;
  const array = new Int32Array(picked.count);
  copySlots(INT, { array: rows.selection, access: "row" }, { array, access: "position" }, picked);
  return selectedRows(array);
}

/** The vector with a slot for every row. */
export function expand(vector: Vector, length: number): Vector {
  return vector.isRepeating
    ? new VectorBuilder(vector.type, length).gather(vector, firstRows(length)).finish()
    : vector;
}

export interface Part {
  /** One value for each of the rows, or a repeating one for all. */
  readonly values: Vector;
  readonly rows: Rows;
}

/** Puts compact parts back in row order. Rows in no part are NULL. */
export function merge(type: SqlType, length: number, parts: readonly Part[]): Vector {
  const builder = new VectorBuilder(type, length);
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
