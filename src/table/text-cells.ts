/** A column of text as a reader finds it: ranges of a file's bytes. No string is made to store it. */
import { QueryError } from "../values/errors.ts";
import { decodeText, type Utf8Dictionary, utf8Dictionary } from "./dictionary.ts";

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
  for (let entry = 0; entry < chosen.length; entry++) {
    const end = offsets[entry + 1];
    let from = starts[chosen[entry]];
    let to = offsets[entry];
    for (; to + 4 <= end; from += 4, to += 4) target.setInt32(to, source.getInt32(from, true), true);
    while (to < end) target.setUint8(to++, source.getUint8(from++));
  }
}
