/** Loops over short ranges of bytes, a word at a time. A call into the runtime would cost more than the loop. */

export function viewOf({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

export function copyRange(
  source: DataView,
  from: number,
  target: DataView,
  to: number,
  length: number,
): void {
  if (length < 8) {
    for (let at = 0; at < length; at++) target.setUint8(to + at, source.getUint8(from + at));
    return;
  }
  // The last eight bytes may overlap those before them.
  for (let next = 0; next < length; next += 8) {
    const at = Math.min(next, length - 8);
    target.setInt32(to + at, source.getInt32(from + at, true), true);
    target.setInt32(to + at + 4, source.getInt32(from + at + 4, true), true);
  }
}

export function sameRange(a: DataView, first: number, b: DataView, second: number, length: number): boolean {
  let at = 0;
  for (; at + 4 < length; at += 4)
    if (a.getInt32(first + at, true) !== b.getInt32(second + at, true)) return false;
  if (length >= 4) return a.getInt32(first + length - 4, true) === b.getInt32(second + length - 4, true);
  for (; at < length; at++) if (a.getUint8(first + at) !== b.getUint8(second + at)) return false;
  return true;
}

/** Mixing loses nothing, so two ranges of one length, up to four bytes, are the same if their hashes are. */
export function hashRange(view: DataView, start: number, length: number, seed: number): number {
  const end = start + length;
  let hash = seed + length;
  let at = start;
  for (; at + 4 <= end; at += 4) hash = mix(hash ^ view.getInt32(at, true));
  let tail = 0;
  for (; at < end; at++) tail = (tail << 8) | view.getUint8(at);
  return mix(mix(hash ^ tail));
}

function mix(word: number): number {
  const product = Math.imul(word, 0x9e3779b1);
  return product ^ (product >>> 15);
}
