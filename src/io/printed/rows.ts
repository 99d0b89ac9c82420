/** The lines under a printed table's header, as rows. A long value, or one with line breaks, takes several lines. */
import { QueryError } from "../../values/errors.ts";
import { plural } from "../../values/wording.ts";
import { BAR, widthOf } from "./cells.ts";
import { type Frame, isRule } from "./frame.ts";
import { isFooter, isPrompt } from "./transcript.ts";

interface PrintedRow {
  /** Its first line, counted from 1. */
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Body {
  readonly rows: readonly PrintedRow[];
  /** The lines after the table. */
  readonly below: readonly string[];
}

/** The rows between two separators. */
type Block = PrintedRow[];

/** DuckDB counts rows and columns inside the box, under a rule. */
const INNER_FOOTER = /^│\s*(\d+|\?) rows?\b[^│]*│\s*$/;
const CLOSING_BAR = /[|│]\s*$/;
const SQLITE_WRAP_WIDTH = 60;

export function readBody(allLines: readonly string[], frame: Frame, hasTypes: boolean): Body {
  const lines = allLines
    .slice(frame.bodyStart)
    .map((line) => line.replace(/^ +/, (spaces) => spaces.slice(frame.indent)));
  const end = findEnd(lines, frame);
  const below = lines.slice(end);
  const blocks = blocksOf(lines.slice(0, end), frame);
  // Beeline prints its header again every hundred rows.
  const isHeader = ({ line }: PrintedRow) => lines[line - frame.bodyStart - 1] === frame.header[0];
  const pages = blocks.filter((block) => block.length > 1 || !isHeader(block[0]));
  if (blocks.length > 1 && pages.length < blocks.length) return { rows: pages.flat(), below };
  const isPsql = frame.style === "psql" || below.some((line) => /^\(\d+ rows?\)/.test(line));
  const rows = isPsql ? joinMarked(blocks.flat(), frame) : joinBlocks(blocks, frame, hasTypes);
  return { rows, below };
}

/** The index of the first line that is not the table's. */
function findEnd(lines: readonly string[], { style, widths }: Frame): number {
  const isLast = (line: string, index: number): boolean => {
    if (style === "markdown") return !BAR.test(line);
    if (style === "box") {
      const previous = lines[index - 1];
      const isAfterBorder = index === 0 || isBorder(previous);
      if (isAfterBorder && INNER_FOOTER.test(line)) return true;
      if (/^[|│]/.test(line)) return false;
      return isAfterBorder || (CLOSING_BAR.test(previous) && !isBorder(line));
    }
    return isFooter(line) || isPrompt(line) || (style === "psql" && widths.length > 1 && line === "");
  };
  const end = lines.findIndex(isLast);
  if (end >= 0 && style !== "columns") return end;
  // Empty lines at the end are not rows, though a line of padding is.
  return lines.slice(0, end < 0 ? undefined : end).findLastIndex((line) => line !== "") + 1;
}

/** A row of dashes as values starts with a bar, which a border does not. */
function isBorder(line: string): boolean {
  return /^[+├└╰╞]/.test(line) && isRule(line);
}

function blocksOf(lines: readonly string[], frame: Frame): Block[] {
  const { style, widths } = frame;
  const hasGaps = style === "columns" && separatesByEmptyLines(lines, frame);
  const blocks: Block[] = [[]];
  for (let index = 0; index < lines.length; index++) {
    const line = frame.bodyStart + index + 1;
    let text = lines[index];
    if (style === "box" ? isBorder(text) : hasGaps && text === "") {
      blocks.push([]);
      continue;
    }
    // MySQL and Beeline print a line break as it is, so the row goes on until its closing bar.
    const isOpen = () => !CLOSING_BAR.test(lines[index]);
    while (style === "box" && index + 1 < lines.length && isOpen() && !isBorder(lines[index + 1]))
      text += `\n${lines[++index]}`;
    const cells = frame.split(text);
    if (cells.length !== widths.length)
      throw new QueryError(
        "syntax",
        `line ${line} has ${plural(cells.length, "cell")}, but the header has ${widths.length}`,
      );
    blocks[blocks.length - 1].push({ line, cells });
  }
  return blocks.filter((block) => block.length > 0);
}

/** SQLite pads a row of NULLs with spaces. If a copy has lost those, only a row that goes on shows what an empty line is. */
function separatesByEmptyLines(lines: readonly string[], { header, widths }: Frame): boolean {
  if ([...header, ...lines].some((line) => line.endsWith(" "))) return true;
  const following = lines.filter((line, index) => line !== "" && lines[index - 1]);
  return widths.length > 1 && following.length > 0 && following.every((line) => line.startsWith(" "));
}

/** psql puts a mark in the padding of a cell that goes on: + for a line break, and a dot where it wrapped the line. */
function joinMarked(lines: readonly PrintedRow[], { style, widths }: Frame): PrintedRow[] {
  const padding = style === "columns" ? 0 : 1;
  const markOf = (cell: string, place: number) =>
    /[+↵.…]$/.test(cell) && widthOf(cell) > widths[place] - padding ? cell.slice(-1) : "";
  const rows: { line: number; cells: string[] }[] = [];
  let marks: string[] = [];
  for (const { line, cells } of lines) {
    if (!marks.some(Boolean)) rows.push({ line, cells: cells.map(() => "") });
    marks = cells.map(markOf);
    const row = rows[rows.length - 1];
    for (const [place, cell] of cells.entries()) {
      const mark = marks[place];
      // A wrapped line starts with a dot in place of its padding.
      const piece = cell.slice(/^[ .…]/.test(cell) ? padding : 0, cell.length - mark.length);
      row.cells[place] += /[.…]/.test(mark) ? piece : piece.trimEnd() + (mark && "\n");
    }
  }
  return rows;
}

/** SQLite and DuckDB put a separator between all rows once any row takes several lines. */
function joinBlocks(blocks: readonly Block[], { style, widths }: Frame, isDuckDb: boolean): PrintedRow[] {
  const couldContinue = ({ cells }: PrintedRow) =>
    cells.length === 1 || cells.some((cell) => cell.trim() === "");
  const isOneRowEach = blocks.length > 1 && blocks.every((block) => block.slice(1).every(couldContinue));
  if (!isOneRowEach) return blocks.flat();
  const padding = style === "columns" ? 0 : 1;
  return blocks.map((block) => ({
    line: block[0].line,
    cells: widths.map((width, place) => {
      const room = width - 2 * padding;
      const pieces = block.map(({ cells }) => cells[place].slice(padding).trimEnd());
      // DuckDB escapes line breaks, so it only ever wraps. SQLite wraps a line that fills its widest column.
      const glue = (piece: string) => {
        if (widthOf(piece) >= room && (isDuckDb || room === SQLITE_WRAP_WIDTH)) return "";
        return isDuckDb ? " " : "\n";
      };
      return pieces.map((piece) => piece + glue(piece)).join("");
    }),
  }));
}
