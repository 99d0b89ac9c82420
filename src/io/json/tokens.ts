/** Finds where JSON values end in bytes, and checks them on the way. */

import { viewOf } from "../../table/byte-ranges.ts";
import {
  asciiCodes,
  BACKSLASH,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  CR,
  isDigit,
  LF,
  LOWER_E,
  LOWER_U,
  MINUS,
  OPEN_ARRAY,
  OPEN_OBJECT,
  PLUS,
  POINT,
  QUOTE,
  SPACE,
  TAB,
  ZERO,
} from "../ascii.ts";
import { bytesBelow, everyByte, firstByte } from "../scanning.ts";

const LOWER_CASE = 0x20;
const MAX_DEPTH = 64;

/** Python writes NaN and Infinity bare, though JSON has no such numbers. */
const WORDS = ["null", "true", "false", "NaN", "Infinity", "-Infinity"].map(asciiCodes);

/** By the byte after a backslash, what the two stand for. Zero if they are no such escape. */
const ESCAPES = new Uint8Array(256);
for (const byte of asciiCodes('"\\/bfnrt'))
  ESCAPES[byte] = JSON.parse(`"\\${String.fromCharCode(byte)}"`).charCodeAt(0);

/** In place of a value's end. */
export const FAILED = -1;

/** A key that a record lacks is null. A number or a boolean is `bare`. */
export const Kind = { null: 0, bare: 1, string: 2, escaped: 3, array: 4, object: 5 } as const;

export class JsonTokens {
  /** Of the last value. */
  kind: number = Kind.null;
  lastLineBreak = -1;
  private readonly view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.view = viewOf(bytes);
  }

  afterSpace(start: number): number {
    return this.bytes[start] > SPACE ? start : this.spaceEnd(start);
  }

  private spaceEnd(start: number): number {
    const { bytes } = this;
    let at = start;
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === LF) this.lastLineBreak = at;
      else if (byte !== SPACE && byte !== CR && byte !== TAB) break;
    }
    return at;
  }

  valueEnd(start: number, depth: number): number {
    const byte = this.bytes[start];
    if (byte === QUOTE) return this.stringEnd(start + 1);
    if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) return this.nestedEnd(start, depth + 1);
    this.kind = Kind.bare;
    const first = byte === MINUS ? start + 1 : start;
    return isDigit(this.bytes[first]) ? this.numberEnd(first) : this.wordEnd(start);
  }

  private stringEnd(start: number): number {
    const { bytes, view } = this;
    this.kind = Kind.string;
    for (let at = start; at < bytes.length; at++) {
      for (; at + 4 < bytes.length; at += 4) {
        const found = specialBytes(view.getInt32(at, true));
        if (found === 0) continue;
        at += firstByte(found);
        break;
      }
      if (bytes[at] === QUOTE) return at + 1;
      if (bytes[at] < SPACE) return FAILED;
      if (bytes[at] !== BACKSLASH) continue;
      this.kind = Kind.escaped;
      at++;
      if (bytes[at] === LOWER_U ? hexAt(bytes, at + 1) < 0 : !ESCAPES[bytes[at]]) return FAILED;
    }
    return FAILED;
  }

  private numberEnd(start: number): number {
    const { bytes } = this;
    let at = bytes[start] === ZERO ? start + 1 : digitsEnd(bytes, start);
    if (bytes[at] === POINT) at = digitsEnd(bytes, at + 1);
    if (at === FAILED || (bytes[at] | LOWER_CASE) !== LOWER_E) return at;
    return digitsEnd(bytes, bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? at + 2 : at + 1);
  }

  private wordEnd(start: number): number {
    for (const word of WORDS) {
      let length = 0;
      while (length < word.length && this.bytes[start + length] === word[length]) length++;
      if (length < word.length) continue;
      if (word === WORDS[0]) this.kind = Kind.null;
      return start + length;
    }
    return FAILED;
  }

  private nestedEnd(start: number, depth: number): number {
    const { bytes } = this;
    const isObject = bytes[start] === OPEN_OBJECT;
    const close = isObject ? CLOSE_OBJECT : CLOSE_ARRAY;
    if (depth > MAX_DEPTH) return FAILED;
    let at = this.afterSpace(start + 1);
    for (let hasMore = bytes[at] !== close; hasMore; ) {
      if (isObject) at = this.afterKey(at);
      if (at !== FAILED) at = this.valueEnd(at, depth);
      if (at === FAILED) return FAILED;
      at = this.afterSpace(at);
      hasMore = bytes[at] === COMMA;
      if (hasMore) at = this.afterSpace(at + 1);
    }
    this.kind = isObject ? Kind.object : Kind.array;
    return bytes[at] === close ? at + 1 : FAILED;
  }

  private afterKey(start: number): number {
    const end = this.bytes[start] === QUOTE ? this.stringEnd(start + 1) : FAILED;
    if (end === FAILED) return FAILED;
    const colon = this.afterSpace(end);
    return this.bytes[colon] === COLON ? this.afterSpace(colon + 1) : FAILED;
  }
}

/** Marks the quotes, backslashes and control characters among four bytes. */
function specialBytes(word: number): number {
  return (
    bytesBelow(word ^ everyByte(QUOTE), 1) |
    bytesBelow(word ^ everyByte(BACKSLASH), 1) |
    bytesBelow(word, SPACE)
  );
}

/** There must be at least one. */
function digitsEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  while (isDigit(bytes[at])) at++;
  return at > start ? at : FAILED;
}

/** Four hexadecimal digits, or -1. */
function hexAt(bytes: Uint8Array, start: number): number {
  let unit = 0;
  for (let at = start; at < start + 4; at++) {
    const letter = (bytes[at] | LOWER_CASE) - 0x61;
    if (isDigit(bytes[at])) unit = 16 * unit + bytes[at] - ZERO;
    else if (letter >= 0 && letter < 6) unit = 16 * unit + 10 + letter;
    else return -1;
  }
  return unit;
}

/** Copies a checked string without its escapes, and returns where the copy ends. */
export function unescapeString(
  bytes: Uint8Array,
  start: number,
  end: number,
  target: Uint8Array,
  first: number,
): number {
  let to = first;
  for (let at = start; at < end; ) {
    if (bytes[at] !== BACKSLASH) target[to++] = bytes[at++];
    else if (bytes[at + 1] !== LOWER_U) {
      target[to++] = ESCAPES[bytes[at + 1]];
      at += 2;
    } else {
      const unit = hexAt(bytes, at + 2);
      at += 6;
      const next =
        at < end && bytes[at] === BACKSLASH && bytes[at + 1] === LOWER_U ? hexAt(bytes, at + 2) : 0;
      const isPair = unit >> 10 === 0xd800 >> 10 && next >> 10 === 0xdc00 >> 10;
      if (isPair) at += 6;
      to = writeCharacter(target, to, isPair ? 0x10000 + ((unit & 0x3ff) << 10) + (next & 0x3ff) : unit);
    }
  }
  return to;
}

/** In UTF-8, where half of a surrogate pair becomes the replacement character. */
function writeCharacter(bytes: Uint8Array, to: number, codePoint: number): number {
  const code = codePoint >> 11 === 0xd800 >> 11 ? 0xfffd : codePoint;
  const width = 1 + Number(code >= 0x80) + Number(code >= 0x800) + Number(code >= 0x10000);
  bytes[to] = width === 1 ? code : (0xff00 >> width) | (code >> (6 * (width - 1)));
  for (let place = 1; place < width; place++)
    bytes[to + place] = 0x80 | ((code >> (6 * (width - 1 - place))) & 0x3f);
  return to + width;
}
