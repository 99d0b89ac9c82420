/** Finds the bytes of a text vector, for kernels that read them. */

import {
  type Dictionary,
  dictionarySize,
  type Utf8Dictionary,
  utf8Dictionary,
} from "../../table/dictionary.ts";
import { type Rows, rowAt, storedReader, type Vector } from "../../table/vector.ts";
import type { Operand } from "../compiler/loop.ts";
import type { Arena } from "../memory/arena.ts";
import { zeroedArray } from "../memory/arena.ts";
import type { TextSource } from "../wasm/spans.ts";

/** Text that is not resident is copied in for each call, which must not cost much more than the rows do. */
const MAX_COPIED_PER_ROW = 512;
const FIRST_CODE = new Int32Array(1);

/** Undefined if the bytes are not in one array, or it would cost too much to get at them. */
export function textOperand(arena: Arena, vector: Vector, rows: Rows): Operand | undefined {
  if (vector.isRepeating) {
    const text = constantSource(arena, vector);
    return text && { array: FIRST_CODE, access: "repeating", text };
  }
  const text = sourceOf(arena, vector, rows);
  const isWithinReach = (array: Uint8Array | Int32Array) =>
    array.byteLength <= MAX_COPIED_PER_ROW * rows.count || arena.memory.isResident(array);
  return text && isWithinReach(text.bytes) && isWithinReach(text.starts)
    ? { array: vector.values, access: "row", text }
    : undefined;
}

function sourceOf(arena: Arena, vector: Vector, rows: Rows): TextSource | undefined {
  const { dictionary } = vector;
  if (dictionarySize(dictionary) === 0) return undefined;
  switch (dictionary.kind) {
    case "utf8":
      return utf8Source(dictionary);
    case "list":
      return 4 * dictionary.strings.length <= rows.count ? encoded(dictionary.strings) : undefined;
    case "slices":
      return slicesSource(arena, dictionary, vector, rows);
    case "chain":
      return undefined;
  }
}

function utf8Source({ bytes, offsets }: Utf8Dictionary): TextSource {
  return { bytes, starts: offsets };
}

/** Half a surrogate pair has no UTF-8 form. */
function encoded(strings: readonly string[]): TextSource | undefined {
  const filled = Array.from(strings, (text) => text ?? "");
  return filled.some((text) => /\p{Surrogate}/u.test(text))
    ? undefined
    : utf8Source(utf8Dictionary(filled, true));
}

const encodedConstants = () =>
  new WeakMap<Dictionary, { readonly text: string; readonly source?: TextSource }>();

function constantSource(arena: Arena, vector: Vector): TextSource | undefined {
  const text = storedReader(vector)(0) as string;
  const constants = arena.memory.cache(encodedConstants);
  const known = constants.get(vector.dictionary);
  if (known?.text === text) return known.source;
  const source = encoded([text]);
  constants.set(vector.dictionary, { text, source });
  return source;
}

type Slices = Extract<Dictionary, { kind: "slices" }>;

function slicesSource(arena: Arena, slices: Slices, vector: Vector, rows: Rows): TextSource | undefined {
  const { buffers, only, start, length } = slices;
  if (only) return { bytes: only, starts: start, sizes: length };
  const { count, selection } = rows;
  const codes = vector.values as Int32Array;
  const bytes = buffers[codes[rowAt(rows, 0)]];
  for (let position = 0; position < count; position++) {
    if (buffers[codes[selection ? selection[position] : position]] !== bytes)
      return knownSlices(arena, slices, vector, rows);
  }
  return bytes ? { bytes, starts: start, sizes: length } : undefined;
}

/** A NULL's slot may hold a range of some other array, so it is given an empty one. */
function knownSlices(
  arena: Arena,
  { buffers, start, length }: Slices,
  { values, isNull }: Vector,
  rows: Rows,
): TextSource | undefined {
  const starts = zeroedArray(arena, Int32Array, start.length);
  const sizes = zeroedArray(arena, Int32Array, start.length);
  let bytes: Uint8Array | undefined;
  for (let position = 0; position < rows.count; position++) {
    const row = rowAt(rows, position);
    const code = values[row] as number;
    const buffer = buffers[code];
    if (!buffer || isNull?.[row]) continue;
    bytes ??= buffer;
    if (buffer !== bytes) return undefined;
    starts[code] = start[code];
    sizes[code] = length[code];
  }
  return bytes && { bytes, starts, sizes };
}
