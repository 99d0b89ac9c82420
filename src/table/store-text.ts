/** Chooses how a file's text is stored: as a dictionary of its distinct values if they are few, and flat if not. */
import { VARCHAR } from "../values/types.ts";
import { mostEntriesFor } from "./builder.ts";
import { countUp, withRoom } from "./layout.ts";
import { listCells, packCells, pickNulls, type TextCells, viewOf } from "./text-cells.ts";
import type { Vector } from "./vector.ts";

/** A sample has this many times the square root of the rows, in which values that repeat four times meet some 400 times. */
const SAMPLE_FACTOR = 16;
/** Fewer rows than this are cheaper to encode than to sample. */
const SAMPLED_FROM = 2 ** 15;

/** A file that has a dictionary of its own gives each row's cell in `picks`, and a cell is then hashed only once. */
export function storeText(cells: TextCells, picks?: Int32Array): Vector {
  const encoded = dictionaryEncoded(cells, picks);
  if (encoded) return encoded;
  const values = countUp((picks ?? cells.starts).length);
  const dictionary = packCells(cells, picks ?? values, false);
  return { type: VARCHAR, values, isNull: nullsOf(cells, picks), isRepeating: false, dictionary };
}

/** Entries come in the order of their first rows. Undefined if there would be too many. */
export function dictionaryEncoded(cells: TextCells, picks?: Int32Array): Vector | undefined {
  const rowCount = (picks ?? cells.starts).length;
  const mostEntries = mostEntriesFor(rowCount);
  if (rowCount >= SAMPLED_FROM && estimateDistinct(cells, rowCount, picks) > 2 * mostEntries)
    return undefined;
  const distinct = new DistinctCells(cells);
  const values = new Int32Array(rowCount);
  const fits = picks
    ? encodePicks(distinct, picks, new Int32Array(cells.starts.length).fill(-1), values, mostEntries)
    : encodeCells(distinct, values, mostEntries);
  if (!fits) return undefined;
  const dictionary = packCells(cells, distinct.firstCells.subarray(0, distinct.count), true);
  return { type: VARCHAR, values, isNull: nullsOf(cells, picks), isRepeating: false, dictionary };
}

function encodeCells(distinct: DistinctCells, codes: Int32Array, mostEntries: number): boolean {
  for (let row = 0; row < codes.length && distinct.count <= mostEntries; row++)
    codes[row] = distinct.codeOf(row);
  return distinct.count <= mostEntries;
}

function encodePicks(
  distinct: DistinctCells,
  picks: Int32Array,
  codeOfCell: Int32Array,
  codes: Int32Array,
  mostEntries: number,
): boolean {
  for (let row = 0; row < codes.length; row++) {
    const cell = picks[row];
    if (codeOfCell[cell] < 0) {
      codeOfCell[cell] = distinct.codeOf(cell);
      if (distinct.count > mostEntries) return false;
    }
    codes[row] = codeOfCell[cell];
  }
  return true;
}

function nullsOf({ isNull }: TextCells, picks?: Int32Array): Uint8Array | null {
  return isNull && picks ? pickNulls(isNull, picks) : isNull;
}

/** The distinct texts in the order of their first rows, and each row's place among them. NULL has the place after the last. */
export function distinctTexts(cells: TextCells): { texts: string[]; codes: Int32Array } {
  const distinct = new DistinctCells(cells);
  const codes = new Int32Array(cells.starts.length);
  const { isNull } = cells;
  for (let row = 0; row < codes.length; row++) if (!isNull?.[row]) codes[row] = distinct.codeOf(row);
  for (let row = 0; isNull && row < codes.length; row++) if (isNull[row]) codes[row] = distinct.count;
  return { texts: listCells(cells, distinct.firstCells.subarray(0, distinct.count)) as string[], codes };
}

/**
 * Chao's estimate, which errs low: the more values a random sample meets once rather than twice, the
 * more it has missed. The first rows would not do, since they say little of a sorted or cyclic column.
 */
function estimateDistinct(cells: TextCells, rowCount: number, picks?: Int32Array): number {
  const rate = SAMPLE_FACTOR / Math.sqrt(rowCount);
  const distinct = new DistinctCells(cells);
  const sightings: number[] = [];
  let seed = 1;
  const gap = () => {
    seed = (seed * 48_271) % (2 ** 31 - 1);
    return Math.ceil(Math.log(seed / 2 ** 31) / Math.log(1 - rate));
  };
  for (let row = gap(); row < rowCount; row += gap()) {
    const code = distinct.codeOf(picks ? picks[row] : row);
    sightings[code] = (sightings[code] ?? 0) + 1;
  }
  const [once, twice] = [1, 2].map((times) => sightings.filter((count) => count === times).length);
  return distinct.count + Math.min(once ** 2 / (2 * twice + 2), once / rate);
}

/** A hash table with linear probing that numbers the distinct texts. It holds cells' numbers, and no bytes. */
class DistinctCells {
  count = 0;
  /** By code. */
  firstCells: Int32Array = new Int32Array(64);
  /** Pairs of a hash, and a code plus one. */
  private slots = new Int32Array(2 * 2048);
  private readonly view: DataView;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  /** No file can be made to collide in every run. Codes do not depend on it. */
  private readonly seed = (Math.random() * 2 ** 30) | 0;

  constructor({ bytes, starts, ends }: TextCells) {
    this.view = viewOf(bytes);
    this.starts = starts;
    this.ends = ends;
  }

  codeOf(cell: number): number {
    const { view, starts, ends, slots } = this;
    const start = starts[cell];
    const length = ends[cell] - start;
    const hash = hashBytes(view, start, length, this.seed);
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const code = slots[slot + 1] - 1;
      const known = this.firstCells[code];
      if (ends[known] - starts[known] !== length) continue;
      // Mixing loses nothing, so up to one word is told by its hash.
      if (length <= 4 || sameBytes(view, starts[known], start, length)) return code;
    }
    return this.add(cell, hash, slot);
  }

  private add(cell: number, hash: number, slot: number): number {
    const code = this.count++;
    this.firstCells = withRoom(this.firstCells, this.count);
    this.firstCells[code] = cell;
    this.slots[slot] = hash;
    this.slots[slot + 1] = code + 1;
    if (4 * this.count > this.slots.length) this.slots = rehashed(this.slots);
    return code;
  }
}

function rehashed(slots: Int32Array) {
  const larger = new Int32Array(4 * slots.length);
  const mask = larger.length - 2;
  for (let old = 0; old < slots.length; old += 2) {
    if (slots[old + 1] === 0) continue;
    let slot = slots[old] & mask;
    while (larger[slot + 1] !== 0) slot = (slot + 2) & mask;
    larger[slot] = slots[old];
    larger[slot + 1] = slots[old + 1];
  }
  return larger;
}

function hashBytes(view: DataView, start: number, length: number, seed: number): number {
  const end = start + length;
  let hash = seed + length;
  let at = start;
  for (; at + 4 <= end; at += 4) hash = mix(hash ^ view.getInt32(at, true));
  let tail = 0;
  for (; at < end; at++) tail = (tail << 8) | view.getUint8(at);
  return mix(mix(hash ^ tail));
}

function mix(word: number): number {
  const product = Math.imul(word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function sameBytes(view: DataView, first: number, second: number, length: number): boolean {
  let at = 0;
  for (; at + 4 < length; at += 4)
    if (view.getInt32(first + at, true) !== view.getInt32(second + at, true)) return false;
  if (length >= 4)
    return view.getInt32(first + length - 4, true) === view.getInt32(second + length - 4, true);
  for (; at < length; at++) if (view.getUint8(first + at) !== view.getUint8(second + at)) return false;
  return true;
}
