import { gather } from "../kernels/move/gather.ts";
import { countCopy, pick } from "../kernels/move/move.ts";
import { BarKey, rowsBefore } from "../kernels/sort/bar.ts";
import { Sorter } from "../kernels/sort/sorter.ts";
import type { Sort } from "../plan/nodes.ts";
import { countUp } from "../table/layout.ts";
import type { Field, Table } from "../table/table.ts";
import { columnOf, readAs } from "../table/table.ts";
import type { Rows, Vector } from "../table/vector.ts";
import { firstRows, listRows, selectedRows } from "../table/vector.ts";
import { countLoop } from "../trace/work.ts";
import type { Execution } from "../values/execution.ts";
import { drain, PAUSE } from "../values/execution.ts";
import { memoized } from "../values/memoized.ts";
import { SortNarrator } from "./narrators/sort.ts";
import type { OperatorContext, Outputs, Sink } from "./operator.ts";
import { closeGaps, recording, shownChunk, trimmed } from "./operator.ts";
import { RowStore, type StoreOptions } from "./row-store.ts";

/** Past this, going back to the rows that tie misses the cache, so all the keys are packed into words at once. */
const MAX_KEY_BY_KEY = 1024;

/** Each sort has a fixed cost, so a top-N waits until it holds this much of a batch. */
const MIN_SORTED_SHARE = 1 / 64;
/** A shorter batch is as quick to sort whole. */
const MAX_UNSPLIT = 4096;

/**
 * ORDER BY: stores every row, sorts their numbers, and only then moves the values.
 * Under a LIMIT it sorts whenever it holds twice what is wanted, and the last row that it keeps
 * becomes a bar that later rows have to beat.
 */
export class SortRows implements Sink<Table> {
  private store: RowStore;
  private bar?: { readonly rows: Table; readonly keys: readonly BarKey[] };
  private given = 0;
  /** For a top-N's pictures: where each stored row came among all that were given. */
  private arrivals?: number[];

  constructor(
    private readonly context: OperatorContext,
    private readonly node: Sort,
    private readonly fields: readonly Field[],
    /** Which of the fields each key is. */
    private readonly positions: readonly number[],
    sources?: StoreOptions["sources"],
  ) {
    this.store = this.newStore(sources);
    if (context.recorder && node.top !== undefined) this.arrivals = [];
  }

  get size(): number {
    return this.store.rowCount;
  }

  private get tell(): SortNarrator | undefined {
    const recorder = recording(this.context);
    return recorder && new SortNarrator(recorder, this.node, this.positions, this.arrivals);
  }

  private newStore(sources?: StoreOptions["sources"]): RowStore {
    return new RowStore(this.context.memory, this.fields, {
      what: "this sort",
      span: this.node.span,
      sources,
    });
  }

  /** A long first batch is split, so that the best of its first rows can be a bar for the others. */
  add(outputs: Outputs): void {
    const { count } = outputs.produced[0].rows;
    const lead = Math.ceil(Math.max(this.sortsAt, Math.sqrt((this.node.top ?? Infinity) * count)));
    const isSplit = !this.bar && count > MAX_UNSPLIT && 2 * lead < count;
    if (isSplit) this.take(trimmed(outputs, 0, lead));
    if (count > 0) this.take(isSplit ? trimmed(outputs, lead, count - lead) : outputs);
  }

  /** How many rows a top-N holds before it sorts them. */
  private get sortsAt(): number {
    return Math.max(2 * (this.node.top ?? Infinity), this.context.capacity * MIN_SORTED_SHARE);
  }

  /** `rows` are places among the outputs' rows. Only those that are stored ever move. */
  private take(outputs: Outputs): void {
    const { batch } = this.context.memory;
    const { count } = outputs.produced[0].rows;
    const rows = this.beatingBar(outputs, count);
    const { top = Infinity } = this.node;
    const slotsOf = memoized((all: Rows) => (rows.count === count ? all : pick(batch, all, rows)));
    const kept = outputs.produced.map(({ vector, rows }) => ({ vector, rows: slotsOf(rows) }));
    this.store.append(kept, rows.count, top === Infinity ? outputs.progress : 1);
    if (this.arrivals) for (const row of listRows(rows)) this.arrivals.push(this.given + row);
    this.given += count;
    this.tell?.stored(shownChunk(batch, outputs), rows, this.size, this.bar?.rows);
    if (top > 0 && this.size >= this.sortsAt) this.keepBest(top);
  }

  private keepBest(top: number): void {
    const best = drain(this.sorted());
    this.store = this.newStore();
    this.store.appendChunk({ columns: best.columns.map(readAs), rowCount: best.rowCount });
    const keys = this.node.keys.map(
      (key, index) => new BarKey(readAs(best.columns[this.positions[index]]), top - 1, key),
    );
    this.bar = { rows: best, keys };
  }

  /** A row that only ties with the bar came later, and so sorts later. */
  private beatingBar({ produced }: Outputs, rowCount: number): Rows {
    const { bar } = this;
    const { batch } = this.context.memory;
    if (this.node.top === 0) return firstRows(0);
    if (!bar) return firstRows(rowCount);
    countLoop(rowCount, 0);
    const keyAt = (index: number) => closeGaps(batch, produced[this.positions[index]]);
    const rows = rowsBefore(batch, bar.keys, keyAt, rowCount);
    return selectedRows(rows.selection ?? countUp(rowCount), rows.count);
  }

  finish(): Execution<Table> {
    return this.sorted();
  }

  /** `known` has the sorted values of the columns that need no gathering. */
  private *orderOf(
    stored: Table,
    vectors: readonly Vector[],
    tell?: SortNarrator,
  ): Execution<{ order: Int32Array; known: (Vector | undefined)[] }> {
    const { rowCount } = stored;
    const { top = rowCount } = this.node;
    const sorter = new Sorter(this.context.memory, rowCount, Math.min(top, rowCount));
    const keys = this.node.keys.map((key, index) => ({
      ...key,
      vector: vectors[this.positions[index]],
    }));
    const together = rowCount > MAX_KEY_BY_KEY ? keys.length : 1;
    for (let from = 0; from < keys.length && !sorter.isSettled; from += together) {
      const to = from + together;
      const sorted = tell?.sortingBy(from, to, stored, sorter);
      // The last key's ties keep their order, so only a picture has a use for them.
      yield* sorter.sortBy(keys.slice(from, to), to === keys.length && !tell);
      countLoop(together * rowCount, rowCount);
      sorted?.();
    }
    const order = sorter.order(top);
    const known = rowCount > MAX_KEY_BY_KEY ? vectors.map((vector) => sorter.readBack(vector, top)) : [];
    sorter.free();
    return { order, known };
  }

  private *sorted(): Execution<Table> {
    const { query } = this.context.memory;
    const stored = this.store.finish();
    const vectors = stored.columns.map(readAs);
    const tell = stored.rowCount > 0 ? this.tell : undefined;
    tell?.enter(stored);
    const { order, known } = yield* this.orderOf(stored, vectors, tell);
    const columns = [];
    for (const [index, vector] of vectors.entries()) {
      columns.push(columnOf(this.fields[index].name, known[index] ?? gather(query, vector, order)));
      countCopy(order.length);
      yield PAUSE;
    }
    const sorted = { columns, rowCount: order.length };
    tell?.gathered(stored, order, sorted, known.some(Boolean));
    const { arrivals } = this;
    this.arrivals = arrivals && Array.from(order, (row) => arrivals[row]);
    return sorted;
  }
}
