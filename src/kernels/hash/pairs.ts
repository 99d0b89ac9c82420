/** Loops over a join's pairs of rows, once the chains have given them. */

import { firstRows, type Indices, selectedRows, type Vector } from "../../table/vector.ts";
import type { Arena } from "../memory/arena.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { NO_ROW } from "../move/gather.ts";
import { all, any, type Code, i32, increase, not, returnIf, set, type Term } from "../wasm/code.ts";
import { load, store } from "../wasm/lanes.ts";
import { changed, integers, listRow, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import type { Pairs } from "./chains.ts";

const isRow = (row: Term): Code => i32.ne(row, NO_ROW);
const flagAt = (flags: string, row: Term): Code => load("i8", i32.add(flags, row));

function eachOf({ length }: Indices): RowLoop {
  return new RowLoop(firstRows(length));
}

/** The rows, with NO_ROW everywhere but at the places. */
export function onlyAt(arena: Arena, rows: Indices, places: Indices): Indices {
  const [loop, kept] = [
    new RowLoop(selectedRows(places)),
    arena.allocate(Int32Array, rows.length).fill(NO_ROW),
  ];
  runKernel(arena.memory, "only at", { loop, rows, kept: changed(kept) }, () => ({
    body: [loop.each([setNumber("kept", "row", numberAt("rows", "row"))])],
    result: 0,
  }));
  return kept;
}

const KEEP_PAIR = [setNumber("left", "size", "own"), setNumber("right", "size", "other")];
const READ_PAIR = [set("own", numberAt("left", "row")), set("other", numberAt("right", "row"))];

function firstPairs({ left, right }: Pairs, count: number): Pairs {
  return { left: left.subarray(0, count), right: right.subarray(0, count) };
}

export interface Padding {
  /** How many matches each left row has had. */
  readonly matches: Int32Array;
  /** The left row whose pairs come next. */
  readonly nextRow: number;
  readonly mostMatches: number;
}

/**
 * Drops the pairs with NO_ROW, except the last of a left row that has had no other. They are written over `pairs`.
 * Undefined if a left row has too many matches.
 */
export function keepOneMiss(
  memory: Memory,
  pairs: Pairs,
  { matches, nextRow, mostMatches }: Padding,
): Pairs | undefined {
  const loop = eachOf(pairs.left);
  const args = {
    loop,
    left: changed(pairs.left),
    right: changed(pairs.right),
    matches: changed(matches),
    nextRow,
    mostMatches,
  };
  const count = runKernel(memory, "keep one miss", args, () => {
    const body = [
      ...READ_PAIR,
      set("isLast", i32.ne("own", numberAt("left", i32.add("row", 1)))),
      set("matched", i32.add(numberAt("matches", "own"), isRow("other"))),
      returnIf(i32.gt_s("matched", "mostMatches"), -1),
      setNumber("matches", "own", "matched"),
      ...KEEP_PAIR,
      increase("size", any(isRow("other"), all("isLast", not("matched")))),
    ];
    // Every array has slack after it. What was there is put back, in case the array is part of a longer one.
    const after = numberAt("left", "count");
    const lookPast = [set("saved", after), setNumber("left", "count", "nextRow")];
    return {
      locals: integers("own", "other", "isLast", "matched", "size", "saved"),
      body: [...lookPast, loop.each(body), setNumber("left", "count", "saved")],
      result: "size",
    };
  });
  return count < 0 ? undefined : firstPairs(pairs, count);
}

/** The pairs whose left row's flag is clear, and whose right row is one. They are written over `pairs`. */
export function unflaggedPairs(memory: Memory, pairs: Pairs, flags: Uint8Array): Pairs {
  const loop = eachOf(pairs.left);
  const args = { loop, left: changed(pairs.left), right: changed(pairs.right), flags };
  const count = runKernel(memory, "unflagged pairs", args, () => ({
    locals: integers("own", "other", "size"),
    body: [
      loop.each([
        ...READ_PAIR,
        ...KEEP_PAIR,
        increase("size", all(isRow("other"), not(flagAt("flags", "own")))),
      ]),
    ],
    result: "size",
  }));
  return firstPairs(pairs, count);
}

/** Sets the flag of each of the rows. With `where`, which has a slot for each of them, only if that is 1 and `unless` is not. */
export function flagRows(
  memory: Memory,
  flags: Uint8Array,
  rows: Indices,
  where?: Vector["values"],
  unless?: Uint8Array | null,
): void {
  const loop = new RowLoop(selectedRows(rows));
  const args = { loop, flags: changed(flags), where: where ?? 0, unless: unless ?? 0 };
  runKernel(memory, `flag rows ${!where} ${!unless}`, args, () => {
    const isWanted = all(
      where ? flagAt("where", "position") : 1,
      unless ? not(flagAt("unless", "position")) : 1,
    );
    return {
      body: [loop.each([store("i8", i32.add("flags", "row"), any(flagAt("flags", "row"), isWanted))])],
      result: 0,
    };
  });
}

/** Which of a join's stored rows have had a match. The first flag is that of NO_ROW. */
export class MatchedRows {
  private readonly flags: StateArray<Uint8Array>;

  constructor(
    private readonly memory: Memory,
    rowCount: number,
  ) {
    this.flags = new StateArray(memory, Uint8Array, 1 + rowCount);
  }

  note(rows: Indices): void {
    const loop = new RowLoop(selectedRows(rows));
    runKernel(this.memory, "note matches", { loop, flags: this.flags }, () => ({
      body: [loop.each([store("i8", i32.add("flags", i32.add("row", 1)), 1)])],
      result: 0,
    }));
  }

  /** Those among the `count` rows from `first` that have had none. */
  unmatched(first: number, count: number): Indices {
    const { memory, flags } = this;
    const [loop, rows] = [new RowLoop(firstRows(count)), memory.batch.allocate(Int32Array, count)];
    const size = runKernel(memory, "list unmatched", { loop, flags, first, rows: changed(rows) }, () => ({
      locals: integers("size"),
      body: [
        loop.each([
          increase("row", "first"),
          ...listRow("rows", "size", not(flagAt("flags", i32.add("row", 1)))),
        ]),
      ],
      result: "size",
    }));
    return rows.subarray(0, size);
  }
}
