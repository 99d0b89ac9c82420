/** Tables as SQL clients print them: psql, MySQL, Beeline, Spark, DataFusion, DuckDB, SQLite, and Markdown. */
import { checkTableSize } from "../../table/table.ts";
import { cellsOfTexts } from "../../table/text-cells.ts";
import { QueryError } from "../../values/errors.ts";
import { parseType } from "../../values/parse-type.ts";
import { type SqlType, VARCHAR } from "../../values/types.ts";
import { plural, shorten } from "../../values/wording.ts";
import { chooseColumns, columnNames } from "../columns.ts";
import { inferTable } from "../inference/infer-table.ts";
import { Notes } from "../notes.ts";
import type { ImportedTable, ReadOptions } from "../options.ts";
import { type Frame, isRule } from "./frame.ts";
import { findNullText } from "./nulls.ts";
import { type Body, readBody } from "./rows.ts";
import { isPrompt, rowsCounted } from "./transcript.ts";

/** Stands for whatever a client had no room for. */
const ELLIPSIS = "…";
/** Spark's `show` cuts values to this length. */
const SPARK_CUT = /^.{17}\.\.\.$/;

export function readPrinted(text: string, frame: Frame, options: ReadOptions): ImportedTable {
  const notes = new Notes();
  const lines = text.split(/\r\n?|\n/);
  checkTableSize(0, frame.widths.length);
  const opening = lines
    .slice(0, frame.top)
    .find((line) => line.trim() !== "")
    ?.trim();
  if (opening !== undefined && !isPrompt(opening))
    notes.add(
      `The table starts at line ${frame.top + 1}. What is above it ("${shorten(opening, 40)}") was left out.`,
    );

  const cellsOf = (line: string) => frame.split(line).map((cell) => cell.trim().replaceAll("\\|", "|"));
  const [header = frame.widths.map(() => ""), ...underNames] = frame.header.map(cellsOf);
  // DuckDB and Polars print each column's type under its name.
  const types = underNames.at(-1);
  const { rows: padded, below } = readBody(lines, frame, types !== undefined);
  const clean = (cell: string) =>
    frame.style === "markdown" ? cell.trim().replaceAll("\\|", "|") : cell.trim();
  const body = { rows: padded.map(({ line, cells }) => ({ line, cells: cells.map(clean) })), below };
  const { rows } = body;
  checkTableSize(rows.length, header.length);
  checkComplete(body, notes);
  if (frame.header.length === 0) notes.add("The table was printed without column names.");

  const nullText = options.nullText ?? findNullText(body, frame, notes);
  const all = columnNames(header, notes).map((name, place) => {
    const texts = rows.map(({ cells }) => (cells[place] === nullText ? null : cells[place]));
    return { name, texts, read: () => ({ type: declaredType(types?.[place]), cells: cellsOfTexts(texts) }) };
  });
  const columns = all.filter((_, place) => header[place] !== ELLIPSIS);
  if (columns.length < all.length) notes.add("The client had no room for some columns, so they are missing.");
  const { wanted, unread } = chooseColumns(columns, options);
  for (const { name, texts } of wanted) {
    const isCut = (cell: string | null) => cell !== null && (cell.endsWith(ELLIPSIS) || SPARK_CUT.test(cell));
    const cut = frame.style === "box" ? rows.find((_, row) => isCut(texts[row])) : undefined;
    if (cut)
      notes.add(`The client seems to have cut values of \`${name}\` short, first in line ${cut.line}.`);
  }
  const source = {
    rowCount: rows.length,
    locate: (row: number) => `line ${rows[row].line}`,
    usesCommas: true,
  };
  return inferTable(wanted, source, options, notes, () => unread);
}

/** The types that inference could not tell from the values. */
function declaredType(name = ""): SqlType | undefined {
  if (name === "varchar" || name === "str") return VARCHAR;
  return /^decimal\(\d+,\d+\)$/.test(name) ? parseType(name) : undefined;
}

/** Holds the rows to what the client says about them. */
function checkComplete({ rows, below }: Body, notes: Notes): void {
  const gap = rows.find(({ cells }) => cells.every((cell) => cell === "·" || cell === ELLIPSIS));
  if (gap)
    throw new QueryError(
      "syntax",
      `line ${gap.line} stands for rows that the client left out; print them all`,
    );

  const [footer = "", ...rest] = below.filter((line) => line.trim() !== "");
  const count = rowsCounted(footer);
  if (count !== undefined && count !== rows.length) {
    const mismatch = `the footer counts ${plural(count, "row")}, but the table has ${rows.length}`;
    if (count < rows.length)
      throw new QueryError(
        "syntax",
        `${mismatch}; a value may hold line breaks, so export the result as CSV`,
      );
    notes.add(`Some rows are missing: ${mismatch}.`);
  }
  if (footer.startsWith("only showing"))
    notes.add(`The client printed only the first ${plural(rows.length, "row")}.`);
  if (rest.some((line) => /^[^└╰]*[-─]{3}/.test(line) && isRule(line)))
    notes.add("Only the first table was read. Another follows it.");
}
