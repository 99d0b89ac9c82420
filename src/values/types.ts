import { QueryError } from "./errors.ts";
import { didYouMean } from "./wording.ts";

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

/** Each type with its spellings, the usual one first. */
export const TYPE_SPELLINGS: readonly (readonly [SqlType, ...string[]])[] = [
  [BOOLEAN, "BOOLEAN", "BOOL"],
  [INT, "INT", "INTEGER", "INT4"],
  [BIGINT, "BIGINT", "LONG", "INT8"],
  [DOUBLE, "DOUBLE", "DOUBLE PRECISION", "FLOAT8"],
  [decimal(38, 10), "DECIMAL", "NUMERIC"],
  [VARCHAR, "VARCHAR", "STRING", "TEXT", "CHAR"],
  [DATE, "DATE"],
  [TIMESTAMP, "TIMESTAMP", "DATETIME"],
];

/** Real types elsewhere. Treating them as aliases would give other answers than they do. */
const NEAREST_TYPE = new Map([
  ["TINYINT", "INT"],
  ["SMALLINT", "INT"],
  ["FLOAT", "DOUBLE"],
  ["REAL", "DOUBLE"],
  ["TIME", "TIMESTAMP"],
  ["TIMESTAMPTZ", "TIMESTAMP"],
  ["BINARY", "VARCHAR"],
]);

/** Reads a type such as `long` or `DECIMAL(8, 2)`. */
export function parseType(text: string): SqlType {
  if (/^\s*(VARCHAR|STRING|TEXT)\s*\[\]\s*$/i.test(text)) return VARCHAR_LIST;
  const match = /^(\w+(?: \w+)?) ?(?:\( ?(\d+) ?(?:, ?(\d+) ?)?\))?$/.exec(text.trim().replace(/\s+/g, " "));
  const name = (match?.[1] ?? text).toUpperCase();
  const type = TYPE_SPELLINGS.find((spellings) => spellings.includes(name))?.[0];
  if (!match || !type) throw unknownType(name);

  const [, , precision, scale] = match;
  if (precision === undefined) return type;
  if (type.kind === "DECIMAL") return checkedDecimal(Number(precision), Number(scale ?? 0));
  // DataFusion accepts a length and ignores it.
  if (type.kind === "VARCHAR" && scale === undefined) return type;
  throw new QueryError("type", `${name} takes no size in parentheses`);
}

function unknownType(name: string): QueryError {
  const nearest = NEAREST_TYPE.get(name);
  if (nearest) return new QueryError("unsupported", `the type ${name} is not supported; use ${nearest}`);
  const names = TYPE_SPELLINGS.map(([, usual]) => usual);
  const hint = didYouMean(name, names) ?? `; the types are ${names.join(", ")}`;
  return new QueryError("type", `no type \`${name}\`${hint}`);
}

function checkedDecimal(precision: number, scale: number): DecimalType {
  if (precision >= 1 && precision <= MAX_PRECISION && scale <= precision) return decimal(precision, scale);
  throw new QueryError(
    "type",
    `DECIMAL(${precision},${scale}) is not a type: it takes 1 to 38 digits, and a scale no larger than that`,
  );
}
