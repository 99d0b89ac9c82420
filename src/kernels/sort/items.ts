/**
 * What a sort moves is an item of 64 bits: a row's number, and above it a word that sorts as some part of the row's
 * keys does. A run is a stretch of items whose rows tie so far. Each round gives them new words and sorts them.
 */

import type { Memory } from "../memory/memory.ts";
import { type Code, i32, i64, increase, type Locals, set, type Term, whileLoop } from "../wasm/code.ts";
import { Block } from "../wasm/heap.ts";
import { element, load } from "../wasm/lanes.ts";
import { integers } from "../wasm/named.ts";

export const ITEM_BYTES = 8;
/** A run is three numbers: its first place, its end, and a note for text on where it has got to. */
export const RUN_BYTES = 12;

export interface RunList {
  readonly block: Block;
  count: number;
}

/** What every kernel of a round is given. */
export interface Round {
  readonly memory: Memory;
  readonly items: Block;
  readonly runs: RunList;
  /** How many of an item's low bits are its row. */
  readonly rowBits: number;
}

/** Pages that a kernel never reaches cost nothing, so it is not cleared. */
export function blockOf(memory: Memory, bytes: number): Block {
  const block = new Block();
  memory.resize(block, bytes);
  return block;
}

export function roundArguments({ items, runs, rowBits }: Round) {
  return { items, runs: runs.block, runCount: runs.count, rowBits };
}

export const ROUND_LOCALS: Locals = {
  ...integers("from", "to", "at", "row"),
  rowShift: "i64",
  rowMask: "i64",
};

export const RUN_NOTE = i32.add("runs", 8);

export const lowBits = (count: Term) => i64.shr_u(-1, i64.sub(64, i64.extend_i32_u(count)));

/** The body finds the addresses of the run's items in `from` and `to`. */
export function forEachRun(body: readonly Code[]): Code[] {
  const address = (offset: number) => element("items", load("i32", i32.add("runs", offset)), ITEM_BYTES);
  return [
    set("rowShift", i64.extend_i32_u("rowBits")),
    set("rowMask", lowBits("rowBits")),
    whileLoop("runCount", [
      set("from", address(0)),
      set("to", address(4)),
      ...body,
      increase("runs", RUN_BYTES),
      increase("runCount", -1),
    ]),
  ];
}

/** The body finds an item's address in `at`. */
export function forEachItem(body: readonly Code[], from: Term = "from", to: Term = "to"): Code[] {
  return [set("at", from), whileLoop(i32.lt_u("at", to), [...body, increase("at", ITEM_BYTES)])];
}

export const ITEM = load("i64", "at");

export const rowOf = (item: Term) => i32.wrap_i64(i64.and(item, "rowMask"));
