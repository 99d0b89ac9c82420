/** Delimited text to rows of cells. An empty field is null unless it was quoted. */
import { CsvError, type Options, parse } from "#csv-parse";
import { QueryError } from "../values/errors.ts";

export type TextRow = (string | null)[];

const LENIENT: Options = {
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ["\r\n", "\n", "\r"],
};

export function splitRows(text: string, delimiter: string, mostRows?: number): TextRow[] {
  const options: Options = { ...LENIENT, delimiter, to: mostRows };
  try {
    // Asking about each field's quotes is slow, and only a quoted empty field needs it.
    if (text.includes('""')) {
      return parse(text, {
        ...options,
        cast: (field, { quoting }) => (field === "" && !quoting ? null : field),
      });
    }
    return parse(text, options).map((row) => row.map((field) => field || null));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code !== "CSV_QUOTE_NOT_CLOSED") throw new QueryError("syntax", error.message);
    throw new QueryError("syntax", `row ${Number(error.records) + 1} opens a quote (") that is never closed`);
  }
}
