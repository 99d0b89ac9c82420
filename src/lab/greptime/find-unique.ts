import { work } from "../../trace/work.ts";
import type { Value } from "../../values/types.ts";
import { plural } from "../../values/wording.ts";
import { followsQuirk, panic, type VectorOpOptions } from "./contract.ts";
import { dataTypeName } from "./data-type.ts";
import { replayFirstBitBug } from "./faults.ts";
import type { GreptimeVector } from "./vectors.ts";

/**
 * Sets the bit of each row that differs from the row before it. Row 0 is compared with the last row
 * of `prev`. No bit is ever cleared, so several key columns can share one bitmap. Returns the rows
 * that it set.
 */
export function findUnique(
  vector: GreptimeVector,
  selected: boolean[],
  prev: GreptimeVector | null = null,
  options: VectorOpOptions = {},
): number[] {
  if (vector.length === 0) return [];
  if (vector.kind === "dictionary" && followsQuirk(options, "a dictionary does nothing at all")) return [];
  checkBitmap(vector, selected, options);

  const values = vector.toValues();
  const last = comparablePrev(vector, prev, options)?.toValues().at(-1);
  const isNanConstant = vector.kind === "constant" && Number.isNaN(vector.value);
  const isSame =
    isNanConstant && followsQuirk(options, "a constant NaN equals itself") ? Object.is : ieeeEqual;
  const starts = values.flatMap((value, row) =>
    isSame(row === 0 ? last : values[row - 1], value) ? [] : [row],
  );
  for (const row of starts) {
    if (row >= selected.length) panic(`bit ${row} is outside a bitmap of ${plural(selected.length, "bit")}`);
    selected[row] = true;
  }
  work.kernelCalls++;
  work.cellsRead += vector.kind === "constant" ? 1 : vector.length;
  work.cellsWritten += starts.length;
  replayFirstBitBug(selected, starts, options);
  return starts;
}

/** Each NaN is new, and 0 is the same as -0. */
function ieeeEqual(a: Value | undefined, b: Value): boolean {
  return a === b;
}

function checkBitmap(
  { kind, length }: GreptimeVector,
  selected: readonly boolean[],
  options: VectorOpOptions,
): void {
  if (selected.length === length) return;
  if (selected.length > length && followsQuirk(options, "a longer bitmap is accepted")) return;
  const isUnchecked = selected.length < length && (kind === "constant" || kind === "null");
  if (isUnchecked && followsQuirk(options, "a constant or null vector does not check the bitmap's length"))
    return;
  panic(`the bitmap must have one bit per row, but it has ${selected.length} for ${plural(length, "row")}`);
}

/** Upstream downcasts `prev` to its own class, so the kind matters there as well as the type. */
function comparablePrev(
  vector: GreptimeVector,
  prev: GreptimeVector | null,
  options: VectorOpOptions,
): GreptimeVector | null {
  if (!prev) return null;
  const [ours, theirs] = [dataTypeName(vector.type), dataTypeName(prev.type)];
  if (vector.kind !== "dictionary" && (ours !== theirs || prev.kind !== vector.kind)) {
    const isStrict =
      vector.kind === "flat" && (vector.type.kind === "VARCHAR" || vector.type.kind === "BOOLEAN");
    if (!isStrict && followsQuirk(options, "a prev of another kind or type counts as absent")) return null;
    if (
      isStrict &&
      ours === theirs &&
      followsQuirk(options, "text and booleans panic unless prev is flat too")
    )
      panic(`prev must be a flat ${ours} vector, but it is a ${prev.kind} one`);
  }
  return ours === theirs ? prev : panic(`prev must have the vector's type ${ours}, but it has ${theirs}`);
}
