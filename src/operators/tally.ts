/** INTERSECT, EXCEPT and a correlated LIMIT. Each keeps a row or not by how often its like has come. */

import { StateArray } from "../kernels/memory/state-array.ts";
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
  readonly counts: StateArray<Int32Array>;

  constructor(context: OperatorContext, types: readonly SqlType[]) {
    this.table = new KeyTable(context, types);
    this.counts = new StateArray(context.memory, Int32Array);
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
    const counts = counter.counts.view();
    for (let row = 0; row < groups.length; row++) counts[groups[row]]++;
    this.size += chunk.rowCount;
    tell?.counted(groups);
  }

  *finish(): Execution<Counter> {
    yield PAUSE;
    return this.counter;
  }
}

/** Whether to keep a row, given how many like it have come before, and how many the right side has. */
function ruleOf(node: SetOperation | Limit): (before: number, right: number) => boolean {
  if (node.kind === "limit") return (before) => before >= node.offset && before < node.offset + node.count;
  if (node.operator === "INTERSECT")
    return (before, right) => before < (node.isAll ? right : Math.min(right, 1));
  return node.isAll ? (before, right) => before >= right : (before, right) => before === 0 && right === 0;
}

export class TallyRows implements Stream {
  private readonly counter: Counter;
  private readonly seen: StateArray<Int32Array>;

  constructor(
    private readonly context: OperatorContext,
    private readonly node: SetOperation | Limit,
    right?: Counter,
  ) {
    const keys = node.kind === "limit" ? node.per : node.columns;
    this.seen = new StateArray(context.memory, Int32Array);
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
    const kept = this.keptRows(groups);
    countLoop(groups.length, kept.length);
    tell?.kept(groups, kept);
    const column = (index: number) =>
      gatherAs(batch, columns[index].vector, slotsAt(batch, columns[index].rows, kept));
    yield { rowCount: kept.length, column };
  }

  private keptRows(groups: Int32Array): Int32Array {
    const kept = this.context.memory.batch.allocate(Int32Array, groups.length);
    const seen = this.seen.extend(this.counter.table.size).view();
    const counts = this.counter.counts.view();
    const keeps = ruleOf(this.node);
    let size = 0;
    for (let row = 0; row < groups.length; row++) {
      kept[size] = row;
      size += Number(keeps(seen[groups[row]]++, counts[groups[row]]));
    }
    return kept.subarray(0, size);
  }
}
