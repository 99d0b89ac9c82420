import { dirtySlots } from "../../kernels/allocate.ts";
import type { Mask } from "../../kernels/mask.ts";
import { nullsOf, valuesOf } from "../../kernels/operands.ts";
import { LOOK_UP_AFTER_NULL, tableOperand } from "../../kernels/wasm/look-up.ts";
import { mapLanes } from "../../kernels/wasm/map.ts";
import { laneOf } from "../../kernels/wasm/memory.ts";
import { firstRows, type Slots, type Vector } from "../../table/vector.ts";
import { work } from "../../trace/work.ts";
import { BOOLEAN, type SqlType } from "../../values/types.ts";

/** An expression's value for every entry of one column's dictionary. */
export interface EntryTable {
  readonly column: number;
  /** NULL, then each entry in turn. */
  readonly entries: Vector;
  readonly answers: Vector;
  /** Which answers are NULL. */
  readonly nulls: "none" | "only for NULL" | "others";
}

/** A lookup cannot fail, so it runs for every row, which is cheaper than walking the mask. */
export function lookUpEntries({ answers, nulls }: EntryTable, text: Vector, { length }: Mask): Vector {
  const gather = (type: SqlType, table: Slots) => {
    const array = dirtySlots(type, length);
    const inputs = [tableOperand(table), valuesOf(text), nullsOf(text)];
    mapLanes(LOOK_UP_AFTER_NULL[laneOf(type)], inputs, { array, access: "row" }, firstRows(length));
    return array;
  };
  work.kernelCalls++;
  work.cellsRead += length;
  work.cellsWritten += length;
  const values = gather(answers.type, answers.values);
  if (!answers.isNull || nulls === "none") return { ...answers, values, isNull: null };
  return {
    ...answers,
    values,
    isNull: nulls === "others" ? (gather(BOOLEAN, answers.isNull) as Uint8Array) : text.isNull,
  };
}
