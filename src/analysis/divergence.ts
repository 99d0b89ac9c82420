/** Where a wrong answer first goes wrong: the batch, the step and the slot. */
import { batchCountOf, type Execution } from "../engines/execute.ts";
import type { Configuration } from "../engines/options.ts";
import { record } from "../engines/trace.ts";
import type { Query } from "../sql/query.ts";
import type { Table } from "../table/table.ts";
import { sliceVector } from "../table/vector.ts";
import { isStrip, MARK, type Step, type Strip } from "../trace/step.ts";
import { check, withoutReplays } from "./check.ts";

/** Indices into a step's picture. */
export interface SlotPlace {
  readonly panel: number;
  readonly line: number;
  readonly slot: number;
}

export interface Divergence {
  readonly batch: number;
  readonly step: number;
  /** Absent when it is the step itself that should not have happened. */
  readonly slot?: SlotPlace;
}

function firstRowsOf(table: Table, rowCount: number): Table {
  const columns = table.columns.map((column) => {
    const { values, isNull } = sliceVector({ ...column, isRepeating: false }, 0, rowCount);
    return { ...column, values, isNull };
  });
  return { columns, rowCount: Math.min(rowCount, table.rowCount) };
}

/**
 * Call it for a run whose answer is wrong. The batch is the first after which the answer so far is
 * wrong. The step is the first that differs from the same engine's with every replay off, or, if
 * none does, the one that ends the batch.
 */
export function* findDivergence(query: Query, configuration: Configuration): Execution<Divergence> {
  const { batchSize } = configuration;
  let low = 0;
  let high = Math.max(0, batchCountOf(query.table, batchSize) - 1);
  while (low < high) {
    const middle = (low + high) >> 1;
    const verdict = yield* check(
      { ...query, table: firstRowsOf(query.table, (middle + 1) * batchSize) },
      configuration,
    );
    if (verdict.kind === "wrong") high = middle;
    else low = middle + 1;
  }
  const { steps } = yield* record(query, configuration, low);
  const clean = yield* record(query, withoutReplays(configuration), low);
  return { batch: low, ...(firstWrongStep(steps, clean.steps) ?? { step: steps.length - 1 }) };
}

export function firstWrongStep(
  steps: readonly Step[],
  right: readonly Step[],
): Omit<Divergence, "batch"> | undefined {
  for (const [index, step] of steps.entries()) {
    const other = right.at(index);
    if (other?.op !== step.op) return { step: index };
    const slot = firstWrongSlot(step, other);
    if (slot) return { step: index, slot };
    if (codeOf(step) !== codeOf(other)) return { step: index };
  }
  return undefined;
}

function codeOf(step: Step): string {
  return JSON.stringify(step.panels.flatMap(({ lines }) => lines.filter((line) => line.kind === "code")));
}

/** A slot that holds only a leftover cannot be wrong. */
function meaning({ cells, marks }: Strip, slot: number): string | null | undefined {
  return marks[slot] === MARK.stale || marks[slot] === MARK.skipped ? undefined : cells[slot];
}

/** Lines run from inputs to outputs, and from what is stored to what it reads as, so the last that differs says most. */
function firstWrongSlot(step: Step, right: Step): SlotPlace | undefined {
  for (let panel = step.panels.length - 1; panel >= 0; panel--) {
    const { lines } = step.panels[panel];
    for (let line = lines.length - 1; line >= 0; line--) {
      const strip = lines[line];
      const other = right.panels.at(panel)?.lines.find(({ label }) => label === strip.label);
      if (!other || !isStrip(strip) || !isStrip(other)) continue;
      const slot = strip.cells.findIndex((_, place) => meaning(strip, place) !== meaning(other, place));
      if (slot >= 0) return { panel, line, slot };
    }
  }
  return undefined;
}
