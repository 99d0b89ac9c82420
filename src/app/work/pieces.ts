/** Storing or fetching a value copies it at once, so a large column's arrays are kept in pieces, with a turn for the page after each. */
import { promisifyRequest } from "idb-keyval";
import type { StoredCells } from "../../io/scenario/stored.ts";
import type { ArrayKind, Slots } from "../../table/layout.ts";

import { PIECES } from "./storage.ts";

/** It is part of the stored form. */
const PIECE_BYTES = 2 ** 22;
/** Cells whose arrays are no larger are stored as they are. */
const SMALL_BYTES = 2 ** 18;

/** Its arrays are empty, and only say of what kind they are. */
interface Pieced {
  readonly outline: StoredCells;
  readonly lengths: readonly number[];
}

function arraysOf({ values, isNull, text }: StoredCells): Slots[] {
  return [values, ...(isNull ? [isNull] : []), ...(text ? [text.bytes, text.offsets] : [])];
}

/** Visits them in the order of `arraysOf`. */
function mapArrays(cells: StoredCells, change: <T extends Slots>(array: T) => T): StoredCells {
  const { values, isNull, text } = cells;
  return {
    ...cells,
    values: change(values),
    isNull: isNull && change(isNull),
    text: text && { bytes: change(text.bytes), offsets: change(text.offsets) },
  };
}

/** Each piece's key, and a view of its bytes. */
function* piecesOf(cells: StoredCells, key: string): Generator<[string, Uint8Array]> {
  for (const [place, { buffer, byteOffset, byteLength }] of arraysOf(cells).entries()) {
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    for (let start = 0; start < byteLength; start += PIECE_BYTES)
      yield [`${PIECES}${key} ${place} ${start}`, bytes.subarray(start, start + PIECE_BYTES)];
  }
}

export async function putCells(store: IDBObjectStore, key: string, cells: StoredCells): Promise<void> {
  const arrays = arraysOf(cells);
  if (arrays.every(({ buffer }) => buffer.byteLength <= SMALL_BYTES)) return void store.put(cells, key);
  // A view would be stored with its whole buffer.
  for (const [pieceKey, bytes] of piecesOf(cells, key))
    await promisifyRequest(store.put(bytes.slice(), pieceKey));
  const outline = mapArrays(cells, (array) => array.slice(0, 0) as typeof array);
  store.put({ outline, lengths: arrays.map(({ length }) => length) } satisfies Pieced, key);
}

/** Undefined if any part of them is gone. */
export async function getCells(store: IDBObjectStore, key: string): Promise<StoredCells | undefined> {
  const stored = await promisifyRequest<StoredCells | Pieced | undefined>(store.get(key));
  if (!stored || "values" in stored) return stored;
  let place = 0;
  const cells = mapArrays(
    stored.outline,
    (array) => new (array.constructor as ArrayKind<typeof array>)(stored.lengths[place++]),
  );
  for (const [pieceKey, bytes] of piecesOf(cells, key)) {
    const piece = await promisifyRequest<Uint8Array | undefined>(store.get(pieceKey));
    if (piece?.length !== bytes.length) return undefined;
    bytes.set(piece);
  }
  return cells;
}
