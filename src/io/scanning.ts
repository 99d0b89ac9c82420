/** What the scanners of CSV and JSON share. They test four bytes at a time, as one little-endian word. */

export function everyByte(byte: number): number {
  return Math.imul(byte, 0x01010101);
}

/** Zero if no byte is below the limit. Otherwise its lowest set bit lies in the first that is. */
export function bytesBelow(word: number, limit: number): number {
  return (word - everyByte(limit)) & ~word & 0x80808080;
}

/** The place of the byte that holds the lowest set bit. */
export function firstByte(found: number): number {
  return (31 - Math.clz32(found & -found)) >> 3;
}

/** How much room to make when it has run out. The first rows may be unlike the rest, so they are trusted only so far. */
export function growthFactor(bytesDone: number, byteCount: number): number {
  return Math.max(2, Math.min((1.05 * byteCount) / bytesDone, 32));
}
