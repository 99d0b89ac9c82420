import type { Arena } from "../../kernels/memory/arena.ts";
import type { InputBatch } from "../../operators/operator.ts";
import type { Input as PassInput } from "../../plan/pass.ts";
import { firstRows, type Rows, selectedRows, type Vector } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import type { SqlType } from "../../values/types.ts";
import type { Site } from "../shared/call.ts";
import type { HiveNarrator } from "./narrators/narrator.ts";
import type { Input } from "./plan.ts";
import type { Parts } from "./replays.ts";
import { type HiveColumn, loadColumn, loadVector, pin, viewOf } from "./storage.ts";
import { VectorizedRowBatch } from "./vectors/row-batch.ts";

/** Longer vectors would crowd out the hash tables. */
const MAX_PINNED_ROWS = 2 ** 14;

/** The one batch that a query reuses from start to end, and what expressions need to work on it. */
export class Runtime implements Site {
  readonly batch: VectorizedRowBatch<HiveColumn>;
  scanned = 0;
  /** Present only for the batch being recorded. */
  narrator?: HiveNarrator;
  private start = 0;

  constructor(
    readonly arena: Arena,
    readonly input: PassInput,
    /** The input's columns that the pass reads. */
    readonly included: readonly number[],
    private readonly scratchTypes: readonly SqlType[],
    private readonly capacity: number,
    readonly parts: Parts,
    private readonly isFaulty: boolean,
    readonly recorder?: Recorder,
  ) {
    this.batch = new VectorizedRowBatch(input.fields.length + scratchTypes.length, capacity);
  }

  readonly tableRow = (slot: number): number => this.start + slot;

  /** The narrator, while it is still recording. */
  get tell(): HiveNarrator | undefined {
    return this.recorder?.isOn ? this.narrator : undefined;
  }

  load({ start, rowCount, column }: InputBatch): void {
    const { stored } = this.input;
    // Only a picture or a bug can tell what lies in the slots that a flag hides.
    const withHidden = this.recorder !== undefined || this.isFaulty;
    this.batch.reset();
    for (const index of this.included) {
      if (stored)
        loadColumn(this.arena, this.columnAt(index), stored.columns[index], { start, rowCount }, withHidden);
      else loadVector(this.arena, this.columnAt(index), column(index), rowCount);
    }
    this.batch.size = rowCount;
    this.scanned = rowCount;
    this.start = start;
  }

  /** Created on first use, so that the columns of a branch that no row takes cost nothing. */
  columnAt(index: number): HiveColumn {
    let column = this.batch.cols[index];
    if (!column) {
      const { fields } = this.input;
      column = this.parts.createColumn(
        fields[index]?.type ?? this.scratchTypes[index - fields.length],
        this.capacity,
      );
      column.init();
      if (this.capacity <= MAX_PINNED_ROWS) pin(this.arena, column);
      this.batch.cols[index] = column;
    }
    return column;
  }

  column(input: Input): HiveColumn {
    return input.kind === "scalar" ? input.holder : this.columnAt(input.index);
  }

  view(input: Input): Vector {
    return input.kind === "scalar"
      ? input.vector
      : viewOf(this.arena, this.column(input), input.expr.type, this.live);
  }

  get live(): Rows {
    const { selectedInUse, selected, size } = this.batch;
    return selectedInUse ? selectedRows(selected, size) : firstRows(size);
  }

  /** Swaps in other rows, as a lazy branch does. Assigning an earlier value of `live` restores it. */
  set live(rows: Rows) {
    this.batch.size = rows.count;
    this.batch.selectedInUse = rows.selection !== null;
    if (rows.selection) this.batch.selected = rows.selection;
  }

  /** Runs `action` on only these rows, then restores the batch. */
  narrowedTo(rows: Rows, action: () => void): void {
    const restore = this.saveSelection();
    this.live = rows;
    action();
    restore();
  }

  saveSelection(): () => void {
    const { selected, selectedInUse, size } = this.batch;
    return () => Object.assign(this.batch, { selected, selectedInUse, size });
  }
}
