/** One column of a JSON table as text, whether its values were scanned or parsed. */
import { decodeText } from "../../table/dictionary.ts";
import { cellsOfTexts, cellText, type TextCells, unescapeCells } from "../../table/text-cells.ts";
import { formatList, type List } from "../../values/list.ts";
import { VARCHAR, VARCHAR_LIST } from "../../values/types.ts";
import { shorten } from "../../values/wording.ts";
import { unusable } from "../columns.ts";
import { isMissing } from "../inference/cell-kinds.ts";
import type { TextValues } from "../inference/text-column.ts";
import { isObject, parseData, scalarText } from "./parse-data.ts";
import type { ScannedColumn } from "./scan-records.ts";
import { Kind, unescapeString } from "./tokens.ts";

export interface JsonColumn extends TextValues {
  /** Where strings that are no numbers are mixed with other values, the first of them. */
  readonly mixedBy?: string;
}

/** Throws Unusable. */
export function parsedColumn(values: readonly unknown[]): JsonColumn {
  if (values.some(isObject)) throw unusable("nested objects");
  if (values.some(Array.isArray)) return listColumn(values);
  const cells = cellsOfTexts(values.map((value) => (value === null ? null : scalarText(value))));
  const kindOf = (value: unknown) => (typeof value === "string" ? Kind.string : Kind.bare);
  return scalarColumn(
    cells,
    Uint8Array.from(values, (value) => (value === null ? Kind.null : kindOf(value))),
  );
}

/** Throws Unusable. */
export function scannedColumn(bytes: Uint8Array, { kinds, starts, ends }: ScannedColumn): JsonColumn {
  if (kinds.includes(Kind.object)) throw unusable("nested objects");
  if (kinds.includes(Kind.array)) {
    const valueAt = (kind: number, row: number) => {
      const text = decodeText(bytes, starts[row], ends[row] - starts[row]);
      return kind === Kind.null ? null : parseData(isString(kind) ? `"${text}"` : text, 0);
    };
    return listColumn(Array.from(kinds, valueAt));
  }
  const cells = { bytes, starts, ends, isNull: kinds.includes(Kind.null) ? nullsAmong(kinds) : null };
  return scalarColumn(
    kinds.includes(Kind.escaped)
      ? unescapeCells(cells, (row) => kinds[row] === Kind.escaped, unescapeString)
      : cells,
    kinds,
  );
}

function isString(kind: number): boolean {
  return kind === Kind.string || kind === Kind.escaped;
}

function nullsAmong(kinds: Uint8Array): Uint8Array {
  const isNull = new Uint8Array(kinds.length);
  for (let row = 0; row < kinds.length; row++) isNull[row] = kinds[row] === Kind.null ? 1 : 0;
  return isNull;
}

/** As in Druid, a lone string among lists is a list of one. */
function listColumn(values: readonly unknown[]): JsonColumn {
  const lists = values.map((value) => (value === null || Array.isArray(value) ? value : [value]));
  if (lists.some((list) => list?.some((item) => item !== null && typeof item !== "string")))
    throw unusable("lists of other things than text");
  return { type: VARCHAR_LIST, cells: cellsOfTexts(lists.map((list) => list && formatList(list as List))) };
}

function scalarColumn(cells: TextCells, kinds: Uint8Array): JsonColumn {
  if (!kinds.includes(Kind.bare)) return { cells, holds: "strings" };
  for (let row = 0; row < kinds.length; row++) {
    const text = isString(kinds[row]) ? cellText(cells, row) : null;
    if (text !== null && !standsForNumber(text))
      return { cells, type: VARCHAR, mixedBy: `"${shorten(text, 40)}" in record ${row + 1}` };
  }
  return { cells, holds: "numbers" };
}

/** JSON has no way to write these but as strings. */
function standsForNumber(text: string): boolean {
  return isMissing(text) || /^(NaN|-?Infinity)$/.test(text);
}
