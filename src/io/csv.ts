/** Finds the table in a CSV file as people save it: any separator, perhaps a title above, perhaps empty rows. */
import { checkTableSize, type Table } from "../table/table.ts";
import { attempt, QueryError } from "../values/errors.ts";
import { plural } from "../values/wording.ts";
import { inferTable } from "./infer.ts";
import type { ReadOptions } from "./options.ts";
import { splitRows, type TextRow } from "./split-rows.ts";

/** A comma comes last, because it also turns up inside the values of files that use another. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE_ROWS = 100;

export function readCsv(file: string, options: ReadOptions): Table {
  if (file.includes("\0"))
    throw new QueryError("syntax", "this is not UTF-8 text; save it again as CSV UTF-8");
  // Excel's way of naming the separator.
  const declared = /^"?sep=(.)"?\r?\n/.exec(file);
  const text = declared ? file.slice(declared[0].length - 1) : file;
  const delimiter = declared?.[1] ?? findDelimiter(text);
  const rows = splitRows(text, delimiter);

  const headerAt = findHeader(rows);
  if (headerAt < 0)
    throw new QueryError("syntax", "the file is empty; it needs a header row of column names");
  const header = rows[headerAt];
  checkTableSize(rows.length - headerAt - 1, header.length);

  const rowNumbers: number[] = [];
  const columns = header.map((): TextRow => []);
  for (let index = headerAt + 1; index < rows.length; index++) {
    const row = rows[index];
    // With one column, an empty line is the only way to write NULL.
    if (isBlank(row) && header.length > 1) continue;
    if (filledWidth(row) > header.length) {
      const sizes = `${plural(row.length, "field")}, but the header has ${header.length}`;
      throw new QueryError(
        "syntax",
        `row ${index + 1} has ${sizes}; put quotes around a value that contains "${delimiter}"`,
      );
    }
    rowNumbers.push(index + 1);
    for (let place = 0; place < columns.length; place++) columns[place].push(row[place] ?? null);
  }

  const names = columnNames(header);
  const named = columns.map((cells, place) => ({ name: names[place], cells }));
  const used = named.filter(
    ({ cells }, place) => header[place]?.trim() || cells.some((cell) => cell?.trim()),
  );
  return inferTable(used, options, { rowNumbers, usesCommas: delimiter === "," });
}

function filledWidth(row: TextRow): number {
  return row.findLastIndex((cell) => cell?.trim()) + 1;
}

function isBlank(row: TextRow): boolean {
  return row.every((cell) => cell === null || (cell !== "" && cell.trim() === ""));
}

/** The commonest number of fields, and how many rows have it. */
function usualWidth(rows: readonly TextRow[]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const row of rows) if (!isBlank(row)) counts.set(row.length, (counts.get(row.length) ?? 0) + 1);
  const [[width, count] = [0, 0]] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  return { width, count };
}

/** The separator that cuts the most rows into the same number of fields, and then into the most. */
function findDelimiter(text: string): string {
  const start = text.slice(0, 2 ** 18);
  const trials = DELIMITERS.filter((delimiter) => start.includes(delimiter)).map((delimiter) => {
    const rows = attempt(() => splitRows(text, delimiter, SAMPLE_ROWS));
    return { delimiter, ...usualWidth(rows instanceof QueryError ? [] : rows) };
  });
  const [best] = trials
    .filter(({ width }) => width > 1)
    .sort((a, b) => b.count - a.count || b.width - a.width);
  return best?.delimiter ?? ",";
}

/** The first row that is not a title or a note: those fill few of the table's columns. */
function findHeader(rows: readonly TextRow[]): number {
  const sample = rows.slice(0, SAMPLE_ROWS).filter((row) => !isBlank(row));
  const filled = (row: TextRow) => row.filter((cell) => cell?.trim()).length;
  const fullest = Math.max(0, ...sample.map(filled));
  const { width } = usualWidth(sample);
  // A header may leave its first cell empty, over a column of row labels.
  const isTitle = (row: TextRow) =>
    row.length < width / 2 || (filled(row) <= Math.max(1, fullest / 3) && filledWidth(row) < fullest);
  const header = (width > 1 && sample.find((row) => !isTitle(row))) || sample.at(0);
  return header ? rows.indexOf(header) : rows.findIndex((row) => !isBlank(row));
}

/** An empty name becomes `column3`, and a repeated one `name_2`. */
export function columnNames(header: readonly (string | null)[]): string[] {
  const wanted = header.map((cell, place) => cell?.trim() || `column${place + 1}`);
  const taken = new Set(wanted);
  const seen = new Set<string>();
  return wanted.map((name) => {
    let unique = name;
    for (let copy = 2; seen.has(name) && taken.has(unique); copy++) unique = `${name}_${copy}`;
    seen.add(name);
    taken.add(unique);
    return unique;
  });
}
