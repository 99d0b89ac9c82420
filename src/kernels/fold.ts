/** Aggregates: folding a vector's non-NULL values into one, in row order. */
import { type Rows, rowAt, storedReader, type Vector, vectorOf } from "../table/vector.ts";
import { work } from "../trace/work.ts";
import type { Aggregation } from "../values/aggregates.ts";
import type { Operation } from "../values/operation.ts";
import type { Datum, Value } from "../values/types.ts";
import { valuesOf } from "./operands.ts";
import { IS_KNOWN, selectWhere } from "./select.ts";
import { element, get, int, LANE_BYTES, load, SCALAR_TYPE, set, store } from "./wasm/code.ts";
import { type LaneFunction, laneFunctionOf } from "./wasm/lanes.ts";
import { forEachRow, LOOP_LOCALS, LOOP_PARAMS, loopArguments, shapeOf } from "./wasm/loops.ts";
import { invoke, kernelFor } from "./wasm/workspace.ts";

export class Accumulator {
  total: Value = null;
  count = 0;

  constructor(readonly aggregation: Aggregation) {}

  /** The definition, one value at a time. */
  addValue(value: Value): void {
    if (value === null) return;
    const { combine } = this.aggregation;
    this.count++;
    if (combine)
      this.total = this.total === null ? value : combine.apply(this.total as never, value as never);
  }

  addVector(vector: Vector, rows: Rows): void {
    work.kernelCalls++;
    work.cellsRead += rows.count;
    const present = vector.isNull ? selectWhere(vector, IS_KNOWN, rows) : rows;
    if (present.count === 0) return;
    const { combine } = this.aggregation;
    const lanes = combine && laneFunctionOf(combine);
    const read = storedReader(vector);
    const valueAt = (position: number) => read(vector.isRepeating ? 0 : rowAt(present, position));
    if (combine && !lanes) {
      for (let position = 0; position < present.count; position++) this.addValue(valueAt(position));
      return;
    }
    if (combine && lanes) {
      const skipped = this.total === null ? 1 : 0;
      this.total = foldLanes(combine, lanes, this.total ?? valueAt(0), vector, present, skipped);
    }
    this.count += present.count;
  }

  result(): Value {
    return this.aggregation.finish(this.total, this.count);
  }
}

/** Folds the rows after the first `skipped` into `seed`. */
function foldLanes(
  combine: Operation,
  fn: LaneFunction,
  seed: Datum,
  vector: Vector,
  rows: Rows,
  skipped: number,
): Datum {
  const shape = shapeOf(rows);
  const { array, access } = valuesOf(vector);
  const lane = fn.output;
  const stride = array.BYTES_PER_ELEMENT;
  const kernel = kernelFor(`fold ${fn.key} ${shape} ${stride}${access}`, () => {
    const value = load(lane, access === "repeating" ? get("values") : element("values", get("row"), stride));
    return {
      params: [...LOOP_PARAMS, "skipped", "values", "cell"],
      locals: { ...LOOP_LOCALS, total: SCALAR_TYPE[lane], value: SCALAR_TYPE[lane] },
      body: [
        set("position", get("skipped")),
        set("total", load(lane, get("cell"))),
        forEachRow(shape, [set("value", value), set("total", fn.scalar(get("total"), get("value")))]),
        store(lane, LANE_BYTES[lane], get("cell"), get("total")),
      ],
      result: int(0),
    };
  });
  const cell = vectorOf(combine.returns, [seed]);
  invoke(kernel, [...loopArguments(rows), skipped, array, { mode: "update", array: cell.values }]);
  return storedReader(cell)(0);
}
