/** Delimited text as people save it: any separator, perhaps a title above, perhaps no header. */
import { encodeText } from "../../table/dictionary.ts";
import { checkTableSize } from "../../table/table.ts";
import { QueryError } from "../../values/errors.ts";
import { plural, shorten } from "../../values/wording.ts";
import { COMMA } from "../ascii.ts";
import { chooseColumns, columnNames, usableTable, usableTexts } from "../columns.ts";
import { looksTyped } from "../inference/cell-kinds.ts";
import { inferTable } from "../inference/infer-table.ts";
import type { TextValues } from "../inference/text-column.ts";
import type { Notes } from "../notes.ts";
import { type ImportedTable, NO_DELIMITER, type ReadOptions } from "../options.ts";
import { textBetween } from "../utf8.ts";
import { bodyRows, isBlankAt } from "./body.ts";
import { findDelimiter } from "./delimiter.ts";
import { DUMPED_NULL, findTop, roleOf } from "./header.ts";
import { hiveColumn } from "./hive-text.ts";
import { trimCells, withNullText } from "./plain-cells.ts";
import { filledWidth, SAMPLE_ROWS } from "./sample.ts";
import { DelimitedRows, HIVE_DELIMITER, type TextRow } from "./split-rows.ts";

export function readCsv(file: Uint8Array, options: ReadOptions, notes: Notes): ImportedTable {
  // Excel's way of naming the separator.
  const declared = /^"?sep=(.)"?(?=\r?\n)/.exec(textBetween(file, 0, 16));
  const bytes = declared ? file.subarray(encodeText(declared[0]).length) : file;
  const delimiter = options.delimiter ?? declared?.[1] ?? findDelimiter(bytes, options.inputFormat, notes);
  if (delimiter.length !== 1 && delimiter !== NO_DELIMITER)
    throw new QueryError("argument", `the delimiter must be one character, or ${NO_DELIMITER}`);
  const rows = new DelimitedRows(bytes, delimiter);

  const { headerRow, firstRow } = findStart(rows, delimiter, options, notes);
  const header = headerRow > 0 ? rows.row(headerRow - 1) : rows.row(firstRow).fill(null);
  const body = bodyRows(rows, firstRow, header.length, delimiter, notes);

  // A dump has tabs or no header. In any other file, \N among text is text.
  const isDump = delimiter === "\t" || delimiter === HIVE_DELIMITER || headerRow === 0;
  const nullText = options.nullText ?? (isDump ? DUMPED_NULL : undefined);
  const isSpaced = hasSpacedFields(headerRow > 0 ? header : rows.row(firstRow));
  const isHive = delimiter === HIVE_DELIMITER;
  const readColumn = (place: number): TextValues => {
    const isQuoted = (row: number) => rows.isQuoted(body[row], place);
    const fields = rows.column(body, place);
    const trimmed = isSpaced ? trimCells(fields, isQuoted) : fields;
    const marked = nullText ? withNullText(trimmed, nullText, isQuoted) : trimmed;
    const cells = rows.unescaped(marked, body, place);
    const isEmptyField = (row: number) =>
      place < rows.width(body[row]) && rows.cell(body[row], place) === null;
    return isHive ? hiveColumn(cells, isEmptyField) : { cells };
  };

  // A separator at the end of each line makes a column with no name and nothing in it.
  const isUsed = (place: number) =>
    isHive || header[place]?.trim() || body.some((row) => rows.cell(row, place)?.trim());
  const all = columnNames(header, notes).map((name, place) => ({ name, read: () => readColumn(place) }));
  const { wanted, unread } = chooseColumns(
    all.filter((_, place) => isUsed(place)),
    options,
  );
  const usable = (columns: typeof all) => (isHive ? usableTexts(columns) : { columns, skipped: [] });
  const { columns, skipped } = usable(wanted);
  const source = {
    rowCount: body.length,
    locate: (row: number) => `row ${body[row] + 1}`,
    usesCommas: delimiter === NO_DELIMITER ? !bytes.includes(COMMA) : isHive || delimiter === ",",
  };
  const table = inferTable(columns, source, options, notes, () => usable(unread).columns);
  return usableTable({ ...table, skipped, layout: { delimiter, headerRow } }, options);
}

/** In `a, b, c` the space belongs to the separator. */
function hasSpacedFields(row: TextRow): boolean {
  return row.length > 1 && row.slice(1).every((cell) => cell?.startsWith(" "));
}

/** `headerRow` counts from 1, so it is also the index of the row after the header. */
function findStart(rows: DelimitedRows, delimiter: string, options: ReadOptions, notes: Notes) {
  let first = 0;
  while (first < rows.count && isBlankAt(rows, first)) first++;
  if (first === rows.count)
    throw new QueryError("syntax", "the file is empty; it needs a header row of column names");
  checkTableSize(0, rows.width(first));
  const { headerRow } = options;
  if (headerRow !== undefined && (!Number.isInteger(headerRow) || headerRow < 0 || headerRow > rows.count))
    throw new QueryError("argument", `the header cannot be row ${headerRow} of ${plural(rows.count, "row")}`);
  if (headerRow) return { headerRow, firstRow: headerRow };

  const length = Math.min(SAMPLE_ROWS, rows.count - first);
  const sample = Array.from({ length }, (_, offset) => rows.row(first + offset));
  const top = first + findTop(sample, options.delimiter !== undefined || delimiter === "\t");
  if (top > first) {
    const title = shorten(sample[0].filter(Boolean).join(" "), 40);
    const note = `The table starts at row ${top + 1}. What is above it ("${title}") was left out.`;
    const asHeader = { headerRow: first + 1, ...(sample[0].length === 1 && { delimiter: NO_DELIMITER }) };
    if (roleOf(sample.slice(top - first)) === "names") notes.add(note);
    else notes.add(note, { action: "use that as the header", options: asHeader });
  }
  if (headerRow === 0) return { headerRow, firstRow: top };

  const table = sample.slice(top - first);
  const role = roleOf(table);
  const isDump = delimiter === HIVE_DELIMITER || (delimiter === "\t" && table.flat().includes(DUMPED_NULL));
  if (role === "data" || (role === "unknown" && isDump)) {
    notes.add(`Row ${top + 1} is like the rows below it, so it was read as data and not as column names.`, {
      action: "use it as the header",
      options: { headerRow: top + 1 },
    });
    return { headerRow: 0, firstRow: top };
  }
  if (table[0].some((cell) => cell !== null && looksTyped(cell)))
    notes.add(`Row ${top + 1} was read as column names, though it holds numbers or dates.`, {
      action: "read it as data",
      options: { headerRow: 0 },
    });
  const next = table.findIndex((row, index) => index > 0 && filledWidth(row) > 0);
  if (table[0].length === 1 && role === "unknown" && next > 1)
    notes.add(`Row ${top + 1} was read as the column's name, though an empty row follows it.`, {
      action: `use row ${top + next + 1} as the header`,
      options: { headerRow: top + next + 1 },
    });
  return { headerRow: top + 1, firstRow: top + 1 };
}
