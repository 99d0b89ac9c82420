/** Text as Arrow lays it out: every row's bytes, end to end. */

import type { Utf8Dictionary } from "./dictionary.ts";
import { copyBytes, type Dictionary, dictionarySize, listEntries, utf8Dictionary } from "./dictionary.ts";
import { countUp } from "./layout.ts";
import { textBytes } from "./text-cells.ts";
import type { Vector } from "./vector.ts";
import { valueReader } from "./vector.ts";

export interface PackedText {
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

/** The same rows with their text in one array of bytes, which is how operators read it. */
export function asUtf8(vector: Vector): Vector & { readonly dictionary: Utf8Dictionary } {
  const { dictionary, values } = vector;
  const size = dictionarySize(dictionary);
  if (dictionary.kind === "utf8") return { ...vector, dictionary };
  if (size > 0 && size <= values.length)
    return { ...vector, dictionary: { kind: "utf8", ...packEntries(dictionary), distinct: false } };
  const read = valueReader(vector);
  const texts = Array.from(values as Int32Array, (_, row) => (read(row) ?? "") as string);
  return { ...vector, values: countUp(values.length), dictionary: utf8Dictionary(texts, false) };
}
