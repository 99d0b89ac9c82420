/** What a reader hands to the inference. */
import { cellText, type TextCells } from "../../table/text-cells.ts";
import type { SqlType } from "../../values/types.ts";
import type { Notes, Offer } from "../notes.ts";
import type { ReadOptions } from "../options.ts";

export interface TextValues {
  readonly cells: TextCells;
  /** Where the file says so, as JSON does. Strings may be dates, but "12" among them is not a number. */
  readonly holds?: "strings" | "numbers";
  /** The type, where the file gives it. */
  readonly type?: SqlType;
}

export interface TextColumn extends TextValues {
  readonly name: string;
}

/** A column's cells take memory, so they are found only when its turn comes. */
export interface FileText<Values = TextValues> {
  readonly name: string;
  readonly read: () => Values;
}

export interface Source {
  readonly rowCount: number;
  /** A row's place in the file, for messages. */
  readonly locate: (row: number) => string;
  /** Where commas separate values, the decimal mark is a point unless a value shows otherwise. */
  readonly usesCommas: boolean;
}

export interface Context {
  readonly source: Source;
  readonly options: ReadOptions;
  readonly notes: Notes;
}

/** The first cell that matches, and where it is. */
export function findCell(
  { cells }: TextColumn,
  { rowCount, locate }: Source,
  matches: (text: string) => boolean,
): { text: string; place: string } | undefined {
  for (let row = 0; row < rowCount; row++) {
    const text = cellText(cells, row);
    if (text !== null && matches(text)) return { text, place: locate(row) };
  }
  return undefined;
}

/** "row 3, column `price`". */
export function placeOf(text: string, column: TextColumn, source: Source): string {
  return `${findCell(column, source, (cell) => cell === text)?.place}, column \`${column.name}\``;
}

export function offerType({ name }: TextColumn, type: string): Offer {
  return {
    action: type === "VARCHAR" ? "keep it as text" : "read it as numbers",
    options: { types: { [name]: type } },
  };
}
