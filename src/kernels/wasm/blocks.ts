/** Pieces of SIMD loops. A block is 16 rows, so slots of n bytes take n vectors. */
import { type Code, codeOf, i8x16, i32, i32x4, type Term, v128 } from "./code.ts";
import { element, loadVector, VECTOR_BYTES, vectorConstant } from "./lanes.ts";

/** The mask's bits for the block that starts at `position`. */
export const BLOCK_BITS: Code = ["i32.load16_u", i32.add("chosen", i32.shr_u("position", 3))];

/** One vector of the array's block that starts at `position`. */
export function loadPart(array: string, stride: number, part: number): Code {
  return loadVector(element(array, "position", stride), part);
}

export function loadBlock(array: string, stride: number): Code[] {
  return Array.from({ length: stride }, (_, part) => loadPart(array, stride, part));
}

const SHAPES: Readonly<Record<number, string>> = { 1: "i8x16", 2: "i16x8", 4: "i32x4", 8: "i64x2" };

/** Picks runs of `size` bytes from two vectors, where the second's start at 16. */
export function shuffle(starts: readonly number[], size: number, a: Term, b: Term): Code {
  const bytes = starts.flatMap((start) => Array.from({ length: size }, (_, byte) => start + byte));
  return ["i8x16.shuffle", ...bytes, codeOf(a), codeOf(b)];
}

/** The low (0) or high (1) half of the lanes, twice as wide. A byte has no sign, unless it is a truth. */
export function doubled(vector: Term, width: number, half: number, isTruth: boolean): Code {
  if (width === 8)
    return shuffle([8 * half, VECTOR_BYTES + 8 * half], 8, vector, [
      "i64x2.shr_s",
      codeOf(vector),
      codeOf(63),
    ]);
  const sign = isTruth || width === 4 ? "s" : "u";
  return [`${SHAPES[2 * width]}.extend_${half ? "high" : "low"}_${SHAPES[width]}_${sign}`, codeOf(vector)];
}

/** The lanes of two vectors, half as wide, which they must fit. */
export function halved(low: Term, high: Term, width: number, isTruth: boolean): Code {
  const starts = Array.from({ length: (2 * VECTOR_BYTES) / width }, (_, lane) => lane * width);
  // A truth's bytes are all alike, so any narrowing will do, and this one is quick on every processor.
  if (isTruth) return ["i8x16.narrow_i16x8_s", codeOf(low), codeOf(high)];
  return shuffle(starts, width / 2, low, high);
}

/** Byte lane i is all ones if bit i is set. */
export function byteLanes(bits: Term): Code {
  const lanes = Array.from({ length: VECTOR_BYTES }, (_, lane) => lane);
  const itsByte = lanes.map((lane) => lane >> 3);
  const itsBit = lanes.map((lane) => 1 << (lane & 7));
  const bytes = i8x16.swizzle(i32x4.splat(bits), vectorConstant("i8", itsByte));
  return i8x16.eq(v128.and(bytes, vectorConstant("i8", itsBit)), vectorConstant("i8", itsBit));
}
