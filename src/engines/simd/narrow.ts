/**
 * Smaller copies of a column, to scan in its place. Reading memory is most of a simple query's
 * time. Columns never change, so each copy is made once and lasts as long as its column.
 */

import { isExact, laneFor } from "../../kernels/compiler/ranges.ts";
import { codesOf, numberEntries } from "../../kernels/compute/per-entry.ts";
import { surveyMagnitude } from "../../kernels/compute/survey.ts";
import type { Arena } from "../../kernels/memory/arena.ts";
import { resizeSlots } from "../../kernels/move/move.ts";
import { derivedFrom } from "../../table/derived.ts";
import { dictionarySize } from "../../table/dictionary.ts";
import { ARRAY_KIND, type Slots, slotsPerValue, storedLayout } from "../../table/layout.ts";
import { type Column, readAs } from "../../table/table.ts";
import { firstRows, piecesOf, type Vector } from "../../table/vector.ts";
import { decimal } from "../../values/types.ts";

const survey = (_: Slots, arena: Arena, column: Vector) => surveyMagnitude(arena, column);

/** How far from zero its digits reach. */
export function magnitudeOf(arena: Arena, column: Vector): number {
  return isExact(column.type) ? derivedFrom(column.values, survey, arena, column) : Infinity;
}

function inFewestBits(values: Slots, arena: Arena, column: Vector): Slots {
  const lane = laneFor(magnitudeOf(arena, column)) ?? "i64";
  const copy = new ARRAY_KIND[lane](values.length / slotsPerValue(column.type));
  for (const { piece, start, rowCount } of piecesOf(column))
    resizeSlots(arena, piece, copy.subarray(start, start + rowCount));
  return copy;
}

/** A column of 64-bit integers or decimals in 32 bits, if it fits. Any other column stays as it is. */
export function narrowed(arena: Arena, column: Vector): Vector {
  const fits = storedLayout(column) === "i64" && laneFor(magnitudeOf(arena, column)) === "i32";
  return fits ? { ...column, values: derivedFrom(column.values, inFewestBits, arena, column) } : column;
}

/** A column of 128-bit decimals as one of 18 digits, if it fits. */
export function shortened(arena: Arena, column: Vector): Vector | undefined {
  const { type, values } = column;
  const fits =
    type.kind === "DECIMAL" && storedLayout(column) === "i128" && magnitudeOf(arena, column) < 1e18;
  if (!fits) return undefined;
  return {
    ...column,
    type: decimal(18, type.scale),
    values: derivedFrom(values, inFewestBits, arena, column),
  };
}

/** A dictionary column's NULL flags and codes in one array, where NULL comes after the last entry. */
export function entryNumbersOf(arena: Arena, column: Column): Slots {
  return derivedFrom(column, allEntryNumbers, arena);
}

function allEntryNumbers(column: Column, arena: Arena): Slots {
  const text = readAs(column);
  const fitsByte = dictionarySize(text.dictionary) < 2 ** 8;
  if (!fitsByte && !text.isNull) return text.values;
  const numbers = new (fitsByte ? Uint8Array : Int32Array)(text.values.length);
  for (const { piece, start, rowCount } of piecesOf(text))
    numberEntries(
      arena,
      piece,
      codesOf(text),
      firstRows(rowCount),
      numbers.subarray(start, start + rowCount),
    );
  return numbers;
}
