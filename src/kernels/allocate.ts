/** Arrays for kernels' results. Inside a batch they are temporaries, valid until it ends. */
import { arrayKindOf, extentOf, type Rows, type Slots, slotsPerValue } from "../table/vector.ts";
import type { SqlType } from "../values/types.ts";
import { isMasked } from "./wasm/loops.ts";
import { temporary } from "./wasm/workspace.ts";

/** Slots that hold leftovers, for a kernel that writes them all. */
export function dirtySlots(type: SqlType, length: number): Slots {
  return temporary(arrayKindOf(type), length * slotsPerValue(type));
}

/** How many slots an array needs, to have one for each of the rows. */
export function reachOf(rows: Rows): number {
  return isMasked(rows) ? rows.length : extentOf(rows);
}
