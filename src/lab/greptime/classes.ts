import type { Cell } from "../../table/cell.ts";
import { type LabClass, labClass, type Param } from "../module.ts";
import { anyValue, count, list, orNull, refuse, size, text } from "../params.ts";
import { isLabObject, isValueList, Numeral, type Value } from "../script/value.ts";
import { BIT_VEC_CLASS } from "./bit-vec.ts";
import { ConstantVector, DictionaryVector, FlatVector, NullVector } from "./vectors.ts";

export const TYPE_NAMES = [
  "BIGINT",
  "INT",
  "DOUBLE",
  "DECIMAL(10,2)",
  "BOOLEAN",
  "VARCHAR",
  "DATE",
  "TIMESTAMP",
  "TIMESTAMP(s)",
  "TIMESTAMP(ms)",
  "TIMESTAMP(us)",
];

function isWhole(value: Value): boolean {
  return value instanceof Numeral && /^-?\d+$/.test(value.text);
}

function cellOf(value: Value): Cell {
  // "-0" has to stay text, to keep its sign.
  if (value instanceof Numeral)
    return isWhole(value) && value.text !== "-0" ? BigInt(value.text) : value.text;
  if (isValueList(value)) return value.map((item) => orNull(text("a list")).read(item));
  return isLabObject(value) ? refuse("a cell", "a plain value", value) : value;
}

function inferredType(values: readonly Value[]): string {
  const present = values.filter((value) => value !== null);
  if (present.every(isWhole)) return "BIGINT";
  if (present.every((value) => value instanceof Numeral)) return "DOUBLE";
  if (present.every((value) => typeof value === "boolean")) return "BOOLEAN";
  return present.every(isValueList) ? "VARCHAR[]" : "VARCHAR";
}

function cell(name: string): Param<Cell> {
  return { ...anyValue(name), read: cellOf };
}

const VALUES = list(cell("values"));
const TYPE: Param<string> = {
  ...text("type"),
  fallback: ({ values, value }) => inferredType(isValueList(values) ? values : [value]),
};

export const GREPTIME_CLASSES: readonly LabClass[] = [
  labClass({
    name: "FlatVector",
    summary: "One slot and one validity bit per row, of any table type.",
    starter: "[7, null, 9, 9]",
    params: [VALUES, TYPE],
    build: ([values, type]) => FlatVector.of(type, values),
  }),
  labClass({
    name: "ConstantVector",
    summary: "One value and a length.",
    starter: "8, 4",
    params: [cell("value"), size("length"), TYPE],
    build: ([value, length, type]) => ConstantVector.of(type, value, length),
  }),
  labClass({
    name: "NullVector",
    summary: "Only a length. Every row is null.",
    starter: "4",
    params: [size("length")],
    build: ([length]) => new NullVector(length),
  }),
  labClass({
    name: "DictionaryVector",
    summary: "Each row is a key into a list of values.",
    starter: '[0, 1, null, 0], ["eu", "us"]',
    params: [list(orNull(count("keys"))), { ...VALUES, shape: "text" }, TYPE],
    build: ([keys, values, type]) => DictionaryVector.of(type, keys, values),
  }),
  BIT_VEC_CLASS,
];
