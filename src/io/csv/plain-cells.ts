/** What a file's habits make of its fields that are not quoted. Both change the cells that they are given. */
import { decodeText, encodeText } from "../../table/dictionary.ts";
import type { TextCells } from "../../table/text-cells.ts";
import { SPACE } from "../ascii.ts";
import { mayBeSpace } from "../utf8.ts";

type IsQuoted = (row: number) => boolean;

export function trimCells(cells: TextCells, isQuoted: IsQuoted): TextCells {
  const { bytes, starts, ends } = cells;
  for (let row = 0; row < starts.length; row++) {
    if (starts[row] === ends[row] || isQuoted(row)) continue;
    while (starts[row] < ends[row] && bytes[starts[row]] === SPACE) starts[row]++;
    if (!mayBeSpace(bytes[starts[row]]) && !mayBeSpace(bytes[ends[row] - 1])) continue;
    const text = decodeText(bytes, starts[row], ends[row] - starts[row]);
    const inner = text.trim();
    if (inner === text) continue;
    starts[row] += encodeText(text.slice(0, text.indexOf(inner))).length;
    ends[row] = starts[row] + encodeText(inner).length;
  }
  return withNullText(cells, "", isQuoted);
}

export function withNullText(cells: TextCells, nullText: string, isQuoted: IsQuoted): TextCells {
  const { bytes, starts, ends } = cells;
  const marker = encodeText(nullText);
  let { isNull } = cells;
  for (let row = 0; row < starts.length; row++) {
    if (ends[row] - starts[row] !== marker.length) continue;
    let matched = 0;
    while (matched < marker.length && bytes[starts[row] + matched] === marker[matched]) matched++;
    if (matched < marker.length || (!isNull?.[row] && isQuoted(row))) continue;
    isNull ??= new Uint8Array(starts.length);
    isNull[row] = 1;
    ends[row] = starts[row];
  }
  return { ...cells, isNull };
}
