/** A join's stored rows, linked into a chain for each key. */

import type { Indices } from "../../table/vector.ts";
import { firstRows, selectedRows } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { gatherNumbers, NO_ROW } from "../move/gather.ts";
import { all, type Builder, type Code, i32, i64, ifElse, increase, set, whileLoop } from "../wasm/code.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { changed, integers, isFar, listRow, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { least } from "../wasm/routines/numbers.ts";
import { placesFound } from "./row-lists.ts";

/** Rows of the left batch beside rows of the right side. Either may be NO_ROW. */
export interface Pairs {
  readonly left: Indices;
  readonly right: Indices;
}

/** Left rows, each beside the right row that it is to be paired with next. */
interface OpenChains extends Pairs {
  /** How many right rows each has yet to meet. Absent if that is one each. */
  readonly lengths?: Int32Array;
}

/** What is kept for each key, side by side. The head before key 0's is that of NO_ROW, whose chain is that one stand-in. */
const HEAD = { first: 0, length: 1, last: 2 } as const;
const HEAD_SIZE = 3;

const headOf: Builder = (key) => i32.add("heads", i32.mul(i32.add(key, 1), 4 * HEAD_SIZE));
const field = (name: keyof typeof HEAD): Code => i32.add("head", 4 * HEAD[name]);

export class Chains {
  /** Whether some key has several rows. */
  hasRepeats = false;
  /** Whether some row's number is not its key's. Until then a key needs no head to find its row. */
  private hasShifted = false;
  private readonly heads: StateArray<Int32Array>;
  /** For each row, the next with the same key, or NO_ROW. */
  private readonly links: StateArray<Int32Array>;

  constructor(private readonly memory: Memory) {
    this.heads = new StateArray(memory, Int32Array, HEAD_SIZE);
    this.links = new StateArray(memory, Int32Array);
    this.heads.view().set([NO_ROW, 1]);
  }

  /** For reading them one step at a time, until more rows are linked. `first` is NO_ROW for a key with no chain yet. */
  view(): { readonly first: (key: number) => number; readonly next: Int32Array } {
    const heads = this.heads.view();
    const first = (key: number) =>
      heads[HEAD_SIZE * (key + 1) + HEAD.length] > 0 ? heads[HEAD_SIZE * (key + 1) + HEAD.first] : NO_ROW;
    return { first, next: this.links.view() };
  }

  /** Adds a row for each of `keys`. It goes at the end of its chain, so matches come out in the order that they came in. */
  link(keys: Int32Array, keyCount: number): void {
    const { heads, links } = this;
    const stored = links.length;
    heads.extend(HEAD_SIZE * (keyCount + 1));
    links.resize(stored + keys.length);
    const loop = new RowLoop(firstRows(keys.length));
    const findings = runKernel(this.memory, "link chains", { loop, keys, heads, links, stored }, () => {
      const append = [
        set("head", headOf("key")),
        set("length", load("i32", field("length"))),
        ifElse(
          "length",
          [setNumber("links", load("i32", field("last")), "stored"), set("repeats", 1)],
          [store("i32", field("first"), "stored")],
        ),
        store("i32", field("last"), "stored"),
        store("i32", field("length"), i32.add("length", 1)),
      ];
      const body = [
        set("key", numberAt("keys", "row")),
        set("shift", i32.or("shift", i32.xor("key", "stored"))),
        setNumber("links", "stored", NO_ROW),
        ifElse(i32.ne("key", NO_ROW), append),
        increase("stored"),
      ];
      return {
        locals: integers("key", "head", "length", "repeats", "shift"),
        body: [loop.each(body, headOf(numberAt("keys", "row")))],
        result: i32.add(i32.ne("shift", 0), "repeats"),
      };
    });
    // A repeated key shifts the rows too.
    this.hasShifted ||= findings >= 1;
    this.hasRepeats ||= findings >= 2;
  }

  /** Each left row that found its key, at the start of its chain. If `keepsMisses`, so are the others, with NO_ROW. It may write over `keys`. */
  begin(keys: Int32Array, keepsMisses: boolean): OpenChains {
    const { memory, heads, hasRepeats } = this;
    const left = placesFound(memory.batch, keys, keepsMisses);
    const right = left.length === keys.length ? keys : gatherNumbers(memory.batch, keys, left);
    if (!this.hasShifted) return { left, right };

    const [loop, lengths] = [new RowLoop(firstRows(left.length)), this.allocate(left.length)];
    runKernel(
      memory,
      `begin chains ${hasRepeats}`,
      { loop, heads, right: changed(right), lengths: changed(lengths) },
      () => {
        const body = [
          set("head", headOf(numberAt("right", "row"))),
          setNumber("right", "row", load("i32", field("first"))),
          ...(hasRepeats ? [setNumber("lengths", "row", load("i32", field("length")))] : []),
        ];
        return { locals: integers("head"), body: [loop.each(body)], result: 0 };
      },
    );
    return { left, right, lengths: hasRepeats ? lengths : undefined };
  }

  /** Lists the pairs in order, up to `capacity` of them. `rest` is the chains that are not at their end. */
  follow(open: OpenChains, capacity: number): { readonly pairs: Pairs; readonly rest: OpenChains } {
    const { memory, links } = this;
    const { lengths } = open;
    if (!lengths) return { pairs: open, rest: chainsFrom(open, open.left.length) };
    const [left, right, begun] = [this.allocate(capacity), this.allocate(capacity), this.allocate(1)];
    const args = {
      loop: new RowLoop(selectedRows(open.left)),
      entries: open.right,
      lengths,
      links,
      capacity,
      left: changed(left),
      right: changed(right),
      begun: changed(begun),
      walks: changed(memory.batch.allocate(BigInt64Array, open.left.length + 1)),
    };
    const readsAhead = isFar(links);
    const size = runKernel(memory, `follow chains ${readsAhead}`, args, () => ({
      locals: { ...integers("size", "walkCount", "at", "end"), walk: "i64" },
      body: [...FIRST_PAIRS, laterPairs(readsAhead)],
      result: "size",
    }));
    const rest = chainsFrom(open, begun[0] - Number(size > capacity));
    if (size > capacity) {
      rest.right[0] = links.view()[right[capacity - 1]];
      lengths[begun[0] - 1] = size - capacity;
    }
    return { pairs: { left: left.subarray(0, size), right: right.subarray(0, size) }, rest };
  }

  /** Lists an equal share of each chain, within `capacity` pairs, and moves `open.right` on past them. */
  advance(open: Pairs, capacity: number): Pairs {
    const loop = new RowLoop(selectedRows(open.left));
    const [left, right] = [this.allocate(capacity), this.allocate(capacity)];
    const share = Math.floor(capacity / open.left.length);
    const args = {
      loop,
      entries: changed(open.right),
      links: this.links,
      share,
      left: changed(left),
      right: changed(right),
    };
    const size = runKernel(this.memory, "advance chains", args, () => {
      const body = [
        set("entry", numberAt("entries", "position")),
        set("end", i32.add("size", "share")),
        whileLoop(all(i32.lt_u("size", "end"), i32.ne("entry", NO_ROW)), [
          setNumber("right", "size", "entry"),
          ...listRow("left", "size"),
          set("entry", numberAt("links", "entry")),
        ]),
        setNumber("entries", "position", "entry"),
      ];
      const link = element("links", numberAt("entries", "position"), 4);
      return { locals: integers("entry", "end", "size"), body: [loop.each(body, link)], result: "size" };
    });
    return { left: left.subarray(0, size), right: right.subarray(0, size) };
  }

  private allocate(length: number): Int32Array {
    return this.memory.batch.allocate(Int32Array, length);
  }
}

function chainsFrom({ left, right, lengths }: OpenChains, start: number): OpenChains {
  return { left: left.subarray(start), right: right.subarray(start), lengths: lengths?.subarray(start) };
}

/** A walk is two numbers in one word: the place of a chain's latest pair, and where its pairs end. */
const KEEP_WALKING = [
  store(
    "i64",
    element("walks", "walkCount", 8),
    i64.or(i64.extend_i32_u("at"), i64.shl(i64.extend_i32_u("end"), 32)),
  ),
  increase("walkCount", i32.lt_s(i32.add("at", 1), "end")),
];

/** A chain's length says where the next row's pairs begin, so each row's first pair is written without a walk. */
const FIRST_PAIRS = [
  whileLoop(all(i32.lt_u("position", "count"), i32.lt_u("size", "capacity")), [
    setNumber("left", "size", numberAt("chosen", "position")),
    setNumber("right", "size", numberAt("entries", "position")),
    set("at", "size"),
    increase("size", numberAt("lengths", "position")),
    set("end", least("size", "capacity")),
    ...KEEP_WALKING,
    increase("position"),
  ]),
  setNumber("begun", 0, "position"),
];

/** All the chains go one link at a time, side by side, so that no step waits for the memory that the last one read. */
function laterPairs(readsAhead: boolean): Code {
  const linkAt: Builder = (place) => element("links", numberAt("right", place), 4);
  const step = [
    set("walk", load("i64", element("walks", "position", 8))),
    set("at", i32.wrap_i64("walk")),
    set("end", i32.wrap_i64(i64.shr_u("walk", 32))),
    setNumber("left", i32.add("at", 1), numberAt("left", "at")),
    setNumber("right", i32.add("at", 1), load("i32", linkAt("at"))),
    increase("at"),
    ...KEEP_WALKING,
  ];
  const far = readsAhead ? linkAt(load("i32", element("walks", "position", 8))) : undefined;
  return whileLoop("walkCount", [
    set("count", "walkCount"),
    set("position", 0),
    set("walkCount", 0),
    new RowLoop(firstRows(0)).each(step, far),
  ]);
}
