/** The kernel that does most of the work: one lane function, applied row by row. */
import { firstRows, type Rows, type Slots, selectedRows } from "../../table/vector.ts";
import {
  type Code,
  element,
  get,
  ifElse,
  increase,
  int,
  type KernelSource,
  LANE_BYTES,
  type Lane,
  load,
  SCALAR_TYPE,
  SIMD_TYPE,
  set,
  store,
} from "./code.ts";
import type { LaneFunction } from "./lanes.ts";
import {
  forEachBlock,
  forEachRow,
  LOOP_LOCALS,
  LOOP_PARAMS,
  loopArguments,
  type Shape,
  shapeOf,
} from "./loops.ts";
import { invoke, kernelFor } from "./workspace.ts";

/** An array is indexed by the row itself, by the row's position among the rows (it is compact), or always at 0. */
export type Access = "row" | "position" | "repeating";

export interface Operand {
  readonly array: Slots;
  readonly access: Access;
}

interface Layout {
  readonly lane: Lane;
  /** Bytes from one slot to the next. More than the lane needs, where Hive keeps an INT in a long. */
  readonly stride: number;
  readonly access: Access;
}

const NO_ROWS = firstRows(0);
let deferredRows = new Int32Array(0);

/** Returns the rows that the function deferred. They are valid until the next call. */
export function mapLanes(fn: LaneFunction, inputs: readonly Operand[], output: Operand, rows: Rows): Rows {
  const shape = shapeOf(rows);
  const layouts = inputs.map((input, index) => layoutOf(input, fn.inputs[index]));
  const target = layoutOf(output, fn.output);
  let key = `${fn.key} ${shape} ${target.stride}${target.access}`;
  for (const { stride, access } of layouts) key += ` ${stride}${access}`;
  const kernel = kernelFor(key, () => generate(fn, shape, layouts, target));

  // Slots between the rows written must keep what they hold.
  const leavesGaps = shape === "selection" && target.access === "row";
  const written = leavesGaps
    ? output.array
    : output.array.subarray(0, rows.count * (fn.output === "i128" ? 2 : 1));
  if (fn.defers && deferredRows.length < rows.count) deferredRows = new Int32Array(rows.count);
  const deferred = invoke(kernel, [
    ...loopArguments(rows),
    { mode: leavesGaps || fn.defers ? "update" : "write", array: written },
    fn.defers ? { mode: "list", array: deferredRows } : 0,
    ...inputs.map((input) => input.array),
  ]);
  return deferred === 0 ? NO_ROWS : selectedRows(deferredRows, deferred);
}

function layoutOf({ array, access }: Operand, lane: Lane): Layout {
  return { lane, access, stride: Math.max(array.BYTES_PER_ELEMENT, LANE_BYTES[lane]) };
}

function generate(fn: LaneFunction, shape: Shape, inputs: readonly Layout[], output: Layout): KernelSource {
  const simd = shape === "dense" && fitsSimd(inputs, output) ? fn.simd : undefined;
  const locals: Record<string, string> = { ...LOOP_LOCALS, deferredCount: "i32" };
  const once: Code[] = [];
  const eachRow: Code[] = [];
  inputs.forEach(({ lane, stride, access }, index) => {
    locals[`value${index}`] = SCALAR_TYPE[lane];
    locals[`vector${index}`] = "v128";
    if (access === "repeating") {
      once.push(set(`value${index}`, load(lane, get(`input${index}`))));
      once.push(set(`vector${index}`, splat(lane, get(`value${index}`))));
    } else {
      eachRow.push(set(`value${index}`, load(lane, element(`input${index}`, get(access), stride))));
    }
  });

  const values = inputs.map((_, index) => get(`value${index}`));
  const write = store(
    output.lane,
    output.stride,
    element("output", get(output.access), output.stride),
    fn.scalar(...values),
  );
  const defer = [
    store("i32", 4, element("deferred", get("deferredCount"), 4), get("row")),
    increase("deferredCount", int(1)),
  ];
  eachRow.push(fn.defers ? ifElse(fn.defers(...values), defer, [write]) : write);

  return {
    params: [...LOOP_PARAMS, "output", "deferred", ...inputs.map((_, index) => `input${index}`)],
    locals,
    body: [
      ...once,
      ...(simd ? [forEachBlock(simdBlock(simd, inputs, output))] : []),
      forEachRow(shape, eachRow),
    ],
    result: get("deferredCount"),
  };
}

function splat(lane: Lane, value: Code): Code {
  return lane === "i128" ? value : [`${SIMD_TYPE[lane]}.splat`, value];
}

/** Lanes must be packed, and the output as wide as the inputs or narrowed to bytes. */
function fitsSimd(inputs: readonly Layout[], output: Layout): boolean {
  const width = LANE_BYTES[inputs[0].lane];
  const packed = inputs.every(({ stride, access }) => stride === width || access === "repeating");
  const sameWidth = output.stride === width && (output.lane === "i8" || LANE_BYTES[output.lane] === width);
  return packed && (sameWidth || output.stride === 1);
}

/** A block is 16 rows, so a lane of n bytes takes n vectors. */
function simdBlock(simd: (...args: Code[]) => Code, inputs: readonly Layout[], output: Layout): Code[] {
  const width = LANE_BYTES[inputs[0].lane];
  const results = Array.from({ length: width }, (_, part) => {
    const args = inputs.map(({ access }, index): Code => {
      if (access === "repeating") return get(`vector${index}`);
      return ["v128.load", `offset=${16 * part}`, element(`input${index}`, get("position"), width)];
    });
    return simd(...args);
  });
  const one = output.stride === 1 ? splat("i8", int(1)) : splat("i64", ["i64.const", 1]);
  const stored = output.stride === 1 ? [narrowToBytes(results)] : results;
  return stored.map((result, part) => {
    const value = output.lane === "i8" ? ["v128.and", result, one] : result;
    return ["v128.store", `offset=${16 * part}`, element("output", get("position"), output.stride), value];
  });
}

/** Each lane of a comparison is all ones or all zeros, so halving its width loses nothing. */
function narrowToBytes(masks: readonly Code[]): Code {
  if (masks.length === 1) return masks[0];
  const half = masks.length / 2;
  return ["i8x16.narrow_i16x8_s", narrowToBytes(masks.slice(0, half)), narrowToBytes(masks.slice(half))];
}
