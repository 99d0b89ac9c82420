import { copyRange, hashRange, sameRange, viewOf } from "./byte-ranges.ts";
import type { Utf8Dictionary } from "./dictionary.ts";
import { withRoom } from "./layout.ts";
import type { TextCells } from "./text-cells.ts";

/** A hash table with linear probing that numbers the distinct texts. It copies each, since few lie close in a file. */
export class DistinctCells {
  count = 0;
  private entries: Uint8Array = new Uint8Array(256);
  private entriesView = viewOf(this.entries);
  private offsets: Int32Array = new Int32Array(64);
  /** Pairs of a hash, and a code plus one. */
  private slots = new Int32Array(2 * 2048);
  private readonly view: DataView;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  /** So that no file is slow in every run. Codes do not depend on it. */
  private readonly seed = (Math.random() * 2 ** 29) | 0;

  constructor({ bytes, starts, ends }: TextCells) {
    this.view = viewOf(bytes);
    this.starts = starts;
    this.ends = ends;
  }

  codeOf(cell: number): number {
    const { view, slots, offsets } = this;
    const start = this.starts[cell];
    const length = this.ends[cell] - start;
    const hash = hashRange(view, start, length, this.seed);
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const code = slots[slot + 1] - 1;
      if (slots[slot] !== hash || offsets[code + 1] - offsets[code] !== length) continue;
      if (length <= 4 || sameRange(this.entriesView, offsets[code], view, start, length)) return code;
    }
    slots[slot] = hash;
    slots[slot + 1] = this.count + 1;
    return this.add(start, length);
  }

  dictionary(): Utf8Dictionary {
    const offsets = this.offsets.slice(0, this.count + 1);
    return { kind: "utf8", bytes: this.entries.slice(0, offsets[this.count]), offsets, distinct: true };
  }

  private add(start: number, length: number): number {
    const code = this.count++;
    const size = this.offsets[code];
    this.offsets = withRoom(this.offsets, this.count + 1);
    this.offsets[this.count] = size + length;
    if (size + length > this.entries.length) {
      this.entries = withRoom(this.entries, size + length);
      this.entriesView = viewOf(this.entries);
    }
    copyRange(this.view, start, this.entriesView, size, length);
    if (4 * this.count > this.slots.length) this.slots = rehashed(this.slots);
    return code;
  }
}

function rehashed(slots: Int32Array) {
  const larger = new Int32Array(2 * slots.length);
  const mask = larger.length - 2;
  for (let old = 0; old < slots.length; old += 2) {
    if (slots[old + 1] === 0) continue;
    let slot = slots[old] & mask;
    while (larger[slot + 1] !== 0) slot = (slot + 2) & mask;
    larger[slot] = slots[old];
    larger[slot + 1] = slots[old + 1];
  }
  return larger;
}
