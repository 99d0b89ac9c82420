/** Finds the bytes of a text vector, for kernels that read them. */

import { derivedFrom } from "../../table/derived.ts";
import {
  type Dictionary,
  dictionarySize,
  hasUtf8Form,
  isReused,
  type Utf8Dictionary,
  utf8Dictionary,
} from "../../table/dictionary.ts";
import { type Rows, rowAt, storedReader, type Vector } from "../../table/vector.ts";
import { codesInto, type Operand } from "../compiler/operand.ts";
import type { Arena } from "../memory/arena.ts";
import { zeroedArray } from "../memory/arena.ts";
import type { TextSource } from "../wasm/spans.ts";
import { isAscii } from "./ascii.ts";
import { gatherChain } from "./chains.ts";

/** Text that is not resident is copied in for each call, which must not cost much more than the rows do. */
const MAX_COPIED_PER_ROW = 512;
const MAX_ENCODED_PER_ROW = 1 / 4;
const FIRST_CODE = new Int32Array(1);

/** Undefined if it would cost too much to get at the bytes. Only if asked does it say whether they are all ASCII. */
export function textOperand(
  arena: Arena,
  vector: Vector,
  rows: Rows,
  asksAscii = false,
): Operand | undefined {
  const operand = locate(arena, vector, rows);
  if (
    !operand?.text ||
    !asksAscii ||
    vector.dictionary.kind === "slices" ||
    vector.dictionary.kind === "chain"
  )
    return operand;
  const isKnown =
    vector.isRepeating || vector.dictionary.kind === "list" || arena.memory.isKept(operand.text.bytes);
  return isKnown
    ? codesInto(
        { ...operand.text, isAscii: isAscii(arena.memory, operand.text.bytes) },
        operand.array,
        operand.access,
      )
    : operand;
}

function locate(arena: Arena, vector: Vector, rows: Rows): Operand | undefined {
  if (vector.isRepeating) {
    const text = constantSource(arena, vector);
    return text && codesInto(text, FIRST_CODE, "repeating");
  }
  if (vector.dictionary.kind === "chain")
    return gatherChain(arena, vector, rows, (part) => partSource(arena, part, rows.count));
  const text = sourceOf(arena, vector, rows);
  return text && isWithinReach(arena, text, rows.count) ? codesInto(text, vector.values) : undefined;
}

function isWithinReach({ memory }: Arena, { bytes, starts }: TextSource, rowCount: number): boolean {
  return [bytes, starts].every(
    (array) => array.byteLength <= MAX_COPIED_PER_ROW * rowCount || memory.isResident(array),
  );
}

/** For the dictionaries whose entries can be read without a look at the rows. */
function plainSource(dictionary: Dictionary, rowCount: number): TextSource | undefined {
  if (dictionary.kind === "utf8") return utf8Source(dictionary);
  if (dictionary.kind !== "list") return undefined;
  if (isReused(dictionary)) return derivedFrom(dictionary.strings, encoded);
  return dictionary.strings.length <= MAX_ENCODED_PER_ROW * rowCount
    ? encoded(dictionary.strings)
    : undefined;
}

function partSource(arena: Arena, part: Dictionary, rowCount: number): TextSource | undefined {
  const text = plainSource(part, rowCount);
  return text && isWithinReach(arena, text, rowCount) ? text : undefined;
}

function sourceOf(arena: Arena, vector: Vector, rows: Rows): TextSource | undefined {
  const { dictionary } = vector;
  if (dictionarySize(dictionary) === 0) return undefined;
  return dictionary.kind === "slices"
    ? slicesSource(arena, dictionary, vector, rows)
    : plainSource(dictionary, rows.count);
}

function utf8Source({ bytes, offsets }: Utf8Dictionary): TextSource {
  return { bytes, starts: offsets };
}

function encoded(strings: readonly string[]): TextSource | undefined {
  const filled = Array.from(strings, (text) => text ?? "");
  return filled.every(hasUtf8Form) ? utf8Source(utf8Dictionary(filled, true)) : undefined;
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
