import { type ColumnVector, DEFAULT_SIZE } from "./column-vector.ts";

/** Columns side by side. A filter never moves them; it only shortens `selected`. */
export class VectorizedRowBatch<Column extends ColumnVector = ColumnVector> {
  static readonly DEFAULT_SIZE = DEFAULT_SIZE;

  /** A column that the query does not use is left out. */
  readonly cols: (Column | undefined)[];
  /** How many rows are live. */
  size: number;
  /** The live rows, ascending. Only the first `size` entries count, and only while `selectedInUse`. */
  selected: Int32Array;
  selectedInUse = false;
  projectedColumns: number[];
  projectionSize: number;
  endOfFile = false;

  constructor(
    readonly numCols: number,
    capacity = DEFAULT_SIZE,
  ) {
    this.cols = new Array(numCols).fill(undefined);
    this.size = capacity;
    this.selected = new Int32Array(capacity);
    this.projectedColumns = this.cols.map((_, index) => index);
    this.projectionSize = numCols;
  }

  /** Values and `selected` stay as they are. */
  reset(): void {
    this.size = 0;
    this.selectedInUse = false;
    this.endOfFile = false;
    for (const column of this.cols) {
      column?.reset();
      column?.init();
    }
  }
}
