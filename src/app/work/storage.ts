/** Saved work, in IndexedDB. A work lists its columns' keys, so that works and saves can share unchanged cells. */

import { createStore, get, promisifyRequest } from "idb-keyval";
import type { Saved } from "../../io/scenario/scenario.ts";
import { allColumnsOf, totalRowsOf } from "../../io/scenario/scenario.ts";
import { cellsOf, fromStored, type StoredCells } from "../../io/scenario/stored.ts";
import type { Outline } from "../../io/scenario/write.ts";
import { outlineOf } from "../../io/scenario/write.ts";
import type { Slots } from "../../table/layout.ts";
import { getCells, ownerOf, PIECES, putCells } from "./pieces.ts";
import type { Work } from "./save-machine.ts";

export interface StoredWork extends Omit<Work, "saved"> {
  readonly savedAt: number;
  readonly rowCount: number;
  readonly outline: Outline;
  readonly cellKeys: readonly string[];
}

const database = createStore("vectorscope", "work");
const keysStarting = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export function newKey(kind: "work" | "cells" | "talk"): string {
  return `${kind}/${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
}

const known = new WeakMap<Slots, { readonly key: string; readonly cells: StoredCells }>();

/** Buffers are never written to, so the same buffers get the same key, whatever their column is called. */
function keyOf(cells: StoredCells): string {
  const seen = known.get(cells.values);
  const isSame =
    seen?.cells.isNull === cells.isNull &&
    seen.cells.text?.bytes === cells.text?.bytes &&
    seen.cells.invalid === cells.invalid;
  if (isSame) return seen.key;
  const key = newKey("cells");
  known.set(cells.values, { key, cells });
  return key;
}

/** Cells that storage is known to have: those of the work that was last read or written. */
let storedKeys: readonly string[] = [];

export function hasStoredCells(key: string): boolean {
  return storedKeys.includes(key);
}

function worksIn(store: IDBObjectStore): Promise<StoredWork[]> {
  return promisifyRequest(store.getAll(keysStarting("work/")));
}

/** The latest first. */
export async function listWorks(): Promise<StoredWork[]> {
  return (await database("readonly", worksIn)).sort((a, b) => b.savedAt - a.savedAt);
}

export async function findWork(id: string): Promise<StoredWork | undefined> {
  return get(id, database);
}

export async function loadWork({ outline, cellKeys }: StoredWork): Promise<Saved> {
  const found = await database("readonly", (store) =>
    Promise.all(cellKeys.map((key) => getCells(store, key))),
  );
  const columns = found.map((cells, index) => {
    if (!cells) throw new Error("its table is no longer in storage");
    known.set(cells.values, { key: cellKeys[index], cells });
    return cells;
  });
  storedKeys = cellKeys;
  return fromStored(outline, columns);
}

/** One transaction, so a crash or a full disk leaves the last save whole. */
function change(edit: (store: IDBObjectStore, cellKeys: ReadonlySet<IDBValidKey>) => unknown): Promise<void> {
  return database("readwrite", async (store) => {
    const finished = promisifyRequest<void>(store.transaction);
    const work = async () => {
      const cellKeys = await promisifyRequest(store.getAllKeys(keysStarting("cells/")));
      await edit(store, new Set(cellKeys));
      const used = new Set<IDBValidKey>((await worksIn(store)).flatMap((work) => work.cellKeys));
      for (const key of cellKeys) if (!used.has(key)) store.delete(key);
      const pieceKeys = await promisifyRequest(store.getAllKeys(keysStarting(PIECES)));
      for (const key of pieceKeys) if (!used.has(ownerOf(String(key)))) store.delete(key);
    };
    await Promise.all([work(), finished]);
  });
}

export function recordOf({ saved, ...work }: Work): StoredWork {
  const rowCount = totalRowsOf(saved.scenario);
  const cellKeys = allColumnsOf(saved.scenario).map(cellsOf).map(keyOf);
  return { ...work, savedAt: Date.now(), rowCount, outline: outlineOf(saved), cellKeys };
}

export async function saveWork(work: Work): Promise<void> {
  const record = recordOf(work);
  storedKeys = storedKeys.filter((key) => record.cellKeys.includes(key));
  await change(async (store, present) => {
    for (const [index, cells] of allColumnsOf(work.saved.scenario).map(cellsOf).entries()) {
      const key = record.cellKeys[index];
      if (!present.has(key)) await putCells(store, key, cells);
    }
    store.put(record, record.id);
  });
  storedKeys = record.cellKeys;
}

/** Finishes a write that was cut short, unless a later one has got through or some of its cells are gone. */
export function recoverWork(record: StoredWork, cells: ReadonlyMap<string, StoredCells>): Promise<void> {
  return change(async (store, present) => {
    const stored = await promisifyRequest<StoredWork | undefined>(store.get(record.id));
    const isWhole = record.cellKeys.every((key) => present.has(key) || cells.has(key));
    if (!isWhole || (stored && stored.savedAt > record.savedAt)) return;
    for (const [key, column] of cells) if (!present.has(key)) store.put(column, key);
    store.put(record, record.id);
  });
}

export function renameWork(id: string, title: string): Promise<void> {
  return change(async (store) => {
    const stored = await promisifyRequest<StoredWork | undefined>(store.get(id));
    if (stored) store.put({ ...stored, outline: { ...stored.outline, title } }, id);
  });
}

export function deleteWork(id: string): Promise<void> {
  return change((store) => store.delete(id));
}
