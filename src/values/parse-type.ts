import { didYouMean } from "./closest.ts";
import { QueryError } from "./errors.ts";
import {
  BIGINT,
  BOOLEAN,
  DATE,
  type DecimalType,
  DOUBLE,
  decimal,
  INT,
  MAX_PRECISION,
  type SqlType,
  TIMESTAMP,
  VARCHAR,
  VARCHAR_LIST,
} from "./types.ts";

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
