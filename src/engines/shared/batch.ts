/** Druid and DataFusion both evaluate expressions over compact batches, where every slot is live. */

import type { Arena } from "../../kernels/memory/arena.ts";
import { expand, take } from "../../kernels/move/move.ts";
import type { InputBatch } from "../../operators/operator.ts";
import type { Input } from "../../plan/pass.ts";
import type { Call, Case, Expr, Literal, Logical } from "../../sql/expression.ts";
import { constantVector, firstRows, type Rows, rowAt, type Vector } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { memoized } from "../../values/memoized.ts";
import { applyCall, type Site } from "./call.ts";
import { binaryCalls, notLowered } from "./rewrites.ts";
import { beginScan } from "./scan.ts";

export interface Batch extends Site {
  readonly rowCount: number;
  /** A column that nothing will read may be missing. */
  readonly columns: readonly Vector[];
  readonly names: readonly string[];
  /** How many of the columns are the user's. Any others come last. */
  readonly ownColumns: number;
  /** The values that sequences hold. */
  readonly shared: ReadonlyMap<number, Vector>;
}

const NOTHING_SHARED = new Map<number, Vector>();

/** Reads batches of the wanted columns. Neither engine has repeating columns, so those get a slot per row. */
export function batchReader(
  arena: Arena,
  { fields, stored }: Input,
  wanted: readonly number[],
  recorder?: Recorder,
): (input: InputBatch) => Batch {
  if (stored)
    beginScan(
      arena,
      wanted.map((index) => stored.columns[index]),
    );
  const names = fields.map(({ name }) => name);
  const ownColumns = fields.filter(({ isInternal }) => !isInternal).length;
  return ({ start, rowCount, column }) => {
    const columns = new Array<Vector>(fields.length);
    for (const index of wanted) columns[index] = expand(arena, column(index), rowCount);
    const tableRow = (slot: number) => start + slot;
    return {
      arena,
      rowCount,
      columns,
      names,
      ownColumns,
      shared: NOTHING_SHARED,
      scanned: rowCount,
      tableRow,
      recorder,
    };
  };
}

/** A compact copy of some rows: of the wanted columns, or by default of all. */
export function takeRows(batch: Batch, rows: Rows, wanted?: readonly number[]): Batch {
  const columns = new Array<Vector>(batch.columns.length);
  for (const index of wanted ?? batch.columns.keys())
    columns[index] = take(batch.arena, batch.columns[index], rows);
  const { arena, names, ownColumns, scanned, recorder } = batch;
  const taken = (vector: Vector) => (vector.isRepeating ? vector : take(arena, vector, rows));
  const shared =
    batch.shared.size === 0
      ? NOTHING_SHARED
      : new Map([...batch.shared].map(([id, vector]) => [id, taken(vector)]));
  // Spreading an object is slow, and this runs for every branch of every batch.
  return {
    arena,
    rowCount: rows.count,
    columns,
    names,
    ownColumns,
    shared,
    scanned,
    tableRow: (slot) => batch.tableRow(rowAt(rows, slot)),
    recorder,
  };
}

/** The same batch, told its table rows directly. A long CASE would otherwise ask through one batch per WHEN. */
export function withOrigin(batch: Batch, origin: Batch, rows: Rows): Batch {
  return { ...batch, tableRow: (slot) => origin.tableRow(rowAt(rows, slot)) };
}

/** A repeating vector is a scalar: one value that stands for every row. */
export abstract class BatchEvaluator {
  readonly binaryCalls = memoized(binaryCalls);
  private readonly scalars = new WeakMap<Literal, Vector>();

  protected abstract logical(expr: Logical, batch: Batch): Vector;
  protected abstract case(expr: Case, batch: Batch): Vector;
  /** Told of each call, to put it into words. */
  protected abstract called(expr: Call, args: readonly Vector[], result: Vector, batch: Batch): void;

  evaluate(expr: Expr, batch: Batch): Vector {
    const routing = batch.recorder?.routing;
    if (expr.kind === "case") routing?.entered(expr, firstRows(batch.rowCount), batch.tableRow);
    const values = this.compute(expr, batch);
    routing?.computed(expr, values, firstRows(batch.rowCount), batch.tableRow);
    return values;
  }

  private compute(expr: Expr, batch: Batch): Vector {
    switch (expr.kind) {
      case "column":
        return batch.columns[expr.index];
      case "literal":
        return this.scalar(expr);
      case "call": {
        const args: Vector[] = [];
        for (const arg of expr.args) args.push(this.evaluate(arg, batch));
        return this.call(expr, args, batch);
      }
      case "logical":
        return this.logical(expr, batch);
      case "case":
        return this.case(expr, batch);
      case "sequence": {
        let value = this.evaluate(expr.args[0], batch);
        for (const step of expr.args.slice(1)) {
          value = this.evaluate(step, { ...batch, shared: new Map(batch.shared).set(expr.id, value) });
        }
        return value;
      }
      case "shared":
        return batch.shared.get(expr.id) ?? constantVector(expr.type, null);
      default:
        throw notLowered(expr);
    }
  }

  call(expr: Call, args: readonly Vector[], batch: Batch): Vector {
    const result = applyCall(expr, args, firstRows(batch.rowCount), batch);
    this.called(expr, args, result, batch);
    return result;
  }

  private scalar(expr: Literal): Vector {
    const scalar = this.scalars.get(expr) ?? constantVector(expr.type, expr.value);
    this.scalars.set(expr, scalar);
    return scalar;
  }
}
