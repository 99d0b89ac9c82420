import { viewOf } from "../../table/byte-ranges.ts";

/**
 * LZ4's frame format, which Arrow uses. Parquet's decoders take one block at a time, and that is not
 * enough here, since a frame's blocks may copy from the blocks before them.
 */
const MAGIC = 0x184d2204;
const FLAG = { dictionaryId: 1, contentSize: 8, blockChecksum: 16 };
const UNCOMPRESSED = 2 ** 31;
const SHORTEST_MATCH = 4;

export function decodeLz4Frame(frame: Uint8Array, length: number): Uint8Array {
  const view = viewOf(frame);
  if (view.getUint32(0, true) !== MAGIC) throw new Error("an LZ4 frame has no header");
  const flags = frame[4];
  const output = new Uint8Array(length);
  let written = 0;
  let at = 7 + (flags & FLAG.contentSize ? 8 : 0) + (flags & FLAG.dictionaryId ? 4 : 0);
  for (let header = view.getUint32(at, true); header !== 0; header = view.getUint32(at, true)) {
    const block = frame.subarray(at + 4, at + 4 + (header % UNCOMPRESSED));
    if (header >= UNCOMPRESSED) output.set(block, written);
    written = header >= UNCOMPRESSED ? written + block.length : decodeBlock(block, output, written);
    at += 4 + block.length + (flags & FLAG.blockChecksum ? 4 : 0);
  }
  if (written !== length) throw new Error("an LZ4 frame is not as long as it says");
  return output;
}

/** A block alternates literal bytes with copies of earlier output. Returns where the output now ends. */
function decodeBlock(block: Uint8Array, output: Uint8Array, start: number): number {
  let at = 0;
  let end = start;
  const extended = (nibble: number) => {
    let count = nibble;
    for (let more = nibble === 15; more; more = block[at++] === 255) count += block[at];
    return count;
  };
  while (at < block.length) {
    const token = block[at++];
    const literals = extended(token >> 4);
    if (!(end + literals <= output.length)) throw new Error("an LZ4 block is too long");
    for (const stop = end + literals; end < stop; ) output[end++] = block[at++];
    if (at >= block.length) break;
    const distance = block[at++] | (block[at++] << 8);
    const stop = end + extended(token & 15) + SHORTEST_MATCH;
    if (distance === 0 || distance > end || !(stop <= output.length))
      throw new Error("an LZ4 block copies from outside itself");
    for (; end < stop; end++) output[end] = output[end - distance];
  }
  return end;
}
