/** Streams a join's left side past its stored right side. Rows come out in the left side's order, whatever the batch size. */

import { zeroedArray } from "../kernels/memory/arena.ts";
import { gatherOrNull, NO_ROW } from "../kernels/move/gather.ts";
import { countCopy } from "../kernels/move/move.ts";
import { difference } from "../kernels/select/row-sets.ts";
import type { Join } from "../plan/nodes.ts";
import type { Probe } from "../plan/pipeline.ts";
import { severalRows } from "../sql/evaluate.ts";
import { NO_TEXT } from "../table/dictionary.ts";
import { countUp } from "../table/layout.ts";
import { checkIntermediate, readAs } from "../table/table.ts";
import type { DictionaryVector, Indices, Rows, Vector } from "../table/vector.ts";
import { constantVector, firstRows, listRows } from "../table/vector.ts";
import { countLoop } from "../trace/work.ts";
import { memoized } from "../values/memoized.ts";
import { BOOLEAN, INT } from "../values/types.ts";
import type { JoinTable } from "./join-build.ts";
import { rowsWithKeys } from "./join-build.ts";
import { ProbeNarrator, unmatchedStep } from "./narrators/join-probe.ts";
import type { Batches, Chunk, InputBatch, OperatorContext, Produced, Stream } from "./operator.ts";
import { compact, recording } from "./operator.ts";

/** Rows of the left batch beside rows of the right side. Either may be NO_ROW. */
export interface Pairs {
  readonly left: Indices;
  readonly right: Indices;
}

/** Has the engine evaluate the join's condition over candidate pairs. */
export type Check = (batch: Pick<InputBatch, "rowCount" | "column">) => readonly Produced[];

/** Where a left batch's walk along the chains has got to. */
interface Cursor {
  row: number;
  /** The next right row for it. */
  entry: number;
}

/** In order of strength: one TRUE settles a mark, and one UNKNOWN spoils a FALSE. */
const TRUTH = { false: 0, unknown: 1, true: 2 } as const;

export class JoinProbe implements Stream {
  private readonly node: Join;
  private readonly right: readonly Vector[];
  /** For a right or full join, which of the right rows have had a match. */
  private readonly isMatched?: Uint8Array;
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
      this.isMatched = new Uint8Array(table.rows.rowCount);
  }

  *push(chunk: Chunk): Batches {
    const { node, table, context } = this;
    const arena = context.memory.batch;
    const recorder = recording(context);
    const tell = recorder && new ProbeNarrator(recorder, this.probe, table, chunk);
    const rows = rowsWithKeys(arena, node, chunk);
    if (rows.count < chunk.rowCount) tell?.leftOut(rows);
    const keys = chunk.columns.slice(0, node.keys.length);
    const { groups } = table.keys.lookUp(
      keys,
      chunk.rowCount,
      rows,
      "find",
      keys.length > 0 ? tell?.hash : undefined,
    );

    const left = chunk.columns.slice(keys.length, keys.length + this.probe.leftCount);
    if (node.type === "mark") yield* this.mark(left, groups, rows, tell);
    else yield* this.pair(left, groups, tell);
    tell?.leave();
  }

  private *pair(left: readonly Vector[], groups: Int32Array, tell?: ProbeNarrator): Batches {
    const { memory } = this.context;
    const matches = zeroedArray(memory.batch, Int32Array, groups.length);
    const pads = this.node.type !== "inner" && this.node.type !== "right";
    for (const cursor = this.start(groups); cursor.row < groups.length; ) {
      const free = memory.checkpoint();
      const candidates = this.followChains(groups, cursor, pads);
      tell?.followed(candidates);
      const passes = this.checked(left, candidates);
      const isSettled = !passes && this.node.type === "inner";
      const pairs = isSettled
        ? candidates
        : this.settle(candidates, passes, matches, pads ? cursor : undefined);
      if (pads && pairs.right.includes(NO_ROW)) tell?.padded(pairs);
      const batch = this.batchOf(left, this.counted(pairs));
      tell?.gathered(pairs, batch);
      yield batch;
      free();
    }
  }

  private start(groups: Int32Array): Cursor {
    return { row: 0, entry: groups[0] === NO_ROW ? NO_ROW : this.table.first[groups[0]] };
  }

  /** Lists up to a batch of candidates. If `keepsMisses`, a left row without any gets one with NO_ROW. */
  private followChains(groups: Int32Array, cursor: Cursor, keepsMisses: boolean): Pairs {
    const { capacity, memory } = this.context;
    const { first, next } = this.table;
    const [left, right] = [
      memory.batch.allocate(Int32Array, capacity),
      memory.batch.allocate(Int32Array, capacity),
    ];
    let { row, entry } = cursor;
    let count = 0;
    while (row < groups.length && count < capacity) {
      left[count] = row;
      right[count] = entry;
      if (entry !== NO_ROW || keepsMisses) count++;
      if (entry !== NO_ROW) entry = next[entry];
      if (entry !== NO_ROW) continue;
      row++;
      while (!keepsMisses && row < groups.length && groups[row] === NO_ROW) row++;
      if (row < groups.length && groups[row] !== NO_ROW) entry = first[groups[row]];
    }
    Object.assign(cursor, { row, entry });
    if (count > 0) countLoop(count, count);
    return { left: left.subarray(0, count), right: right.subarray(0, count) };
  }

  /** A TRUTH for each candidate. Undefined if there is no condition to fail. */
  private checked(left: readonly Vector[], candidates: Pairs): Uint8Array | undefined {
    const { check } = this;
    if (!check) return undefined;
    const arena = this.context.memory.batch;
    const truths = zeroedArray(arena, Uint8Array, candidates.left.length);
    const hasMisses = candidates.right.includes(NO_ROW);
    const all = countUp(truths.length);
    const numbers = hasMisses ? all.filter((pair) => candidates.right[pair] !== NO_ROW) : all;
    if (numbers.length === 0) return truths;

    const only = (rows: Indices) => (hasMisses ? numbers.map((pair) => rows[pair]) : rows);
    const real = { left: only(candidates.left), right: only(candidates.right) };
    const { column, rowCount } = this.batchOf(left, real);
    const pairColumn: Vector = {
      type: INT,
      values: numbers,
      isNull: null,
      isRepeating: false,
      dictionary: NO_TEXT,
    };
    const outputs = check({
      rowCount,
      column: (index) => (index < left.length + this.right.length ? column(index) : pairColumn),
    });
    const [kept, test] = outputs.map((output) => compact(arena, output)) as [Vector, Vector?];
    for (let row = 0; row < kept.values.length; row++) {
      const truth = test?.isNull?.[row]
        ? TRUTH.unknown
        : !test || test.values[row]
          ? TRUTH.true
          : TRUTH.false;
      truths[kept.values[row] as number] = truth;
    }
    return truths;
  }

  /** Keeps the candidates that passed. With a `cursor`, a left row whose last one has failed is kept with NO_ROW. */
  private settle(
    { left, right }: Pairs,
    passes: Uint8Array | undefined,
    matches: Int32Array,
    cursor?: Cursor,
  ): Pairs {
    const { isMatched, node } = this;
    let count = 0;
    for (let pair = 0; pair < left.length; pair++) {
      const row = left[pair];
      const isMatch = passes ? passes[pair] === TRUTH.true : right[pair] !== NO_ROW;
      const isLast = row !== (pair + 1 < left.length ? left[pair + 1] : cursor?.row);
      if (isMatch && ++matches[row] > 1 && node.type === "single") throw severalRows(node.span);
      if (isMatch && isMatched) isMatched[right[pair]] = 1;
      if (!isMatch && !(cursor && isLast && matches[row] === 0)) continue;
      left[count] = row;
      right[count++] = isMatch ? right[pair] : NO_ROW;
    }
    return { left: left.subarray(0, count), right: right.subarray(0, count) };
  }

  /** Every left row comes out once, with whether it has a match. */
  private *mark(left: readonly Vector[], groups: Int32Array, withKeys: Rows, tell?: ProbeNarrator): Batches {
    const { context, table } = this;
    const truths = new Uint8Array(groups.length);
    if (!this.check)
      for (let row = 0; row < groups.length; row++)
        truths[row] = groups[row] === NO_ROW ? TRUTH.false : TRUTH.true;
    for (const cursor = this.start(groups); this.check && cursor.row < groups.length; ) {
      const free = context.memory.checkpoint();
      const candidates = this.followChains(groups, cursor, false);
      tell?.followed(candidates);
      const passes = this.checked(left, candidates) as Uint8Array;
      for (let pair = 0; pair < passes.length; pair++)
        truths[candidates.left[pair]] = Math.max(truths[candidates.left[pair]], passes[pair]);
      free();
      // One TRUE is enough, so the rest of that row's chain is skipped.
      if (truths[cursor.row] === TRUTH.true) cursor.entry = NO_ROW;
      yield { rowCount: 0, column: (index) => left[index] };
    }
    tell?.marked(markOf(truths));

    // NULL might be any value, so beside one, a miss is no proof.
    if (this.node.isNullAware && table.rows.rowCount > 0) {
      const doubtful = table.hasNullKey
        ? firstRows(groups.length)
        : difference(firstRows(groups.length), withKeys);
      for (const row of listRows(doubtful)) truths[row] ||= TRUTH.unknown;
      if (truths.includes(TRUTH.unknown)) tell?.doubted(markOf(truths));
    }
    const mark = markOf(truths);
    const columns = [...left, ...this.right.map(({ type }) => constantVector(type, null)), mark];
    yield { rowCount: groups.length, column: (index) => columns[index] };
  }

  /** A right or full join ends with the right rows that nothing matched. */
  *finish(): Batches {
    const { isMatched, context, probe } = this;
    const unmatched = countUp(isMatched?.length ?? 0).filter((row) => !isMatched?.[row]);
    const nulls = probe.fields.slice(0, probe.leftCount).map(({ type }) => constantVector(type, null));
    for (let from = 0; from < unmatched.length; from += context.capacity) {
      const free = context.memory.checkpoint();
      const right = unmatched.subarray(from, from + context.capacity);
      const batch = this.batchOf(nulls, this.counted({ left: new Int32Array(right.length), right }));
      recording(context)?.step(unmatchedStep(probe, this.table, right, batch));
      yield batch;
      free();
    }
  }

  private counted(pairs: Pairs): Pairs {
    this.rowCount += pairs.left.length;
    checkIntermediate("this join", this.rowCount, 0, this.node.span);
    return pairs;
  }

  /** No value moves until its column is asked for. */
  private batchOf(left: readonly Vector[], pairs: Pairs): Pick<InputBatch, "rowCount" | "column"> {
    const columns: DictionaryVector[] = [
      ...left.map((entries) => ({ entries, indices: pairs.left })),
      ...this.right.map((entries) => ({ entries, indices: pairs.right })),
    ];
    const column = memoized((index: number) => {
      countCopy(pairs.left.length);
      return gatherOrNull(this.context.memory.batch, columns[index].entries, columns[index].indices);
    });
    return { rowCount: pairs.left.length, column };
  }
}

function markOf(truths: Uint8Array): Vector {
  const is = (wanted: number) => {
    const flags = new Uint8Array(truths.length);
    for (let row = 0; row < flags.length; row++) flags[row] = Number(truths[row] === wanted);
    return flags;
  };
  const isNull = truths.includes(TRUTH.unknown) ? is(TRUTH.unknown) : null;
  return { type: BOOLEAN, values: is(TRUTH.true), isNull, isRepeating: false, dictionary: NO_TEXT };
}
