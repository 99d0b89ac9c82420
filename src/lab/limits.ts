import { QueryError } from "../values/errors.ts";
import { formatCount } from "../values/wording.ts";

/** The lab draws every slot at every step, and re-runs on each keystroke. */
export const LAB_LIMITS = {
  characters: 100_000,
  statements: 300,
  nesting: 32,
  slots: 2_048,
  /** Vectors inside one vector or batch, itself included. */
  parts: 32,
  /** Values that reading every row of a nested vector may visit. */
  elements: 16_384,
  /** Drawn by all steps together. */
  cells: 400_000,
  textBytes: 1_024,
} as const;

export function checkSlots(count: number): number {
  if (count <= LAB_LIMITS.slots) return count;
  const most = formatCount(LAB_LIMITS.slots);
  throw new QueryError("limit", `a vector in the lab may have ${most} slots, not ${formatCount(count)}`);
}
