/** The SIMD body of a loop. A block is 16 rows, so a lane of n bytes takes n vectors. */
import { type Builder, type Code, i8x16, i32, i32x4, set, type Term, v128 } from "./code.ts";
import { element, loadVector, splat, storeVector, VECTOR_BYTES, vectorConstant } from "./memory.ts";

/** Where an input's vectors come from: an array, or a local that holds one value in every lane. */
export type Source = { readonly array: string } | { readonly repeated: string };

/** The function's results for the block at `position`. */
export function computeBlock(simd: Builder, sources: readonly Source[], width: number): Code[] {
  return Array.from({ length: width }, (_, part) => {
    const args = sources.map((source) =>
      "array" in source ? loadVector(element(source.array, "position", width), part) : source.repeated,
    );
    return simd(...args);
  });
}

/** Comparisons as stored truth values, 0 or 1, of one byte or of eight. */
export function asTruths(results: readonly Code[], stride: number): Code[] {
  if (stride === 1) return [v128.and(narrowToBytes(results), splat("i8", 1))];
  return results.map((result) => v128.and(result, splat("i64", 1)));
}

/** Each lane of a comparison is all ones or all zeros, so halving its width loses nothing. */
function narrowToBytes(masks: readonly Code[]): Code {
  if (masks.length === 1) return masks[0];
  const half = masks.length / 2;
  return ["i8x16.narrow_i16x8_s", narrowToBytes(masks.slice(0, half)), narrowToBytes(masks.slice(half))];
}

export function storeBlock(vectors: readonly Code[]): Code[] {
  return vectors.map((vector, part) =>
    storeVector(element("output", "position", vectors.length), vector, part),
  );
}

/** Stores only the lanes whose bit is set in the mask, and rewrites the others as they were. */
export function blendBlock(vectors: readonly Code[]): Code[] {
  const width = vectors.length;
  const bits: Code = ["i32.load16_u", i32.add("chosen", i32.shr_u("position", 3))];
  const blended = vectors.map((vector, part) => {
    const old = loadVector(element("output", "position", width), part);
    return v128.bitselect(vector, old, width === 1 ? "spread" : wideLanes(width, part));
  });
  return [set("spread", width === 1 ? byteLanes(bits) : staggered(bits, width)), ...storeBlock(blended)];
}

/** Byte lane i is all ones if bit i is set. */
function byteLanes(bits: Term): Code {
  const lanes = Array.from({ length: VECTOR_BYTES }, (_, lane) => lane);
  const itsByte = lanes.map((lane) => lane >> 3);
  const itsBit = lanes.map((lane) => 1 << (lane & 7));
  const bytes = i8x16.swizzle(i32x4.splat(bits), vectorConstant("i8", itsByte));
  return i8x16.eq(v128.and(bytes, vectorConstant("i8", itsBit)), vectorConstant("i8", itsBit));
}

/** The bits in each quarter of a vector, shifted so that those of the last vector's rows are on top. */
function staggered(bits: Term, width: number): Code {
  const rowsPerVector = VECTOR_BYTES / width;
  const factors = [0, 1, 2, 3].map(
    (quarter) => 2 ** (15 + rowsPerVector - Math.floor((4 * quarter) / width)),
  );
  return i32x4.mul(i32x4.splat(bits), vectorConstant("i32", factors));
}

/** Shifts one vector's bits to the top, and smears each over its lane. */
function wideLanes(width: number, part: number): Code {
  return i32x4.shr_s(i32x4.shl("spread", ((width - 1 - part) * VECTOR_BYTES) / width), 31);
}
