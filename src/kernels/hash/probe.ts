/**
 * The loops of a hash table with linear probing. An entry is 0 for an empty slot, and otherwise a key's
 * number plus one. That fits the bits that pick a slot, so the rest can hold a salt: the rest of the hash.
 */

import type { Indices, Rows } from "../../table/vector.ts";
import { selectedRows } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import type { StateArray } from "../memory/state-array.ts";
import { NO_ROW } from "../move/gather.ts";
import {
  after,
  all,
  any,
  type Builder,
  branch,
  type Code,
  i32,
  i64,
  ifElse,
  increase,
  not,
  set,
  v128,
  whileLoop,
} from "../wasm/code.ts";
import type { Argument } from "../wasm/kernel.ts";
import { element, loadVector, splat, VECTOR_BYTES } from "../wasm/lanes.ts";
import { changed, integers, isFar, listRow, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { firstBytes } from "../wasm/routines/bytes.ts";
import { wide } from "../wasm/routines/wide.ts";
import { sizeOf, startOf } from "../wasm/spans.ts";
import type { KernelColumn } from "./column.ts";
import { ColumnReader } from "./column-reader.ts";
import type { KeyStore } from "./key-store.ts";

/** What to do about a key that is not there. */
export type Mode = "add" | "find";

export interface SlotTable {
  readonly entries: StateArray<Int32Array>;
  readonly isSalted: boolean;
}

/** One batch on its way through the table. Each array has a slot for every row of it. */
export interface Probes {
  readonly hashes: Int32Array;
  /** For a row that has collided, the slot to try next. */
  readonly slots: Int32Array;
  /** Each row's key's number, or NO_ROW. */
  readonly groups: Int32Array;
}

/** What reading their slots did for a round's rows. */
export interface Claims {
  readonly claimed: Indices;
  /** Their slot is taken, perhaps by their own key. */
  readonly occupied: Indices;
  /** Their slot is empty, but they have to wait until the table has grown. */
  readonly unplaced: Indices;
}

export interface Round {
  readonly rows: Rows;
  readonly mode: Mode;
  /** They start at their hash's own slot, and not where the round before left them. */
  readonly isFirst: boolean;
  /** How many keys the table has, and how many it may have. */
  readonly size: number;
  readonly capacity: number;
  /** How many slots the rows may pass for their salt, between them. */
  readonly skips: number;
  /** Room for the lists. */
  readonly into: Claims;
}

function saltOf({ entries, isSalted }: SlotTable): number {
  return isSalted ? -entries.length : 0;
}

const ENTRY = numberAt("table", "slot");
const NEXT_SLOT = set("slot", i32.and(i32.add("slot", 1), "mask"));
const entryFor: Builder = (number) => i32.or(i32.and("hash", "salt"), i32.add(number, 1));
const COUNTS = ["claimedCount", "occupiedCount", "unplacedCount", "skips"];

/** Reads each row's slot. In `add` mode, the first row at an empty one claims it for a new key. */
export function readSlots(
  memory: Memory,
  table: SlotTable,
  { hashes, slots, groups }: Probes,
  { rows, mode, isFirst, size, capacity, skips, into }: Round,
): Claims & { readonly skipped: number } {
  const { entries } = table;
  const [loop, readsAhead] = [new RowLoop(rows), isFar(entries)];
  const counts = memory.batch.allocate(Int32Array, COUNTS.length);
  const args = {
    loop,
    table: entries,
    mask: entries.length - 1,
    salt: saltOf(table),
    size,
    capacity,
    skips,
    hashes,
    slots,
    groups: changed(groups),
    counts: changed(counts),
    claimed: changed(into.claimed),
    occupied: changed(into.occupied),
    unplaced: changed(into.unplaced),
  };
  runKernel(memory, `read slots ${loop.shape} ${mode} ${isFirst} ${readsAhead}`, args, () => {
    const start = (hash: Code | string) => (isFirst ? i32.and(hash, "mask") : numberAt("slots", "row"));
    const isOtherSalt = all(i32.ne("entry", 0), i32.gt_u(i32.and(i32.xor("entry", "hash"), "salt"), 0));
    const skip = [NEXT_SLOT, set("entry", ENTRY), increase("skips", -1)];
    const body = [
      set("hash", numberAt("hashes", "row")),
      set("slot", start("hash")),
      set("entry", ENTRY),
      ifElse(isOtherSalt, [whileLoop(all(isOtherSalt, i32.gt_s("skips", 0)), skip)]),
      ...(mode === "add" ? CLAIM : FIND),
      setNumber("groups", "row", i32.sub(i32.and("entry", "mask"), 1)),
    ];
    const far = readsAhead ? element("table", start(numberAt("hashes", "row")), 4) : undefined;
    return {
      locals: integers("hash", "slot", "entry", ...COUNTS.slice(0, -1)),
      body: [loop.each(body, far), ...COUNTS.map((name, index) => setNumber("counts", index, name))],
      result: 0,
    };
  });
  return {
    claimed: into.claimed.subarray(0, counts[0]),
    occupied: into.occupied.subarray(0, counts[1]),
    unplaced: into.unplaced.subarray(0, counts[2]),
    skipped: skips - counts[3],
  };
}

const CLAIM = [
  ifElse("entry", listRow("occupied", "occupiedCount"), [
    ifElse(i32.ge_u("size", "capacity"), listRow("unplaced", "unplacedCount"), [
      set("entry", entryFor("size")),
      setNumber("table", "slot", "entry"),
      increase("size"),
      ...listRow("claimed", "claimedCount"),
    ]),
  ]),
];

/** Whether a slot is empty cannot be predicted, so there is no branch on it. */
const FIND = listRow("occupied", "occupiedCount", i32.ne("entry", 0));

/** Lists the rows whose key is not the one in their slot, and gives each the slot after it. NULL equals NULL here. */
export function compareKeys(
  memory: Memory,
  { entries }: SlotTable,
  { hashes, slots, groups }: Probes,
  columns: readonly (readonly [own: KernelColumn, stored: KeyStore])[],
  rows: Indices,
  collided: Int32Array,
): Indices {
  const loop = new RowLoop(selectedRows(rows));
  let size = 0;
  for (const [column, store] of rows.length > 0 ? columns : []) {
    const [own, stored] = [new ColumnReader("own", column), new ColumnReader("stored", store.column)];
    const args = {
      loop,
      own,
      stored,
      table: entries,
      mask: entries.length - 1,
      size,
      hashes,
      slots: changed(slots),
      groups: changed(groups),
      collided: changed(collided),
    };
    const readsAhead = isFar(store);
    size = runKernel(memory, `compare keys ${own.shape} ${stored.shape} ${readsAhead}`, args, () => {
      // Collisions are rare, so a row's slot is not kept for them, but found again.
      const moveOn = [
        set("slot", i32.and(numberAt("hashes", "row"), "mask")),
        whileLoop(i32.ne(i32.and(ENTRY, "mask"), i32.add("group", 1)), [NEXT_SLOT]),
        NEXT_SLOT,
        setNumber("slots", "row", "slot"),
        setNumber("groups", "row", NO_ROW),
        ...listRow("collided", "size"),
      ];
      const group = set("group", numberAt("groups", "row"));
      // An earlier column may have told the keys apart.
      const body = [group, ifElse(i32.ne("group", NO_ROW), [ifElse(isSameKey(own, stored), [], moveOn)])];
      const far = after(
        [group],
        "i32",
        stored.address(i32.and("group", i32.xor(i32.shr_s("group", 31), -1))),
      );
      const locals = {
        ...integers("group", "slot", "at"),
        a: own.keyType,
        b: own.keyType,
        unlike: "v128",
      } as const;
      return { locals, body: [loop.each(body, readsAhead ? far : undefined)], result: "size" };
    });
  }
  return collided.subarray(0, size);
}

/** Keys that are compared are nearly always equal, so it does not pay to stop early. */
const isSameText: Builder = (a, b) => {
  const unlikeHere = v128.xor(loadVector(i32.add(startOf(a), "at")), loadVector(i32.add(startOf(b), "at")));
  const left = i32.sub(sizeOf(a), "at");
  const scan = [
    set("at", 0),
    set("unlike", splat("i32", 0)),
    whileLoop(i32.gt_u(left, VECTOR_BYTES), [
      set("unlike", v128.or("unlike", unlikeHere)),
      increase("at", VECTOR_BYTES),
    ]),
  ];
  const isAlike = not(v128.any_true(v128.or("unlike", firstBytes(unlikeHere, left))));
  return branch(i32.eq(sizeOf(a), sizeOf(b)), after(scan, "i32", isAlike), 0, "i32");
};

function isSameKey(own: ColumnReader, stored: ColumnReader): Code {
  const { text } = own.column;
  const equal = text ? isSameText : { i32: i32.eq, i64: i64.eq, f64: i64.eq, v128: wide.equals }[own.keyType];
  const same = after([set("a", own.key("row")), set("b", stored.key("group"))], "i32", equal("a", "b"));
  if (!own.mayBeNull && !stored.mayBeNull) return same;
  const flags = [own.isNull("row"), stored.isNull("group")];
  return text
    ? branch(any(...flags), all(...flags), same, "i32")
    : all(i32.eq(...flags), any(flags[0], same));
}

/** Fills an empty table with keys 0 to `count` - 1. They are known to differ, so each just takes the first free slot. */
export function placeKeys(memory: Memory, table: SlotTable, hashes: Argument, count: number): void {
  const loop = new RowLoop({ count, selection: null });
  const { entries } = table;
  runKernel(
    memory,
    "place keys",
    { loop, table: entries, mask: entries.length - 1, salt: saltOf(table), hashes },
    () => {
      const body = [
        set("hash", numberAt("hashes", "row")),
        set("slot", i32.and("hash", "mask")),
        whileLoop(ENTRY, [NEXT_SLOT]),
        setNumber("table", "slot", entryFor("row")),
      ];
      const home = element("table", i32.and(numberAt("hashes", "row"), "mask"), 4);
      return { locals: integers("hash", "slot"), body: [loop.each(body, home)], result: 0 };
    },
  );
}
