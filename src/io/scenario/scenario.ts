/** The one saved form, as it is held in memory. Files, links, autosave and lessons all write it as JSON. */

import type { Anchor, SourceMap } from "../../analysis/pasted/source-map.ts";
import type { DialectId } from "../../dialects/dialect.ts";
import { DEFAULT_TABLE } from "../../table/names.ts";
import type { Column, Table } from "../../table/table.ts";
import type { SavedStep } from "../../trace/saved-step.ts";

/**
 * Raise it only for a change that an older release would misread. Every earlier version must go on opening.
 * Version 2 adds `tables` and `pipeline`. Version 3 adds `now` and a second run's `dialect`, and reads
 * quotes as the dialect does. Version 4 adds `pasted`. A scenario is written as the earliest version that holds it.
 */
export const VERSION = 4;

export const TABS = ["query", "lab", "lessons", "experiments"] as const;

/** Everything that the user has set. What is on screen follows from this and the step cursor. */
export interface Scenario {
  readonly tab: (typeof TABS)[number];
  /** There is always at least one. */
  readonly sheets: readonly SavedSheet[];
  readonly sql: string;
  /** The text that `sql` is a part of. It is what the editor shows. */
  readonly pasted?: Pasted;
  readonly dialect: DialectId;
  /** What `now()` gives. It is set while the SQL reads the clock, so that a link gives the answer that its sender saw. */
  readonly now?: string;
  readonly engine: string;
  readonly batchSize: number;
  readonly settings: Readonly<Record<string, string>>;
  /** The real bugs that are switched on, by id. */
  readonly replay: readonly string[];
  /** A second run to step through beside the first. */
  readonly compare?: Side;
  /** The Vector lab's vectors and script, as text. Until it is edited, the lab shows its first example. */
  readonly lab?: { readonly vectors: string; readonly script: string; readonly step?: number };
  /** The text of the open lesson, and the page of it that is showing. */
  readonly lesson?: string;
  readonly lessonStep?: number;
}

export interface Pasted extends Anchor {
  readonly text: string;
  /** How `sql` follows from the text. Absent until it has been worked out, and for a part that cannot run. */
  readonly sourceMap?: SourceMap;
}

/** Without a dialect of its own, it has the first run's. */
export type Side = Pick<Scenario, "engine" | "settings" | "replay"> & { readonly dialect?: DialectId };

/** A table as it is edited. */
export interface SavedSheet {
  readonly name: string;
  /** It came with the pasted part, and goes with it. Once it is edited, it is the user's own. */
  readonly isMade?: boolean;
  readonly columns: readonly SavedColumn[];
  readonly rowCount: number;
}

export interface SavedColumn {
  readonly column: Column;
  /** The user's own setting. Without one, `noNulls` follows the data. */
  readonly noNulls?: boolean;
  /** Text that is not a value of the column's type, by row. */
  readonly bad: ReadonlyMap<number, string>;
  /** Text kept under a NULL whose slot cannot show it, by row: it does not fit the type, or it equals the sentinel. */
  readonly underNull?: ReadonlyMap<number, string>;
}

export interface Place {
  readonly pipeline?: number;
  readonly batch?: number;
  /** A step's number, its `op` or its id. Without one, the step that the engine is known for. */
  readonly step?: SavedStep;
  /** The second run's step. Several of them can stand beside one step of the first. */
  readonly compareStep?: SavedStep;
}

export interface Saved extends Place {
  readonly title?: string;
  readonly scenario: Scenario;
}

export function tableOfSheet({ columns, rowCount }: Pick<SavedSheet, "columns" | "rowCount">): Table {
  return { columns: columns.map(({ column }) => column), rowCount };
}

export function tablesOfSheets(sheets: readonly SavedSheet[]): Record<string, Table> {
  return Object.fromEntries(sheets.map((sheet) => [sheet.name, tableOfSheet(sheet)]));
}

/** Those of every table, in order. */
export function allColumnsOf({ sheets }: Scenario): SavedColumn[] {
  return sheets.flatMap(({ columns }) => columns);
}

export function totalRowsOf({ sheets }: Scenario): number {
  return sheets.reduce((total, { rowCount }) => total + rowCount, 0);
}

/** The part that runs and the tables that it reads, as an ordinary scenario that holds nothing else of the pasted text. */
export function withoutPasted(saved: Saved, reads: readonly string[]): Saved {
  const { pasted: _, sheets, ...scenario } = saved.scenario;
  const kept = sheets.filter(({ name }) => reads.includes(name)).map(({ isMade: __, ...sheet }) => sheet);
  const none = { name: DEFAULT_TABLE, columns: [], rowCount: 0 };
  return { ...saved, scenario: { ...scenario, sheets: kept.length > 0 ? kept : [none] } };
}
