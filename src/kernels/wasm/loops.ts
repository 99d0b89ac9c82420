/** The loop shapes. Every kernel takes `count` and `chosen` first, and visits rows through one of these. */

import { extentOf, type Rows } from "../../table/vector.ts";
import {
  type Code,
  i32,
  i64,
  increase,
  instruction,
  type Locals,
  set,
  type Term,
  v128,
  whileLoop,
} from "./code.ts";
import type { Argument } from "./kernel.ts";
import { element, load, vectorConstant } from "./lanes.ts";

/** All rows below `count`; the `count` rows listed in `chosen`; or the rows below `count` whose bit is set in it. */
export const SHAPE = { dense: 0, selection: 1, mask: 2 } as const;
export type Shape = (typeof SHAPE)[keyof typeof SHAPE];

export const LOOP_PARAMS: Locals = { count: "i32", chosen: "i32" };
export const LOOP_LOCALS: Locals = { position: "i32", row: "i32", wordStart: "i32", word: "i64" };

/** One SIMD block is this many rows, which is one vector of the narrowest lane. */
export const BLOCK_ROWS = 16;
export const WORD_ROWS = 64;

/** Rows that are held as one bit each. */
export interface MaskedRows extends Rows {
  readonly words: BigInt64Array;
  /** How many rows there are, in or out. */
  readonly length: number;
}

export function isMasked(rows: Rows): rows is MaskedRows {
  return "words" in rows;
}

/** How many slots an array needs, to have one for each of the rows. */
export function reachOf(rows: Rows): number {
  return isMasked(rows) ? rows.length : extentOf(rows);
}

export function shapeOf(rows: Rows): Shape {
  if (isMasked(rows)) return rows.count === rows.length ? SHAPE.dense : SHAPE.mask;
  return rows.selection ? SHAPE.selection : SHAPE.dense;
}

export function loopArguments(rows: Rows): Argument[] {
  if (isMasked(rows)) return [rows.length, rows.words];
  return [rows.count, rows.selection ?? 0];
}

/** Runs `body` for each remaining row, with `row` set to it and `position` to its place among the rows. */
export function forEachRow(shape: Shape, body: readonly Code[]): Code {
  if (shape === SHAPE.mask) return forEachSetBit([...body, increase("position")]);
  const row = shape === SHAPE.dense ? "position" : load("i32", element("chosen", "position", 4));
  return whileLoop(i32.lt_u("position", "count"), [set("row", row), ...body, increase("position")]);
}

/** The address of the word in `mask` whose first row is `wordStart`. */
export function wordIn(mask: string): Code {
  return i32.add(mask, i32.shr_u("wordStart", 3));
}

export function forEachWord(body: readonly Code[]): Code {
  return whileLoop(i32.lt_u("wordStart", "count"), [...body, increase("wordStart", WORD_ROWS)]);
}

const BIT_OF_LANE = vectorConstant(
  "i8",
  Array.from({ length: BLOCK_ROWS }, (_, lane) => 1 << (lane % 8)),
);
const [addPairs, toBytes] = [
  instruction("i16x8.extadd_pairwise_i8x16_u"),
  instruction("i8x16.narrow_i16x8_u"),
];

/** One bit for each byte lane of four comparisons. On ARM, adding up neighbours is much quicker than `bitmask`. */
export function wordOf(comparisons: readonly Term[]): Code {
  const [a, b, c, d] = comparisons.map((lanes) => v128.and(lanes, BIT_OF_LANE));
  const sums = (low: Term, high: Term) => toBytes(addPairs(low), addPairs(high));
  const halves = sums(sums(a, b), sums(c, d));
  return ["i64x2.extract_lane", 0, toBytes(addPairs(halves), BIT_OF_LANE)];
}

/** Counting the leading zeros of the lone bit is twice as fast on ARM as counting trailing ones. */
export function lowestSetBit(word: Term): Code {
  return i32.xor(WORD_ROWS - 1, i32.wrap_i64(i64.clz(i64.and(word, i64.sub(0, word)))));
}

function forEachSetBit(body: readonly Code[]): Code {
  const findRow = set("row", i32.add("wordStart", lowestSetBit("word")));
  const clearLowestBit = set("word", i64.and("word", i64.sub("word", 1)));
  return forEachWord([
    set("word", load("i64", wordIn("chosen"))),
    whileLoop(i64.ne("word", 0), [findRow, clearLowestBit, ...body]),
  ]);
}

/** Runs `body` for each whole block of rows, which starts at `position`. */
export function forEachBlock(body: readonly Code[]): Code {
  const fits = i32.le_u(i32.add("position", BLOCK_ROWS), "count");
  return whileLoop(fits, [...body, increase("position", BLOCK_ROWS)]);
}

export function inWholeBlocks(count: number): number {
  return Math.ceil(count / BLOCK_ROWS) * BLOCK_ROWS;
}

/** Visiting one set bit takes about as long as this many bytes of lanes. */
const BYTES_PER_SET_BIT = 22;

/** Whether it is quicker to compute every lane than to walk the mask's set bits. */
export function favoursLanes({ count, length }: MaskedRows, bytesPerLane: number): boolean {
  return count * BYTES_PER_SET_BIT >= length * bytesPerLane;
}
