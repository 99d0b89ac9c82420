/**
 * Delimited text to rows of cells. An empty field is null unless it was quoted.
 *
 * It only notes where each field ends in the bytes, and makes a string when a cell is asked for. A parser that
 * returns every cell as a string takes several times the time and memory. The tests hold it to one.
 */

import { viewOf } from "../../table/byte-ranges.ts";
import { decodeText, encodeText } from "../../table/dictionary.ts";
import { withRoom } from "../../table/layout.ts";
import { checkTableSize } from "../../table/table.ts";
import { type TextCells, type Unescape, unescapeCells } from "../../table/text-cells.ts";
import { QueryError } from "../../values/errors.ts";
import { LIMITS } from "../../values/limits.ts";
import { formatCount } from "../../values/wording.ts";
import { BACKSLASH, CR, LF, QUOTE, SPACE, TAB } from "../ascii.ts";
import { NO_DELIMITER } from "../options.ts";
import { bytesBelow, everyByte, firstByte, growthFactor } from "../scanning.ts";
import { mayBeSpace } from "../utf8.ts";

export type TextRow = (string | null)[];

/** What separates fields in Hive's default text format, which has no quoting. */
export const HIVE_DELIMITER = "\x01";

/** Rows that are not the table's: its header, titles and empty lines. */
const SPARE_ROWS = 1000;
/** A spreadsheet may pad its rows with thousands of empty fields. */
const MAX_FIELDS = 20_000;

export class DelimitedRows {
  count = 0;
  /** Where each field ends. A quoted field's end has its bits inverted. */
  private ends: Int32Array = new Int32Array(1024);
  private rowStarts: Int32Array = new Int32Array(1024);
  /** Each row's first place in `ends`, and then the total. */
  private firstFields: Int32Array = new Int32Array(1025);
  /** The places in a row at which some quoted field holds a quote. */
  private readonly escapedColumns = new Set<number>();
  private readonly view: DataView;
  private readonly separatorBytes: Uint8Array;
  /** Its first byte. */
  private readonly separator: number;
  private readonly hasQuoting: boolean;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly delimiter: string,
    maxRows = Infinity,
  ) {
    this.view = viewOf(bytes);
    this.separatorBytes = encodeText(delimiter);
    this.separator = delimiter === NO_DELIMITER ? -1 : this.separatorBytes[0];
    this.hasQuoting = delimiter !== HIVE_DELIMITER;
    for (let at = 0; at < bytes.length && this.count < maxRows; ) {
      if (this.count === this.rowStarts.length) this.grow(at);
      at = this.scanRow(at);
    }
    checkTableSize(this.count - SPARE_ROWS, 0);
  }

  width(row: number): number {
    return this.firstFields[row + 1] - this.firstFields[row];
  }

  cell(row: number, column: number): string | null {
    if (column >= this.width(row)) return null;
    const start = this.textStart(row, column);
    const text = decodeText(this.bytes, start, this.textEnd(row, column) - start);
    return this.isQuoted(row, column) ? text.replaceAll('""', '"') : text || null;
  }

  isQuoted(row: number, column: number): boolean {
    return this.ends[this.firstFields[row] + column] < 0;
  }

  /** A quick way to tell that most rows are not blank. */
  opensVisibly(row: number): boolean {
    const start = this.textStart(row, 0);
    return start < this.textEnd(row, 0) && !mayBeSpace(this.bytes[start]);
  }

  row(row: number): TextRow {
    return Array.from({ length: this.width(row) }, (_, column) => this.cell(row, column));
  }

  list(): TextRow[] {
    return Array.from({ length: this.count }, (_, row) => this.row(row));
  }

  /** The cells at one place in each of these rows, as they are written. */
  column(rows: Int32Array, column: number): TextCells {
    const [starts, ends] = [new Int32Array(rows.length), new Int32Array(rows.length)];
    const isNull = new Uint8Array(rows.length);
    const nullCount = this.findCells(rows, column, starts, ends, isNull);
    return { bytes: this.bytes, starts, ends, isNull: nullCount > 0 ? isNull : null };
  }

  /** The cells of `column`, with each "" in a quoted one as one quote. */
  unescaped(cells: TextCells, rows: Int32Array, column: number): TextCells {
    if (!this.escapedColumns.has(column)) return cells;
    return unescapeCells(cells, (cell) => this.isQuoted(rows[cell], column), undoubleQuotes);
  }

  private findCells(
    rows: Int32Array,
    column: number,
    starts: Int32Array,
    ends: Int32Array,
    isNull: Uint8Array,
  ) {
    let nullCount = 0;
    for (let cell = 0; cell < rows.length; cell++) {
      const row = rows[cell];
      if (column < this.width(row)) {
        starts[cell] = this.textStart(row, column);
        ends[cell] = this.textEnd(row, column);
        if (starts[cell] < ends[cell] || this.isQuoted(row, column)) continue;
      }
      isNull[cell] = 1;
      nullCount++;
    }
    return nullCount;
  }

  /** Inside any quotes. */
  private textStart(row: number, column: number): number {
    const field = this.firstFields[row] + column;
    let start = this.rowStarts[row];
    if (column > 0)
      start = Math.max(this.ends[field - 1], ~this.ends[field - 1]) + this.separatorBytes.length;
    return this.ends[field] < 0 ? this.afterSpaces(start) + 1 : start;
  }

  private textEnd(row: number, column: number): number {
    const end = this.ends[this.firstFields[row] + column];
    if (end >= 0) return end;
    let close = ~end - 1;
    while (this.bytes[close] !== QUOTE) close--;
    return close;
  }

  private grow(done: number): void {
    checkTableSize(this.count - SPARE_ROWS, 0);
    const factor = growthFactor(done, this.bytes.length);
    this.rowStarts = withRoom(this.rowStarts, Math.ceil(factor * this.count));
    this.firstFields = withRoom(this.firstFields, this.rowStarts.length + 1);
    this.ends = withRoom(
      this.ends,
      Math.min(this.bytes.length + 1, Math.ceil(factor * this.firstFields[this.count])),
    );
  }

  /** Returns where the next row starts. */
  private scanRow(start: number): number {
    const { bytes, separator } = this;
    const firstField = this.firstFields[this.count];
    let field = firstField;
    let at = start;
    for (; ; at += this.separatorBytes.length) {
      if (field - firstField > MAX_FIELDS)
        throw new QueryError(
          "limit",
          `row ${this.count + 1} is far wider than the ${formatCount(LIMITS.columns)} columns that a table may have`,
        );
      const mayBeQuoted = at < bytes.length && bytes[at] <= QUOTE && this.hasQuoting;
      const quotedEnd = mayBeQuoted ? this.quotedEnd(at, field - firstField) : -1;
      at = quotedEnd < 0 ? this.plainEnd(at) : quotedEnd;
      if (field === this.ends.length) this.ends = withRoom(this.ends, field + 1);
      this.ends[field++] = quotedEnd < 0 ? at : ~at;
      if (at === bytes.length || bytes[at] !== separator) break;
    }
    this.rowStarts[this.count++] = start;
    this.firstFields[this.count] = field;
    return at + 1 < bytes.length && bytes[at] === CR && bytes[at + 1] === LF ? at + 2 : at + 1;
  }

  private plainEnd(start: number): number {
    const { bytes, view, separator } = this;
    const separators = everyByte(separator);
    for (let at = start; ; at++) {
      for (; at + 4 <= bytes.length; at += 4) {
        const word = view.getInt32(at, true);
        const found = bytesBelow(word ^ separators, 1) | bytesBelow(word, CR + 1);
        if (found === 0) continue;
        at += firstByte(found);
        break;
      }
      if (at === bytes.length) return at;
      const byte = bytes[at];
      if (byte === separator ? byte < 0x80 || this.isSeparatorAt(at) : byte === LF || byte === CR) return at;
    }
  }

  /** Characters that are not ASCII share their first bytes. */
  private isSeparatorAt(at: number): boolean {
    return this.separatorBytes.every((byte, place) => this.bytes[at + place] === byte);
  }

  /** -1 if there is none. */
  private nextQuote(start: number): number {
    const { bytes, view } = this;
    let at = start;
    for (; at + 4 <= bytes.length; at += 4) {
      const found = bytesBelow(view.getInt32(at, true) ^ everyByte(QUOTE), 1);
      if (found !== 0) return at + firstByte(found);
    }
    return bytes.indexOf(QUOTE, at);
  }

  private afterSpaces(start: number): number {
    let at = start;
    while (at < this.bytes.length && this.bytes[at] === SPACE && this.separator !== SPACE) at++;
    return at;
  }

  /** The end of the field, or -1 if it is not a quoted one. */
  private quotedEnd(start: number, column: number): number {
    const { bytes } = this;
    const open = this.afterSpaces(start);
    if (open >= bytes.length || bytes[open] !== QUOTE) return -1;
    let close = this.nextQuote(open + 1);
    while (close >= 0 && close + 1 < bytes.length && bytes[close + 1] === QUOTE) {
      this.escapedColumns.add(column);
      close = this.nextQuote(close + 2);
    }
    // A spreadsheet copies a cell that merely starts with a quote as it is.
    if (close < 0 && this.separator === TAB) return -1;
    if (close < 0) throw this.fault('opens a quote (") that is never closed');
    const end = this.afterSpaces(close + 1);
    if (this.plainEnd(end) === end) return end;
    // Text that merely starts with a quotation, as in: "Weird Al" Yankovic. Tab-separated files seldom quote at all.
    const isQuotation = this.plainEnd(open) > close && bytes[close - 1] !== BACKSLASH;
    if (isQuotation || this.separator === TAB || this.delimiter === NO_DELIMITER) return -1;
    throw this.fault(
      `has a quote (") that is not followed by "${this.delimiter}"; inside quotes, write it as ""`,
    );
  }

  private fault(what: string): QueryError {
    return new QueryError("syntax", `row ${this.count + 1} ${what}`);
  }
}

const undoubleQuotes: Unescape = (source, start, end, target, first) => {
  let to = first;
  for (let at = start; at < end; at++) {
    target[to++] = source[at];
    if (source[at] === QUOTE) at++;
  }
  return to;
};

export function splitRows(text: string, delimiter: string, maxRows?: number): TextRow[] {
  return new DelimitedRows(encodeText(text), delimiter, maxRows).list();
}
