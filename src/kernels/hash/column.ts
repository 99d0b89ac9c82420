/** A vector as the operators' kernels read it: in whatever layout the engine left it, with its text within reach. */

import { type Dictionary, type Utf8Dictionary, utf8Dictionary } from "../../table/dictionary.ts";
import { LAYOUT_BYTES, type Layout, layoutOf, type Slots, storedLayout } from "../../table/layout.ts";
import { listRows, type Rows, rowAt, selectedRows, type Vector, valueReader } from "../../table/vector.ts";
import type { Arena } from "../memory/arena.ts";
import type { Block } from "../wasm/heap.ts";

import { KeyStore } from "./key-store.ts";

type Chain = Extract<Dictionary, { kind: "chain" }>;
type Held = Slots | Block;

/** Where the bytes of each code are. Without `sizes`, each ends where the next starts. */
interface Text {
  readonly bytes: Held;
  readonly starts: Held;
  readonly sizes?: Held;
}

export interface KernelColumn {
  /** Its type's own. */
  readonly lane: Layout;
  /** Bytes from one row's slot to the next. */
  readonly stride: number;
  readonly isRepeating?: boolean;
  /** Absent for text whose codes are the rows' own numbers. */
  readonly values?: Held;
  readonly isNull?: Held | null;
  readonly text?: Text;
}

/** Its slots, which for text are codes. */
export function slotsOf(vector: Vector): KernelColumn {
  const { type, values, isNull, isRepeating } = vector;
  return { lane: layoutOf(type), stride: LAYOUT_BYTES[storedLayout(vector)], isRepeating, values, isNull };
}

/** Only the given rows can be read. */
export function kernelColumn(arena: Arena, vector: Vector, rows: Rows): KernelColumn {
  if (vector.type.kind !== "VARCHAR") return slotsOf(vector);
  const text = textInReach(arena, vector.dictionary, rows.count);
  if (text) return { ...slotsOf(vector), text };
  const { dictionary } = vector;
  const isWorthSplitting =
    dictionary.kind === "chain" && ROWS_PER_PART * dictionary.parts.length <= rows.count;
  return isWorthSplitting && !vector.isRepeating
    ? packedParts(arena, vector, dictionary, rows)
    : encodedRows(arena, vector, rows);
}

/** Text that is not resident is copied in for the batch, which must not cost much more than its rows do. */
const MAX_COPIED_PER_ROW = 1024;

function textInReach(arena: Arena, dictionary: Dictionary, rowCount: number): Text | undefined {
  const arrays = arraysOf(dictionary);
  const isInReach = (array: Slots) =>
    array.byteLength <= MAX_COPIED_PER_ROW * rowCount || arena.memory.isResident(array);
  if (!arrays?.every(isInReach)) return undefined;
  const [bytes, starts, sizes] = arrays.map((array) => broughtIn(arena, array));
  return { bytes, starts, sizes };
}

function arraysOf(dictionary: Dictionary): Slots[] | undefined {
  if (dictionary.kind === "utf8") return [dictionary.bytes, dictionary.offsets];
  if (dictionary.kind !== "slices" || !dictionary.only) return undefined;
  return [dictionary.only, dictionary.start, dictionary.length];
}

/** Several kernels will read it, and each would have it copied anew. */
function broughtIn(arena: Arena, array: Slots): Slots {
  return arena.memory.isResident(array) ? array : copyIn(arena, array);
}

function copyIn(arena: Arena, array: Slots): Slots {
  const copy = arena.allocate(Uint8Array, array.byteLength);
  copy.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  return copy;
}

/** With fewer rows than this for each part of a chain, decoding them one by one is quicker. */
const ROWS_PER_PART = 256;

/** Copies the rows' text into one array, a part of the chain at a time. */
function packedParts(arena: Arena, vector: Vector, { parts, starts }: Chain, rows: Rows): KernelColumn {
  const given = vector.values as Int32Array;
  const [codes, partCodes] = [
    arena.allocate(Int32Array, given.length),
    arena.allocate(Int32Array, given.length),
  ];
  const listed = arena.allocate(Int32Array, rows.count);
  const packed = new KeyStore(arena.memory, vector.type);
  for (const [index, dictionary] of parts.entries()) {
    const [first, end] = [starts[index], starts[index + 1]];
    let count = 0;
    for (let position = 0; position < rows.count; position++) {
      const row = rowAt(rows, position);
      if (given[row] < first || given[row] >= end) continue;
      partCodes[row] = given[row] - first;
      codes[row] = packed.size + count;
      listed[count++] = row;
    }
    if (count === 0) continue;
    const own = listed.subarray(0, count);
    packed.append(kernelColumn(arena, { ...vector, values: partCodes, dictionary }, selectedRows(own)), own);
  }
  const { bytes, offsets } = packed.view().dictionary as Utf8Dictionary;
  const text = { bytes: copyIn(arena, bytes), starts: copyIn(arena, offsets) };
  packed.free();
  return { ...slotsOf({ ...vector, values: codes }), text };
}

function encodedRows(arena: Arena, vector: Vector, rows: Rows): KernelColumn {
  const read = valueReader(vector);
  const listed = vector.isRepeating ? [0] : listRows(rows);
  const codes = arena.allocate(Int32Array, vector.values.length);
  for (const [code, row] of listed.entries()) codes[row] = code;
  const { bytes, offsets } = utf8Dictionary(
    listed.map((row) => (read(row) ?? "") as string),
    false,
  );
  const text = { bytes: broughtIn(arena, bytes), starts: broughtIn(arena, offsets) };
  return { ...slotsOf({ ...vector, values: codes }), text };
}
