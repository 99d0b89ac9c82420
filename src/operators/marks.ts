import type { Pairs } from "../kernels/hash/chains.ts";
import { flagRows, unflaggedPairs } from "../kernels/hash/pairs.ts";
import { flagAllBut, flagFound, flagsWithout } from "../kernels/hash/row-lists.ts";
import { type Arena, zeroedArray } from "../kernels/memory/arena.ts";
import { NO_TEXT } from "../table/dictionary.ts";
import { countUp } from "../table/layout.ts";
import type { Indices, Rows, Vector } from "../table/vector.ts";
import { BOOLEAN } from "../values/types.ts";

/** A mark join's answer for each row of a batch. One TRUE settles a mark, and one UNKNOWN spoils a FALSE. */
export class Marks {
  private readonly isTrue: Uint8Array;
  private isDoubted: Uint8Array;

  constructor(
    private readonly arena: Arena,
    length: number,
  ) {
    this.isTrue = zeroedArray(arena, Uint8Array, length);
    this.isDoubted = zeroedArray(arena, Uint8Array, length);
  }

  /** Finding its key is all that a row needs. */
  setFound(groups: Int32Array): void {
    flagFound(this.arena.memory, groups, this.isTrue);
  }

  /** Each of the rows has a match, unless the IN test beside it says otherwise. */
  setPassed(rows: Indices, test?: Vector): void {
    const { memory } = this.arena;
    flagRows(memory, this.isTrue, rows, test?.values, test?.isNull);
    if (test?.isNull) flagRows(memory, this.isDoubted, rows, test.isNull);
  }

  doubtAllBut({ count, selection }: Rows): void {
    const { arena, isDoubted } = this;
    if (count === isDoubted.length) return;
    this.isDoubted = flagAllBut(
      arena,
      isDoubted.length,
      selection?.subarray(0, count) ?? countUp(count),
      isDoubted,
    );
  }

  /** The pairs whose left row is not TRUE yet, and whose chain goes on. */
  unsettled(open: Pairs): Pairs {
    return unflaggedPairs(this.arena.memory, open, this.isTrue);
  }

  toVector(): Vector {
    const isNull = flagsWithout(this.arena, this.isDoubted, this.isTrue);
    return { type: BOOLEAN, values: this.isTrue, isNull, isRepeating: false, dictionary: NO_TEXT };
  }
}
