import type { Query } from "../sql/query.ts";
import { Recorder } from "../trace/recorder.ts";
import { say } from "../trace/sentence.ts";
import type { Step } from "../trace/step.ts";
import { QueryError } from "../values/errors.ts";
import { plural } from "../values/wording.ts";
import { batchCountOf, type Execution, execute } from "./execute.ts";
import type { Configuration } from "./options.ts";
import { castSteps } from "./result-steps.ts";
import { errorStep } from "./shared/steps.ts";

export interface Trace {
  /** Planning, then the one batch. */
  readonly steps: readonly Step[];
  readonly batch: number;
  readonly batchCount: number;
  /** The table row in the batch's slot 0. */
  readonly firstRow: number;
  /** The run-time error that ended the steps, in this batch or an earlier one. */
  readonly error?: QueryError;
}

/** Runs the query as far as `batch`, and records that one. */
export function* record(query: Query, configuration: Configuration, batch: number): Execution<Trace> {
  const batchCount = batchCountOf(query.table, configuration.batchSize);
  if (!Number.isInteger(batch) || batch < 0 || batch >= Math.max(1, batchCount)) {
    throw new QueryError(
      "argument",
      `no batch ${batch}: the table has ${plural(batchCount, "batch", "batches")}, counted from 0`,
    );
  }
  const recorder = new Recorder();
  const trace = { steps: recorder.steps, batch, batchCount, firstRow: batch * configuration.batchSize };
  for (const step of castSteps(query)) recorder.step(step);
  try {
    for (const finished of execute(query, configuration, { recorder, batch })) {
      if (finished === batch) return trace;
      yield finished;
    }
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    if (recorder.steps.at(-1)?.op !== "error") recorder.append(errorStep(error));
    return { ...trace, error };
  }
  if (query.aggregates.length === 0) {
    const reason = batchCount === 0 ? "The table has no rows" : "LIMIT was reached in an earlier batch";
    recorder.append({
      op: "end",
      title: "Result",
      label: "nothing to read",
      sentence: say`${reason}, so nothing is read.`,
      panels: [],
    });
  }
  return trace;
}
