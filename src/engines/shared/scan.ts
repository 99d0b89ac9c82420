import { allowResidency } from "../../kernels/wasm/workspace.ts";
import { readAs, type Table } from "../../table/table.ts";
import type { Vector } from "../../table/vector.ts";

/** What each column reads as. Kernels may keep these arrays resident between queries. */
export function openColumns(table: Table): Vector[] {
  allowResidency(table.columns.flatMap((column) => [column.values, column.isNull]));
  return table.columns.map(readAs);
}
