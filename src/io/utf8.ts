/** Readers work on a file's UTF-8 bytes, and make strings only of the few parts that they must think about. */
import { decodeText } from "../table/dictionary.ts";
import { viewOf } from "../table/text-cells.ts";

/** Every byte of a character but the first is 10xxxxxx. */
export function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/** The whole characters between two places. */
export function textBetween(bytes: Uint8Array, start: number, end: number): string {
  let [from, to] = [start, Math.min(end, bytes.length)];
  while (from < to && isContinuation(bytes[from])) from++;
  while (to > from && to < bytes.length && isContinuation(bytes[to])) to--;
  return decodeText(bytes, from, to - from);
}

/** False if no white space starts or ends with this byte. */
export function mayBeSpace(byte: number): boolean {
  return byte <= 0x20 || (byte >= 0x80 && byte <= 0xc2) || (byte >= 0xe1 && byte <= 0xe3) || byte === 0xef;
}

/** TextDecoder can only tell by making the string, which for text that is not ASCII takes several times as long. */
export function isUtf8(bytes: Uint8Array): boolean {
  const view = viewOf(bytes);
  const { length } = bytes;
  let at = 0;
  while (at < length) {
    while (at + 8 <= length && ((view.getInt32(at, true) | view.getInt32(at + 4, true)) & 0x80808080) === 0)
      at += 8;
    for (const end = Math.min(at + 8, length); at < end; ) {
      const width = bytes[at] < 0x80 ? 1 : characterWidth(bytes, at);
      if (width === 0) return false;
      at += width;
    }
  }
  return true;
}

/** Zero for a character that is cut short, longer than it need be, a surrogate, or past U+10FFFF. */
function characterWidth(bytes: Uint8Array, at: number): number {
  const lead = bytes[at];
  const next = bytes[at + 1];
  if (lead < 0xc2 || lead > 0xf4 || !isContinuation(next)) return 0;
  if (lead < 0xe0) return 2;
  if (!isContinuation(bytes[at + 2])) return 0;
  if (lead < 0xf0) return (lead === 0xe0 && next < 0xa0) || (lead === 0xed && next > 0x9f) ? 0 : 3;
  if (!isContinuation(bytes[at + 3])) return 0;
  return (lead === 0xf0 && next < 0x90) || (lead === 0xf4 && next > 0x8f) ? 0 : 4;
}
