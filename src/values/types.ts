export interface DecimalType {
  readonly kind: "DECIMAL";
  readonly precision: number;
  readonly scale: number;
}

/** NULL is the type of a bare NULL, which adopts whatever type it meets. */
export type SqlType =
  | { readonly kind: "BOOLEAN" | "INT" | "BIGINT" | "DOUBLE" | "DATE" | "TIMESTAMP" | "NULL" }
  /** A multi-value cell is stored as the text of its list, so every loop that moves text moves lists too. */
  | { readonly kind: "VARCHAR"; readonly isList?: true }
  | DecimalType;

/**
 * INT, DOUBLE and DATE (days since 1970) are numbers. BIGINT, DECIMAL (its digits without the point)
 * and TIMESTAMP (nanoseconds since 1970) are bigints.
 */
export type Datum = boolean | number | bigint | string;
export type Value = Datum | null;

export const BOOLEAN: SqlType = { kind: "BOOLEAN" };
export const INT: SqlType = { kind: "INT" };
export const BIGINT: SqlType = { kind: "BIGINT" };
export const DOUBLE: SqlType = { kind: "DOUBLE" };
export const VARCHAR: SqlType = { kind: "VARCHAR" };
export const VARCHAR_LIST: SqlType = { kind: "VARCHAR", isList: true };
export const DATE: SqlType = { kind: "DATE" };
export const TIMESTAMP: SqlType = { kind: "TIMESTAMP" };
export const NULL: SqlType = { kind: "NULL" };

export const MAX_PRECISION = 38;

/** A DECIMAL type, capped at 38 digits. */
export function decimal(precision: number, scale: number): DecimalType {
  return {
    kind: "DECIMAL",
    precision: Math.min(precision, MAX_PRECISION),
    scale: Math.min(scale, MAX_PRECISION),
  };
}

export function isList(type: SqlType): boolean {
  return type.kind === "VARCHAR" && type.isList === true;
}

export function typeName(type: SqlType): string {
  if (isList(type)) return "VARCHAR[]";
  return type.kind === "DECIMAL" ? `DECIMAL(${type.precision},${type.scale})` : type.kind;
}

export function sameType(a: SqlType, b: SqlType): boolean {
  return a === b || typeName(a) === typeName(b);
}

export function isInteger(type: SqlType): boolean {
  return type.kind === "INT" || type.kind === "BIGINT";
}

export function isNumeric(type: SqlType): boolean {
  return isInteger(type) || type.kind === "DOUBLE" || type.kind === "DECIMAL";
}

/** How many of its digits come after the point. */
export function scaleOf(type: SqlType): number {
  return type.kind === "DECIMAL" ? type.scale : 0;
}

export function isTemporal(type: SqlType): boolean {
  return type.kind === "DATE" || type.kind === "TIMESTAMP";
}
