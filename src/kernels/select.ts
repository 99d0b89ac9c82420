/** From truth values to the rows that have them. */
import { type Rows, selectedRows, type Vector } from "../table/vector.ts";
import { nullsOf, valuesOf, ZERO } from "./operands.ts";
import { type Code, i32, ifElse, increase } from "./wasm/code.ts";
import { forEachRow, LOOP_LOCALS, LOOP_PARAMS, loopArguments, shapeOf } from "./wasm/loops.ts";
import type { Operand } from "./wasm/map.ts";
import { element, load, store } from "./wasm/memory.ts";
import { invoke, kernelFor, temporary, Written } from "./wasm/workspace.ts";

/** Sets of truth values, which combine with `|`. */
export const IS_FALSE = 0b001;
export const IS_TRUE = 0b010;
export const IS_UNKNOWN = 0b100;
export const IS_NOT_TRUE = IS_FALSE | IS_UNKNOWN;
export const IS_KNOWN = IS_FALSE | IS_TRUE;

/** How a loop adds `row` to the list, given 1 or 0 for whether it is accepted. */
type Keep = (isAccepted: Code) => Code[];

const LIST_ROW = store("i32", element("kept", "size", 4), "row");

/**
 * The rows whose truth is in `accepted`, in order. `into` may be the rows' own selection. A vector
 * of another type counts as FALSE where it is not NULL.
 *
 * Every row is written, and only the accepted ones move the end on. So there is no branch to mispredict.
 */
export const selectWhere = selecting("select", (isAccepted) => [LIST_ROW, increase("size", isAccepted)]);

/** The same with the obvious `if`, for the experiment that compares the two. */
export const selectByBranching = selecting("select by branching", (isAccepted) => [
  ifElse(isAccepted, [LIST_ROW, increase("size")]),
]);

function selecting(key: string, keep: Keep) {
  return (
    truth: Vector,
    accepted: number,
    rows: Rows,
    into: Int32Array = temporary(Int32Array, rows.count),
  ): Rows => {
    const shape = shapeOf(rows);
    const values = truth.type.kind === "BOOLEAN" ? valuesOf(truth) : ZERO;
    const nulls = nullsOf(truth);
    const variant = (shape * 16 + stepOf(values)) * 16 + (truth.isNull ? 1 + stepOf(nulls) : 0);
    const kernel = kernelFor(key, variant, () => {
      // A NULL row's bit is 2, whatever lies under it.
      const isNull = byteAt("nulls", nulls);
      const value = byteAt("values", values);
      const bit = truth.isNull ? i32.or(i32.shl(isNull, 1), i32.and(value, i32.xor(isNull, 1))) : value;
      return {
        params: { ...LOOP_PARAMS, values: "i32", nulls: "i32", accepted: "i32", kept: "i32" },
        locals: { ...LOOP_LOCALS, size: "i32" },
        body: [forEachRow(shape, keep(i32.and(i32.shr_u("accepted", bit), 1)))],
        result: "size",
      };
    });
    const args = loopArguments(rows);
    args.push(values.array, nulls.array, accepted, new Written(into, "list"));
    return selectedRows(into, invoke(kernel, args));
  };
}

/** Bytes from one row's slot to the next one's. */
function stepOf({ array, access }: Operand): number {
  return access === "repeating" ? 0 : array.BYTES_PER_ELEMENT;
}

function byteAt(name: string, operand: Operand): Code {
  return load("i8", stepOf(operand) === 0 ? name : element(name, "row", stepOf(operand)));
}
