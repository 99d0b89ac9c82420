import { CLEARED_FIRST_BIT } from "../replays.ts";
import type { VectorOpOptions } from "./contract.ts";

/** The old `find_unique` cleared bit 0 when row 0 matched `prev`, undoing what an earlier key column had set. */
export function replayFirstBitBug(
  selected: boolean[],
  starts: readonly number[],
  { replay }: VectorOpOptions,
): void {
  if (replay?.includes(CLEARED_FIRST_BIT.id) && starts[0] !== 0 && selected.length > 0) selected[0] = false;
}
