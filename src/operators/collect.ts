import type { Field, Table } from "../table/table.ts";
import { lastColumns, outputStep } from "../trace/result-steps.ts";
import type { Execution } from "../values/execution.ts";
import { PAUSE } from "../values/execution.ts";
import type { OperatorContext, Outputs, Sink } from "./operator.ts";
import { recording, rowNumbersOf, trimmed, valuesIn } from "./operator.ts";
import { RowStore, type StoreOptions } from "./row-store.ts";

/** Keeps the rows within OFFSET and LIMIT: as the result, or for a later pipeline. */
export class Collect implements Sink<Table> {
  private readonly store: RowStore;
  private seen = 0;

  constructor(
    private readonly context: OperatorContext,
    fields: readonly Field[],
    private readonly range: { readonly offset: number; readonly count: number },
    private readonly options: StoreOptions,
  ) {
    this.store = new RowStore(context.memory, fields, {
      ...options,
      maxRows: Math.min(range.count, options.maxRows ?? Infinity),
    });
  }

  get size(): number {
    return this.store.rowCount;
  }

  get isFull(): boolean {
    return this.size >= this.range.count;
  }

  add(outputs: Outputs): void {
    const { produced, names, start, progress } = outputs;
    const available = produced[0].rows.count;
    const skip = Math.min(available, Math.max(0, this.range.offset - this.seen));
    const count = Math.min(available - skip, this.range.count - this.size);
    const kept = trimmed(outputs, skip, count).produced;
    this.seen += available;
    this.store.append(kept, count, progress);
    recording(this.context)?.step(
      outputStep({
        columns: lastColumns([...kept.entries()]).map(([index, output]) => ({
          name: names[index],
          type: output.vector.type,
          values: valuesIn(output),
        })),
        columnCount: kept.length,
        fromRows: rowNumbersOf(kept[0], start),
        cut: available - count,
        total: this.size,
        isFinal: this.options.isFinal === true,
      }),
    );
  }

  *finish(): Execution<Table> {
    yield PAUSE;
    return this.store.finish();
  }
}
