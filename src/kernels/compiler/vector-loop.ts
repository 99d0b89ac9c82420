/** A loop whose inputs are vectors. Input i is two operands: its values, and its NULL flags. */

import { type Dictionary, NO_TEXT, owned, type Utf8Dictionary } from "../../table/dictionary.ts";
import { layoutOf, type Slots } from "../../table/layout.ts";
import { firstRows, type Rows, selectedRows, type Vector } from "../../table/vector.ts";
import type { SqlType } from "../../values/types.ts";
import type { Arena } from "../memory/arena.ts";
import { textOperand } from "../text/text-operands.ts";
import type { Formula } from "./calls.ts";
import { NO_ROOM } from "./frame.ts";
import { FALSE, input, type Node, type Output, resize } from "./ir.ts";
import { Loop, type TextBuffer } from "./loop.ts";
import { type Nullable, nodeTypeOf } from "./nulls.ts";
import { type Access, type Operand, operand } from "./operand.ts";

const NO_ROWS = firstRows(0);
/** More text than this in one call is left to the scalar definition. */
const MAX_TEXT_BYTES = 2 ** 28;
const FIRST_BYTES_PER_ROW = 24;
/** For the pieces that one row's text is made from. */
const SPARE_BYTES = 256;

export function vectorInput(index: number, type: SqlType, mayBeNull: boolean, magnitude?: number): Nullable {
  return {
    value: input(nodeTypeOf(type), 2 * index),
    isNull: mayBeNull ? input("truth", 2 * index + 1) : FALSE,
    magnitude,
  };
}

export function valuesOf(vector: Vector, access: Access = "row"): Operand {
  return operand(vector.values, vector.isRepeating ? "repeating" : access);
}

const NO_NULLS: Operand = operand(Uint8Array.of(0), "repeating");

export function nullsOf(vector: Vector, access: Access = "row"): Operand {
  return vector.isNull ? operand(vector.isNull, vector.isRepeating ? "repeating" : access) : NO_NULLS;
}

/** The flags that an operand stands for, if it is an input's flags and they have a slot for every row. */
export function nullFlagsAt(inputs: readonly Vector[], operand: number): Uint8Array | null {
  const { isNull, isRepeating } = inputs[operand >> 1];
  return operand % 2 === 1 && !isRepeating ? isNull : null;
}

interface Ran {
  /** The rows that the loop could not decide. What it wrote for them means nothing. */
  readonly deferred: Rows;
  /** Of the text that it stored. It is borrowed from the arena. */
  readonly dictionary: Dictionary;
}

export class VectorLoop {
  readonly loop: Loop;
  private readonly defers: boolean;
  private readonly textOutput?: Output;
  /** Learned from the batches so far. */
  private bytesPerRow = FIRST_BYTES_PER_ROW;

  /** `outputsFrom` makes the outputs, whose operands it numbers from the one given. */
  constructor(inputCount: number, isDeferred: Node, outputsFrom: (first: number) => readonly Output[]) {
    const outputs = outputsFrom(2 * inputCount + 1);
    const list: Output = { kind: "list", operand: 2 * inputCount, value: isDeferred, branches: true };
    this.defers = isDeferred !== FALSE;
    this.textOutput = outputs.find(({ value }) => value.type === "text");
    this.loop = new Loop(this.defers ? [...outputs, list] : outputs);
  }

  /** Undefined, with nothing done, if some text is out of reach or there would be too much of it. */
  run(
    arena: Arena,
    inputs: readonly Vector[],
    outputs: readonly (Operand | undefined)[],
    rows: Rows,
  ): Ran | undefined {
    const { loop } = this;
    const operands: (Operand | undefined)[] = [];
    for (let index = 0; index < inputs.length; index++) {
      const vector = inputs[index];
      const readsText = vector.type.kind === "VARCHAR" && loop.program.operands.includes(2 * index);
      const values = readsText
        ? textOperand(arena, vector, rows, loop.program.favoursAscii)
        : valuesOf(vector);
      if (!values) return undefined;
      operands.push(values, nullsOf(vector));
    }
    const list = this.defers ? arena.allocate(Int32Array, rows.count) : undefined;
    operands.push(list && operand(list, "position"));
    for (const output of outputs) operands.push(output);
    const ran = (count: number, dictionary: Dictionary): Ran => {
      return { deferred: list && count > 0 ? selectedRows(list, count) : NO_ROWS, dictionary };
    };
    if (!loop.program.makesText) return ran(loop.run(arena, operands, rows), NO_TEXT);

    const most = Math.min(MAX_TEXT_BYTES, arena.memory.textAllowance);
    const kept = this.textOutput?.kind === "store" ? rows.count : 1;
    const offsets = arena.allocate(Int32Array, kept + 1);
    for (let size = 0; size < most; this.bytesPerRow *= 4) {
      size = Math.min(most, this.bytesPerRow * (kept + 1) + SPARE_BYTES);
      const buffer = { bytes: arena.allocate(Uint8Array, size), offsets };
      const count = loop.run(arena, operands, rows, buffer);
      if (count !== NO_ROOM) return ran(count, this.textOutput ? dictionaryOf(arena, buffer) : NO_TEXT);
    }
    this.bytesPerRow = FIRST_BYTES_PER_ROW;
    return undefined;
  }
}

/** Where a result goes. */
export interface Target {
  readonly values: Slots;
  /** Null if there are no flags to write. */
  readonly isNull: Uint8Array | null;
  /** The arrays are new from the arena. Otherwise the slots of other rows keep what they hold. */
  readonly isFresh: boolean;
  /** The caller can do with a dictionary that is borrowed from the arena, which saves a copy of the text. */
  readonly mayBorrow?: boolean;
}

/** A loop that stores one result. */
export class ResultLoop extends VectorLoop {
  constructor(
    inputCount: number,
    type: SqlType,
    { result, isDeferred }: Formula,
    target: { isFresh: boolean; hasFlags: boolean },
  ) {
    // A caller's arrays may also be inputs, which a deferred row still needs.
    const unless = target.isFresh || isDeferred === FALSE ? undefined : isDeferred;
    const value = layoutOf(type) === "i128" ? resize(result.value, "i128") : result.value;
    super(inputCount, isDeferred, (first) => {
      const values: Output = { kind: "store", operand: first, value, unless };
      return target.hasFlags
        ? [values, { kind: "store", operand: first + 1, value: result.isNull, unless }]
        : [values];
    });
  }

  store(
    arena: Arena,
    inputs: readonly Vector[],
    { values, isNull, isFresh, mayBorrow }: Target,
    rows: Rows,
  ): Ran | undefined {
    const flags: Operand | undefined = isNull ? operand(isNull, "row", isFresh) : undefined;
    const ran = this.run(arena, inputs, [operand(values, "row", isFresh), flags], rows);
    return !ran || mayBorrow || ran.dictionary === NO_TEXT
      ? ran
      : { ...ran, dictionary: owned(ran.dictionary) };
  }
}

function dictionaryOf(arena: Arena, { bytes, offsets }: TextBuffer): Utf8Dictionary {
  const size = offsets[offsets.length - 1];
  arena.memory.countText(size);
  return { kind: "utf8", bytes: bytes.subarray(0, size), offsets, distinct: false, isBorrowed: true };
}
