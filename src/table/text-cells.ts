/** A column of text as a reader finds it: ranges of a file's bytes. No string is made to store it. */
import { QueryError } from "../values/errors.ts";
import { decodeText, type Utf8Dictionary, utf8Dictionary } from "./dictionary.ts";
import { countUp } from "./layout.ts";

export interface TextCells {
  /** UTF-8. */
  readonly bytes: Uint8Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** A NULL's range is empty. */
  readonly isNull: Uint8Array | null;
}

export function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

/** One cell for each entry. It copies nothing. */
export function cellsOfEntries({ bytes, offsets }: Utf8Dictionary, isNull: Uint8Array | null): TextCells {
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

export function listCells(cells: TextCells, chosen = countUp(cells.starts.length)): (string | null)[] {
  const { bytes, offsets } = packCells(cells, chosen, false);
  // Decoding costs far more by the call than by the byte, and where all is ASCII, bytes count characters.
  const whole = bytes.length < 2 ** 28 ? decodeText(bytes, 0, bytes.length) : "";
  return Array.from(chosen, (cell, entry) =>
    whole.length === bytes.length && !cells.isNull?.[cell]
      ? whole.slice(offsets[entry], offsets[entry + 1])
      : cellText(cells, cell),
  );
}

export function pickNulls(isNull: Uint8Array, picks: Int32Array): Uint8Array | null {
  const picked = new Uint8Array(picks.length);
  for (let row = 0; row < picks.length; row++) picked[row] = isNull[picks[row]];
  return picked.includes(1) ? picked : null;
}

/** A copy of the cells, each of which `shrink` has rewritten in place. It gives the cell's new end. */
export function unescapeCells(
  cells: TextCells,
  shrink: (bytes: Uint8Array, start: number, end: number, cell: number) => number,
): TextCells {
  const { bytes, offsets } = packCells(cells, countUp(cells.starts.length), false);
  const ends = new Int32Array(cells.starts.length);
  for (let cell = 0; cell < ends.length; cell++)
    ends[cell] = shrink(bytes, offsets[cell], offsets[cell + 1], cell);
  return { bytes, starts: offsets.subarray(0, -1), ends, isNull: cells.isNull };
}

/** The bytes of the chosen cells, end to end. */
export function packCells(
  { bytes, starts, ends }: TextCells,
  chosen: Int32Array,
  distinct: boolean,
): Utf8Dictionary {
  const offsets = new Int32Array(chosen.length + 1);
  let size = 0;
  for (let entry = 0; entry < chosen.length; entry++) {
    size += ends[chosen[entry]] - starts[chosen[entry]];
    offsets[entry + 1] = size;
  }
  const packed = textBytes(size);
  copyCells(viewOf(bytes), starts, chosen, viewOf(packed), offsets);
  return { kind: "utf8", bytes: packed, offsets, distinct };
}

/** Room for a column's text, which 32-bit offsets must reach over. */
export function textBytes(size: number): Uint8Array {
  if (size >= 2 ** 31) throw new QueryError("limit", "a text column may hold 2 GB");
  return new Uint8Array(size);
}

function copyCells(
  source: DataView,
  starts: Int32Array,
  chosen: Int32Array,
  target: DataView,
  offsets: Int32Array,
): void {
  const [sourceLength, targetLength] = [source.byteLength, target.byteLength];
  for (let entry = 0; entry < chosen.length; entry++) {
    const end = offsets[entry + 1];
    let from = starts[chosen[entry]];
    let to = offsets[entry];
    // Eight bytes at a time, even past the cell's end, which the next cell then overwrites.
    const last = Math.min(end, targetLength - 7, to + sourceLength - 7 - from);
    for (; to < last; from += 8, to += 8) {
      target.setInt32(to, source.getInt32(from, true), true);
      target.setInt32(to + 4, source.getInt32(from + 4, true), true);
    }
    while (to < end) target.setUint8(to++, source.getUint8(from++));
  }
}
