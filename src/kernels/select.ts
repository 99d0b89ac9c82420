/** From truth values to the rows that have them. */
import { type Rows, selectedRows, type Vector } from "../table/vector.ts";
import { nullsOf, valuesOf, ZERO } from "./operands.ts";
import { type Code, choose, element, get, increase, int, load, store } from "./wasm/code.ts";
import { forEachRow, LOOP_LOCALS, LOOP_PARAMS, loopArguments, shapeOf } from "./wasm/loops.ts";
import type { Operand } from "./wasm/map.ts";
import { invoke, kernelFor } from "./wasm/workspace.ts";

/** Sets of truth values, which combine with `|`. */
export const IS_FALSE = 0b001;
export const IS_TRUE = 0b010;
export const IS_UNKNOWN = 0b100;
export const IS_NOT_TRUE = IS_FALSE | IS_UNKNOWN;
export const IS_KNOWN = IS_FALSE | IS_TRUE;

/**
 * The rows whose truth is in `accepted`, in order. `into` may be the rows' own selection. A vector
 * of another type counts as FALSE where it is not NULL.
 */
export function selectWhere(
  truth: Vector,
  accepted: number,
  rows: Rows,
  into: Int32Array = new Int32Array(rows.count),
): Rows {
  const shape = shapeOf(rows);
  const values = truth.type.kind === "BOOLEAN" ? valuesOf(truth) : ZERO;
  const nulls = nullsOf(truth);
  const kernel = kernelFor(
    `select ${shape} ${values.array.BYTES_PER_ELEMENT}${values.access} ${nulls.access}`,
    () => {
      const bit = choose(byteAt("nulls", nulls), int(2), byteAt("values", values));
      // Every row is written, and only the accepted ones move the end on. So there is no branch to mispredict.
      const body = [
        store("i32", 4, element("kept", get("size"), 4), get("row")),
        increase("size", ["i32.and", ["i32.shr_u", get("accepted"), bit], int(1)]),
      ];
      return {
        params: [...LOOP_PARAMS, "values", "nulls", "accepted", "kept"],
        locals: { ...LOOP_LOCALS, size: "i32" },
        body: [forEachRow(shape, body)],
        result: get("size"),
      };
    },
  );
  const count = invoke(kernel, [
    ...loopArguments(rows),
    values.array,
    nulls.array,
    accepted,
    { mode: "list", array: into },
  ]);
  return selectedRows(into, count);
}

function byteAt(name: string, { array, access }: Operand): Code {
  return load("i8", access === "repeating" ? get(name) : element(name, get("row"), array.BYTES_PER_ELEMENT));
}
