import { firstRows, type Rows, selectedRows } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { type Code, i32, set } from "../wasm/code.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { changed, integers, listRow, numberAt, RowLoop, runKernel } from "../wasm/named.ts";

/** With three bits set for each key, at most about one absent key in ten gets through. */
const KEYS_PER_WORD = 5;

/** The hash's low bits pick a word, and three runs of its high ones a bit each. A shift uses only five bits of its count. */
const FIND_BITS: Code[] = [
  set("hash", numberAt("hashes", "row")),
  set("word", element("words", i32.and("hash", "mask"), 4)),
  set(
    "bits",
    [27, 22, 17].map((from) => i32.shl(1, i32.shr_u("hash", from))).reduce((a, b) => i32.or(a, b)),
  ),
];

/** A few bits for each key of a table. It stays in the cache where the table cannot, and rules most absent keys out. */
export class BloomFilter {
  readonly words: StateArray<Int32Array>;

  constructor(
    private readonly memory: Memory,
    hashes: StateArray<Int32Array>,
  ) {
    const words = new StateArray(
      memory,
      Int32Array,
      2 ** Math.ceil(Math.log2(1 + hashes.length / KEYS_PER_WORD)),
    );
    const loop = new RowLoop(firstRows(hashes.length));
    runKernel(memory, "fill filter", { loop, hashes, words, mask: words.length - 1 }, () => ({
      locals: integers("hash", "word", "bits"),
      body: [loop.each([...FIND_BITS, store("i32", "word", i32.or(load("i32", "word"), "bits"))])],
      result: 0,
    }));
    this.words = words;
  }

  /** The rows whose key may be there. */
  sift(hashes: Int32Array, rows: Rows): Rows {
    const { memory, words } = this;
    const [loop, kept] = [new RowLoop(rows), memory.batch.allocate(Int32Array, rows.count)];
    const args = { loop, hashes, words, mask: words.length - 1, kept: changed(kept) };
    const count = runKernel(memory, `sift ${loop.shape}`, args, () => {
      const hasAll = i32.eq(i32.and(load("i32", "word"), "bits"), "bits");
      return {
        locals: integers("hash", "word", "bits", "size"),
        body: [loop.each([...FIND_BITS, ...listRow("kept", "size", hasAll)])],
        result: "size",
      };
    });
    return selectedRows(kept.subarray(0, count));
  }
}
