/** Arrays for kernels' results. Inside a batch they are temporaries, valid until it ends. */
import { extentOf, type Rows, type Slots, slotsPerValue } from "../table/vector.ts";
import type { SqlType } from "../values/types.ts";
import { isMasked } from "./wasm/loops.ts";
import { type Lane, laneOf } from "./wasm/memory.ts";
import { type ArrayKind, temporary } from "./wasm/workspace.ts";

const ARRAY_KINDS: Readonly<Record<Lane, ArrayKind<Slots>>> = {
  i8: Uint8Array,
  i32: Int32Array,
  i64: BigInt64Array,
  f64: Float64Array,
  i128: BigInt64Array,
};

/** Slots that hold leftovers, for a kernel that writes them all. */
export function dirtySlots(type: SqlType, length: number): Slots {
  return temporary(ARRAY_KINDS[laneOf(type)], length * slotsPerValue(type));
}

/** How many slots an array needs, to have one for each of the rows. */
export function reachOf(rows: Rows): number {
  return isMasked(rows) ? rows.length : extentOf(rows);
}
