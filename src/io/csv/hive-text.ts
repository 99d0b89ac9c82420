/** Hive's default text format, once it has been cut at \x01. */
import { cellsOfTexts, listCells, type TextCells } from "../../table/text-cells.ts";
import { formatList } from "../../values/list.ts";
import { VARCHAR_LIST } from "../../values/types.ts";
import { unusable } from "../columns.ts";
import type { TextValues } from "../inference/text-column.ts";
import { DUMPED_NULL } from "./header.ts";

const ITEM_SEPARATOR = "\x02";
/** Between a map's key and value, or the items of an inner collection. */
const INNER_SEPARATOR = "\x03";

/** Hive spells NULL out, so an empty field is the empty string, or the empty list. Throws Unusable. */
export function hiveColumn(fields: TextCells, isEmptyField: (row: number) => boolean): TextValues {
  if (holds(fields, INNER_SEPARATOR)) throw unusable("maps or nested values");
  const isNull = fields.isNull?.map((flag, row) => Number(flag && !isEmptyField(row)));
  const cells = { ...fields, isNull: isNull?.includes(1) ? isNull : null };
  if (!holds(cells, ITEM_SEPARATOR)) return { cells };
  return { type: VARCHAR_LIST, cells: cellsOfTexts(listCells(cells).map(listText)) };
}

function holds({ bytes, starts, ends }: TextCells, separator: string): boolean {
  const byte = separator.charCodeAt(0);
  for (let row = 0; row < starts.length; row++)
    for (let at = starts[row]; at < ends[row]; at++) if (bytes[at] === byte) return true;
  return false;
}

function listText(field: string | null): string | null {
  if (field === null) return null;
  const items = field === "" ? [] : field.split(ITEM_SEPARATOR);
  return formatList(items.map((item) => (item === DUMPED_NULL ? null : item)));
}
