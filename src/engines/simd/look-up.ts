import { dirtySlots } from "../../kernels/allocate.ts";
import { Mask } from "../../kernels/mask.ts";
import { copySlots } from "../../kernels/move.ts";
import { lookUp } from "../../kernels/wasm/look-up.ts";
import { laneOf } from "../../kernels/wasm/memory.ts";
import { firstRows, type Slots, slotsPerValue, type Vector } from "../../table/vector.ts";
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
export function lookUpEntries({ answers, nulls }: EntryTable, text: Vector, length: number): Vector {
  const gather = (type: SqlType, table: Slots, mattersForNull: boolean) => {
    const array = dirtySlots(type, length);
    lookUp(
      laneOf(type),
      table.subarray(slotsPerValue(type)),
      text.values as Int32Array,
      firstRows(length),
      array,
    );
    if (mattersForNull && text.isNull) {
      const all = Mask.all(length);
      const nullRows = all.without(all.whereKnown(text));
      copySlots(type, { array: table, access: "repeating" }, { array, access: "row" }, nullRows);
    }
    return array;
  };
  work.kernelCalls++;
  work.cellsRead += length;
  work.cellsWritten += length;
  const values = gather(answers.type, answers.values, !answers.isNull?.[0]);
  if (!answers.isNull || nulls === "none") return { ...answers, values, isNull: null };
  const isNull = nulls === "others" ? (gather(BOOLEAN, answers.isNull, true) as Uint8Array) : text.isNull;
  return { ...answers, values, isNull };
}
