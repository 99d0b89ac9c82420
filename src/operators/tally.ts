/** INTERSECT, EXCEPT and a correlated LIMIT. Each keeps a row or not by how often its like has come. */

import { type Quota, Tallies } from "../kernels/hash/tallies.ts";
import { gatherAs } from "../kernels/move/gather.ts";
import type { Limit, SetOperation } from "../plan/nodes.ts";
import { checkIntermediate } from "../table/table.ts";
import { firstRows } from "../table/vector.ts";
import { countLoop } from "../trace/work.ts";
import type { Span } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { PAUSE } from "../values/execution.ts";
import type { SqlType } from "../values/types.ts";
import { KeyTable } from "./key-table.ts";
import { TallyNarrator } from "./narrators/tally.ts";
import type { Batches, Chunk, OperatorContext, Outputs, Sink, Stream } from "./operator.ts";
import { keysOf, recording, slotsAt } from "./operator.ts";

/** How many rows there are with each distinct key. Here NULL equals NULL. */
export class Counter {
  readonly table: KeyTable;
  readonly counts: Tallies;

  constructor(context: OperatorContext, types: readonly SqlType[]) {
    this.table = new KeyTable(context, types);
    this.counts = new Tallies(context.memory);
  }

  /** Each row's key's number. */
  number({ columns, rowCount }: Chunk, span: Span, tell?: TallyNarrator): Int32Array {
    const { groups } = this.table.lookUp(columns, rowCount, firstRows(rowCount), "add", tell?.keys);
    this.counts.extend(this.table.size);
    checkIntermediate("the distinct rows", this.table.size, this.table.byteLength, span);
    return groups;
  }
}

/** The right side of INTERSECT or EXCEPT. */
export class CountRows implements Sink<Counter> {
  size = 0;
  private readonly counter: Counter;

  constructor(
    private readonly context: OperatorContext,
    private readonly node: SetOperation,
  ) {
    this.counter = new Counter(
      context,
      node.columns.map(({ type }) => type),
    );
  }

  add(outputs: Outputs): void {
    const { context, counter, node } = this;
    const chunk = keysOf(context.memory.batch, outputs, node.columns.length);
    if (chunk.rowCount === 0) return;
    const recorder = recording(context);
    const tell = recorder && new TallyNarrator(recorder, node, counter, chunk, "count");
    const groups = counter.number(chunk, node.span, tell);
    counter.counts.countOther(groups);
    this.size += chunk.rowCount;
    tell?.counted(groups);
  }

  *finish(): Execution<Counter> {
    yield PAUSE;
    return this.counter;
  }
}

function quotaOf(node: SetOperation | Limit): Quota {
  if (node.kind === "limit") return { from: node.offset, before: node.offset + node.count };
  return {
    from: 0,
    before: node.isAll ? Infinity : 1,
    otherSide: node.operator === "INTERSECT" ? "before" : "from",
  };
}

export class TallyRows implements Stream {
  private readonly counter: Counter;

  constructor(
    private readonly context: OperatorContext,
    private readonly node: SetOperation | Limit,
    right?: Counter,
  ) {
    const keys = node.kind === "limit" ? node.per : node.columns;
    this.counter =
      right ??
      new Counter(
        context,
        keys.map(({ type }) => type),
      );
  }

  *push(outputs: Outputs): Batches {
    const { context, counter, node } = this;
    const { batch } = context.memory;
    const keys = keysOf(batch, outputs, node.kind === "limit" ? node.per.length : node.columns.length);
    const columns = outputs.produced.slice(node.kind === "limit" ? node.per.length : 0);
    const recorder = recording(context);
    const tell = recorder && new TallyNarrator(recorder, node, counter, keys, "keep");
    const groups = counter.number(keys, node.span, tell);
    const kept = counter.counts.keep(groups, quotaOf(node));
    countLoop(groups.length, kept.length);
    tell?.kept(groups, kept);
    const column = (index: number) =>
      gatherAs(batch, columns[index].vector, slotsAt(batch, columns[index].rows, kept));
    yield { rowCount: kept.length, column };
  }
}
