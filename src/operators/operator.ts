/**
 * The operators that every vector engine shares. An engine evaluates a pass, and hands its outputs to
 * one of these: a Stream makes more batches from them, and a Sink keeps them.
 */

import type { Accumulator } from "../kernels/aggregate/fold.ts";
import type { Arena } from "../kernels/memory/arena.ts";
import type { Memory } from "../kernels/memory/memory.ts";
import { gather, gatherAs, gatherNumbers } from "../kernels/move/gather.ts";
import { countCopy, take, takeUncounted } from "../kernels/move/move.ts";
import { ARRAY_KIND, countUp, layoutOf, leanLayout, storedLayout } from "../table/layout.ts";
import type { Table } from "../table/table.ts";
import { readAs } from "../table/table.ts";
import type { Indices, Rows, Vector } from "../table/vector.ts";
import {
  extentOf,
  firstRows,
  isDense,
  listRows,
  selectedRows,
  sliceVector,
  valueReader,
} from "../table/vector.ts";
import type { Recorder } from "../trace/recorder.ts";
import type { BatchRange } from "../trace/steps.ts";
import { batchLabel, tableRowsOf } from "../trace/steps.ts";
import type { Execution } from "../values/execution.ts";
import type { Value } from "../values/types.ts";

/** What an engine is given: rows with a slot each, in columns that are made only if they are asked for. */
export interface InputBatch extends BatchRange {
  column(index: number): Vector;
  /** One for each output, where they go straight into aggregates without GROUP BY. */
  readonly accumulators?: readonly Accumulator[];
}

/** One output's values for one batch. Its slots are valid until the engine's next batch, and so is a borrowed dictionary. */
export interface Produced {
  readonly vector: Vector;
  readonly rows: Rows;
  /** The number of the input row in a slot. By default the slots are the input batch's own. */
  readonly tableRow?: (slot: number) => number;
  /** The engine has added the values to their accumulator itself, and the vector means nothing. */
  readonly isFolded?: boolean;
}

/** A pass's outputs, with the dropped rows gone. */
export interface Chunk {
  readonly rowCount: number;
  readonly columns: readonly Vector[];
  readonly names: readonly string[];
  /** Each row's number in the pass's input, for pictures. */
  rowNumbers(): number[];
}

export interface OperatorContext {
  readonly memory: Memory;
  /** The most rows that a batch may have. */
  readonly capacity: number;
  readonly scale: {
    /** The rows of the query's longest table. */
    readonly largestTable: number;
    /** How many batches the pipeline reads. */
    readonly batchCount: number;
    /** The share of them that it has begun. */
    readonly progress: () => number;
  };
  readonly recorder?: Recorder;
}

/** With no longer a table than this, making a shortcut's kernels would take longer than it saves. */
const LONGEST_SMALL_TABLE = 1024;

export function isLarge({ scale }: OperatorContext): boolean {
  return scale.largestTable > LONGEST_SMALL_TABLE;
}

export type Batches = Generator<Pick<InputBatch, "rowCount" | "column">>;

export interface Stream {
  /** Each batch is valid until the next is asked for. An empty one is only a pause. */
  push(outputs: Outputs): Batches;
  finish?(): Batches;
}

/** What a pass gave for one batch. */
export interface Outputs {
  readonly produced: readonly Produced[];
  readonly names: readonly string[];
  readonly start: number;
  /** The share of the pipeline's source that has been read. */
  readonly progress: number;
}

export interface Sink<Result> {
  add(outputs: Outputs): void;
  readonly accumulators?: readonly Accumulator[];
  /** It wants no more rows. */
  readonly isFull?: boolean;
  /** How many rows or groups it has. */
  readonly size: number;
  finish(): Execution<Result>;
}

export function compact(arena: Arena, { vector, rows }: Produced): Vector {
  // An empty batch gets no step, so it must count as no work.
  if (rows.count === 0) return takeUncounted(arena, vector, rows);
  const isOwnLayout = vector.values instanceof ARRAY_KIND[layoutOf(vector.type)];
  if (vector.isRepeating || !isOwnLayout || !isDense(rows)) return take(arena, vector, rows);
  return sliceVector(vector, 0, rows.count);
}

/** Each row's number in the pass's input, whose batch began at `start`. */
export function rowNumbersOf({ rows, tableRow }: Produced, start: number): number[] {
  return tableRowsOf(rows, tableRow ?? ((slot) => start + slot));
}

/** `count` of the rows, after the first `skip`. */
export function trimmed(outputs: Outputs, skip: number, count: number): Outputs {
  const trim = ({ vector, rows, tableRow = (slot) => outputs.start + slot }: Produced): Produced => {
    if (rows.selection) {
      const kept = selectedRows(rows.selection.subarray(skip), count);
      return { vector: sliceVector(vector, 0, extentOf(kept)), rows: kept, tableRow };
    }
    const part = sliceVector(vector, skip, skip + count);
    return { vector: part, rows: firstRows(count), tableRow: (slot) => tableRow(skip + slot) };
  };
  return count === outputs.produced[0].rows.count
    ? outputs
    : { ...outputs, produced: outputs.produced.map(trim) };
}

function indicesOf({ count, selection }: Rows): Indices {
  return selection?.subarray(0, count) ?? countUp(count);
}

/** `compact`, for kernels that read any layout. A narrow vector stays narrow. */
export function closeGaps(arena: Arena, { vector, rows }: Produced): Vector {
  if (isDense(rows) && !vector.isRepeating) return sliceVector(vector, 0, rows.count);
  countCopy(rows.count);
  return (vector.isRepeating ? gatherAs : gather)(arena, vector, indicesOf(rows));
}

/** `compact`, which is not counted as work. A narrow vector stays narrow. */
export function compactUncounted(arena: Arena, { vector, rows }: Produced): Vector {
  const layout = leanLayout(vector);
  const isAsWanted = isDense(rows) && !vector.isRepeating && storedLayout(vector) === layout;
  return isAsWanted ? sliceVector(vector, 0, rows.count) : takeUncounted(arena, vector, rows, layout);
}

/** Some of an output's rows, by their places among them. No value has to move twice. */
export function slotsAt(arena: Arena, { selection }: Rows, places: Indices): Indices {
  return selection ? gatherNumbers(arena, selection, places) : places;
}

function chunkWith({ produced, names, start }: Outputs, columns: readonly Vector[]): Chunk {
  const rowNumbers = () => rowNumbersOf(produced[0], start);
  return { rowCount: produced[0].rows.count, columns, names: names.slice(0, columns.length), rowNumbers };
}

/** Each column is in its type's own layout. */
export function chunkOf(arena: Arena, outputs: Outputs): Chunk {
  return chunkWith(
    outputs,
    outputs.produced.map((output) => compact(arena, output)),
  );
}

/** The first `count` outputs. Keys are read several times, so their gaps are closed. Other values stay where they are. */
export function keysOf(arena: Arena, outputs: Outputs, count: number): Chunk {
  return chunkWith(
    outputs,
    outputs.produced.slice(0, count).map((output) => closeGaps(arena, output)),
  );
}

/** `chunkOf`, for a picture. It counts as no work. */
export function shownChunk(arena: Arena, outputs: Outputs): Chunk {
  return chunkWith(
    outputs,
    outputs.produced.map((output) => compactUncounted(arena, output)),
  );
}

/** Some of the chunk's columns. */
export function sliceChunk(chunk: Chunk, from: number, to?: number): Chunk {
  return { ...chunk, columns: chunk.columns.slice(from, to), names: chunk.names.slice(from, to) };
}

export function valuesIn({ vector, rows }: Produced): Value[] {
  const read = valueReader(vector);
  return listRows(rows).map((row) => read(row));
}

/** The recorder, while this batch is being recorded. */
export function recording({ recorder }: OperatorContext): Recorder | undefined {
  return recorder?.isOn ? recorder : undefined;
}

/** A whole table as one batch. */
export function wholeBatchOf({ columns, rowCount }: Table): InputBatch {
  return { start: 0, rowCount, label: () => batchLabel(0, 1), column: (index) => readAs(columns[index]) };
}
