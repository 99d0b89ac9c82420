/** Aggregates: folding a vector's non-NULL values into one, in row order. */

import {
  type Dictionary,
  dictionarySize,
  entryReader,
  isReused,
  listEntries,
} from "../../table/dictionary.ts";
import { type Slots, storedLayout } from "../../table/layout.ts";
import { listRows, type Rows, type Vector, valueReader } from "../../table/vector.ts";
import { work } from "../../trace/work.ts";
import type { Aggregation } from "../../values/aggregates.ts";
import type { Operation } from "../../values/operation.ts";
import type { Value } from "../../values/types.ts";
import type { Formula } from "../compiler/calls.ts";
import { and, CHOSEN, FALSE, not, resize } from "../compiler/ir.ts";
import { type Operand, operand } from "../compiler/operand.ts";
import { VectorLoop, vectorInput } from "../compiler/vector-loop.ts";
import type { Arena } from "../memory/arena.ts";
import { Mask } from "../select/mask.ts";
import { IS_KNOWN, selectWhere } from "../select/select.ts";
import { SeenEntries } from "../text/extremes.ts";
import { emptyTotal, hasUpdate, readTotals, updateOf } from "./updates.ts";

/** Text costs the most to compute again, and the order of its rows does not matter, so those that are deferred can come later. */
function leavesRows({ param }: Aggregation): boolean {
  return param.kind === "VARCHAR";
}

/** One loop that computes an expression, and folds it into an aggregate. */
export class FoldLoop extends VectorLoop {
  /** The count and the totals, before any row. */
  private readonly blanks: readonly Slots[];
  private readonly cells: readonly Operand[];

  constructor(inputCount: number, aggregation: Aggregation, { result, isDeferred }: Formula) {
    const isLeft = leavesRows(aggregation) ? isDeferred : FALSE;
    const update = updateOf(aggregation, result, and(CHOSEN, not(result.isNull), not(isLeft)));
    super(inputCount, isDeferred, (first) =>
      [update.count, ...update.totals].map((total, index) => ({
        kind: "fold",
        operand: first + index,
        ...total,
      })),
    );
    this.blanks = [update.count, ...update.totals].map(emptyTotal);
    this.cells = this.blanks.map((blank) => operand(blank.slice(), "repeating"));
  }

  /** The operands that hold them, made blank again. */
  blankCells(): readonly Operand[] {
    for (const [index, { array }] of this.cells.entries())
      (array as Uint8Array).set(this.blanks[index] as Uint8Array);
    return this.cells;
  }
}

export class Accumulator {
  total: Value = null;
  count = 0;
  /** For vectors, by their layout and whether they have NULLs. */
  private readonly loops = new Map<string, FoldLoop>();
  private readonly seen = new SeenEntries();
  /** A dictionary none of whose entries beats the total. */
  private beaten?: Dictionary;

  constructor(readonly aggregation: Aggregation) {}

  addVector(arena: Arena, vector: Vector, rows: Rows): void {
    work.kernelCalls++;
    work.cellsRead += rows.count;
    if (rows.count === 0) return;
    if (!this.aggregation.combine && !vector.isNull) this.count += rows.count;
    else if (hasUpdate(this.aggregation)) this.addComputed(arena, this.loopFor(vector), [vector], rows);
    else this.addTexts(arena, vector, knownRows(arena, vector, rows));
  }

  /** Gives the rows that are still to be added. Undefined, with nothing added, if the loop cannot do these rows. */
  addComputed(arena: Arena, loop: FoldLoop, inputs: readonly Vector[], rows: Rows): Rows | undefined {
    const { aggregation } = this;
    const cells = loop.blankCells();
    const [count, ...totals] = cells.map(({ array }) => array);
    // A sum of doubles must go on from where it is.
    const goesOn = aggregation.param.kind === "DOUBLE" && totals.length > 0;
    if (goesOn && this.total !== null) totals[0][0] = this.total as number;
    const ran = loop.run(arena, inputs, cells, rows);
    if (!ran || (ran.deferred.count > 0 && !leavesRows(aggregation))) return undefined;
    this.count += Number(count[0]);
    if (goesOn && count[0] > 0) this.total = totals[0][0];
    else if (totals.length > 0 && count[0] > 0)
      this.combineWith(
        aggregation.param.kind === "VARCHAR"
          ? entryReader(ran.dictionary)(0)
          : readTotals(aggregation, totals),
      );
    return ran.deferred;
  }

  result(): Value {
    return this.aggregation.finish(this.total, this.count);
  }

  private loopFor(vector: Vector): FoldLoop {
    const [layout, mayBeNull] = [storedLayout(vector), vector.isNull !== null];
    const known = this.loops.get(`${layout} ${mayBeNull}`);
    if (known) return known;
    const read = vectorInput(0, vector.type, mayBeNull);
    const value = layout === "i32" && read.value.type === "i64" ? resize(read.value, layout) : read.value;
    const loop = new FoldLoop(1, this.aggregation, { result: { ...read, value }, isDeferred: FALSE });
    this.loops.set(`${layout} ${mayBeNull}`, loop);
    return loop;
  }

  private addTexts(arena: Arena, text: Vector, rows: Rows): void {
    const combine = this.aggregation.combine as Operation;
    const count = this.count + rows.count;
    const isSettled = rows.count === 0 || this.isUnbeatable(combine, text.dictionary, rows);
    const unseen = isSettled ? undefined : this.seen.unseen(arena, text, rows);
    const known = { ...text, isNull: null };
    if (unseen?.count && !this.addComputed(arena, this.loopFor(known), [known], unseen)) {
      const read = valueReader(text);
      for (const row of listRows(unseen)) this.combineWith(read(row));
    }
    this.count = count;
  }

  /** Whether no entry of a short dictionary beats the total, so that no row can. */
  private isUnbeatable(combine: Operation, dictionary: Dictionary, rows: Rows): boolean {
    if (dictionary === this.beaten) return true;
    if (!isReused(dictionary) || dictionarySize(dictionary) * ROWS_PER_ENTRY > rows.count) return false;
    const loses = (entry: string) => combine.apply(this.total as never, entry as never) === this.total;
    if (this.total !== null && listEntries(dictionary).every(loses)) this.beaten = dictionary;
    return dictionary === this.beaten;
  }

  private combineWith(value: Value): void {
    const { total, aggregation } = this;
    if (aggregation.combine)
      this.total = total === null ? value : aggregation.combine.apply(total as never, value as never);
  }
}

function knownRows(arena: Arena, vector: Vector, rows: Rows): Rows {
  if (rows instanceof Mask) return rows.whereKnown(vector);
  return vector.isNull ? selectWhere(arena, vector, IS_KNOWN, rows) : rows;
}

/** Looking at one dictionary entry costs about as much as this many rows. */
const ROWS_PER_ENTRY = 16;
