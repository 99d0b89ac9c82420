/** A stable radix sort of items by their words, from the most significant end. */

import {
  all,
  type Code,
  codeOf,
  i32,
  i64,
  ifElse,
  increase,
  instruction,
  returnIf,
  routine,
  set,
  type Term,
  whileLoop,
} from "../wasm/code.ts";
import type { Block } from "../wasm/heap.ts";
import { Written } from "../wasm/kernel.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { integers, runKernel } from "../wasm/named.ts";
import { least } from "../wasm/routines/numbers.ts";
import {
  forEachItem,
  forEachRun,
  ITEM,
  ITEM_BYTES,
  ROUND_LOCALS,
  type Round,
  RUN_BYTES,
  RUN_NOTE,
  type RunList,
  roundArguments,
} from "./items.ts";

/** A bucket this short is sorted by insertion. */
export const MAX_INSERTED = 24;
/** Writing to more places at once is slow. */
const MAX_DIGIT_BITS = 11;
/** Each depth has its own counters. A digit has at least five bits, and a word under 64. */
export const COUNTER_BYTES = 13 * 4 * 2 ** MAX_DIGIT_BITS;

export const isLong = (from: Term, to: Term) => i32.gt_u(i32.sub(to, from), MAX_INSERTED * ITEM_BYTES);
const before = (address: Term) => load("i64", i32.sub(address, ITEM_BYTES));

/** Equal words are told apart by the rows below them, which keeps their order. */
const insert = routine("insertItems", {
  params: integers("from", "to"),
  locals: { ...integers("at", "gap"), item: "i64" },
  body: forEachItem(
    [
      set("item", ITEM),
      set("gap", "at"),
      whileLoop(all(i32.gt_u("gap", "from"), i64.gt_u(before("gap"), "item")), [
        store("i64", "gap", before("gap")),
        increase("gap", -ITEM_BYTES),
      ]),
      store("i64", "gap", "item"),
    ],
    i32.add("from", ITEM_BYTES),
  ),
  result: 0,
});

const drop = instruction("drop");

/** The digit is the highest bits in which the words differ: enough of them to leave about one item in a bucket. */
const CHOOSE_DIGIT: Code[] = [
  set("item", load("i64", "from")),
  ...forEachItem([set("varying", i64.or("varying", i64.xor(ITEM, "item")))]),
  set("varying", i64.shr_u("varying", i64.extend_i32_u("rowBits"))),
  returnIf(i64.eqz("varying"), 0),
  set("width", i32.sub(64, i32.wrap_i64(i64.clz("varying")))),
  set("bits", i32.sub(32, i32.clz(i32.div_u(i32.sub("to", "from"), ITEM_BYTES)))),
  set("bits", least("bits", MAX_DIGIT_BITS)),
  set("bits", least("bits", "width")),
  set("shift", i64.extend_i32_u(i32.add("rowBits", i32.sub("width", "bits")))),
  set("digitMask", i32.sub(i32.shl(1, "bits"), 1)),
  set("countersEnd", element("counters", i32.add("digitMask", 1), 4)),
];

const FIND_COUNTER = [
  set("item", ITEM),
  set("counter", element("counters", i32.and(i32.wrap_i64(i64.shr_u("item", "shift")), "digitMask"), 4)),
];

/** Counts each bucket, lays them end to end, and moves the items there. Each counter is left at its bucket's end. */
const DEAL: Code[] = [
  instruction("memory.fill")("counters", 0, i32.sub("countersEnd", "counters")),
  ...forEachItem([...FIND_COUNTER, store("i32", "counter", i32.add(load("i32", "counter"), ITEM_BYTES))]),
  set("start", "spare"),
  set("counter", "counters"),
  whileLoop(i32.lt_u("counter", "countersEnd"), [
    set("end", i32.add("start", load("i32", "counter"))),
    store("i32", "counter", "start"),
    set("start", "end"),
    increase("counter", 4),
  ]),
  ...forEachItem([
    ...FIND_COUNTER,
    set("end", load("i32", "counter")),
    store("i64", "end", "item"),
    store("i32", "counter", i32.add("end", ITEM_BYTES)),
  ]),
  instruction("memory.copy")("from", "spare", i32.sub("to", "from")),
];

const BUCKET_ARGUMENTS = ["start", "end", "limit", "spare", "countersEnd", "rowBits"];

/** A long bucket is dealt again. Short ones that lie side by side share one pass of insertion. */
const SORT_BUCKETS: Code[] = [
  set("start", "from"),
  set("unsorted", "from"),
  set("counter", "counters"),
  whileLoop(all(i32.lt_u("counter", "countersEnd"), i32.lt_u("start", "limit")), [
    set("end", i32.add("from", i32.sub(load("i32", "counter"), "spare"))),
    ifElse(isLong("start", "end"), [
      drop(insert("unsorted", "start")),
      drop(["call", "$radixSort", ...BUCKET_ARGUMENTS.map((name) => codeOf(name))]),
      set("unsorted", "end"),
    ]),
    set("start", "end"),
    increase("counter", 4),
  ]),
  drop(insert("unsorted", "start")),
];

/** Buckets that start at `limit` or later are left unsorted. */
const radixSort = routine("radixSort", {
  params: integers("from", "to", "limit", "spare", "counters", "rowBits"),
  locals: {
    ...integers("at", "width", "bits", "digitMask", "counter", "countersEnd", "start", "end", "unsorted"),
    item: "i64",
    varying: "i64",
    shift: "i64",
  },
  body: [...CHOOSE_DIGIT, ...DEAL, returnIf(i32.eq("bits", "width"), 0), ...SORT_BUCKETS],
  result: 0,
});

/** Only the first `wanted` places need to be right. `spare` has room for every item. */
export function sortRuns(round: Round, wanted: number, spare: Block, counters: Block): void {
  runKernel(round.memory, "sort runs", { ...roundArguments(round), wanted, spare, counters }, () => ({
    locals: ROUND_LOCALS,
    body: forEachRun([
      ifElse(
        isLong("from", "to"),
        [
          drop(
            radixSort("from", "to", element("items", "wanted", ITEM_BYTES), "spare", "counters", "rowBits"),
          ),
        ],
        [drop(insert("from", "to"))],
      ),
    ]),
    result: 0,
  }));
}

/** Runs of text whose words end in `mark` have more bytes to compare, from `step` further on. */
interface Unfinished {
  readonly list: RunList;
  readonly mark: number;
  readonly step: number;
}

export const MARK_BITS = 3;

/**
 * Adds to `ties` each stretch of equal words that starts before `wanted`. A run's note is twice its
 * place in the text, plus one if the last round told some of its rows apart.
 */
export function findTies(round: Round, wanted: number, ties: RunList, unfinished?: Unfinished): void {
  const { list = ties, mark = -1, step = 0 } = unfinished ?? {};
  const counts = Int32Array.of(ties.count, list.count);
  const args = { ...roundArguments(round), wanted, ties: ties.block, unfinished: list.block, mark, step };
  runKernel(round.memory, "find ties", { ...args, counts: new Written(counts, "partly") }, () => {
    const placeOf = (address: Term) => i32.div_u(i32.sub(address, "items"), ITEM_BYTES);
    const append = (runs: string, count: Term, note: Term) => [
      set("entry", i32.add(runs, i32.mul(load("i32", count), RUN_BYTES))),
      ...[placeOf("start"), placeOf("at"), note].map((value, index) =>
        store("i32", i32.add("entry", 4 * index), value),
      ),
      store("i32", count, i32.add(load("i32", count), 1)),
    ];
    const wasSplit = i32.ne(i32.sub("at", "start"), i32.sub("to", "from"));
    const note = i32.add(i32.and(load("i32", RUN_NOTE), -2), i32.add(i32.shl("step", 1), wasSplit));
    const wordAt = (address: Term) => i64.shr_u(load("i64", address), "rowShift");
    return {
      locals: { ...ROUND_LOCALS, ...integers("start", "entry"), word: "i64" },
      body: forEachRun([
        set("at", "from"),
        whileLoop(all(i32.lt_u("at", "to"), i32.lt_u("at", element("items", "wanted", ITEM_BYTES))), [
          set("start", "at"),
          set("word", wordAt("at")),
          increase("at", ITEM_BYTES),
          whileLoop(all(i32.lt_u("at", "to"), i64.eq(wordAt("at"), "word")), [increase("at", ITEM_BYTES)]),
          ifElse(i32.gt_u(i32.sub("at", "start"), ITEM_BYTES), [
            ifElse(
              i32.eq(i32.and(i32.wrap_i64("word"), 2 ** MARK_BITS - 1), "mark"),
              append("unfinished", i32.add("counts", 4), note),
              append("ties", "counts", 0),
            ),
          ]),
        ]),
      ]),
      result: 0,
    };
  });
  // Without text the two are one list, and its count is the first.
  [list.count, ties.count] = [counts[1], counts[0]];
}
