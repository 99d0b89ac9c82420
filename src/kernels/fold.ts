/** Aggregates: folding a vector's non-NULL values into one, in row order. */
import {
  type Rows,
  rowAt,
  selectedRows,
  storedReader,
  type Vector,
  valueReader,
  vectorOf,
} from "../table/vector.ts";
import { work } from "../trace/work.ts";
import type { Aggregation } from "../values/aggregates.ts";
import type { Operation } from "../values/operation.ts";
import type { Datum, Value } from "../values/types.ts";
import { Mask } from "./mask.ts";
import { valuesOf } from "./operands.ts";
import { difference } from "./row-sets.ts";
import { IS_KNOWN, selectWhere } from "./select.ts";
import { set } from "./wasm/code.ts";
import type { LaneFunction } from "./wasm/lane-function.ts";
import { laneFunctionOf } from "./wasm/lanes.ts";
import { forEachRow, LOOP_LOCALS, LOOP_PARAMS, loopArguments, shapeOf } from "./wasm/loops.ts";
import { element, LANE_BYTES, load, SCALAR_TYPE, store } from "./wasm/memory.ts";
import { invoke, kernelFor, Written } from "./wasm/workspace.ts";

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
    const present = knownRows(vector, rows);
    const { combine } = this.aggregation;
    const lanes = combine && laneFunctionOf(combine);
    if (!combine) this.count += present.count;
    else if (!lanes || lanes.defers) this.addEach(vector, present);
    else if (present.count > 0) {
      // The first value of all is the seed.
      const rest = this.total === null ? this.addFirst(vector, present) : present;
      this.total = foldLanes(combine, lanes, this.total as Datum, vector, rest);
      this.count += rest.count;
    }
  }

  private addEach(vector: Vector, rows: Rows): void {
    const read = valueReader(vector);
    for (let position = 0; position < rows.count; position++) this.addValue(read(rowAt(rows, position)));
  }

  /** Returns the other rows. */
  private addFirst(vector: Vector, rows: Rows): Rows {
    const first = selectedRows(Int32Array.of(rowAt(rows, 0)));
    this.addEach(vector, first);
    return difference(rows, first);
  }

  result(): Value {
    return this.aggregation.finish(this.total, this.count);
  }
}

function knownRows(vector: Vector, rows: Rows): Rows {
  if (!vector.isNull) return rows;
  if (rows instanceof Mask) return rows.whereKnown(vector);
  return rows.selection ? selectWhere(vector, IS_KNOWN, rows) : Mask.all(rows.count).whereKnown(vector);
}

function foldLanes(combine: Operation, fn: LaneFunction, seed: Datum, vector: Vector, rows: Rows): Datum {
  const shape = shapeOf(rows);
  const { array, access } = valuesOf(vector);
  const lane = fn.output;
  const step = access === "repeating" ? 0 : Math.max(array.BYTES_PER_ELEMENT, LANE_BYTES[lane]);
  const kernel = kernelFor(`fold ${fn.key}`, shape * 32 + step, () => {
    const value = load(lane, step === 0 ? "values" : element("values", "row", step));
    return {
      params: { ...LOOP_PARAMS, values: "i32", cell: "i32" },
      locals: { ...LOOP_LOCALS, ...fn.locals, total: SCALAR_TYPE[lane], value: SCALAR_TYPE[lane] },
      body: [
        set("total", load(lane, "cell")),
        forEachRow(shape, [set("value", value), set("total", fn.scalar("total", "value"))]),
        store(lane, "cell", "total"),
      ],
      result: 0,
    };
  });
  const cell = vectorOf(combine.returns, [seed]);
  invoke(kernel, [...loopArguments(rows), array, new Written(cell.values, "partly")]);
  return storedReader(cell)(0);
}
