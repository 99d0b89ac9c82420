/** Pieces that the text routines share. They read up to 64 bytes at a time, and ignore those past a text's end. */

import { type Code, i8x16, i32, i64, increase, type Term, v128, whileLoop } from "../code.ts";
import { load, splat, store, VECTOR_BYTES, vectorConstant } from "../lanes.ts";
import { least } from "./numbers.ts";

export function ascii(character: string): number {
  return character.charCodeAt(0);
}

export function byteAt(address: Term, offset: Term = 0): Code {
  return load("i8", offset === 0 ? address : i32.add(address, offset));
}

export function isWithin(byte: Term, first: string, last: string): Code {
  return i32.le_u(i32.sub(byte, ascii(first)), ascii(last) - ascii(first));
}

export function isLetter(byte: Term): Code {
  return isWithin(i32.or(byte, 32), "a", "z");
}

/** Writes at `to`, and moves it on. */
export function putByte(value: Term): Code[] {
  return [store("i8", "to", value), increase("to")];
}

/** Runs `body` with `at` on each 16 bytes before `end`. */
export function forEachVector(body: readonly Code[]): Code {
  return whileLoop(i32.lt_s("at", "end"), [...body, increase("at", VECTOR_BYTES)]);
}

/** A window is four vectors. Most texts fit in one, so the loop over them ends where the processor expects. */
export const QUARTERS = [0, 1, 2, 3];
export const WINDOW_BYTES = QUARTERS.length * VECTOR_BYTES;

/** A vector with a byte for each place in one quarter of a window. */
export function byPlace(quarter: number, byteFor: (place: number) => number): Code {
  return vectorConstant(
    "i8",
    Array.from({ length: VECTOR_BYTES }, (_, lane) => byteFor(quarter * VECTOR_BYTES + lane)),
  );
}

export function inEachByte(byte: number): bigint {
  return BigInt.asIntN(64, 0x0101_0101_0101_0101n * BigInt(byte));
}

/** The sum of a word's bytes, which must be below 256. */
export function sumOfBytes(word: Term): Code {
  return i32.wrap_i64(i64.shr_u(i64.mul(word, inEachByte(1)), 56));
}

/** One bit for each lane that is set and lies before `end`. */
export function bitsBeforeEnd(lanes: Term): Code {
  return i32.and(i8x16.bitmask(lanes), i32.sub(i32.shl(1, least(i32.sub("end", "at"), VECTOR_BYTES)), 1));
}

/** The vector, with zeros after its first `count` bytes. That may be 0 to 16. */
export function firstBytes(vector: Term, count: Term): Code {
  return v128.and(vector, i8x16.lt_u(byPlace(0, Number), splat("i8", count)));
}

/** The place of the lowest set bit. On ARM this is quicker than `ctz`. */
export function lowestBit(bits: Term): Code {
  return i32.xor(31, i32.clz(i32.and(bits, i32.sub(0, bits))));
}

/** In UTF-8, every byte of a character but the first is 10xxxxxx. */
export function continuesCharacter(byte: Term): Code {
  return i32.eq(i32.and(byte, 0xc0), 0x80);
}
