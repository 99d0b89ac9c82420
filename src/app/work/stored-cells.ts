/** Reading and writing a work with its cells. A first visit needs neither before its first step. */

import { promisifyRequest } from "idb-keyval";
import type { Saved } from "../../io/scenario/scenario.ts";
import { allColumnsOf, totalRowsOf } from "../../io/scenario/scenario.ts";
import { cellsOf, fromStored, type StoredCells } from "../../io/scenario/stored.ts";
import { outlineOf } from "../../io/scenario/write.ts";
import type { Slots } from "../../table/layout.ts";
import { getCells, putCells } from "./pieces.ts";
import type { Work } from "./save-machine.ts";
import { change, database, newKey, type StoredWork } from "./storage.ts";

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
