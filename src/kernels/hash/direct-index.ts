/**
 * Numbers keys that are whole numbers in a small range, with no hash and no comparison: an array has
 * a cell for every key that there could be. Several keys make one cell's number, as digits make a number.
 */

import type { Indices, Rows } from "../../table/vector.ts";
import { firstRows } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { type Code, choose, i32, i64, ifElse, increase, not, returnIf, set } from "../wasm/code.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { changed, integers, listRow, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { ColumnReader, type KernelColumn } from "./column.ts";
import type { Mode } from "./probe.ts";

/** The values from `least` up to but without `end`. NULL has the digit after theirs. */
export interface Range {
  readonly least: bigint;
  readonly end: bigint;
}

export interface IndexLimits {
  readonly cells: number;
  /** How many batches are expected, each of which may push a range as far as the last one did. */
  readonly batches: number;
}

const NO_VALUES: Range = { least: 0n, end: 0n };
/** A range that grows does so by at least this share, so that filling the cells again stays cheap overall. */
const LEAST_GROWTH = 8n;
/** The first batch is only a sample, so its range is widened by this share. */
const FIRST_MARGIN = 64n;

export class DirectIndex {
  ranges: readonly Range[];
  /** A key's number plus one, so that 0 is empty. The last cell stays so, for every key outside the ranges. */
  readonly cells: StateArray<Int32Array>;

  constructor(
    private readonly memory: Memory,
    keyCount: number,
    private readonly limits: IndexLimits,
  ) {
    this.ranges = Array(keyCount).fill(NO_VALUES);
    this.cells = new StateArray(memory, Int32Array, 2);
  }

  /**
   * Writes the rows' numbers into `groups`, and lists in `into` those that added a key, numbered from `size`.
   * Adding stops at a key that lies outside the ranges.
   */
  lookUp(
    keys: readonly KernelColumn[],
    rows: Rows,
    mode: Mode,
    { size, groups, into }: { size: number; groups: Int32Array; into: Int32Array },
  ): { readonly added: Indices; readonly isComplete: boolean } {
    const result = this.visit(mode, keys, rows, { size, groups: changed(groups), added: changed(into) });
    return { added: into.subarray(0, result < 0 ? ~result : result), isComplete: result >= 0 };
  }

  /** Widens the ranges to hold the rows' keys, and puts in the stored ones afresh. False if that takes too many cells. */
  widen(keys: readonly KernelColumn[], rows: Rows, stored: readonly KernelColumn[], size: number): boolean {
    const wanted = keys.map((key) => rangeOf(this.memory, key, rows));
    for (let batches = this.limits.batches; ; batches >>= 2) {
      const ranges = this.ranges.map((range, index) => widened(range, wanted[index], BigInt(batches)));
      const cellCount = ranges.reduce((count, range) => count * digitsOf(range), 1);
      if (cellCount > this.limits.cells && batches === 0) return false;
      if (cellCount > this.limits.cells) continue;
      this.ranges = ranges;
      this.cells.free().extend(cellCount + 1);
      if (size > 0) this.visit("refill", stored, firstRows(size), {});
      return true;
    }
  }

  private visit(job: keyof typeof JOBS, columns: readonly KernelColumn[], rows: Rows, rest: object): number {
    const { memory, cells, ranges } = this;
    const loop = new RowLoop(rows);
    const keys = columns.map((column, index) => new ColumnReader(`key${index}`, column));
    const bounds = BigInt64Array.from(ranges.flatMap(({ least, end }) => [least, end - least]));
    const args = Object.assign(
      { ...loop.arguments, bounds, cells, outside: cells.length - 1, ...rest },
      ...keys.map((key) => key.arguments),
    );
    return runKernel(memory, `index ${job} ${loop.shape} ${keys.map(({ shape }) => shape)}`, args, () => {
      const names = keys.flatMap((_, index) => [`least${index}`, `span${index}`]);
      const { locals, body = [] } = loop.around(
        [set("cell", 0), set("isInside", 1), ...keys.flatMap(addDigit), ...JOBS[job]],
        {
          ...integers("cell", "isInside", "entry", "addedCount"),
          ...Object.fromEntries([...names, "digit"].map((name) => [name, "i64"])),
        },
      );
      const loadBounds = names.map((name, index) => set(name, load("i64", element("bounds", index, 8))));
      return { locals, body: [...loadBounds, ...body], result: "addedCount" };
    });
  }
}

function addDigit(key: ColumnReader, index: number): Code[] {
  const span = `span${index}`;
  const isNull = key.isNull("row");
  const digit = key.mayBeNull ? choose(isNull, span, "digit", "i64") : "digit";
  return [
    set("digit", i64.sub(key.integer("row"), `least${index}`)),
    set("isInside", i32.and("isInside", i32.or(isNull, i64.lt_u("digit", span)))),
    set("cell", i32.add(i32.mul("cell", i32.add(i32.wrap_i64(span), 1)), i32.wrap_i64(digit))),
  ];
}

const JOBS = {
  add: [
    returnIf(not("isInside"), i32.xor("addedCount", -1)),
    set("entry", numberAt("cells", "cell")),
    ifElse(not("entry"), [
      increase("size"),
      set("entry", "size"),
      setNumber("cells", "cell", "entry"),
      ...listRow("added", "addedCount"),
    ]),
    setNumber("groups", "row", i32.sub("entry", 1)),
  ],
  find: [setNumber("groups", "row", i32.sub(numberAt("cells", choose("isInside", "cell", "outside")), 1))],
  refill: [setNumber("cells", "cell", i32.add("row", 1))],
};

export function digitsOf({ least, end }: Range): number {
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
  const args = { ...loop.arguments, ...key.arguments, extremes: changed(extremes) };
  runKernel(memory, `range ${loop.shape} ${key.shape}`, args, () => {
    const update = [i64.lt_s, i64.gt_s].map((beats, index) => {
      const address = element("extremes", index, 8);
      const isRecord = i32.and(beats(key.integer("row"), load("i64", address)), not(key.isNull("row")));
      return ifElse(isRecord, [store("i64", address, key.integer("row"))]);
    });
    return { ...loop.around(update), result: 0 };
  });
  return { least: extremes[0], end: extremes[1] + 1n };
}
