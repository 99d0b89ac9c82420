/** Streams a join's left side past its stored right side. Rows come out in the left side's order, whatever the batch size. */

import type { Pairs } from "../kernels/hash/chains.ts";
import { keepOneMiss, MatchedRows, onlyAt, type Padding } from "../kernels/hash/pairs.ts";
import { placesFound } from "../kernels/hash/row-lists.ts";
import { zeroedArray } from "../kernels/memory/arena.ts";
import { gatherAs, gatherNumbers, gatherOrNull, NO_ROW } from "../kernels/move/gather.ts";
import { countCopy } from "../kernels/move/move.ts";
import type { Join } from "../plan/nodes.ts";
import type { Probe } from "../plan/pipeline.ts";
import { severalRows } from "../sql/evaluate.ts";
import { leanLayout } from "../table/layout.ts";
import { checkIntermediate, readAs } from "../table/table.ts";
import type { Indices, Rows, Vector } from "../table/vector.ts";
import { constantVector, firstRows, numbersVector } from "../table/vector.ts";
import { countLoop } from "../trace/work.ts";
import { LIMITS } from "../values/limits.ts";
import { memoized } from "../values/memoized.ts";
import type { JoinTable } from "./join-build.ts";
import { rowsWithKeys } from "./join-build.ts";
import { Marks } from "./marks.ts";
import { ProbeNarrator, unmatchedStep } from "./narrators/join-probe.ts";
import type { Batches, InputBatch, OperatorContext, Outputs, Produced, Stream } from "./operator.ts";
import { compact, compactUncounted, isLarge, keysOf, recording, shownChunk, slotsAt } from "./operator.ts";

/** Has the engine evaluate the join's condition over candidate pairs. */
export type Check = (batch: Pick<InputBatch, "rowCount" | "column">) => readonly Produced[];

/** The candidates that passed the condition, by their places, and for each the IN test if there is one. */
interface Passed {
  readonly places: Indices;
  readonly test?: Vector;
}

type Joined = Pick<InputBatch, "rowCount" | "column">;

export class JoinProbe implements Stream {
  private readonly node: Join;
  private readonly right: readonly Vector[];
  /** For a right or full join, which of the right rows have had a match. */
  private readonly matched?: MatchedRows;
  private rowCount = 0;

  constructor(
    private readonly context: OperatorContext,
    private readonly probe: Probe,
    private readonly table: JoinTable,
    private readonly check?: Check,
  ) {
    this.node = probe.node;
    const rightCount = probe.fields.length - probe.leftCount - Number(this.node.type === "mark");
    this.right = table.rows.columns.slice(0, rightCount).map(readAs);
    if (this.node.type === "right" || this.node.type === "full")
      this.matched = new MatchedRows(context.memory, table.rows.rowCount);
  }

  *push(outputs: Outputs): Batches {
    const { node, table, context } = this;
    const { batch } = context.memory;
    const keys = keysOf(batch, outputs, node.keys.length);
    const recorder = recording(context);
    const tell = recorder && new ProbeNarrator(recorder, this.probe, table, shownChunk(batch, outputs));
    if (table.rows.rowCount === 0 && (node.type === "inner" || node.type === "right") && isLarge(context)) {
      tell?.leave();
      return;
    }
    // No NULL key was stored, so looking one up finds nothing. That is quicker than listing the other rows.
    const skipsNulls = !isLarge(context) || node.isNullAware;
    const rows = skipsNulls ? rowsWithKeys(batch, node, keys) : firstRows(keys.rowCount);
    if (rows.count < keys.rowCount) tell?.leftOut(rows);
    const { groups } = table.keys.lookUp(keys.columns, keys.rowCount, rows, "find", tell?.lookUp);

    const left = outputs.produced.slice(node.keys.length, node.keys.length + this.probe.leftCount);
    if (node.type === "mark") yield* this.mark(left, groups, rows, tell);
    else yield* this.pair(left, groups, tell);
    tell?.leave();
  }

  private *pair(left: readonly Produced[], groups: Int32Array, tell?: ProbeNarrator): Batches {
    const { node, table, check, matched } = this;
    const { memory, capacity } = this.context;
    const pads = node.type !== "inner" && node.type !== "right";
    const matches = zeroedArray(
      memory.batch,
      Int32Array,
      pads && table.chains.hasRepeats ? groups.length : 0,
    );
    const mostMatches = node.type === "single" ? 1 : LIMITS.rows;
    for (let open = table.chains.begin(groups, pads); open.left.length > 0; ) {
      const free = memory.checkpoint();
      const { pairs: candidates, rest } = table.chains.follow(open, capacity);
      open = rest;
      this.countPairs(candidates, tell);
      const passed = check && this.checked(check, left, candidates, pads).places;
      const padding = { matches, mostMatches, nextRow: rest.left[0] ?? NO_ROW };
      const pairs = pads ? this.padded(candidates, passed, padding) : this.only(candidates, passed);
      matched?.note(pairs.right);
      if (pads && tell && pairs.right.includes(NO_ROW)) tell.padded(pairs);
      const isEachOnce = !table.chains.hasRepeats && pairs.left.length === groups.length;
      const batch = this.batchOf(left, this.counted(pairs), pads, isEachOnce);
      tell?.gathered(pairs, batch);
      yield batch;
      free();
    }
  }

  private countPairs(candidates: Pairs, tell?: ProbeNarrator): void {
    const { length } = candidates.left;
    if (length > 0) countLoop(length, length);
    tell?.followed(candidates);
  }

  /** The pairs at these places. By default, all. */
  private only(pairs: Pairs, places?: Indices): Pairs {
    const { batch } = this.context.memory;
    return places
      ? { left: gatherNumbers(batch, pairs.left, places), right: gatherNumbers(batch, pairs.right, places) }
      : pairs;
  }

  /** The engine is given only real pairs, with a column that holds their places among the candidates. */
  private checked(check: Check, left: readonly Produced[], candidates: Pairs, mayMiss: boolean): Passed {
    const { batch } = this.context.memory;
    const places = placesFound(batch, candidates.right);
    if (places.length === 0) return { places };
    const { column, rowCount } = this.batchOf(left, this.only(candidates, mayMiss ? places : undefined));
    const outputs = check({
      rowCount,
      column: (index) => (index < left.length + this.right.length ? column(index) : numbersVector(places)),
    });
    const [kept, test] = outputs.map((output) => compact(batch, output)) as [Vector, Vector?];
    return { places: kept.values as Indices, test };
  }

  /** For a join that loses no left row. One whose candidates have all failed is kept once, with NO_ROW. */
  private padded(candidates: Pairs, passed: Indices | undefined, padding: Padding): Pairs {
    const { memory } = this.context;
    const pairs = passed
      ? { ...candidates, right: onlyAt(memory.batch, candidates.right, passed) }
      : candidates;
    if (!this.table.chains.hasRepeats || !(passed || this.node.type === "single")) return pairs;
    const kept = keepOneMiss(memory, pairs, padding);
    if (!kept) throw severalRows(this.node.span);
    return kept;
  }

  /** Every left row comes out once, with whether it has a match. */
  private *mark(
    left: readonly Produced[],
    groups: Int32Array,
    withKeys: Rows,
    tell?: ProbeNarrator,
  ): Batches {
    const { context, table, check } = this;
    const { batch } = context.memory;
    const marks = new Marks(batch, groups.length);
    if (check) yield* this.markChecked(check, left, groups, marks, tell);
    else marks.setFound(groups);
    tell?.marked(marks.toVector());

    // NULL might be any value, so beside one, a miss is no proof.
    if (this.node.isNullAware && table.rows.rowCount > 0) {
      marks.doubtAllBut(table.hasNullKey ? firstRows(0) : withKeys);
      if (tell && marks.toVector().isNull) tell.doubted(marks.toVector());
    }
    const rest = [...this.right.map(({ type }) => constantVector(type, null)), marks.toVector()];
    const column = memoized((index: number) =>
      index < left.length ? compactUncounted(batch, left[index]) : rest[index - left.length],
    );
    yield { rowCount: groups.length, column };
  }

  /** One TRUE is enough, so each round takes only a share of each chain, and only for the rows that have had none. */
  private *markChecked(
    check: Check,
    left: readonly Produced[],
    groups: Int32Array,
    marks: Marks,
    tell?: ProbeNarrator,
  ): Batches {
    const { memory, capacity } = this.context;
    let open: Pairs = this.table.chains.begin(groups, false);
    while (open.left.length > 0) {
      const free = memory.checkpoint();
      const candidates = this.table.chains.advance(open, capacity);
      this.countPairs(candidates, tell);
      const { places, test } = this.checked(check, left, candidates, false);
      marks.setPassed(gatherNumbers(memory.batch, candidates.left, places), test);
      open = marks.unsettled(open);
      free();
      yield { rowCount: 0, column: (index) => left[index].vector };
    }
  }

  /** A right or full join ends with the right rows that nothing matched. */
  *finish(): Batches {
    const { matched, context, probe, table } = this;
    const nulls = probe.fields
      .slice(0, probe.leftCount)
      .map(({ type }) => ({ vector: constantVector(type, null), rows: firstRows(1) }));
    for (let from = 0; matched && from < table.rows.rowCount; from += context.capacity) {
      const free = context.memory.checkpoint();
      const right = matched.unmatched(from, Math.min(context.capacity, table.rows.rowCount - from));
      const batch = this.batchOf(nulls, this.counted({ left: new Int32Array(right.length), right }));
      if (right.length > 0) recording(context)?.step(unmatchedStep(probe, this.table, right, batch));
      yield batch;
      free();
    }
  }

  private counted(pairs: Pairs): Pairs {
    this.rowCount += pairs.left.length;
    checkIntermediate("this join", this.rowCount, 0, this.node.span);
    return pairs;
  }

  /** No value moves until its column is asked for. If the pairs have each left row once, its values need not move at all. */
  private batchOf(left: readonly Produced[], pairs: Pairs, mayMiss = false, isEachOnce = false): Joined {
    const { batch } = this.context.memory;
    const slotsIn = memoized((rows: Rows) => slotsAt(batch, rows, pairs.left));
    const column = memoized((index: number) => {
      countCopy(pairs.left.length);
      if (index >= left.length) {
        const stored = this.right[index - left.length];
        return (mayMiss ? gatherOrNull : gatherAs)(batch, stored, pairs.right, leanLayout(stored));
      }
      const { vector, rows } = left[index];
      if (isEachOnce) return compactUncounted(batch, left[index]);
      return gatherAs(batch, vector, slotsIn(rows), leanLayout(vector));
    });
    return { rowCount: pairs.left.length, column };
  }
}
