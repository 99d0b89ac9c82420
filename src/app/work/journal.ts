/**
 * A write to IndexedDB that is under way as the page goes is cut short. Local storage is synchronous,
 * so unsaved work is noted there on the way out, and the next visit moves it to IndexedDB.
 */
import { allColumnsOf } from "../../io/scenario/scenario.ts";
import { scenarioChunks } from "../../io/scenario/write.ts";
import { bytesOf } from "../../table/table.ts";
import { finishPending } from "../long-edit.ts";
import { browserStorage } from "../web-storage.ts";
import type { Unsaved, Work } from "./save-machine.ts";
import { JOURNAL_PREFIX, type StoredWork } from "./storage.ts";
import { hasStoredCells, recordOf } from "./stored-cells.ts";
import { useSaves } from "./work.ts";

export interface JournalEntry {
  readonly record: StoredWork;
  /** The cells that IndexedDB may lack: their keys, and a scenario file of just those columns. */
  readonly cellKeys: readonly string[];
  readonly cells: string;
}

/** Local storage has room for about 5 MB of text. */
const MAX_CELL_BYTES = 2 ** 20;

/** Undefined if the cells that storage lacks are too many. */
function entryOf(work: Work): JournalEntry | undefined {
  const { scenario } = work.saved;
  const record = recordOf(work);
  const all = allColumnsOf(scenario).map((column, index) => ({ column, key: record.cellKeys[index] }));
  const fits = (some: typeof all) =>
    some.reduce((bytes, { column }) => bytes + bytesOf(column.column), 0) <= MAX_CELL_BYTES;
  // A small table goes whole, so that it depends on nothing that another tab could delete.
  const noted = fits(all) ? all : all.filter(({ key }) => !hasStoredCells(key));
  if (!fits(noted)) return undefined;
  const kept = new Set(noted.map(({ column }) => column));
  const sheets = scenario.sheets.map((sheet) => ({
    ...sheet,
    columns: sheet.columns.filter((column) => kept.has(column)),
  }));
  const cells = [...scenarioChunks({ scenario: { ...scenario, sheets } })].join("");
  return { record, cellKeys: noted.map(({ key }) => key), cells };
}

/** The works that this page has noted. */
const noted = new Set<string>();

function note(work: Work): boolean {
  const entry = entryOf(work);
  noted.add(work.id);
  return entry !== undefined && browserStorage.setItem(JOURNAL_PREFIX + work.id, JSON.stringify(entry));
}

/** Returns whether the page can go without losing anything of the user's. */
function noteUnsaved(): boolean {
  finishPending();
  const { current, unsaved, writing, refusal } = useSaves.getState();
  const wanted = unsaved.filter(({ work }) => work.isKept || work.id === current.id);
  // An IndexedDB that refuses now would refuse the journal too.
  if (refusal) return wanted.every(({ work }) => !work.isKept);
  const missed = wanted.filter(({ work }) => !note(work));
  const isOnlyAStep = ({ work, status }: Unsaved) => status === "resting" && work.id !== writing?.id;
  return missed.every((entry) => !entry.work.isKept || isOnlyAStep(entry));
}

export function startJournal(): void {
  addEventListener("beforeunload", (event) => {
    if (!noteUnsaved()) event.preventDefault();
  });
  // A phone ends a hidden page without any other event.
  addEventListener("visibilitychange", () => document.hidden && noteUnsaved());
  addEventListener("pagehide", noteUnsaved);
  useSaves.subscribe(({ unsaved }) => {
    for (const id of noted) {
      if (unsaved.some(({ work }) => work.id === id)) continue;
      noted.delete(id);
      browserStorage.removeItem(JOURNAL_PREFIX + id);
    }
  });
}
