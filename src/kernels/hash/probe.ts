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
  whileLoop,
} from "../wasm/code.ts";
import type { Argument } from "../wasm/kernel.ts";
import { changed, integers, listRow, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { least } from "../wasm/routines/numbers.ts";
import { equalText } from "../wasm/routines/search.ts";
import { wide } from "../wasm/routines/wide.ts";
import { ColumnReader, type KernelColumn } from "./column.ts";

/** What to do about a key that is not there. */
export type Mode = "add" | "find";

export interface SlotTable {
  readonly entries: StateArray<Int32Array>;
  readonly isSalted: boolean;
}

/** One batch on its way through the table. Each array has a slot for every row of it. */
export interface Probes {
  readonly hashes: Int32Array;
  readonly slots: Int32Array;
  /** Each row's key's number, or NO_ROW. */
  readonly groups: Int32Array;
}

/** What reading their slots did for a round's rows. */
export interface Claims {
  readonly claimed: Indices;
  /** Their slot is taken, perhaps by their own key. */
  readonly occupied: Indices;
  /** Their slot is empty: the key is absent, or has to wait until the table has grown. */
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

function argumentsOf({ entries, isSalted }: SlotTable) {
  return { table: entries, mask: entries.length - 1, salt: isSalted ? -entries.length : 0 };
}

const ENTRY = numberAt("table", "slot");
const NEXT_SLOT = set("slot", i32.and(i32.add("slot", 1), "mask"));
const entryFor: Builder = (number) => i32.or(i32.and("hash", "salt"), i32.add(number, 1));

/** A larger table is not in the cache. */
const CACHED_SLOTS = 2 ** 17;
const READ_AHEAD = 256;

/**
 * A branch on a slot that is not in the cache stalls everything behind it. This loop has none, so
 * the processor fetches many slots at once, and the next rows find theirs waiting.
 */
function readAhead(loop: RowLoop, hashes: string): Code {
  const slot = i32.and(numberAt(hashes, loop.rowAt("ahead")), "mask");
  return ifElse(i32.eq("position", "ahead"), [
    set("stop", least(i32.add("ahead", READ_AHEAD), "count")),
    whileLoop(i32.lt_u("ahead", "stop"), [increase("read", numberAt("table", slot)), increase("ahead")]),
    // What is never used would never be read.
    setNumber("counts", 0, "read"),
  ]);
}

const AHEAD_LOCALS = ["ahead", "stop", "read"];
const COUNTS = ["claimedCount", "occupiedCount", "unplacedCount", "skipped"];

/** Reads each row's slot. In `add` mode, the first row at an empty one claims it for a new key. */
export function readSlots(
  memory: Memory,
  table: SlotTable,
  { hashes, slots, groups }: Probes,
  { rows, mode, isFirst, size, capacity, skips, into }: Round,
): Claims & { readonly skipped: number } {
  const loop = new RowLoop(rows);
  const counts = memory.batch.allocate(Int32Array, COUNTS.length);
  const isFar = table.entries.length > CACHED_SLOTS;
  const args = {
    ...loop.arguments,
    ...argumentsOf(table),
    ...{ size, capacity, skips, hashes, starts: isFirst ? hashes : slots },
    ...{ slots: changed(slots), groups: changed(groups), counts: changed(counts) },
    ...{ claimed: changed(into.claimed), occupied: changed(into.occupied), unplaced: changed(into.unplaced) },
  };
  runKernel(memory, `read slots ${loop.shape} ${mode} ${isFar}`, args, () => {
    const isOtherSalt = all(i32.ne("entry", 0), i32.ne(i32.and(i32.xor("entry", "hash"), "salt"), 0));
    const { locals, body = [] } = loop.around(
      [
        ...(isFar ? [readAhead(loop, "starts")] : []),
        set("hash", numberAt("hashes", "row")),
        set("slot", i32.and(numberAt("starts", "row"), "mask")),
        set("entry", ENTRY),
        whileLoop(all(isOtherSalt, i32.lt_s("skipped", "skips")), [
          NEXT_SLOT,
          set("entry", ENTRY),
          increase("skipped"),
        ]),
        setNumber("slots", "row", "slot"),
        setNumber("groups", "row", i32.sub(i32.and("entry", "mask"), 1)),
        ...(mode === "add" ? CLAIM : SORT_OUT),
      ],
      integers("hash", "slot", "entry", ...COUNTS, ...AHEAD_LOCALS),
    );
    return {
      locals,
      body: [...body, ...COUNTS.map((name, index) => setNumber("counts", index, name))],
      result: 0,
    };
  });
  return {
    claimed: into.claimed.subarray(0, counts[0]),
    occupied: into.occupied.subarray(0, counts[1]),
    unplaced: into.unplaced.subarray(0, counts[2]),
    skipped: counts[3],
  };
}

const CLAIM = [
  ifElse("entry", listRow("occupied", "occupiedCount"), [
    ifElse(i32.ge_u("size", "capacity"), listRow("unplaced", "unplacedCount"), [
      setNumber("table", "slot", entryFor("size")),
      setNumber("groups", "row", "size"),
      increase("size"),
      ...listRow("claimed", "claimedCount"),
    ]),
  ]),
];

/** Whether a slot is empty cannot be predicted, so each row goes into both lists, and one of them moves on. */
const SORT_OUT = [
  ...listRow("occupied", "occupiedCount", i32.ne("entry", 0)),
  ...listRow("unplaced", "unplacedCount", not("entry")),
];

/** Lists the rows whose key is not the one in their slot, and moves each on by a slot. NULL equals NULL here. */
export function compareKeys(
  memory: Memory,
  table: SlotTable,
  { slots, groups }: Probes,
  columns: readonly (readonly [own: KernelColumn, stored: KernelColumn])[],
  rows: Indices,
  collided: Int32Array,
): Indices {
  const loop = new RowLoop(selectedRows(rows));
  let size = 0;
  for (const pair of rows.length > 0 ? columns : []) {
    const [own, stored] = [new ColumnReader("own", pair[0]), new ColumnReader("stored", pair[1])];
    const args = {
      ...{ ...loop.arguments, ...own.arguments, ...stored.arguments, mask: table.entries.length - 1, size },
      ...{ slots: changed(slots), groups: changed(groups), collided: changed(collided) },
    };
    size = runKernel(memory, `compare keys ${own.shape} ${stored.shape}`, args, () => {
      const moveOn = [
        set("slot", numberAt("slots", "row")),
        NEXT_SLOT,
        setNumber("slots", "row", "slot"),
        setNumber("groups", "row", NO_ROW),
        ...listRow("collided", "size"),
      ];
      const body = [
        set("group", numberAt("groups", "row")),
        // An earlier column may have told the keys apart.
        ifElse(i32.ne("group", NO_ROW), [ifElse(isSameKey(own, stored), [], moveOn)]),
      ];
      const locals = { ...integers("group", "slot"), a: own.keyType, b: own.keyType };
      return { ...loop.around(body, locals), result: "size" };
    });
  }
  return collided.subarray(0, size);
}

function isSameKey(own: ColumnReader, stored: ColumnReader): Code {
  const { text } = own.column;
  const equal = text ? equalText : { i32: i32.eq, i64: i64.eq, f64: i64.eq, v128: wide.equals }[own.keyType];
  const same: Code = [
    "block",
    ["result", "i32"],
    set("a", own.key("row")),
    set("b", stored.key("group")),
    equal("a", "b"),
  ];
  if (!own.mayBeNull && !stored.mayBeNull) return same;
  const flags = [own.isNull("row"), stored.isNull("group")];
  return text
    ? branch(any(...flags), all(...flags), same, "i32")
    : all(i32.eq(...flags), any(flags[0], same));
}

/** Fills an empty table with keys 0 to `count` - 1. They are known to differ, so each just takes the first free slot. */
export function placeKeys(memory: Memory, table: SlotTable, hashes: Argument, count: number): void {
  const loop = new RowLoop({ count, selection: null });
  const counts = changed(new Int32Array(1));
  runKernel(memory, "place keys", { ...loop.arguments, ...argumentsOf(table), hashes, counts }, () => {
    const body = [
      readAhead(loop, "hashes"),
      set("hash", numberAt("hashes", "row")),
      set("slot", i32.and("hash", "mask")),
      whileLoop(ENTRY, [NEXT_SLOT]),
      setNumber("table", "slot", entryFor("row")),
    ];
    return { ...loop.around(body, integers("hash", "slot", ...AHEAD_LOCALS)), result: 0 };
  });
}
