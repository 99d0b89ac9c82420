/** Long work on a column, with pauses in which a page can answer. Short work has none. */
import { type Execution, PAUSE } from "../values/execution.ts";
import type { ArrayKind, Slots } from "./layout.ts";
import type { Column } from "./table.ts";

const SLOTS_PER_TURN = 2 ** 16;
const ITEMS_PER_TURN = 2 ** 10;

/** The parts end to end. */
export function* joinInTurns<T extends Slots>(...parts: readonly T[]): Execution<T> {
  const joined = new (parts[0].constructor as ArrayKind<T>)(
    parts.reduce((total, part) => total + part.length, 0),
  );
  let offset = 0;
  for (const part of parts) {
    for (let start = 0; start < part.length; start += SLOTS_PER_TURN) {
      // All the arrays are of one kind, which the union of their `set`s cannot express.
      (joined as Uint8Array).set(part.subarray(start, start + SLOTS_PER_TURN) as Uint8Array, offset + start);
      if (part.length > SLOTS_PER_TURN) yield PAUSE;
    }
    offset += part.length;
  }
  return joined;
}

export function* listInTurns<T>(length: number, itemAt: (index: number) => T): Execution<T[]> {
  const items: T[] = [];
  while (items.length < length) if (items.push(itemAt(items.length)) % ITEMS_PER_TURN === 0) yield PAUSE;
  return items;
}

export function mapInTurns<T, U>(items: readonly T[], change: (item: T, index: number) => U): Execution<U[]> {
  return listInTurns(items.length, (index) => change(items[index], index));
}

/** A copy that can be handed to a worker, which takes a fraction of the time that posting the column would. */
export function* copyColumn(column: Column): Execution<Column> {
  const { values, isNull, dictionary } = column;
  const copy = {
    ...column,
    values: yield* joinInTurns(values),
    isNull: isNull && (yield* joinInTurns(isNull)),
  };
  if (dictionary.kind !== "utf8") return copy;
  const [bytes, offsets] = [yield* joinInTurns(dictionary.bytes), yield* joinInTurns(dictionary.offsets)];
  return { ...copy, dictionary: { ...dictionary, bytes, offsets } };
}

export function buffersOf(columns: readonly Column[]): ArrayBufferLike[] {
  const arrays = columns.flatMap(({ values, isNull, dictionary }) => [
    values,
    ...(isNull ? [isNull] : []),
    ...(dictionary.kind === "utf8" ? [dictionary.bytes, dictionary.offsets] : []),
  ]);
  return [...new Set(arrays.map(({ buffer }) => buffer))];
}
