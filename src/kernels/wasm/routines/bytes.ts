/** Pieces that the text routines share. They read 16 bytes at a time, and ignore those past a text's end. */
import { type Code, i8x16, i32, increase, type Term, v128, whileLoop } from "../code.ts";
import { load, splat, store, VECTOR_BYTES, vectorConstant } from "../lanes.ts";
import { least } from "./numbers.ts";

export function ascii(character: string): number {
  return character.charCodeAt(0);
}

export function byteAt(address: Term, offset: Term = 0): Code {
  return load("i8", offset === 0 ? address : i32.add(address, offset));
}

/** Writes at `to`, and moves it on. */
export function putByte(value: Term): Code[] {
  return [store("i8", "to", value), increase("to")];
}

/** Runs `body` with `at` on each 16 bytes before `end`. */
export function forEachVector(body: readonly Code[]): Code {
  return whileLoop(i32.lt_s("at", "end"), [...body, increase("at", VECTOR_BYTES)]);
}

/** One bit for each lane that is set and lies before `end`. */
export function bitsBeforeEnd(lanes: Term): Code {
  return i32.and(i8x16.bitmask(lanes), i32.sub(i32.shl(1, least(i32.sub("end", "at"), VECTOR_BYTES)), 1));
}

const BYTE_PLACES = vectorConstant("i8", [...Array(VECTOR_BYTES).keys()]);

/** The vector, with zeros after its first `count` bytes. That may be 0 to 16. */
export function firstBytes(vector: Term, count: Term): Code {
  return v128.and(vector, i8x16.lt_u(BYTE_PLACES, splat("i8", count)));
}

/** The place of the lowest set bit. On ARM this is quicker than `ctz`. */
export function lowestBit(bits: Term): Code {
  return i32.xor(31, i32.clz(i32.and(bits, i32.sub(0, bits))));
}

export function lanesEqualTo(vector: Term, byte: Term): Code {
  return i8x16.eq(vector, splat("i8", byte));
}

/** In UTF-8, every byte of a character but the first is 10xxxxxx. */
export function continuesCharacter(byte: Term): Code {
  return i32.eq(i32.and(byte, 0xc0), 0x80);
}
