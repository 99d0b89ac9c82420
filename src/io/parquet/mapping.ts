/** The SQL type of a Parquet field, and how its values become that type's. */
import type { SchemaElement, SchemaTree } from "hyparquet";
import { formatList, type List } from "../../values/list.ts";
import { BOOLEAN, DOUBLE, VARCHAR, VARCHAR_LIST } from "../../values/types.ts";
import { unusable } from "../columns.ts";
import {
  dateMapping,
  decimalMapping,
  integerMapping,
  type Mapping,
  timestampMapping,
} from "../type-mappings.ts";

const NANOS_PER_UNIT = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };

export const asStored = <T>(raw: T) => raw;

export function isNested({ element, children }: SchemaTree): boolean {
  return children.length > 0 || element.repetition_type === "REPEATED";
}

export function isDecimal(element: SchemaElement): boolean {
  return element.converted_type === "DECIMAL" || element.logical_type?.type === "DECIMAL";
}

/** Two's complement, highest byte first. */
function integerOf(bytes: Uint8Array): bigint {
  return BigInt.asIntN(
    8 * bytes.length,
    bytes.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n),
  );
}

export function mappingOf(field: SchemaTree): Mapping {
  const { element } = field;
  if (isNested(field)) return listMapping(field);
  const { logical_type: logical, converted_type: converted } = element;
  if (isDecimal(element)) {
    const { precision = 0, scale = 0 } = logical?.type === "DECIMAL" ? logical : element;
    const { type, convert = asStored } = decimalMapping(precision, scale);
    return {
      type,
      convert: (raw: unknown) => convert((raw instanceof Uint8Array ? integerOf(raw) : raw) as never),
    };
  }
  if (logical?.type === "TIMESTAMP") return timestampMapping(NANOS_PER_UNIT[logical.unit]);
  if (logical?.type === "INTEGER") return integerMapping(logical.bitWidth, logical.isSigned);
  const [, sign, bits] = /^(U?)INT_(\d+)$/.exec(converted ?? "") ?? [];
  if (bits) return integerMapping(Number(bits), sign === "");

  const annotation = converted ?? logical?.type;
  switch (annotation ?? element.type) {
    case "BOOLEAN":
      return { type: BOOLEAN };
    case "INT32":
      return integerMapping(32, true);
    case "INT64":
      return integerMapping(64, true);
    case "FLOAT":
    case "FLOAT16":
    case "DOUBLE":
      return { type: DOUBLE };
    case "DATE":
      return dateMapping(asStored);
    case "TIMESTAMP_MILLIS":
      return timestampMapping(NANOS_PER_UNIT.MILLIS);
    case "TIMESTAMP_MICROS":
      return timestampMapping(NANOS_PER_UNIT.MICROS);
    case "INT96":
      return timestampMapping(NANOS_PER_UNIT.NANOS);
    case "BYTE_ARRAY":
    case "UTF8":
    case "STRING":
    case "ENUM":
    case "JSON":
    case "UUID":
    case "NULL":
      return { type: VARCHAR };
    default:
      throw unusable(annotation ? `Parquet ${annotation} values` : "binary values");
  }
}

/** A list is a repeated value, inside up to two groups that hold nothing else. */
function listMapping(field: SchemaTree): Mapping {
  const path = [field];
  while (path[path.length - 1].children.length === 1) path.push(path[path.length - 1].children[0]);
  const leaf = path[path.length - 1];
  const repeats = path.filter(({ element }) => element.repetition_type === "REPEATED").length;
  const isList =
    path.length === 1 ||
    field.element.converted_type === "LIST" ||
    field.element.logical_type?.type === "LIST";
  if (!isList || leaf.children.length > 0 || repeats !== 1 || path.length > 3)
    throw unusable("nested values");
  if (leaf.element.type !== "BYTE_ARRAY" || isDecimal(leaf.element))
    throw unusable("lists of other things than text");
  return { type: VARCHAR_LIST, convert: (list: List) => formatList(list) };
}
