/** Where a wrong answer first goes wrong: the batch, the step and the slot. */
import { batchCountOf, type Execution } from "../engines/execute.ts";
import type { Configuration } from "../engines/options.ts";
import { record } from "../engines/trace.ts";
import type { Query } from "../sql/query.ts";
import type { Table } from "../table/table.ts";
import { sliceVector } from "../table/vector.ts";
import { check, withoutReplays } from "./check.ts";
import { firstWrongStep, type WrongStep } from "./wrong-step.ts";

export interface Divergence extends WrongStep {
  readonly batch: number;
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
