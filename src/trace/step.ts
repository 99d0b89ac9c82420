/** The vocabulary of a trace. It is plain data, and whatever draws it knows no engine. */

import type { Span } from "../values/errors.ts";
import type { Listing } from "./listing.ts";
import type { Loop } from "./loop.ts";
import type { Program } from "./loops/program.ts";
import type { Routing } from "./routing/routing.ts";
import type { Sentence } from "./sentence.ts";
import type { Counters } from "./work.ts";

/** What a step does with a slot. */
export const MARK = {
  /** It holds a value that matters, which this step leaves alone. */
  idle: ".",
  read: "r",
  written: "w",
  /** It holds a leftover that nothing will read. */
  stale: "s",
  /** The step does not visit it. */
  skipped: "-",
  /** The step tried it, and it was not the right one. */
  missed: "x",
} as const;

export type Mark = (typeof MARK)[keyof typeof MARK];

/** One cell per slot. */
export interface Strip {
  /** `truth` cells are "true", "false" or null. `mask` cells are "1" for a row in the set, else "". */
  readonly kind: "values" | "bits" | "truth" | "mask";
  readonly label: string;
  /** Names the strip in the step's flows. */
  readonly id?: string;
  /** Null is NULL. */
  readonly cells: readonly (string | null)[];
  /** One Mark per cell. */
  readonly marks: string;
  /** The cells before this step, where it overwrote them in place. */
  readonly before?: readonly (string | null)[];
  /** The cells are text, so an empty one is the empty string. */
  readonly isText?: boolean;
  /** A slot that is not visited has no value to show. */
  readonly hidesSkipped?: boolean;
  /** The cells are bytes or bits of a buffer, not rows. They are drawn small, and out of line with the rows. */
  readonly isDense?: boolean;
  /** It is a selection: each cell is the number of a slot, and not a value of the row above it. */
  readonly listsSlots?: boolean;
  /** Runs of slots that belong together, such as the elements of one list. They may overlap. */
  readonly ranges?: readonly SlotRange[];
  /** The slot that is written next. */
  readonly cursor?: number;
  /** The other objects that hold this very array. */
  readonly sharedWith?: string;
}

export interface SlotRange {
  readonly label: string;
  readonly start: number;
  readonly length: number;
}

/** A line of an expression rewrite. */
export interface CodeLine {
  readonly kind: "code";
  readonly label: string;
  readonly fragments: readonly { readonly text: string; readonly marked: boolean }[];
  /** Its depth, when the lines form a tree. Such a line has no label. */
  readonly indent?: number;
  /** How the marked fragments are drawn. */
  readonly mark: Mark;
}

export interface DictionaryLine {
  readonly kind: "dictionary";
  readonly label: string;
  /** The entries shown, which are not all of a large dictionary's `size`. */
  readonly entries: readonly { readonly id: number; readonly text: string | null; readonly mark: Mark }[];
  readonly size: number;
}

export type Line = Strip | CodeLine | DictionaryLine;

export interface Badge {
  readonly text: string;
  readonly mark?: Mark;
}

/** Which rows a panel's slots stand for, as [slot, row], so that one row can be followed through an operator. */
export interface Origins {
  /** Rows of the batch. */
  readonly batch?: readonly SlotRow[];
  /** Rows that the operator has been given to store, in the order that they came. */
  readonly stored?: readonly SlotRow[];
  /** Rows of what the operator gives. */
  readonly output?: readonly SlotRow[];
}

export type SlotRow = readonly [slot: number, row: number];

/** One object in the picture: a vector, a batch, a matcher, an expression. */
export interface Panel {
  /** By default its title. An object keeps its id from step to step. */
  readonly id?: string;
  readonly title: string;
  readonly subtitle?: string;
  /** Its depth, when the panels form a tree. */
  readonly indent?: number;
  /** The step is about this panel. */
  readonly focus?: boolean;
  /** The step does not touch it but speaks of it, so it is not folded away. */
  readonly isContext?: boolean;
  readonly badges?: readonly Badge[];
  /** The table row of each slot, where the panel is compacted. By default slot i is the batch's row i. Empty for no numbering. */
  readonly rows?: readonly number[];
  /** What `rows` numbers, if not table rows. */
  readonly rowsLabel?: string;
  /** The batch's row that each slot came from, where `rows` numbers something else. */
  readonly fromRows?: readonly number[];
  readonly origins?: Origins;
  readonly lines: readonly Line[];
  readonly footer?: string;
}

/** Values that moved between two strips, as [source slot, target slot]. */
export interface Flow {
  readonly from: string;
  readonly to: string;
  readonly pairs: readonly (readonly [number, number])[];
  /** By default the values move. A `pointer` only shows where each slot leads, and a `miss` where it led in vain. */
  readonly kind?: "pointer" | "miss";
  /** The moves are the point of the step, so their arrows are drawn even where they crowd. */
  readonly isEssential?: boolean;
}

export interface Notice {
  readonly kind: "wrapped" | "error" | "limit" | "hint";
  readonly text: string;
  /** The row that it names. */
  readonly row?: number;
  /** Engine settings that one click applies. */
  readonly offer?: { readonly label: string; readonly settings: Readonly<Record<string, string>> };
}

/** Saved links give a step by its number. This keeps those numbers when an engine's steps are added, merged or moved. */
export interface Numbering {
  /** How many numbers lead to it: none if it was added, and several if it replaced several. By default one. */
  readonly count?: number;
  /** The id of an earlier step, after which it is numbered. */
  readonly after?: string;
  /** The steps under it have no numbers. */
  readonly isWhole?: boolean;
}

/** What an engine says about a step. */
export interface StepDraft {
  /** The upstream operation: `flatten`, `match`, `project`. */
  readonly op: string;
  /** Where upstream does it, such as `LongColumnVector.flatten`. */
  readonly title: string;
  /** The address of the upstream file that has the title's name. */
  readonly source?: string;
  /** Its line in the step tree, in plain words. */
  readonly label: string;
  /** A second name that a lesson may know it by. */
  readonly alias?: string;
  /** What came of it, beside its label, such as "8 → 4 rows". */
  readonly outcome?: string;
  readonly span?: Span;
  /** The one row that it is about, if it is about only one. */
  readonly row?: number;
  readonly sentence: Sentence;
  readonly panels: readonly Panel[];
  readonly flows?: readonly Flow[];
  readonly loop?: Program;
  /** The real code, if its loop was compiled for this expression. */
  readonly listing?: Listing;
  readonly notice?: Notice;
  /** Why the step tree may fold it away. */
  readonly minor?: "inserted cast" | "no change";
  /** It shows the mechanism that the engine is known for, so it is a good step to open on. */
  readonly isSignature?: boolean;
  readonly numbering?: Numbering;
}

/** Where in a query's run a step is. */
export interface Place {
  /** Absent for planning the query as a whole, and in the lab. */
  readonly pipeline?: number;
  /** The operator that it belongs to, as an index into the plan's nodes. */
  readonly node?: number;
  /** The number of the row in its batch's slot 0. */
  readonly firstRow: number;
  /** The operator among whose output the batch's rows are numbered. Absent for a join's candidate pairs. */
  readonly rowsOf?: number;
}

export interface Step extends Omit<StepDraft, "loop">, Place {
  /** The same step of another batch has the same id, and so it has after an edit elsewhere in the SQL. */
  readonly id: string;
  readonly panels: readonly (Panel & { readonly id: string })[];
  /** Every step that calls a kernel has one. */
  readonly loop?: Loop;
  /** In place of panels, on the step that shows a CASE or a filter at a glance. */
  readonly routing?: Routing;
  /** Its parent in the step tree is the nearest earlier step with a smaller depth. */
  readonly depth: number;
  /** The sentence as plain text. */
  readonly text: string;
  /** Work done in this batch up to and including the step. */
  readonly counters: Counters;
}

export function isStrip(line: Line): line is Strip {
  return line.kind !== "code" && line.kind !== "dictionary";
}

export function hasSlots({ panels }: Step): boolean {
  return panels.some(({ lines }) => lines.some(isStrip));
}
