/** Parquet's encodings of integers in few bits. A read past the bytes' end throws. */
import type { DataReader } from "hyparquet";
import { readVarInt, readZigZagBigInt } from "hyparquet/src/thrift.js";
import { viewOf } from "../../table/byte-ranges.ts";

/** Fills `target` with bits, lowest first. */
export function unpackBits(bytes: Uint8Array, target: Int32Array): void {
  unpack(viewOf(bytes), 0, 1, 0, 2, target, 0, target.length);
}

/** Numbers of `width` bits each, from byte `start` on, and each with `base` added. */
function unpack(
  view: DataView,
  start: number,
  width: number,
  base: number,
  limit: number,
  target: Int32Array,
  from: number,
  to: number,
) {
  const mask = (1 << width) - 1;
  // A word holds 25 bits wherever in a byte they start, and the last few bytes are no whole word.
  const wordsEnd = width > 25 ? -1 : view.byteLength - 4;
  for (let index = from, bit = 0; index < to; index++, bit += width) {
    const at = start + (bit >>> 3);
    const number =
      at <= wordsEnd ? (view.getInt32(at, true) >> (bit & 7)) & mask : bitsAt(view, start, bit, width);
    target[index] = base + checked(number, limit);
  }
}

function checked(number: number, limit: number): number {
  if (number >>> 0 >= limit) throw new Error("a value lies outside its dictionary");
  return number;
}

function bitsAt(view: DataView, start: number, bit: number, width: number): number {
  let at = start + (bit >>> 3);
  let bits = 0;
  for (let have = -(bit & 7); have < width; have += 8)
    bits |= have < 0 ? view.getUint8(at++) >> -have : view.getUint8(at++) << have;
  return width === 32 ? bits : bits & ((1 << width) - 1);
}

/**
 * Runs of one number, between groups of eight that are packed. It serves for NULLs, booleans and
 * dictionary indices. Each number must be below `limit`, and has `base` added.
 */
export function unpackRuns(bytes: Uint8Array, width: number, target: Int32Array, base = 0, limit = 2): void {
  if (width > 32) throw new Error("its indices are too wide");
  if (width === 0) return void target.fill(base + checked(0, limit));
  const reader = { view: viewOf(bytes), offset: 0 };
  for (let done = 0; done < target.length; ) {
    const header = readVarInt(reader);
    const isPacked = (header & 1) === 1;
    const length = header >>> 1;
    const end = Math.min(target.length, done + (isPacked ? 8 * length : length));
    if (isPacked) unpack(reader.view, reader.offset, width, base, limit, target, done, end);
    else target.fill(base + checked(bitsAt(reader.view, reader.offset, 0, width), limit), done, end);
    reader.offset += isPacked ? length * width : (width + 7) >> 3;
    done = end;
  }
}

/** Whether the runs are only one, of at least `count` ones. That is how most columns say that they have no NULL. */
export function isRunOfOnes(bytes: Uint8Array, count: number): boolean {
  const reader = { view: viewOf(bytes), offset: 0 };
  const header = readVarInt(reader);
  return (header & 1) === 0 && header >>> 1 >= count && bytes[reader.offset] === 1;
}

/** Blocks of differences, each less the block's least. Gives the sums in 64 bits, as pairs of words. */
export function unpackDeltas(reader: DataReader, count: number): Int32Array {
  const blockLength = readVarInt(reader);
  const partCount = readVarInt(reader);
  const partLength = blockLength / partCount;
  if (readVarInt(reader) < count || !(partLength > 0 && partLength % 8 === 0))
    throw new Error("a page's differences are damaged");
  const sums = new BigInt64Array(count);
  const words = new Int32Array(sums.buffer);
  const least = new BigInt64Array(1);
  const leastWords = new Int32Array(least.buffer);
  sums[0] = readZigZagBigInt(reader);
  for (let done = 1; done < count; ) {
    least[0] = readZigZagBigInt(reader);
    const widthsAt = reader.offset;
    reader.offset += partCount;
    for (let part = 0; part < partCount && done < count; part++, done += partLength) {
      const width = reader.view.getUint8(widthsAt + part);
      addDeltas(reader, width, leastWords, words, done, Math.min(count, done + partLength));
      reader.offset += (partLength * width) / 8;
    }
  }
  return words;
}

function addDeltas(
  reader: DataReader,
  width: number,
  least: Int32Array,
  words: Int32Array,
  from: number,
  to: number,
) {
  const { view, offset } = reader;
  for (let index = from, bit = 0; index < to; index++, bit += width) {
    const low = bitsAt(view, offset, bit, Math.min(width, 32));
    const high = width > 32 ? bitsAt(view, offset, bit + 32, width - 32) : 0;
    const lows = (words[2 * index - 2] >>> 0) + (least[0] >>> 0) + (low >>> 0);
    words[2 * index] = lows;
    words[2 * index + 1] = words[2 * index - 1] + least[1] + high + Math.floor(lows / 2 ** 32);
  }
}
