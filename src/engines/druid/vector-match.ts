/** Druid's match: ascending positions in the current vector, of which only the first `size` count. */
import { copyRows, difference, union } from "../../kernels/row-sets.ts";
import { firstRows, type Rows, selectedRows } from "../../table/vector.ts";

export interface ReadableVectorMatch {
  readonly size: number;
  readonly rows: Rows;
  /** It compares only the size. */
  isAllTrue(vectorSize: number): boolean;
  isAllFalse(): boolean;
}

export class VectorMatch implements ReadableVectorMatch {
  private static readonly NOTHING = new VectorMatch(new Int32Array(0));

  size = 0;

  /** Without a buffer, the positions are 0, 1, 2, … */
  private constructor(readonly selection: Int32Array | null) {}

  static wrap(buffer: Int32Array): VectorMatch {
    return new VectorMatch(buffer);
  }

  static allTrue(vectorSize: number): ReadableVectorMatch {
    const match = new VectorMatch(null);
    match.size = vectorSize;
    return match;
  }

  /** Always the same object. */
  static allFalse(): ReadableVectorMatch {
    return VectorMatch.NOTHING;
  }

  get rows(): Rows {
    return this.selection ? selectedRows(this.selection, this.size) : firstRows(this.size);
  }

  isAllTrue(vectorSize: number): boolean {
    return this.size === vectorSize;
  }

  isAllFalse(): boolean {
    return this.size === 0;
  }

  /** Lets `write` fill the buffer, and takes its size. */
  fill(write: (buffer: Int32Array) => Rows): this {
    if (!this.selection) throw new Error("an all-true match cannot be written to");
    this.size = write(this.selection).count;
    return this;
  }

  copyFrom(other: ReadableVectorMatch): this {
    checkDistinct(this, other);
    return this.fill((buffer) => copyRows(other.rows, buffer));
  }

  removeAll(other: ReadableVectorMatch): this {
    checkDistinct(this, other);
    return this.fill((buffer) => difference(this.rows, other.rows, buffer));
  }

  addAll(other: ReadableVectorMatch, scratch: VectorMatch): this {
    checkDistinct(this, other, scratch);
    return this.copyFrom(scratch.fill((buffer) => union(this.rows, other.rows, buffer)));
  }
}

function checkDistinct(...matches: ReadableVectorMatch[]): void {
  if (matches.some((match, index) => matches.indexOf(match) !== index))
    throw new Error("a match cannot be combined with itself");
}
