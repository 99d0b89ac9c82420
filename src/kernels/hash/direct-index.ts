/**
 * Numbers keys that are whole numbers in a small range, with no hash and no comparison: an array has
 * a cell for every key that there could be. Several keys make one cell's number, as digits make a number.
 */

import type { Indices, Rows } from "../../table/vector.ts";
import { firstRows } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import {
  type Code,
  i32,
  i32x4,
  i64,
  ifElse,
  increase,
  instruction,
  not,
  returnIf,
  set,
  v128,
} from "../wasm/code.ts";
import type { Argument } from "../wasm/kernel.ts";
import { element, load, loadVector, splat, store, storeVector } from "../wasm/lanes.ts";
import {
  type Arguments,
  changed,
  forEachQuad,
  integers,
  isFar,
  listRow,
  numberAt,
  RowLoop,
  runKernel,
  setNumber,
} from "../wasm/named.ts";
import type { KernelColumn } from "./column.ts";
import { ColumnReader } from "./column-reader.ts";
import type { KeyStore } from "./key-store.ts";
import type { Mode } from "./probe.ts";

/** The values from `least` up to but without `end`. NULL has the digit after theirs. */
export interface Range {
  readonly least: bigint;
  readonly end: bigint;
}

interface IndexLimits {
  readonly cells: number;
  /** How many batches are expected, each of which may push a range as far as the last one did. */
  readonly batches: number;
}

const NO_VALUES: Range = { least: 0n, end: 0n };
/** A range that grows does so by at least this share, so that filling the cells again stays cheap overall. */
const LEAST_GROWTH = 8n;
/** The first batch is only a sample, so its range is widened by this share. */
const FIRST_MARGIN = 64n;

/** The place of every key that lies outside the ranges. Its cell stays empty. */
export const OUTSIDE = -1;

export interface Indexed {
  /** Each row's cell. */
  readonly places: Int32Array;
  readonly added: Indices;
  /** Adding stops at a key that lies outside the ranges. */
  readonly isComplete: boolean;
}

export class DirectIndex {
  ranges: readonly Range[];
  /** A key's number plus one, so that 0 is empty. They start with the cell of OUTSIDE. */
  readonly cells: StateArray<Int32Array>;
  /** The last batch added no key. */
  private isSettled = false;

  constructor(
    private readonly memory: Memory,
    keyCount: number,
    private readonly limits: IndexLimits,
  ) {
    this.ranges = Array(keyCount).fill(NO_VALUES);
    this.cells = new StateArray(memory, Int32Array, 2);
  }

  get byteLength(): number {
    return this.cells.byteLength;
  }

  free(): void {
    this.cells.free();
  }

  /** Writes the rows' numbers into `groups`, and lists in `into` those that added a key, numbered from `size`. */
  lookUp(
    keys: readonly KernelColumn[],
    rows: Rows,
    mode: Mode,
    { size, groups, into }: { size: number; groups: Int32Array; into: Int32Array },
  ): Indexed {
    const places = this.memory.batch.allocate(Int32Array, groups.length);
    this.findPlaces(keys, places.length, changed(places));
    const outputs = { places, size, groups: changed(groups), added: changed(into) };
    const hasAll = mode === "add" && this.isSettled && this.visit("find all", rows, outputs) === 0;
    const job = mode === "add" && isFar(this.cells) ? "add to many" : mode;
    const result = hasAll ? 0 : this.visit(job, rows, outputs);
    this.isSettled = result === 0;
    return { places, added: into.subarray(0, result < 0 ? ~result : result), isComplete: result >= 0 };
  }

  /** Widens the ranges to hold the rows' keys, and puts in the stored ones afresh. False if that takes too many cells. */
  widen(keys: readonly KernelColumn[], rows: Rows, stores: readonly KeyStore[]): boolean {
    const wanted = keys.map((key) => rangeOf(this.memory, key, rows));
    for (let batches = this.limits.batches; ; batches >>= 2) {
      const ranges = this.ranges.map((range, index) => widened(range, wanted[index], BigInt(batches)));
      const cellCount = ranges.reduce((count, range) => count * digitsOf(range), 1);
      if (cellCount > this.limits.cells && batches === 0) return false;
      if (cellCount > this.limits.cells) continue;
      this.ranges = ranges;
      this.cells.free().extend(cellCount + 1);
      if (stores[0].size > 0) this.refill(stores);
      return true;
    }
  }

  private refill(stores: readonly KeyStore[]): void {
    const [{ size }] = stores;
    const places = new StateArray(this.memory, Int32Array).resize(size);
    this.findPlaces(
      stores.map(({ column }) => column),
      size,
      places,
    );
    this.visit("refill", firstRows(size), { places });
    places.free();
  }

  private findPlaces(keys: readonly KernelColumn[], count: number, places: Argument): void {
    for (const [index, { least, end }] of this.ranges.entries()) {
      const key = new ColumnReader("key", keys[index]);
      const [leastLow, leastHigh] = [
        Number(BigInt.asIntN(32, least)),
        Number(BigInt.asIntN(32, least >> 32n)),
      ];
      const args = { count, key, places, leastLow, leastHigh, span: Number(end - least) };
      runKernel(this.memory, `index places ${key.shape} ${index === 0}`, args, () => ({
        locals: { row: "i32", low: "v128", digit: "v128", isInside: "v128", before: "v128" },
        body: [forEachQuad(addDigit(key, index === 0))],
        result: 0,
      }));
    }
  }

  private visit(job: keyof typeof JOBS, rows: Rows, rest: Arguments): number {
    const { memory, cells } = this;
    const loop = new RowLoop(rows);
    return runKernel(memory, `index ${job} ${loop.shape}`, { loop, cells, ...rest }, () => {
      const cell = element("cells", numberAt("places", "row"), 4);
      const visit = loop.each([set("cell", cell), ...JOBS[job]], job === "add to many" ? cell : undefined);
      return {
        locals: integers("cell", "entry", "isNew", "addedCount"),
        body: [increase("cells", -4 * OUTSIDE), visit],
        result: "addedCount",
      };
    });
  }
}

const [isBelow, isEqual] = [instruction("i32x4.lt_u"), instruction("i32x4.eq")];

/** The 64-bit subtraction is done in halves. All of OUTSIDE's bits are set, so a mask can make a place into it. */
function addDigit(key: ColumnReader, isFirst: boolean): Code[] {
  const { before, words } = key.quadWords("row");
  const [low, high = i32x4.shr_s("low", 31)] = words;
  const [leastLow, leastHigh, span] = ["leastLow", "leastHigh", "span"].map((name) => splat("i32", name));
  const address = element("places", "row", 4);
  const nullDigit = [
    set("before", key.quadIsNull("row")),
    set("digit", v128.bitselect(span, "digit", "before")),
    set("isInside", v128.or("isInside", "before")),
  ];
  const earlierDigits = [
    set("before", loadVector(address)),
    set("digit", i32x4.add(i32x4.mul("before", splat("i32", i32.add("span", 1))), "digit")),
    set("isInside", v128.and("isInside", v128.not(i32x4.shr_s("before", 31)))),
  ];
  return [
    ...before,
    set("low", low),
    set("digit", i32x4.sub("low", leastLow)),
    set(
      "isInside",
      v128.and(isBelow("digit", span), isEqual(i32x4.add(high, isBelow("low", leastLow)), leastHigh)),
    ),
    ...(key.mayBeNull ? nullDigit : []),
    ...(isFirst ? [] : earlierDigits),
    storeVector(address, v128.or("digit", v128.not("isInside"))),
  ];
}

const STOP_IF_OUTSIDE = returnIf(i32.lt_u("cell", "cells"), i32.xor("addedCount", -1));

const JOBS = {
  add: [
    set("entry", load("i32", "cell")),
    ifElse(not("entry"), [
      STOP_IF_OUTSIDE,
      increase("size"),
      set("entry", "size"),
      store("i32", "cell", "entry"),
      ...listRow("added", "addedCount"),
    ]),
    setNumber("groups", "row", i32.sub("entry", 1)),
  ],
  /** Among many keys, whether one is new cannot be predicted, so there is no branch on it. */
  "add to many": [
    STOP_IF_OUTSIDE,
    set("entry", load("i32", "cell")),
    set("isNew", not("entry")),
    increase("size", "isNew"),
    increase("entry", i32.mul("size", "isNew")),
    store("i32", "cell", "entry"),
    ...listRow("added", "addedCount", "isNew"),
    setNumber("groups", "row", i32.sub("entry", 1)),
  ],
  find: [setNumber("groups", "row", i32.sub(load("i32", "cell"), 1))],
  /** A processor that has seen a loop read what it had just written may make all its reads wait. This one writes no cell. */
  "find all": [
    set("entry", load("i32", "cell")),
    returnIf(not("entry"), -1),
    setNumber("groups", "row", i32.sub("entry", 1)),
  ],
  refill: [store("i32", "cell", i32.add("row", 1))],
};

function digitsOf({ least, end }: Range): number {
  return Number(end - least) + 1;
}

function widened(range: Range, wanted: Range, batches: bigint): Range {
  if (wanted.least >= wanted.end) return range;
  if (range.least >= range.end) {
    const margin = (wanted.end - wanted.least) / FIRST_MARGIN;
    return { least: wanted.least - margin, end: wanted.end + margin };
  }
  const growth = (excess: bigint) =>
    excess > 0n ? excess + excess * batches + (range.end - range.least) / LEAST_GROWTH : 0n;
  return {
    least: range.least - growth(range.least - wanted.least),
    end: range.end + growth(wanted.end - range.end),
  };
}

/** It is empty if all the rows are NULL. */
function rangeOf(memory: Memory, column: KernelColumn, rows: Rows): Range {
  const [key, loop] = [new ColumnReader("key", column), new RowLoop(rows)];
  const extremes = BigInt64Array.of(2n ** 63n - 1n, -(2n ** 63n));
  const args = { loop, key, extremes: changed(extremes) };
  runKernel(memory, `range ${loop.shape} ${key.shape}`, args, () => {
    const update = [i64.lt_s, i64.gt_s].map((beats, index) => {
      const address = element("extremes", index, 8);
      const isRecord = i32.and(beats(key.integer("row"), load("i64", address)), not(key.isNull("row")));
      return ifElse(isRecord, [store("i64", address, key.integer("row"))]);
    });
    return { body: [loop.each(update)], result: 0 };
  });
  return { least: extremes[0], end: extremes[1] + 1n };
}
