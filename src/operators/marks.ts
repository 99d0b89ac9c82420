import type { Pairs } from "../kernels/hash/chains.ts";
import { flagFound } from "../kernels/hash/row-lists.ts";
import { type Arena, zeroedArray } from "../kernels/memory/arena.ts";
import { NO_TEXT } from "../table/dictionary.ts";
import type { Indices, Rows, Vector } from "../table/vector.ts";
import { BOOLEAN } from "../values/types.ts";

/** A mark join's answer for each row of a batch. One TRUE settles a mark, and one UNKNOWN spoils a FALSE. */
export class Marks {
  private readonly isTrue: Uint8Array;
  private isDoubted?: Uint8Array;

  constructor(
    private readonly arena: Arena,
    length: number,
  ) {
    this.isTrue = zeroedArray(arena, Uint8Array, length);
  }

  /** Finding its key is all that a row needs. */
  setFound(groups: Int32Array): void {
    flagFound(this.arena.memory, groups, this.isTrue);
  }

  /** Each of the rows has a match, unless the IN test beside it says otherwise. */
  setPassed(rows: Indices, test?: Vector): void {
    const { isTrue } = this;
    for (let place = 0; place < rows.length; place++) {
      if (test?.isNull?.[place]) this.doubts()[rows[place]] = 1;
      else isTrue[rows[place]] |= test ? (test.values[place] as number) : 1;
    }
  }

  doubtAllBut({ count, selection }: Rows): void {
    if (count === this.isTrue.length) return;
    const doubts = this.arena.allocate(Uint8Array, this.isTrue.length).fill(1);
    for (let place = 0; place < count; place++) {
      const row = selection ? selection[place] : place;
      doubts[row] = this.isDoubted ? this.isDoubted[row] : 0;
    }
    this.isDoubted = doubts;
  }

  /** The pairs whose left row is not TRUE yet and whose chain goes on. They are written over the others. */
  unsettled({ left, right }: Pairs): Pairs {
    const { isTrue } = this;
    let count = 0;
    for (let pair = 0; pair < left.length; pair++) {
      const [row, entry] = [left[pair], right[pair]];
      left[count] = row;
      right[count] = entry;
      count += (~entry >>> 31) & (1 - isTrue[row]);
    }
    return { left: left.subarray(0, count), right: right.subarray(0, count) };
  }

  toVector(): Vector {
    const { isTrue, isDoubted } = this;
    if (isDoubted) for (let row = 0; row < isTrue.length; row++) isDoubted[row] &= 1 - isTrue[row];
    const isNull = isDoubted?.includes(1) ? isDoubted : null;
    return { type: BOOLEAN, values: isTrue, isNull, isRepeating: false, dictionary: NO_TEXT };
  }

  /** It outlasts a round's own arrays, so it is an ordinary one. */
  private doubts(): Uint8Array {
    this.isDoubted ??= new Uint8Array(this.isTrue.length);
    return this.isDoubted;
  }
}
