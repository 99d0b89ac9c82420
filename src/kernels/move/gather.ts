/** Reads a vector at any indices. */

import type { Layout, Slots } from "../../table/layout.ts";
import { LAYOUT_BYTES, layoutOf, storedLayout } from "../../table/layout.ts";
import type { Indices, Vector } from "../../table/vector.ts";
import { constantVector } from "../../table/vector.ts";
import type { Arena } from "../memory/arena.ts";
import { dirtySlots } from "../memory/arena.ts";
import type { Memory } from "../memory/memory.ts";
import { type Code, i32 } from "../wasm/code.ts";
import { Written } from "../wasm/kernel.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { forEachRow, SHAPE } from "../wasm/loops.ts";
import { integers, runKernel } from "../wasm/named.ts";

/** An index that stands for NULL, as where an outer join found no match. */
export const NO_ROW = -1;

/** More indices go in pieces, so that neither they nor their values need room in the kernels' memory all at once. */
const PIECE = 2 ** 16;

/** The values at the indices, in the source's own layout. */
export function gather(arena: Arena, source: Vector, indices: Indices): Vector {
  return source.isRepeating ? source : gatherAs(arena, source, indices, storedLayout(source));
}

/** The values at the indices, with a slot for each, in the layout of their type unless another is given. */
export function gatherAs(
  arena: Arena,
  source: Vector,
  indices: Indices,
  layout = layoutOf(source.type),
): Vector {
  const { type, dictionary } = source;
  const values = gathered(arena, valuesIn(source), indices, layout, "value");
  const isNull = source.isNull && (gathered(arena, flagsIn(source), indices, "i8", "value") as Uint8Array);
  return { type, values, isNull, isRepeating: false, dictionary };
}

/** `gatherAs`, for indices of which some may be NO_ROW. */
export function gatherOrNull(
  arena: Arena,
  given: Vector,
  indices: Indices,
  layout = layoutOf(given.type),
): Vector {
  if (!indices.includes(NO_ROW)) return gatherAs(arena, given, indices, layout);
  const source = given.values.length === 0 ? constantVector(given.type, null) : given;
  const { type, dictionary } = source;
  const values = gathered(arena, valuesIn(source), indices, layout, "value or first");
  const isNull = gathered(arena, flagsIn(source), indices, "i8", "flag or set") as Uint8Array;
  return { type, values, isNull, isRepeating: false, dictionary };
}

/** `gather`, for plain numbers such as those of rows. */
export function gatherNumbers(arena: Arena, array: Int32Array, indices: Indices): Int32Array {
  return gathered(arena, { array, layout: "i32", isRepeating: false }, indices, "i32", "value") as Int32Array;
}

interface Source {
  readonly array: Slots;
  readonly layout: Layout;
  readonly isRepeating: boolean;
}

const NO_FLAGS = Uint8Array.of(0);

function valuesIn(vector: Vector): Source {
  return { array: vector.values, layout: storedLayout(vector), isRepeating: vector.isRepeating };
}

function flagsIn({ isNull, isRepeating }: Vector): Source {
  return { array: isNull ?? NO_FLAGS, layout: "i8", isRepeating: isRepeating || !isNull };
}

/** Row 0 stands in for NO_ROW, so that every slot holds a valid value. */
const ROW_OR_FIRST = i32.and("row", i32.xor(i32.shr_s("row", 31), -1));

const READINGS = {
  value: (at) => at(["local.get", "$row"]),
  "value or first": (at) => at(ROW_OR_FIRST),
  "flag or set": (at) => i32.or(at(ROW_OR_FIRST), i32.shr_u("row", 31)),
} satisfies Record<string, (at: (row: Code) => Code) => Code>;

type Reading = keyof typeof READINGS;

function gathered(arena: Arena, source: Source, indices: Indices, layout: Layout, reading: Reading): Slots {
  const { memory } = arena;
  const target = dirtySlots(arena, layout, indices.length);
  if (indices.length <= PIECE) return gatherInto(memory, source, indices, target, layout, reading);
  const letGo = memory.keepForQuery(source.array);
  const width = target.length / indices.length;
  for (let from = 0; from < indices.length; from += PIECE) {
    const piece = target.subarray(from * width, (from + PIECE) * width);
    gatherInto(memory, source, indices.subarray(from, from + PIECE), piece, layout, reading);
  }
  letGo();
  return target;
}

function gatherInto(
  memory: Memory,
  { array, layout: from, isRepeating }: Source,
  indices: Indices,
  target: Slots,
  to: Layout,
  reading: Reading,
): Slots {
  if (indices.length === 0) return target;
  const args = {
    count: indices.length,
    chosen: indices,
    source: array,
    target: new Written(target, "whole"),
  };
  runKernel(memory, `gather ${reading} ${from} ${to} ${isRepeating}`, args, () => {
    const stride = LAYOUT_BYTES[from];
    const at = (row: Code) => load(to, isRepeating ? "source" : element("source", row, stride), stride);
    const copy = store(to, element("target", "position", LAYOUT_BYTES[to]), READINGS[reading](at));
    return { locals: integers("position", "row"), body: [forEachRow(SHAPE.selection, [copy])], result: 0 };
  });
  return target;
}
