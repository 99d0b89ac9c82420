/** Generates the loop that applies one lane function to its operands. */
import { asTruths, blendBlock, computeBlock, type Source, storeBlock } from "./blocks.ts";
import {
  type Code,
  codeOf,
  type FunctionSource,
  i32,
  ifElse,
  increase,
  set,
  type ValueType,
} from "./code.ts";
import type { LaneFunction } from "./lane-function.ts";
import { forEachBlock, forEachRow, LOOP_LOCALS, LOOP_PARAMS, SHAPE, type Shape } from "./loops.ts";
import { element, LANE_BYTES, type Lane, load, SCALAR_TYPE, splat, store } from "./memory.ts";
import { span } from "./spans.ts";

/**
 * An array is indexed by the row itself, by the row's position among the rows (it is compact), or
 * always at 0. Of a `table` or a `buffer` the function gets the address, to read or to write.
 */
export type Access = "row" | "position" | "repeating" | "table" | "buffer";

export interface Layout {
  readonly lane: Lane;
  /** Bytes from one slot to the next. More than the lane needs, where Hive keeps an INT in a long. */
  readonly stride: number;
  readonly access: Access;
  /** The slots are codes, and the function gets their spans. */
  readonly isText: boolean;
}

/** `blend` computes every lane, and stores those that the mask chooses. */
export type Plan = { readonly shape: Shape; readonly blend: boolean };

export function mapSource(
  fn: LaneFunction,
  plan: Plan,
  inputs: readonly Layout[],
  output: Layout,
): FunctionSource {
  const params: Record<string, ValueType> = { ...LOOP_PARAMS, output: "i32", deferred: "i32" };
  const locals: Record<string, ValueType> = {
    ...LOOP_LOCALS,
    ...fn.locals,
    deferredCount: "i32",
    spread: "v128",
  };
  const once: Code[] = [];
  const eachRow: Code[] = [];
  inputs.forEach((input, index) => {
    const arrays = input.isText ? ["input", "bytes", "starts", "ends"] : ["input"];
    for (const array of arrays) params[array + index] = "i32";
    locals[`value${index}`] = input.isText ? "i64" : SCALAR_TYPE[input.lane];
    locals[`vector${index}`] = "v128";
    const varies = input.access === "row" || input.access === "position";
    (varies ? eachRow : once).push(set(`value${index}`, read(input, index)));
  });

  const values = inputs.map((_, index) => `value${index}`);
  const write = store(output.lane, slotOf("output", output), fn.scalar(...values), output.stride);
  const defer = [store("i32", element("deferred", "deferredCount", 4), "row"), increase("deferredCount")];
  eachRow.push(fn.defers ? ifElse(fn.defers(...values), defer, [write]) : write);

  const blocks = plan.blend || plan.shape === SHAPE.dense ? blockLoop(fn, plan, inputs, output) : [];
  const rows = plan.blend && blocks.length > 0 ? [] : [forEachRow(plan.shape, eachRow)];
  return { params, locals, body: [...once, ...blocks, ...rows], result: "deferredCount" };
}

function slotOf(array: string, { access, stride }: Layout): Code {
  return access === "row" || access === "position" ? element(array, access, stride) : codeOf(array);
}

function read(input: Layout, index: number): Code {
  const slot = slotOf(`input${index}`, input);
  if (input.access === "table" || input.access === "buffer") return slot;
  const value = load(input.lane, slot);
  if (!input.isText) return value;
  const start = load("i32", element(`starts${index}`, value, 4));
  const end = load("i32", element(`ends${index}`, value, 4));
  return span(i32.add(`bytes${index}`, start), i32.sub(end, start));
}

/** Lanes must be packed, and the output as wide as the inputs or narrowed to bytes. */
function blockLoop(fn: LaneFunction, { blend }: Plan, inputs: readonly Layout[], output: Layout): Code[] {
  const width = LANE_BYTES[inputs[0].lane];
  const packed = inputs.every(({ stride, access }) => stride === width || access === "repeating");
  const sameWidth = output.stride === width && (output.lane === "i8" || LANE_BYTES[output.lane] === width);
  if (!fn.simd || !packed || !(sameWidth || output.stride === 1)) return [];

  const splats: Code[] = [];
  const sources = inputs.map(({ lane, access }, index): Source => {
    if (access !== "repeating") return { array: `input${index}` };
    splats.push(set(`vector${index}`, splat(lane, `value${index}`)));
    return { repeated: `vector${index}` };
  });
  const results = computeBlock(fn.simd, sources, width);
  const vectors = output.lane === "i8" ? asTruths(results, output.stride) : results;
  return [...splats, forEachBlock(blend ? blendBlock(vectors) : storeBlock(vectors))];
}
