/** What becomes of a batch's outputs, in a result or in an aggregate without groups. Every engine's run has these steps. */

import { printWritten } from "../sql/print.ts";
import type { AggregateCall } from "../sql/query.ts";
import type { Field } from "../table/table.ts";
import type { Vector } from "../table/vector.ts";
import { vectorOf } from "../table/vector.ts";
import type { Aggregation } from "../values/aggregates.ts";
import { formatLiteral, formatValue } from "../values/text-form.ts";
import type { Value } from "../values/types.ts";
import { BIGINT, type SqlType } from "../values/types.ts";
import { formatCount, plural } from "../values/wording.ts";
import { arrayOf } from "./loops/arrays.ts";
import { addOne, combineInto, runningName } from "./loops/fold.ts";
import { arrayNameOf } from "./loops/formula.ts";
import type { Program } from "./loops/program.ts";
import { compactLoop, fetchLoop, nullTest, pointingAt } from "./loops/shapes.ts";
import { everySlot, rowName } from "./loops/walks.ts";
import { code, say, strong } from "./sentence.ts";
import { MARK, type Mark, type Origins, type StepDraft, type Strip } from "./step.ts";
import type { BatchRange } from "./steps.ts";
import { MAX_SHOWN, nameRange } from "./steps.ts";
import { slotRows, stripOf } from "./strips.ts";

/** Without GROUP BY, every row goes into the same one. */
const ONE_GROUP: Origins = { output: [[0, 0]] };

interface NamedValues extends Field {
  readonly values: readonly Value[];
}

function valuesStrip({ name, type, values }: NamedValues, mark: Mark): Strip {
  return stripOf(name, vectorOf(type, values), mark.repeat(values.length));
}

function resultRows(from: number, count: number): { rows: number[]; rowsLabel: string } {
  return { rows: Array.from({ length: count }, (_, index) => from + index), rowsLabel: "result row" };
}

/** Computed columns come last in `SELECT *, e`, and are the ones to see. */
export function lastColumns<T>(columns: readonly T[]): T[] {
  return columns.slice(-MAX_SHOWN);
}

export interface Added {
  /** The `lastColumns` of the rows that were added. */
  readonly columns: readonly NamedValues[];
  readonly columnCount: number;
  /** The batch's row that each came from. */
  readonly fromRows: readonly number[];
  /** The rows that LIMIT and OFFSET left out. */
  readonly cut: number;
  readonly total: number;
  /** Whether they are the query's result, and not rows that a later pipeline will read. */
  readonly isFinal: boolean;
}

export function outputStep({ columns, columnCount, fromRows, cut, total, isFinal }: Added): StepDraft {
  const count = columns.at(0)?.values.length ?? 0;
  const numbering = resultRows(total - count, count);
  const leftOut = cut > 0 ? ` LIMIT and OFFSET leave out ${formatCount(cut)}.` : "";
  const hidden = columnCount - columns.length;
  const target = isFinal
    ? "the result, which now has"
    : "the rows that are stored for later, which now number";
  const lines = count === 0 ? [] : columns.map((column) => valuesStrip(column, MARK.written));
  return {
    op: isFinal ? "output" : "store",
    title: isFinal ? "Result" : "Stored rows",
    label: `${isFinal ? "output" : "store"} ${plural(count, "row")}`,
    sentence: say`This batch adds ${strong(plural(count, "row"))} to ${target} ${formatCount(total)}.${leftOut}`,
    panels: [
      {
        title: isFinal ? "result" : "stored rows",
        subtitle: "rows from this batch",
        focus: true,
        ...numbering,
        ...(isFinal ? { origins: { output: slotRows(numbering.rows) } } : { rowsLabel: "stored row" }),
        fromRows,
        lines,
        footer: hidden > 0 ? `${plural(hidden, "earlier column")} not shown` : undefined,
      },
    ],
    loop: compactLoop(
      everySlot(
        count,
        rowName((slot) => total - count + slot),
      ),
      lines,
    ),
  };
}

export interface Totals {
  readonly count: number;
  readonly total: Value;
}

/** With the totals from `before`, the step has a loop. */
export function stateStrips(
  { combine, param }: Aggregation,
  { count, total }: Totals,
  before?: Totals,
  mark: Mark = MARK.written,
): Strip[] {
  const stateOf = (label: string, type: SqlType, now: Value, old: Value = null): Strip => ({
    ...valuesStrip({ name: label, type, values: [now] }, mark),
    before: before && [formatValue(old, type)],
  });
  const counted = stateOf("count", BIGINT, BigInt(count), BigInt(before?.count ?? 0));
  return combine ? [counted, stateOf("running value", param, total, before?.total)] : [counted];
}

export function accumulateStep(
  call: AggregateCall,
  values: readonly Value[],
  fromRows: readonly number[],
  { count, total }: Totals,
  before?: Totals,
): StepDraft {
  const { combine, param } = call.aggregation;
  const { name } = call.column;
  const mark = values.some((value) => value !== null) ? MARK.written : MARK.idle;
  const state = stateStrips(call.aggregation, { count, total }, before, mark);
  const running = combine ? `, and the running value is ${formatLiteral(total, param)}` : "";
  const input = valuesStrip({ name: printWritten(call.expr, 24), type: param, values }, MARK.read);
  return {
    op: "accumulate",
    title: "Accumulator",
    label: name,
    span: call.span,
    sentence: say`${code(name)} is given ${plural(values.length, "value")} and skips the NULLs. It has counted ${strong(formatCount(count))} so far${running}.`,
    panels: [
      {
        title: "input",
        isContext: true,
        ...resultRows(0, values.length),
        rowsLabel: "value",
        fromRows,
        lines: [input],
      },
      { title: name, subtitle: "state", focus: true, rows: [], origins: ONE_GROUP, lines: state },
    ],
    loop: before && accumulateLoop(call, values, before, input, state),
  };
}

function accumulateLoop(
  { aggregation: { combine, param }, expr }: AggregateCall,
  values: readonly Value[],
  before: Totals,
  strip: Strip,
  [count, total]: readonly Strip[],
): Program {
  const input = { ...arrayOf(strip, arrayNameOf(expr)), mayBeNull: values.includes(null) };
  const stateOf = (code: string, held: Strip) => ({ code, array: arrayOf(held), slotOf: () => 0 });
  const isCountOfRows = !combine && expr.kind === "literal" && !input.mayBeNull;
  const body = [...(isCountOfRows ? [] : nullTest([input])), addOne(stateOf("count", count), [before.count])];
  if (combine) {
    const state = stateOf(runningName(combine), total);
    body.push(combineInto(state, [before.total], { combine, param }, input, (slot) => values[slot]));
  }
  return {
    walk: pointingAt(
      input,
      everySlot(values.length, (slot) => `value ${slot}`),
    ),
    body,
  };
}

export function finishStep(totals: readonly NamedValues[]): StepDraft {
  const lines = totals.slice(0, MAX_SHOWN).map((total) => valuesStrip(total, MARK.written));
  return {
    op: "finish",
    title: "Accumulator",
    label: "final values",
    sentence: say`No rows are left, so each aggregate gives its ${strong("final value")}.`,
    panels: [{ title: "aggregates", focus: true, rows: [], origins: ONE_GROUP, lines }],
  };
}

/** For a batch that an earlier stage of the same pipeline gave. */
export function handedOver(start: number, rowCount: number): BatchRange["purpose"] {
  const walk = everySlot(
    rowCount,
    rowName((slot) => start + slot),
  );
  return { loop: fetchLoop(walk, "the next row that the stage before let through") };
}

/** A batch of what an earlier pipeline left. */
export function readStep(
  range: BatchRange,
  fields: readonly Field[],
  column: (index: number) => Vector,
): StepDraft {
  const lines = fields
    .slice(0, MAX_SHOWN)
    .map(({ name }, index) => stripOf(name, column(index), MARK.read.repeat(range.rowCount)));
  return {
    op: "read",
    title: "Pipeline",
    label: range.label(),
    sentence: say`The query's next stage, a new ${strong("pipeline")}, starts from what an earlier one left. It reads ${nameRange(range)}.`,
    panels: [{ title: "batch", focus: true, lines }],
  };
}
