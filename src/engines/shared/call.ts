import type { Hints } from "../../kernels/compute/apply.ts";
import { apply, type Buffers } from "../../kernels/compute/apply.ts";
import { RowFailure } from "../../kernels/compute/lift.ts";
import type { Arena } from "../../kernels/memory/arena.ts";
import { failedCall } from "../../sql/evaluate.ts";
import type { Call } from "../../sql/expression.ts";
import { printSql, printWritten } from "../../sql/print.ts";
import { extentOf, listRows, type Rows, selectedRows, type Vector, valueReader } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { MARK, type Notice } from "../../trace/step.ts";
import { errorStep, wrappedAt } from "../../trace/steps.ts";
import { marksOf, stripOf } from "../../trace/strips.ts";
import { work } from "../../trace/work.ts";
import { unwrappedResult } from "../../values/operation.ts";

/** Where a call happens. */
export interface Site {
  readonly arena: Arena;
  /** The rows that the scan read for this batch, before any were filtered out. */
  readonly scanned: number;
  readonly tableRow: (slot: number) => number;
  readonly recorder?: Recorder;
}

/** Runs one call over vectors. A failure names the table row, and is recorded with its operands. */
export function applyCall(
  expr: Call,
  args: readonly Vector[],
  rows: Rows,
  site: Site,
  into?: Buffers,
  hints?: Hints,
): Vector {
  try {
    work.rowsSkipped += site.scanned - rows.count;
    return apply(site.arena, expr.operation, args, rows, into, hints);
  } catch (failure) {
    if (!(failure instanceof RowFailure)) throw failure;
    const error = failedCall(failure.reason, expr, failure.args, site.tableRow(failure.slot));
    if (site.recorder?.isOn) {
      const length = extentOf(rows);
      const marks = marksOf(
        length,
        MARK.skipped,
        [rows, MARK.idle],
        [selectedRows(Int32Array.of(failure.slot)), MARK.read],
      );
      const lines = args.map((arg, index) => stripOf(printWritten(expr.args[index], 24), arg, marks));
      const slots = Array.from({ length }, (_, slot) => site.tableRow(slot));
      site.recorder.append(
        errorStep(error, [{ title: printSql(expr), subtitle: "operands", focus: true, rows: slots, lines }]),
      );
    }
    throw error;
  }
}

/** Marks a step whose integer arithmetic wrapped around. */
export function wrapNotice(
  expr: Call,
  args: readonly Vector[],
  rows: Rows,
  tableRow: Site["tableRow"],
): Notice | undefined {
  if (!expr.operation.exact) return undefined;
  const readers = args.map(valueReader);
  const argsAt = (slot: number) => readers.map((read) => read(slot));
  const wrapped = listRows(rows).filter(
    (slot) => unwrappedResult(expr.operation, argsAt(slot)) !== undefined,
  );
  return wrapped.length === 0
    ? undefined
    : wrappedAt(expr, argsAt(wrapped[0]), tableRow(wrapped[0]), wrapped.length - 1);
}
