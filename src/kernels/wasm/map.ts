/** The kernel that does most of the work: one lane function, applied row by row. */
import { firstRows, type Rows, type Slots, selectedRows } from "../../table/vector.ts";
import type { LaneFunction } from "./lane-function.ts";
import { favoursLanes, inWholeBlocks, isMasked, loopArguments, SHAPE, shapeOf } from "./loops.ts";
import { type Access, type Layout, mapSource } from "./map-source.ts";
import { LANE_BYTES, type Lane } from "./memory.ts";
import type { TextSource } from "./spans.ts";
import { invoke, kernelFor, temporary, Written } from "./workspace.ts";

export interface Operand {
  readonly array: Slots;
  readonly access: Access;
  readonly text?: TextSource;
  /** A new temporary, so the last SIMD block may run over its end. */
  readonly isFresh?: boolean;
}

const NO_ROWS = firstRows(0);

/** Returns the rows that the function deferred. */
export function mapLanes(fn: LaneFunction, inputs: readonly Operand[], output: Operand, rows: Rows): Rows {
  const shape = shapeOf(rows);
  const blend = shape === SHAPE.mask && isWorthBlending(fn, inputs, output, rows);
  let variant = (blend ? 3 : shape) * 16 + digitOf(output, fn.output);
  for (let index = 0; index < inputs.length; index++)
    variant = variant * 16 + digitOf(inputs[index], fn.inputs[index]);
  const kernel = kernelFor(fn.key, variant, () => {
    const layouts = inputs.map((input, index) => layoutOf(input, fn.inputs[index]));
    return mapSource(fn, { shape, blend }, layouts, layoutOf(output, fn.output));
  });

  const args = loopArguments(rows);
  if (fn.simd && (blend || (output.isFresh && shape === SHAPE.dense)))
    args[0] = inWholeBlocks(args[0] as number);
  // Slots that the loop does not write must keep what they hold.
  const isCompact = shape === SHAPE.dense || output.access === "position";
  const isWhole = isCompact && !fn.defers && fn.output !== "i128" && output.array.length === rows.count;
  const deferred = fn.defers && temporary(Int32Array, rows.count);
  args.push(
    new Written(output.array, isWhole ? "whole" : "partly"),
    deferred ? new Written(deferred, "list") : 0,
  );
  for (const { array, access, text } of inputs) {
    args.push(access === "buffer" ? new Written(array, "partly") : array);
    if (text) args.push(text.bytes, text.starts, text.ends);
  }
  const count = invoke(kernel, args);
  return deferred && count > 0 ? selectedRows(deferred, count) : NO_ROWS;
}

function isWorthBlending(fn: LaneFunction, inputs: readonly Operand[], output: Operand, rows: Rows): boolean {
  if (!fn.simd || output.access !== "row" || !isMasked(rows)) return false;
  if (inputs.some(({ access }) => access === "position")) return false;
  return fn.output !== "i128" && favoursLanes(rows, fn.inputs[0]);
}

/** A kernel's variant is a number with one hexadecimal digit for each operand. */
function digitOf({ array, access, text }: Operand, lane: Lane): number {
  const indexing = access === "row" ? 0 : access === "position" ? 1 : access === "repeating" ? 2 : 3;
  const isWide = (lane === "i8" || lane === "i32") && array instanceof BigInt64Array;
  return indexing + (isWide ? 4 : 0) + (text ? 8 : 0);
}

function layoutOf(operand: Operand, lane: Lane): Layout {
  return {
    lane,
    access: operand.access,
    stride: Math.max(operand.array.BYTES_PER_ELEMENT, LANE_BYTES[lane]),
    isText: operand.text !== undefined,
  };
}
