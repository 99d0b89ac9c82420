/** Chooses how a file's text is stored: as a dictionary of its distinct values if they are few, and flat if not. */
import { VARCHAR } from "../values/types.ts";
import { mostEntriesFor } from "./builder.ts";
import { DistinctCells } from "./distinct-cells.ts";
import { countUp } from "./layout.ts";
import { cellsOfEntries, listCells, packCells, pickNulls, type TextCells } from "./text-cells.ts";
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
  const dictionary = packCells(cells, picks ?? values);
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
  const dictionary = distinct.dictionary();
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
  return { texts: listCells(cellsOfEntries(distinct.dictionary(), null)) as string[], codes };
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
