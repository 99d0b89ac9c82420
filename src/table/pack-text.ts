/** Text as Arrow lays it out: every row's bytes, end to end. */

import type { Utf8Dictionary } from "./dictionary.ts";
import {
  copyBytes,
  type Dictionary,
  dictionarySize,
  emptyChain,
  includeInChain,
  listEntries,
  rangeOf,
  utf8Dictionary,
} from "./dictionary.ts";
import { countUp } from "./layout.ts";
import { textBytes } from "./text-cells.ts";
import type { Vector } from "./vector.ts";
import { valueReader } from "./vector.ts";

interface PackedText {
  readonly bytes: Uint8Array;
  readonly offsets: Int32Array;
}

/** A NULL row takes no bytes. */
export function packText({ values, isNull, dictionary }: Vector): PackedText {
  const entries = packEntries(dictionary);
  const codes = values as Int32Array;
  const offsets = new Int32Array(codes.length + 1);
  let size = 0;
  for (let row = 0; row < codes.length; row++) {
    if (!isNull?.[row]) size += entries.offsets[codes[row] + 1] - entries.offsets[codes[row]];
    offsets[row + 1] = size;
  }
  const bytes = textBytes(size);
  // Rows whose entries follow each other are copied as one run.
  for (let first = 0, next = 1; first < codes.length; first = next++) {
    while (codes[next] === codes[next - 1] + 1 && !isNull?.[next] && !isNull?.[first]) next++;
    copyBytes(
      entries.bytes,
      entries.offsets[codes[first]],
      bytes,
      offsets[first],
      offsets[next] - offsets[first],
    );
  }
  return { bytes, offsets };
}

function packEntries(dictionary: Dictionary): PackedText {
  if (dictionary.kind === "utf8") return dictionary;
  if (dictionary.kind !== "chain") return utf8Dictionary(listEntries(dictionary), false);
  const parts = dictionary.parts.map(packEntries);
  const bytes = textBytes(parts.reduce((total, part) => total + part.bytes.length, 0));
  const offsets = new Int32Array(dictionarySize(dictionary) + 1);
  let size = 0;
  for (const [index, part] of parts.entries()) {
    const first = dictionary.starts[index];
    const count = dictionary.starts[index + 1] - first;
    bytes.set(part.bytes.subarray(part.offsets[0], part.offsets[count]), size);
    for (let code = 1; code <= count; code++)
      offsets[first + code] = size + part.offsets[code] - part.offsets[0];
    size = offsets[first + count];
  }
  return { bytes, offsets };
}

/** Packing an entry costs far less than decoding a row does, so up to this many are packed for each row. */
const MAX_ENTRIES_PER_ROW = 4;

/** A chain of chains may hold one dictionary many times, as when each batch of a CASE chose between the same columns. */
function withEachPartOnce(vector: Vector): Vector {
  const flat = emptyChain();
  const [starts, shifts]: number[][] = [[], []];
  const visit = (dictionary: Dictionary, start: number) => {
    if (dictionary.kind === "chain") {
      for (const [index, part] of dictionary.parts.entries()) visit(part, start + dictionary.starts[index]);
      return;
    }
    starts.push(start);
    shifts.push(includeInChain(flat, dictionary) - start);
  };
  visit(vector.dictionary, 0);
  if (flat.parts.length === starts.length) return vector;
  starts.push(dictionarySize(vector.dictionary));
  const codes = (vector.values as Int32Array).map((code, row) =>
    vector.isNull?.[row] ? 0 : code + shifts[rangeOf(starts, code)],
  );
  return { ...vector, values: codes, dictionary: flat };
}

/** The same rows with their text in one array of bytes, which is how operators read it. */
export function asUtf8(given: Vector): Vector & { readonly dictionary: Utf8Dictionary } {
  const vector = given.dictionary.kind === "chain" ? withEachPartOnce(given) : given;
  const { dictionary, values } = vector;
  const size = dictionarySize(dictionary);
  if (dictionary.kind === "utf8") return { ...vector, dictionary };
  if (size > 0 && size <= MAX_ENTRIES_PER_ROW * values.length)
    return { ...vector, dictionary: { kind: "utf8", ...packEntries(dictionary), distinct: false } };
  const read = valueReader(vector);
  const texts = Array.from(values as Int32Array, (_, row) => (read(row) ?? "") as string);
  return { ...vector, values: countUp(values.length), dictionary: utf8Dictionary(texts, false) };
}
