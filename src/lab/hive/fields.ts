/** The physical fields of any ColumnVector, by their Java names. */
import { withoutTrailingZeros } from "../../engines/hive/vectors/decimal.ts";
import {
  BytesColumnVector,
  type ColumnVector,
  DecimalColumnVector,
  FieldsColumnVector,
  type HiveDecimal,
  ListColumnVector,
  MapColumnVector,
} from "../../engines/hive/vectors/index.ts";
import { formatDecimal, parseDecimal } from "../../values/decimal.ts";

/** In the order they are drawn. */
const ARRAYS = [
  "vector",
  "start",
  "length",
  "time",
  "totalSeconds",
  "nanos",
  "offsets",
  "lengths",
  "tags",
  "isNull",
] as const;
const SETTINGS = ["isRepeating", "noNulls", "precision", "scale", "isUTC", "childCount"] as const;

export type ArrayField = (typeof ARRAYS)[number];
export type Setting = (typeof SETTINGS)[number];

/** A slot of any array. Null is a null reference, or an unset decimal. */
export type Cell = number | bigint | Uint8Array | HiveDecimal | null;

export function arrayFieldsOf(vector: ColumnVector): ArrayField[] {
  return ARRAYS.filter((field) => field in vector);
}

export function arrayOf(vector: ColumnVector, field: ArrayField): unknown[] {
  return Reflect.get(vector, field);
}

export function settingsOf(vector: ColumnVector): [Setting, boolean | number][] {
  return SETTINGS.filter((name) => name in vector).map((name) => [name, Reflect.get(vector, name)]);
}

export function readCell(vector: ColumnVector, field: ArrayField, slot: number): Cell {
  if (field === "vector" && vector instanceof DecimalColumnVector) return vector.get(slot);
  if (field === "vector" && vector instanceof BytesColumnVector)
    return vector.vector[slot] && vector.get(slot);
  return arrayOf(vector, field)[slot] as Cell;
}

/** A raw write: no flag changes, and a decimal is not rounded. Bytes are appended to the buffer. */
export function writeCell(vector: ColumnVector, field: ArrayField, slot: number, cell: Cell): void {
  if (field === "vector" && vector instanceof DecimalColumnVector)
    vector.vector[slot].value = cell as HiveDecimal | null;
  else if (vector instanceof BytesColumnVector && cell instanceof Uint8Array) vector.setVal(slot, cell);
  else arrayOf(vector, field)[slot] = cell;
}

export function membersOf(vector: ColumnVector): Record<string, ColumnVector | readonly ColumnVector[]> {
  if (vector instanceof ListColumnVector) return { child: vector.child };
  if (vector instanceof MapColumnVector) return { keys: vector.keys, values: vector.values };
  return vector instanceof FieldsColumnVector ? { fields: vector.fields } : {};
}

export function childrenOf(vector: ColumnVector): ColumnVector[] {
  return Object.values(membersOf(vector)).flat();
}

/** The vector and everything inside it, parents first. */
export function partsOf(vector: ColumnVector): ColumnVector[] {
  return [vector, ...childrenOf(vector).flatMap(partsOf)];
}

export function parseHiveDecimal(text: string): HiveDecimal | undefined {
  const scale = text.split(".")[1]?.length ?? 0;
  const digits = parseDecimal(text, scale);
  return digits === undefined ? undefined : withoutTrailingZeros(digits, scale);
}

/** The text of any cell but bytes. */
export function numberText(cell: number | bigint | HiveDecimal): string {
  if (typeof cell === "object") return formatDecimal(cell.digits, cell.scale);
  return Object.is(cell, -0) ? "-0.0" : String(cell);
}
