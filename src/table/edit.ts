/** Editing a column makes a new one. Only the edited cells are converted; the rest is copied as bytes. */
import type { Datum } from "../values/types.ts";
import { type Dictionary, dictionarySize, entryReader, utf8Dictionary } from "./dictionary.ts";
import { type Column, lengthOf } from "./table.ts";
import { allocateSlots, nullSentinel, type Slots, slotsPerValue, vectorOf } from "./vector.ts";

/** What one cell stores. A NULL without a datum gets Hive's sentinel. */
export interface StoredCell {
  readonly datum?: Datum;
  readonly isNull: boolean;
}

/** Replaces `deleteCount` cells from `start`, like Array.toSpliced. The flags stay as they are. */
export function spliceColumn(
  column: Column,
  start: number,
  deleteCount: number,
  cells: readonly StoredCell[],
): Column {
  const { type } = column;
  const data = cells.map(({ datum }) => datum ?? nullSentinel(type));
  const inserted =
    type.kind === "VARCHAR" ? withEntries(column.dictionary, data as string[]) : vectorOf(type, data);
  const oldLength = lengthOf(column);
  const length = oldLength - deleteCount + cells.length;
  const width = slotsPerValue(type);

  const values = splice(
    allocateSlots(type, length),
    column.values,
    start * width,
    deleteCount * width,
    inserted.values,
  );
  const flags = Uint8Array.from(cells, ({ isNull }) => Number(isNull));
  const isNull = splice(
    new Uint8Array(length),
    column.isNull ?? new Uint8Array(oldLength),
    start,
    deleteCount,
    flags,
  );
  return { ...column, values, dictionary: inserted.dictionary, isNull: isNull.includes(1) ? isNull : null };
}

function splice<T extends Slots>(target: T, source: T, start: number, deleteCount: number, inserted: T): T {
  // All three arrays are of one kind, which the union of their `set`s cannot express.
  const write = (part: Slots, offset: number) => (target as Uint8Array).set(part as Uint8Array, offset);
  write(source.subarray(0, start), 0);
  write(inserted, start);
  write(source.subarray(start + deleteCount), start + inserted.length);
  return target;
}

/** The texts' codes, in a dictionary that has been extended to hold them. */
function withEntries(
  dictionary: Dictionary,
  texts: readonly string[],
): { values: Int32Array; dictionary: Dictionary } {
  if (dictionary.kind !== "utf8") throw new Error("only a table's own text can be edited");
  const size = dictionarySize(dictionary);
  const entry = entryReader(dictionary);
  const codeOf = new Map<string, number>();
  for (let code = 0; dictionary.distinct && code < size; code++) codeOf.set(entry(code), code);

  const added: string[] = [];
  const values = Int32Array.from(texts, (text) => {
    const code = codeOf.get(text) ?? size + added.push(text) - 1;
    codeOf.set(text, code);
    return code;
  });
  const tail = utf8Dictionary(added, false);
  const end = dictionary.bytes.length;
  const bytes = splice(new Uint8Array(end + tail.bytes.length), dictionary.bytes, end, 0, tail.bytes);
  const moved = tail.offsets.map((offset) => end + offset);
  const offsets = splice(new Int32Array(size + added.length + 1), dictionary.offsets, size, 1, moved);
  return { values, dictionary: { ...dictionary, bytes, offsets } };
}
