import type { Rows, Slots } from "../../table/vector.ts";
import { element, get, int, LANE_BYTES, type Lane, load, store } from "./code.ts";
import { forEachRow, LOOP_LOCALS, LOOP_PARAMS, loopArguments, shapeOf } from "./loops.ts";
import { invoke, kernelFor } from "./workspace.ts";

/** output[row] = table[codes[row]], for each of the rows. */
export function lookUp(lane: Lane, table: Slots, codes: Int32Array, rows: Rows, output: Slots): void {
  const shape = shapeOf(rows);
  const stride = Math.max(output.BYTES_PER_ELEMENT, LANE_BYTES[lane]);
  const kernel = kernelFor(`lookUp ${lane} ${stride} ${shape}`, () => {
    const code = load("i32", element("codes", get("row"), 4));
    const value = load(lane, element("table", code, LANE_BYTES[lane]));
    return {
      params: [...LOOP_PARAMS, "table", "codes", "output"],
      locals: LOOP_LOCALS,
      body: [forEachRow(shape, [store(lane, stride, element("output", get("row"), stride), value)])],
      result: int(0),
    };
  });
  invoke(kernel, [...loopArguments(rows), table, codes, { mode: "update", array: output }]);
}
