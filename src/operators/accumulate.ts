import { Accumulator } from "../kernels/aggregate/fold.ts";
import type { AggregateCall } from "../sql/query.ts";
import { storeValues } from "../table/build.ts";
import type { Table } from "../table/table.ts";
import { columnOf } from "../table/table.ts";
import { accumulateStep, finishStep } from "../trace/result-steps.ts";
import { atSpan } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { PAUSE } from "../values/execution.ts";
import type { OperatorContext, Outputs, Sink } from "./operator.ts";
import { recording, rowNumbersOf, valuesIn } from "./operator.ts";

/** Aggregates without GROUP BY: each folds a whole vector into its one running value. */
export class Accumulate implements Sink<Table> {
  readonly size = 1;
  readonly accumulators: readonly Accumulator[];

  constructor(
    private readonly context: OperatorContext,
    private readonly calls: readonly AggregateCall[],
  ) {
    this.accumulators = calls.map(({ aggregation }) => new Accumulator(aggregation));
  }

  add({ produced, start }: Outputs): void {
    for (const [index, accumulator] of this.accumulators.entries()) {
      const output = produced[index];
      if (output.isFolded) continue;
      const before = { count: accumulator.count, total: accumulator.total };
      accumulator.addVector(this.context.memory.batch, output.vector, output.rows);
      recording(this.context)?.step(
        accumulateStep(this.calls[index], valuesIn(output), rowNumbersOf(output, start), accumulator, before),
      );
    }
  }

  *finish(): Execution<Table> {
    yield PAUSE;
    const totals = this.calls.map(({ column, span }, index) => ({
      ...column,
      values: [atSpan(span, () => this.accumulators[index].result())],
    }));
    recording(this.context)?.step(finishStep(totals));
    return {
      columns: totals.map(({ name, type, values }) => columnOf(name, storeValues(type, values))),
      rowCount: 1,
    };
  }
}
