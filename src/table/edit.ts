/** Editing a column makes a new one. Only the edited cells are converted; the rest is copied as bytes. */

import { type Execution, PAUSE } from "../values/execution.ts";
import type { Datum, SqlType } from "../values/types.ts";
import { storeValues } from "./build.ts";
import {
  type Dictionary,
  dictionarySize,
  encodeText,
  entryReader,
  type Utf8Dictionary,
  utf8Dictionary,
} from "./dictionary.ts";
import { joinInTurns, mapInTurns } from "./in-turns.ts";
import type { Slots } from "./layout.ts";
import { allocateSlots, slotsPerValue } from "./layout.ts";
import { type Column, columnOf, lengthOf } from "./table.ts";
import { nullSentinel, vectorOf } from "./vector.ts";

const ENTRIES_PER_TURN = 2 ** 12;

/** What one cell stores. A NULL without a datum gets Hive's sentinel. */
export interface StoredCell {
  readonly datum?: Datum;
  readonly isNull: boolean;
}

/** Replaces `deleteCount` cells from `start`, like Array.toSpliced. The flags stay as they are. */
export function* spliceColumn(
  column: Column,
  start: number,
  deleteCount: number,
  cells: readonly StoredCell[],
): Execution<Column> {
  const { type } = column;
  const data = yield* mapInTurns(cells, ({ datum }) => datum ?? nullSentinel(type));
  const inserted =
    type.kind === "VARCHAR" ? yield* withEntries(column.dictionary, data as string[]) : vectorOf(type, data);
  const width = slotsPerValue(type);
  const values = yield* splice(column.values, start * width, deleteCount * width, inserted.values);
  const edited = { ...column, values, dictionary: inserted.dictionary };
  const flags = Uint8Array.from(yield* mapInTurns(cells, ({ isNull }) => Number(isNull)));
  if (!column.isNull && !flags.includes(1)) return edited;
  const isNull = yield* splice(column.isNull ?? new Uint8Array(lengthOf(column)), start, deleteCount, flags);
  return { ...edited, isNull: isNull.includes(1) ? isNull : null };
}

function splice<T extends Slots>(source: T, start: number, deleteCount: number, inserted: T): Execution<T> {
  return joinInTurns(source.subarray(0, start) as T, inserted, source.subarray(start + deleteCount) as T);
}

/** The texts' codes, in a dictionary that has been extended to hold them. */
function* withEntries(
  dictionary: Dictionary,
  texts: readonly string[],
): Execution<{ values: Int32Array; dictionary: Dictionary }> {
  if (dictionary.kind !== "utf8") throw new Error("only a table's own text can be edited");
  const size = dictionarySize(dictionary);
  const codeOf = dictionary.distinct
    ? yield* findEntries(dictionary, new Set(texts))
    : new Map<string, number>();

  const added: string[] = [];
  const codes = yield* mapInTurns(texts, (text) => {
    const code = codeOf.get(text) ?? size + added.push(text) - 1;
    codeOf.set(text, code);
    return code;
  });
  const values = Int32Array.from(codes);
  if (added.length === 0) return { values, dictionary };
  const tail = utf8Dictionary(added, false);
  const end = dictionary.bytes.length;
  const bytes = yield* joinInTurns(dictionary.bytes, tail.bytes);
  const moved = tail.offsets.map((offset) => end + offset);
  const offsets = yield* splice(dictionary.offsets, size, 1, moved);
  return { values, dictionary: { ...dictionary, bytes, offsets } };
}

/** The codes of those texts that the dictionary has. Only entries of a wanted length and last byte are decoded. */
function* findEntries(
  dictionary: Utf8Dictionary,
  texts: ReadonlySet<string>,
): Execution<Map<string, number>> {
  const { bytes, offsets } = dictionary;
  const sketch = (source: Uint8Array, start: number, end: number) =>
    end > start ? (end - start) * 256 + source[end - 1] : 0;
  const encoded = yield* mapInTurns([...texts], encodeText);
  const wanted = new Set(encoded.map((text) => sketch(text, 0, text.length)));
  const entry = entryReader(dictionary);
  const found = new Map<string, number>();
  for (let code = 0; code < offsets.length - 1; code++) {
    if (wanted.has(sketch(bytes, offsets[code], offsets[code + 1])) && texts.has(entry(code)))
      found.set(entry(code), code);
    if (code % ENTRIES_PER_TURN === ENTRIES_PER_TURN - 1) yield PAUSE;
  }
  return found;
}

export function nullColumn(name: string, type: SqlType, length: number): Column {
  const one = storeValues(type, [null]);
  const values = allocateSlots(type, length);
  if (length > 0) (values as Uint8Array).set(one.values as Uint8Array);
  // Each copy doubles the part that holds the sentinel.
  for (let filled = one.values.length; filled < values.length; filled *= 2)
    values.copyWithin(filled, 0, filled);
  return columnOf(name, { ...one, values, isNull: length > 0 ? new Uint8Array(length).fill(1) : null });
}
