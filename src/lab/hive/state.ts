/** A vector's whole physical state as JSON, in the recordings' form. */
import * as hive from "../../engines/hive/vectors/index.ts";
import {
  type ArrayField,
  arrayFieldsOf,
  arrayOf,
  type Cell,
  membersOf,
  numberText,
  parseHiveDecimal,
  readCell,
  type Setting,
  settingsOf,
  writeCell,
} from "./fields.ts";

/** Longs, decimals and the doubles that JSON lacks are strings. Bytes are one character each. */
export type JsonCell = string | number | null;

export type VectorState = {
  readonly kind: string;
  readonly isNull: readonly number[];
  readonly ref?: number;
  readonly child?: VectorState;
  readonly keys?: VectorState;
  readonly values?: VectorState;
  readonly fields?: readonly VectorState[];
} & { readonly [Field in ArrayField]?: readonly JsonCell[] } & {
  readonly [Name in Setting]?: boolean | number;
};

export interface Shape {
  readonly length: number;
  readonly precision: number;
  readonly scale: number;
  readonly children: readonly hive.ColumnVector[];
}

/** A new vector of each kind. A kind is its class's name, less `ColumnVector`. */
export const CONSTRUCTORS = {
  long: ({ length }) => new hive.LongColumnVector(length),
  double: ({ length }) => new hive.DoubleColumnVector(length),
  bytes: ({ length }) => new hive.BytesColumnVector(length),
  decimal: ({ length, precision, scale }) => new hive.DecimalColumnVector(length, precision, scale),
  decimal64: ({ length, precision, scale }) => new hive.Decimal64ColumnVector(length, precision, scale),
  date: ({ length }) => new hive.DateColumnVector(length),
  timestamp: ({ length }) => new hive.TimestampColumnVector(length),
  intervalDayTime: ({ length }) => new hive.IntervalDayTimeColumnVector(length),
  list: ({ length, children }) => new hive.ListColumnVector(length, children[0]),
  map: ({ length, children }) => new hive.MapColumnVector(length, children[0], children[1]),
  struct: ({ length, children }) => new hive.StructColumnVector(length, children),
  union: ({ length, children }) => new hive.UnionColumnVector(length, children),
  void: ({ length }) => new hive.VoidColumnVector(length),
} satisfies Record<string, (shape: Shape) => hive.ColumnVector>;

export type VectorKind = keyof typeof CONSTRUCTORS;

export function loadVector(state: VectorState): hive.ColumnVector {
  if (!Object.hasOwn(CONSTRUCTORS, state.kind)) throw new Error(`no vector kind "${state.kind}"`);
  const children = [state.child, state.keys, state.values, ...(state.fields ?? [])];
  const vector = CONSTRUCTORS[state.kind as VectorKind]({
    length: state.isNull.length,
    precision: Number(state.precision),
    scale: Number(state.scale),
    children: children.filter((child) => child !== undefined).map(loadVector),
  });
  if (vector instanceof hive.BytesColumnVector) vector.initBuffer();
  for (const [name] of settingsOf(vector)) if (name in state) Reflect.set(vector, name, state[name]);
  for (const field of arrayFieldsOf(vector)) {
    for (const [slot, cell] of (state[field] ?? []).entries())
      writeCell(vector, field, slot, fromJson(vector, field, cell));
  }
  for (let count = 0; count < (state.ref ?? 0); count++) vector.incRef();
  return vector;
}

export function fromJson(vector: hive.ColumnVector, field: ArrayField, cell: JsonCell): Cell {
  if (cell === null) return null;
  if (field === "vector" && vector.type === "BYTES") return bytesFromJson(String(cell));
  if (field === "vector" && vector.type === "DECIMAL") return parseHiveDecimal(String(cell)) ?? null;
  return arrayOf(vector, field) instanceof BigInt64Array ? BigInt(cell) : Number(cell);
}

export function bytesFromJson(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

export function stateOf(vector: hive.ColumnVector): VectorState {
  const name = vector.className.replace("ColumnVector", "");
  const arrays = arrayFieldsOf(vector).map((field) => [
    field,
    Array.from(arrayOf(vector, field), (_, slot) => toJson(readCell(vector, field, slot))),
  ]);
  const members = Object.entries(membersOf(vector)).map(([member, held]) => [
    member,
    held instanceof hive.ColumnVector ? stateOf(held) : held.map(stateOf),
  ]);
  return Object.fromEntries([
    ["kind", name[0].toLowerCase() + name.slice(1)],
    ...settingsOf(vector),
    ...arrays,
    ...members,
    ...(vector.getRef() === 0 ? [] : [["ref", vector.getRef()]]),
  ]);
}

function toJson(cell: Cell): JsonCell {
  if (cell === null) return null;
  if (cell instanceof Uint8Array) return Array.from(cell, (byte) => String.fromCharCode(byte)).join("");
  return typeof cell === "number" && Number.isFinite(cell) && !Object.is(cell, -0) ? cell : numberText(cell);
}
