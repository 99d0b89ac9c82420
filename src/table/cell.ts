/** Reading a table cell. Unlike CAST, it never rounds or truncates what it was given. */

import { type List, storedList } from "../values/list.ts";
import { describeType, parseDatum } from "../values/text-form.ts";
import { NANOS_PER_DAY, parseTimestamp } from "../values/time.ts";
import { type Datum, isList, type SqlType, typeName } from "../values/types.ts";
import { shorten } from "../values/wording.ts";

/** A cell's text form, or the plain JavaScript value. */
export type Cell = string | number | bigint | boolean | Date | List | null | undefined;

export function parseCell(cell: NonNullable<Cell>, type: SqlType): Datum | undefined {
  if (isList(type)) return storedList(cell);
  if (typeof cell === "number") {
    if (type.kind === "DOUBLE") return cell;
    if (type.kind === "BIGINT" && Number.isSafeInteger(cell)) return BigInt(cell);
    // Past 2^53 a number has already lost digits.
    if (type.kind !== "VARCHAR" && Math.abs(cell) > Number.MAX_SAFE_INTEGER) return undefined;
  }
  if (cell instanceof Date)
    return Number.isNaN(cell.getTime()) ? undefined : parseCell(cell.toISOString(), type);
  if (typeof cell === "object") return undefined;
  if (type.kind === "VARCHAR") return String(cell);

  const text = String(cell).trim();
  return losesDetail(text, type) ? undefined : parseDatum(text, type);
}

function losesDetail(text: string, type: SqlType): boolean {
  if (type.kind === "DECIMAL") return /[1-9]/.test(text.split(".")[1]?.slice(type.scale) ?? "");
  return type.kind === "DATE" && text.length > 10 && (parseTimestamp(text) ?? 0n) % NANOS_PER_DAY !== 0n;
}

export function whyNot(cell: NonNullable<Cell>, type: SqlType): string {
  if (typeof cell === "number" && Math.abs(cell) > Number.MAX_SAFE_INTEGER && Number.isFinite(cell)) {
    return `the number ${cell} is past 2^53, where it may have lost digits; pass it as text or as a bigint`;
  }
  return `"${shorten(String(cell), 40)}" does not fit ${typeName(type)}, which holds ${describeType(type)}`;
}
