/** A vector as the operators' kernels read it: in whatever layout the engine left it, with its text within reach. */

import { type Dictionary, utf8Dictionary } from "../../table/dictionary.ts";
import { LAYOUT_BYTES, type Layout, layoutOf, type Slots, storedLayout } from "../../table/layout.ts";
import { listRows, type Rows, type Vector, valueReader } from "../../table/vector.ts";
import type { Arena } from "../memory/arena.ts";
import { type Code, choose, codeOf, f64, i32, i64, type Term, type ValueType } from "../wasm/code.ts";
import type { Block } from "../wasm/heap.ts";
import { element, load, SCALAR_TYPE } from "../wasm/lanes.ts";
import type { Arguments } from "../wasm/named.ts";
import { span } from "../wasm/spans.ts";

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
  return text ? { ...slotsOf(vector), text } : encodedRows(arena, vector, rows);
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
  if (arena.memory.isResident(array)) return array;
  const copy = arena.allocate(Uint8Array, array.byteLength);
  copy.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  return copy;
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

const ONE_NAN = 0x7ff8n << 48n;

/** The code that reads one column, whose arguments are named after `name`. */
export class ColumnReader {
  constructor(
    private readonly name: string,
    readonly column: KernelColumn,
  ) {}

  /** All that the code depends on. */
  get shape(): string {
    const { lane, stride, isRepeating, values, isNull, text } = this.column;
    const traits = [isRepeating, values, isNull, text, text?.sizes].map((trait) => (trait ? 1 : 0));
    return `${lane}/${stride}/${traits.join("")}`;
  }

  get arguments(): Arguments {
    const { name } = this;
    const { values, isNull, text } = this.column;
    const arrays = { [name]: values ?? 0, [`${name}Nulls`]: isNull ?? 0 };
    if (!text) return arrays;
    const { bytes, starts, sizes = 0 } = text;
    return { ...arrays, [`${name}Bytes`]: bytes, [`${name}Starts`]: starts, [`${name}Sizes`]: sizes };
  }

  get mayBeNull(): boolean {
    return Boolean(this.column.isNull);
  }

  /** Of `key`. */
  get keyType(): ValueType {
    const { lane, text } = this.column;
    return text || lane === "f64" ? "i64" : SCALAR_TYPE[lane];
  }

  isNull(row: Term): Code {
    return this.mayBeNull ? load("i8", this.slot(`${this.name}Nulls`, row, 1)) : codeOf(0);
  }

  /** Text is a span. What lies under a NULL may be anything, so a NULL text must not be read. */
  value(row: Term): Code {
    const { lane, stride, values, text } = this.column;
    const slot = values ? load(lane, this.slot(this.name, row, stride), stride) : codeOf(row);
    if (!text) return slot;
    const startAddress = element(`${this.name}Starts`, slot, 4);
    const start = load("i32", startAddress);
    const size = text.sizes
      ? load("i32", element(`${this.name}Sizes`, slot, 4))
      : i32.sub(load("i32", i32.add(startAddress, 4)), start);
    return span(i32.add(`${this.name}Bytes`, start), size);
  }

  /** The value, spelled so that equal numbers have equal bits: -0 is 0, and there is one NaN. */
  key(row: Term): Code {
    const value = this.value(row);
    if (this.column.lane !== "f64") return value;
    return choose(f64.eq(value, value), i64.reinterpret_f64(f64.add(value, 0)), ONE_NAN, "i64");
  }

  /** An integer of up to 64 bits, as an i64. */
  integer(row: Term): Code {
    return this.column.lane === "i64" ? this.value(row) : i64.extend_i32_s(this.value(row));
  }

  private slot(array: string, row: Term, stride: number): Term {
    return this.column.isRepeating ? array : element(array, row, stride);
  }
}
