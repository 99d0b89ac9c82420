import type { Table } from "../table/table.ts";
import { QueryError } from "../values/errors.ts";

export const TEXT_FORMATS = ["csv", "tsv", "json", "jsonl"] as const;
export type TextFormat = (typeof TEXT_FORMATS)[number];

/** The delimiter of a file whose every line is one value. */
export const NO_DELIMITER = "none";

/** Most are needed only where a file itself does not say, or is guessed wrongly. */
export interface ReadOptions {
  /** The columns to read, by name or by a test of the name. They keep the file's order. By default, all. */
  readonly columns?: readonly string[] | ((name: string) => boolean);
  /** Whether 01/02/2024 is 1 February or January 2. */
  readonly dateOrder?: "day-first" | "month-first";
  /** Whether 1,234 or 1.234 is the one with a fraction. */
  readonly decimalMark?: "point" | "comma";
  /** Types by column name, in place of the inferred ones. A bare DECIMAL is sized to fit. */
  readonly types?: Readonly<Record<string, string>>;
  /** One character, or "none" for a file of one column. */
  readonly delimiter?: string;
  /** The row of the file that names the columns, counted from 1. 0 means that none does. */
  readonly headerRow?: number;
  /** How delimited text or a printed table writes NULL. */
  readonly nullText?: string;
  /** Any label that TextDecoder knows. The default is UTF-8. */
  readonly encoding?: string;
  /** What a text file holds, whatever its name says. */
  readonly inputFormat?: TextFormat;
  /** Called with the part that is done, from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

export interface SkippedColumn {
  readonly name: string;
  readonly reason: string;
}

/** The other reading, where a note says that the reader chose between two. */
export interface Alternative {
  readonly note: string;
  /** Such as "keep it as text". */
  readonly action: string;
  /** Read the file again with these added. */
  readonly options: ReadOptions;
}

export interface ImportedTable extends Table {
  /** The file's columns that SQL cannot use. */
  readonly skipped: readonly SkippedColumn[];
  /** Whatever the reader had to decide or leave out, as sentences. */
  readonly notes: readonly string[];
  readonly alternatives: readonly Alternative[];
  /** For a text file, the encoding that it was read in. */
  readonly encoding?: string;
  /** For delimited text, the layout that was found. */
  readonly layout?: { readonly delimiter: string; readonly headerRow: number };
}

export interface Reading {
  /** What the value would mean. */
  readonly meaning: string;
  readonly options: ReadOptions;
}

/** The file can be read in two ways, and nothing in it tells which. */
export class AmbiguityError extends QueryError {
  constructor(
    message: string,
    readonly readings: readonly Reading[],
  ) {
    super("argument", message);
  }
}
