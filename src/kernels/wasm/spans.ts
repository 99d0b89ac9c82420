/** In a kernel, a text value is a span: the address of its UTF-8 bytes, and their count, in one i64. */
import { type Code, i32, i64, type Term } from "./code.ts";

/** Where the bytes of each code are. Without `sizes`, each ends where the next starts. */
export interface TextSource {
  readonly bytes: Uint8Array;
  readonly starts: Int32Array;
  readonly sizes?: Int32Array;
  readonly isAscii?: boolean;
}

/** No text has this span. */
export const NO_SPAN = -1;

export function span(start: Term, size: Term): Code {
  return i64.or(i64.extend_i32_u(start), i64.shl(i64.extend_i32_u(size), 32));
}

export function spanBetween(start: Term, end: Term): Code {
  return span(start, i32.sub(end, start));
}

export function startOf(text: Term): Code {
  return i32.wrap_i64(text);
}

export function sizeOf(text: Term): Code {
  return i32.wrap_i64(i64.shr_u(text, 32));
}

export function endOf(text: Term): Code {
  return i32.add(startOf(text), sizeOf(text));
}
