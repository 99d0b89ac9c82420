/** A join's stored rows, linked into a chain for each key. */

import type { Indices } from "../../table/vector.ts";
import { firstRows, selectedRows } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { NO_ROW } from "../move/gather.ts";
import { all, type Builder, type Code, choose, i32, ifElse, increase, set, whileLoop } from "../wasm/code.ts";
import { element, load, store } from "../wasm/lanes.ts";
import {
  type Arguments,
  changed,
  integers,
  listRow,
  numberAt,
  RowLoop,
  runKernel,
  setNumber,
} from "../wasm/named.ts";
import { greatest, least } from "../wasm/routines/numbers.ts";

/** Rows of the left batch beside rows of the right side. Either may be NO_ROW. */
export interface Pairs {
  readonly left: Indices;
  readonly right: Indices;
}

/** Where a left batch's walk along the chains has got to. */
export interface Cursor {
  row: number;
  /** If the row's chain is begun: how many right rows are left on it, and the first of them. */
  remaining: number;
  entry: number;
}

/** What is kept for each key, side by side. The head before key 0's is that of NO_ROW, whose chain is empty. */
const HEAD = { first: 0, length: 1, last: 2 } as const;
const HEAD_SIZE = 3;

const headOf: Builder = (key) => i32.add("heads", i32.mul(i32.add(key, 1), 4 * HEAD_SIZE));
const field = (name: keyof typeof HEAD): Code => i32.add("head", 4 * HEAD[name]);

export class Chains {
  /** Whether some key has several rows. */
  hasRepeats = false;
  private readonly heads: StateArray<Int32Array>;
  /** For each row, the next with the same key, or NO_ROW. */
  private readonly links: StateArray<Int32Array>;

  constructor(private readonly memory: Memory) {
    this.heads = new StateArray(memory, Int32Array, HEAD_SIZE);
    this.links = new StateArray(memory, Int32Array);
    this.heads.view()[HEAD.first] = NO_ROW;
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
    links.extend(stored + keys.length);
    const loop = new RowLoop(firstRows(keys.length));
    const repeats = runKernel(
      this.memory,
      "link chains",
      { ...loop.arguments, keys, heads, links, stored },
      () => {
        const append = [
          set("head", headOf(numberAt("keys", "row"))),
          set("length", load("i32", field("length"))),
          store(
            "i32",
            choose("length", element("links", load("i32", field("last")), 4), field("first")),
            "stored",
          ),
          store("i32", field("last"), "stored"),
          store("i32", field("length"), i32.add("length", 1)),
          set("repeats", i32.or("repeats", "length")),
        ];
        const body = [
          setNumber("links", "stored", NO_ROW),
          ifElse(i32.ne(numberAt("keys", "row"), NO_ROW), append),
          increase("stored"),
        ];
        return { ...loop.around(body, integers("head", "length", "repeats")), result: "repeats" };
      },
    );
    this.hasRepeats ||= repeats !== 0;
  }

  /**
   * Pairs each left row from the cursor on with the rows of its key, up to `capacity` pairs, and moves the cursor.
   * If `keepsMisses`, a left row without any gets one pair, with NO_ROW.
   */
  follow(keys: Int32Array, cursor: Cursor, capacity: number, keepsMisses: boolean): Pairs {
    const { memory, heads, links } = this;
    const allocate = (length: number) => memory.batch.allocate(Int32Array, length);
    const [left, right, stop] = [allocate(capacity), allocate(capacity), allocate(1)];
    const args = {
      ...{ count: keys.length, keys, heads, links, capacity, fewest: Number(keepsMisses) },
      ...{ row: cursor.row, length: cursor.remaining, entry: cursor.entry },
      ...{
        left: changed(left),
        right: changed(right),
        stop: changed(stop),
        open: changed(allocate(capacity + 2)),
      },
    };
    const size = runKernel(memory, "follow chains", args, () => ({
      locals: integers("head", "size", "openCount", "position", "keptCount", "at", "end"),
      body: [...BEGIN_CHAINS, WALK_CHAINS, setNumber("stop", 0, "row")],
      result: "size",
    }));
    cursor.remaining = Math.max(0, size - capacity);
    cursor.row = stop[0] - Number(size > capacity);
    if (size > capacity) cursor.entry = links.view()[right[capacity - 1]];
    return { left: left.subarray(0, size), right: right.subarray(0, size) };
  }

  /** Each left row that found its key, beside the first row of its chain. */
  begin(keys: Int32Array): Pairs {
    const { memory, heads } = this;
    const loop = new RowLoop(firstRows(keys.length));
    return this.listed(keys.length, (lists) =>
      runKernel(memory, "begin chains", { ...loop.arguments, keys, heads, ...lists }, () => {
        const body = [
          set("head", headOf(numberAt("keys", "row"))),
          setNumber("right", "size", load("i32", field("first"))),
          ...listRow("left", "size", i32.ne(numberAt("keys", "row"), NO_ROW)),
        ];
        return { ...loop.around(body, integers("head", "size")), result: "size" };
      }),
    );
  }

  /** Lists an equal share of each open chain, within `capacity` pairs, and moves `open.right` on past them. */
  advance(open: Pairs, capacity: number): Pairs {
    const loop = new RowLoop(selectedRows(open.left));
    const share = Math.floor(capacity / open.left.length);
    const args = { ...loop.arguments, entries: changed(open.right), links: this.links, share };
    return this.listed(capacity, (lists) =>
      runKernel(this.memory, "advance chains", { ...args, ...lists }, () => {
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
        return { ...loop.around(body, integers("entry", "end", "size")), result: "size" };
      }),
    );
  }

  /** `fill` writes pairs, and says how many. */
  private listed(capacity: number, fill: (lists: Arguments) => number): Pairs {
    const [left, right] = [0, 1].map(() => this.memory.batch.allocate(Int32Array, capacity));
    const size = fill({ left: changed(left), right: changed(right) });
    return { left: left.subarray(0, size), right: right.subarray(0, size) };
  }
}

/** An open chain is two numbers: the place of its latest pair, and where its pairs end. */
function keepOpen(count: string): Code[] {
  const place = i32.shl(count, 1);
  return [
    setNumber("open", place, "at"),
    setNumber("open", i32.add(place, 1), "end"),
    increase(count, i32.lt_s(i32.add("at", 1), "end")),
  ];
}

const BEGIN_CHAIN = [
  setNumber("left", "size", "row"),
  setNumber("right", "size", "entry"),
  set("at", "size"),
  increase("size", "length"),
  set("end", least("size", "capacity")),
  ...keepOpen("openCount"),
  increase("row"),
];

/** A chain's length says where the next row's pairs begin, so each row's first pair is written without a walk. */
const BEGIN_CHAINS = [
  ifElse("length", BEGIN_CHAIN),
  whileLoop(all(i32.lt_u("row", "count"), i32.lt_u("size", "capacity")), [
    set("head", headOf(numberAt("keys", "row"))),
    set("entry", load("i32", field("first"))),
    set("length", greatest(load("i32", field("length")), "fewest")),
    ...BEGIN_CHAIN,
  ]),
];

/** All the chains go one link at a time, side by side, so that no step waits for the memory that the last one read. */
const WALK_CHAINS = whileLoop("openCount", [
  set("position", 0),
  set("keptCount", 0),
  whileLoop(i32.lt_u("position", "openCount"), [
    set("at", numberAt("open", i32.shl("position", 1))),
    set("end", numberAt("open", i32.add(i32.shl("position", 1), 1))),
    set("entry", numberAt("links", numberAt("right", "at"))),
    setNumber("left", i32.add("at", 1), numberAt("left", "at")),
    increase("at"),
    setNumber("right", "at", "entry"),
    ...keepOpen("keptCount"),
    increase("position"),
  ]),
  set("openCount", "keptCount"),
]);
