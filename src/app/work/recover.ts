/** Moves what closed pages left in the journal to IndexedDB. */

import { parseScenario } from "../../io/scenario/read.ts";
import { allColumnsOf } from "../../io/scenario/scenario.ts";
import { cellsOf } from "../../io/scenario/stored.ts";
import { browserStorage } from "../web-storage.ts";
import type { JournalEntry } from "./journal.ts";
import { recoverWork } from "./stored-cells.ts";

export async function recoverJournal(keys: readonly string[]): Promise<void> {
  for (const key of keys) {
    const text = browserStorage.getItem(key);
    if (text === null) continue;
    const { record, cellKeys, cells }: JournalEntry = JSON.parse(text);
    const columns = allColumnsOf(parseScenario(cells).scenario);
    await recoverWork(record, new Map(cellKeys.map((cellKey, index) => [cellKey, cellsOf(columns[index])])));
    // A tab that was only hidden may have noted something newer meanwhile.
    if (browserStorage.getItem(key) === text) browserStorage.removeItem(key);
  }
}
