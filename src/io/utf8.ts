/** Readers work on a file's UTF-8 bytes, and make strings only of the few parts that they must think about. */
import { decodeText } from "../table/dictionary.ts";

const DECODED_BYTES = 2 ** 16;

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

/** A decoder can only tell by making the string, so where the runtime has a quicker way, that is taken. */
export const isUtf8: (bytes: Uint8Array) => boolean =
  globalThis.process?.getBuiltinModule?.("node:buffer").isUtf8 ?? isDecodable;

export function isDecodable(bytes: Uint8Array): boolean {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for (let start = 0; start < bytes.length; start += DECODED_BYTES)
      decoder.decode(bytes.subarray(start, start + DECODED_BYTES), { stream: true });
    decoder.decode();
    return true;
  } catch {
    return false;
  }
}
