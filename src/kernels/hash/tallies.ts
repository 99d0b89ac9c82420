import { firstRows, type Indices } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { all, type Code, i32, set } from "../wasm/code.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { changed, integers, isFar, listRow, numberAt, RowLoop, runKernel } from "../wasm/named.ts";

/** Which of the rows with one key to keep. They are counted from 0, in the order that they come. */
export interface Quota {
  readonly from: number;
  readonly before: number;
  /** The other side's count for the key is one more bound, on this side. */
  readonly otherSide?: "from" | "before";
}

const TALLY = element("tallies", numberAt("keys", "row"), 8);
const [OTHER, OWN] = [0, 4].map((offset): Code => i32.add("tally", offset));
const MAX_COUNT = 2 ** 31 - 1;

/** For each key, how many rows the other side has, and how many of this side's have come. */
export class Tallies {
  private readonly tallies: StateArray<Int32Array>;

  constructor(private readonly memory: Memory) {
    this.tallies = new StateArray(memory, Int32Array);
  }

  extend(keyCount: number): void {
    this.tallies.extend(2 * keyCount);
  }

  otherCount(key: number): number {
    return this.tallies.view()[2 * key];
  }

  countOther(keys: Int32Array): void {
    const { memory, tallies } = this;
    const loop = new RowLoop(firstRows(keys.length));
    runKernel(memory, "count other side", { loop, keys, tallies }, () => ({
      locals: integers("tally"),
      body: [loop.each([set("tally", TALLY), store("i32", OTHER, i32.add(load("i32", OTHER), 1))])],
      result: 0,
    }));
  }

  /** Counts the rows, and lists those within the quota. */
  keep(keys: Int32Array, { from, before, otherSide }: Quota): Indices {
    const { memory, tallies } = this;
    const [loop, kept] = [
      new RowLoop(firstRows(keys.length)),
      memory.batch.allocate(Int32Array, keys.length),
    ];
    const args = {
      loop,
      keys,
      tallies,
      from: Math.min(from, MAX_COUNT),
      before: Math.min(before, MAX_COUNT),
      kept: changed(kept),
    };
    const readsAhead = isFar(tallies);
    const count = runKernel(memory, `keep quota ${otherSide} ${readsAhead}`, args, () => {
      const byOther = otherSide
        ? (otherSide === "from" ? i32.ge_s : i32.lt_s)("seen", load("i32", OTHER))
        : 1;
      const body = [
        set("tally", TALLY),
        set("seen", load("i32", OWN)),
        store("i32", OWN, i32.add("seen", 1)),
        ...listRow("kept", "size", all(i32.ge_s("seen", "from"), i32.lt_s("seen", "before"), byOther)),
      ];
      return {
        locals: integers("tally", "seen", "size"),
        body: [loop.each(body, readsAhead ? TALLY : undefined)],
        result: "size",
      };
    });
    return kept.subarray(0, count);
  }
}
