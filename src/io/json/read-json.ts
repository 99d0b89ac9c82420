/** JSON and JSON Lines: records, rows as arrays, or columns as arrays. Numbers keep the digits that they were written with. */
import { checkDecodedSize, checkTableSize } from "../../table/table.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { chooseColumns, columnNames, isWanted, usableTable, usableTexts } from "../columns.ts";
import { inferTable } from "../inference/infer-table.ts";
import { Notes } from "../notes.ts";
import type { ImportedTable, ReadOptions } from "../options.ts";
import { textBetween } from "../utf8.ts";
import { type JsonColumn, parsedColumn, scannedColumn } from "./json-column.ts";
import { CHECKED_LENGTH, isObject, parseData, repeatedKeyIn, scalarText } from "./parse-data.ts";
import { scanRecords } from "./scan-records.ts";

interface Shape {
  readonly rowCount: number;
  readonly names: readonly (string | null)[];
}

interface Found extends Shape {
  readonly valueAt: (row: number, column: number) => unknown;
}

interface JsonTable extends Shape {
  readonly column: (index: number) => JsonColumn;
}

export function readJson(bytes: Uint8Array, options: ReadOptions): ImportedTable {
  const notes = new Notes();
  const { rowCount, names, column } = scannedTable(bytes, options) ?? parsedTable(bytes, options, notes);
  checkTableSize(rowCount, names.length);
  checkDecodedSize(4 * rowCount * names.length);
  const all = columnNames(names, notes).map((name, index) => ({ name, read: () => column(index) }));
  const { wanted, unread } = chooseColumns(all, options);
  const { columns, skipped } = usableTexts(wanted);
  for (const { name, read } of columns) {
    const { mixedBy } = read();
    if (mixedBy && !Object.hasOwn(options.types ?? {}, name))
      notes.add(`\`${name}\` was read as text, because it mixes strings (${mixedBy}) with other values.`);
  }
  const source = { rowCount, locate: (row: number) => `record ${row + 1}`, usesCommas: true };
  const fixed = { ...options, decimalMark: "point", onProgress: undefined } as const;
  const table = inferTable(columns, source, fixed, notes, () => usableTexts(unread).columns);
  return usableTable({ ...table, skipped }, options);
}

function scannedTable(bytes: Uint8Array, options: ReadOptions): JsonTable | undefined {
  if (repeatedKeyIn(textBetween(bytes, 0, CHECKED_LENGTH))) return undefined;
  const records = scanRecords(bytes, (key) => isWanted(key, options), options.onProgress);
  if (!records) return undefined;
  let { columns } = records;
  const column = (index: number) => {
    // A column that was passed over is needed after all, if it has been renamed or has to settle a doubt.
    if (columns[index].kinds.length < records.rowCount)
      columns = scanRecords(bytes, () => true)?.columns ?? [];
    return scannedColumn(bytes, columns[index]);
  };
  return { rowCount: records.rowCount, names: records.names, column };
}

function parsedTable(bytes: Uint8Array, options: ReadOptions, notes: Notes): JsonTable {
  const document = parseDocument(textBetween(bytes, 0, bytes.length), options);
  const { rowCount, names, valueAt } = findTable(document, options, notes);
  const column = (index: number) =>
    parsedColumn(Array.from({ length: rowCount }, (_, row) => valueAt(row, index) ?? null));
  return { rowCount, names, column };
}

/** It is JSON Lines if the first line is a whole value, and more follows. */
function parseDocument(text: string, { inputFormat, onProgress }: ReadOptions): unknown {
  const trimmed = text.trim();
  if (trimmed === "") throw new QueryError("syntax", "the file is empty");
  const lineEnd = trimmed.indexOf("\n");
  if (lineEnd < 0 || attempt(() => parseData(trimmed.slice(0, lineEnd))) instanceof QueryError) {
    const document = parseData(text);
    // In JSON Lines an object is one record, even if it is the only one.
    return inputFormat === "jsonl" && isObject(document) ? [document] : document;
  }
  const lines = text.split("\n");
  return lines.flatMap((line, index) => {
    if (index % 20_000 === 0) onProgress?.(index / lines.length);
    return line.trim() === "" ? [] : [parseData(line, index + 1)];
  });
}

function findTable(document: unknown, options: ReadOptions, notes: Notes): Found {
  if (Array.isArray(document))
    return isGrid(document) ? fromGrid(document, options, notes) : fromRows(document);
  if (!isObject(document))
    throw new QueryError("syntax", "the JSON is a single value; a table is an array of objects");
  const entries = Object.entries(document);
  const lists = entries.filter(
    ([, value]) => Array.isArray(value) && value.length > 0 && value.every(isObject),
  );
  if (lists.length === 1) {
    if (entries.length > 1)
      notes.add(`The rows are those under \`${lists[0][0]}\`. The rest of the file was left out.`, {
        action: "read the file as one record",
        options: { inputFormat: "jsonl" },
      });
    return fromRows(lists[0][1] as unknown[]);
  }
  // pandas writes names and rows apart, or each column as an object keyed by row.
  const { columns: names, data } = document;
  if (Array.isArray(names) && Array.isArray(data) && data.every(Array.isArray))
    return fromArrays([names.map(scalarText), ...data], true);
  const columns = Object.values(document).map((value) =>
    isKeyedByRow(value) ? Object.values(value) : value,
  );
  if (columns.length === 0 || !columns.every(Array.isArray)) return fromRows([document]);
  const uneven = columns.findIndex(({ length }) => length !== columns[0].length);
  if (uneven >= 0)
    throw new QueryError(
      "syntax",
      `the arrays \`${entries[0][0]}\` and \`${entries[uneven][0]}\` differ in length`,
    );
  return {
    rowCount: columns[0].length,
    names: Object.keys(document),
    valueAt: (row, column) => columns[column][row],
  };
}

function isKeyedByRow(value: unknown): value is Record<string, unknown> {
  return isObject(value) && "0" in value && Object.keys(value).every((key, row) => key === String(row));
}

function fromRows(rows: readonly unknown[]): Found {
  if (rows.length === 0) throw new QueryError("syntax", "the JSON holds no records");
  if (!rows.some(isObject)) return { rowCount: rows.length, names: ["value"], valueAt: (row) => rows[row] };
  const keys = new Set<string>();
  const records = rows.map((record, row) => {
    if (!isObject(record))
      throw new QueryError("syntax", `record ${row + 1} is not an object, as the others are`);
    for (const key of Object.keys(record)) keys.add(key);
    checkTableSize(0, keys.size);
    return record;
  });
  const names = [...keys];
  const valueAt = (row: number, column: number) =>
    Object.hasOwn(records[row], names[column]) ? records[row][names[column]] : null;
  return { rowCount: rows.length, names, valueAt };
}

function isGrid(rows: unknown[]): rows is unknown[][] {
  return rows.length > 0 && rows.every(Array.isArray);
}

/** A first row of strings names the columns. */
function fromGrid(rows: readonly unknown[][], { headerRow }: ReadOptions, notes: Notes): Found {
  const isStrings = (row: readonly unknown[]) => row.every((cell) => typeof cell === "string");
  if (headerRow === undefined && rows.every(isStrings))
    notes.add("The first array was read as column names.", {
      action: "read it as data",
      options: { headerRow: 0 },
    });
  return fromArrays(rows, headerRow !== 0 && isStrings(rows[0]));
}

function fromArrays(rows: readonly unknown[][], hasHeader: boolean): Found {
  const uneven = rows.findIndex(({ length }) => length !== rows[0].length);
  if (uneven >= 0) throw new QueryError("syntax", `record ${uneven + 1} differs in length from the first`);
  const body = hasHeader ? rows.slice(1) : rows;
  const names = rows[0].map((cell) => (hasHeader ? String(cell) : null));
  return { rowCount: body.length, names, valueAt: (row, column) => body[row][column] };
}
