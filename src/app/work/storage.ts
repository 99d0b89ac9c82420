/** Saved work, in IndexedDB. A work lists its columns' keys, so that works and saves can share unchanged cells. */

import { createStore, get, promisifyRequest } from "idb-keyval";
import type { Outline } from "../../io/scenario/write.ts";
import type { Work } from "./save-machine.ts";

export interface StoredWork extends Omit<Work, "saved"> {
  readonly savedAt: number;
  readonly rowCount: number;
  readonly outline: Outline;
  readonly cellKeys: readonly string[];
}

/** How the keys of the journal start, in local storage. */
export const JOURNAL_PREFIX = "vectorscope-journal ";

export const database = createStore("vectorscope", "work");
const keysStarting = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export function newKey(kind: "work" | "cells" | "talk"): string {
  return `${kind}/${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
}

export const PIECES = "pieces/";

/** The key of the cells that a piece belongs to. */
function ownerOf(pieceKey: string): string {
  return pieceKey.slice(PIECES.length, pieceKey.indexOf(" "));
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

/** One transaction, so a crash or a full disk leaves the last save whole. */
export function change(
  edit: (store: IDBObjectStore, cellKeys: ReadonlySet<IDBValidKey>) => unknown,
): Promise<void> {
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

export function renameWork(id: string, title: string): Promise<void> {
  return change(async (store) => {
    const stored = await promisifyRequest<StoredWork | undefined>(store.get(id));
    if (stored) store.put({ ...stored, outline: { ...stored.outline, title } }, id);
  });
}

export function deleteWork(id: string): Promise<void> {
  return change((store) => store.delete(id));
}
