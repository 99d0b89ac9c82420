/** DataFusion's rules for bringing several types to one. */
import { QueryError } from "./errors.ts";
import {
  BIGINT,
  type DecimalType,
  DOUBLE,
  decimal,
  isNumeric,
  isTemporal,
  NULL,
  type SqlType,
  sameType,
  TIMESTAMP,
  typeName,
  VARCHAR,
} from "./types.ts";

/** Where text meets a number, a comparison reads the text as a number, but CASE results become text. */
export type Purpose = "comparison" | "result";

export function commonType(types: readonly SqlType[], purpose: Purpose): SqlType {
  // Text goes last, so that '2.5' beside 1 and 0.5 is read as the wider of the two.
  const ordered = types.toSorted((a, b) => Number(a.kind === "VARCHAR") - Number(b.kind === "VARCHAR"));
  return ordered.reduce((a, b) => {
    const common = unify(a, b, purpose);
    if (common) return common;
    const verb = purpose === "comparison" ? "compare" : "mix";
    throw new QueryError(
      "type",
      `cannot ${verb} ${typeName(a)} with ${typeName(b)}; CAST one to the other's type`,
    );
  }, NULL);
}

function unify(a: SqlType, b: SqlType, purpose: Purpose): SqlType | undefined {
  if (a.kind === "NULL" || sameType(a, b)) return b;
  if (b.kind === "NULL") return a;
  if (isNumeric(a) && isNumeric(b)) return widerNumber(a, b);
  if (isTemporal(a) && isTemporal(b)) return TIMESTAMP;
  if (b.kind !== "VARCHAR") return undefined;
  if (isTemporal(a)) return a;
  if (isNumeric(a)) return purpose === "comparison" ? a : VARCHAR;
  return undefined;
}

function widerNumber(a: SqlType, b: SqlType): SqlType {
  if (a.kind === "DECIMAL" || b.kind === "DECIMAL") return widerDecimal(asDecimal(a), asDecimal(b));
  return a.kind === "DOUBLE" || b.kind === "DOUBLE" ? DOUBLE : BIGINT;
}

export function wholeDigits(type: DecimalType): number {
  return type.precision - type.scale;
}

export function widerDecimal(a: DecimalType, b: DecimalType): DecimalType {
  const scale = Math.max(a.scale, b.scale);
  return decimal(Math.max(wholeDigits(a), wholeDigits(b)) + scale, scale);
}

/** The decimal that a number becomes beside another decimal. */
export function asDecimal(type: SqlType): DecimalType {
  if (type.kind === "DECIMAL") return type;
  if (type.kind === "INT") return decimal(10, 0);
  return type.kind === "BIGINT" ? decimal(20, 0) : decimal(30, 15);
}
