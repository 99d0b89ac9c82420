import { allowResidency } from "../../kernels/wasm/workspace.ts";
import type { Slots, Vector } from "../../table/vector.ts";

/** Call once before a scan, with all that it reads. Kernels may keep those arrays resident between queries. */
export function beginScan(columns: readonly Vector[], others: readonly Slots[] = []): void {
  allowResidency([...columns.flatMap(arraysOf), ...others]);
}

function arraysOf({ values, isNull, dictionary }: Vector): (Slots | null)[] {
  return dictionary.kind === "utf8"
    ? [values, isNull, dictionary.bytes, dictionary.offsets]
    : [values, isNull];
}
