/** A column of text as a reader finds it: ranges of a file's bytes. No string is made to store it. */
import { QueryError } from "../values/errors.ts";
import { copyRange, viewOf } from "./byte-ranges.ts";
import { decodeText, type Utf8Dictionary, utf8Dictionary } from "./dictionary.ts";

export interface TextCells {
  /** UTF-8. */
  readonly bytes: Uint8Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** A NULL's range is empty. */
  readonly isNull: Uint8Array | null;
  /** The bytes are no file's, and hold just the rows' texts in order. So a table can keep them. */
  readonly isPacked?: boolean;
}

/** One cell for each entry. It copies nothing. */
export function cellsOfEntries(
  { bytes, offsets }: Pick<Utf8Dictionary, "bytes" | "offsets">,
  isNull: Uint8Array | null,
): TextCells {
  return { bytes, starts: offsets.subarray(0, -1), ends: offsets.subarray(1), isNull };
}

export function cellsOfTexts(texts: readonly (string | null)[]): TextCells {
  const isNull = texts.includes(null) ? Uint8Array.from(texts, (text) => Number(text === null)) : null;
  const filled = texts.map((text) => text ?? "");
  return cellsOfEntries(utf8Dictionary(filled, false), isNull);
}

export function cellText({ bytes, starts, ends, isNull }: TextCells, cell: number): string | null {
  return isNull?.[cell] ? null : decodeText(bytes, starts[cell], ends[cell] - starts[cell]);
}

export function listCells(cells: TextCells): (string | null)[] {
  const { bytes, starts, ends, isNull } = cells;
  // Decoding costs far more by the call than by the byte, and where all is ASCII, bytes count characters.
  const whole = bytes.length < 2 ** 28 ? decodeText(bytes, 0, bytes.length) : "";
  return Array.from(starts, (start, cell) =>
    whole.length === bytes.length && !isNull?.[cell] ? whole.slice(start, ends[cell]) : cellText(cells, cell),
  );
}

export function pickNulls(isNull: Uint8Array, picks: Int32Array): Uint8Array | null {
  const picked = new Uint8Array(picks.length);
  for (let row = 0; row < picks.length; row++) picked[row] = isNull[picks[row]];
  return picked.includes(1) ? picked : null;
}

/** Writes a range without its escapes, which never makes it longer. Gives where it ends in the target. */
export type Unescape = (
  source: Uint8Array,
  start: number,
  end: number,
  target: Uint8Array,
  to: number,
) => number;

export function unescapeCells(
  cells: TextCells,
  isEscaped: (cell: number) => boolean,
  write: Unescape,
): TextCells {
  const { bytes: source, starts, ends, isNull } = cells;
  let size = 0;
  for (let cell = 0; cell < starts.length; cell++) size += ends[cell] - starts[cell];
  const target = textBytes(size);
  const [sourceView, targetView] = [viewOf(source), viewOf(target)];
  const offsets = new Int32Array(starts.length + 1);
  for (let cell = 0; cell < starts.length; cell++) {
    const length = ends[cell] - starts[cell];
    offsets[cell + 1] = offsets[cell] + length;
    if (isEscaped(cell)) offsets[cell + 1] = write(source, starts[cell], ends[cell], target, offsets[cell]);
    else copyRange(sourceView, starts[cell], targetView, offsets[cell], length);
  }
  return { ...cellsOfEntries({ bytes: target, offsets }, isNull), isPacked: true };
}

/** Each row's bytes, end to end. */
export function packCells({ bytes, starts, ends, isPacked }: TextCells, picks: Int32Array): Utf8Dictionary {
  const offsets = new Int32Array(picks.length + 1);
  let size = 0;
  for (let row = 0; row < picks.length; row++) {
    size += ends[picks[row]] - starts[picks[row]];
    offsets[row + 1] = size;
  }
  const packed = isPacked ? bytes.subarray(0, size) : textBytes(size);
  if (!isPacked) copyCells(viewOf(bytes), starts, picks, viewOf(packed), offsets);
  return { kind: "utf8", bytes: packed, offsets, distinct: false };
}

/** Room for a column's text, which 32-bit offsets must reach over. */
export function textBytes(size: number): Uint8Array {
  if (size >= 2 ** 31) throw new QueryError("limit", "a text column may hold 2 GB");
  return new Uint8Array(size);
}

function copyCells(
  source: DataView,
  starts: Int32Array,
  picks: Int32Array,
  target: DataView,
  offsets: Int32Array,
) {
  for (let row = 0; row < picks.length; row++)
    copyRange(source, starts[picks[row]], target, offsets[row], offsets[row + 1] - offsets[row]);
}
