import type { ArrayKind, Slots } from "../../table/layout.ts";
import { Block } from "../wasm/heap.ts";
import type { Memory } from "./memory.ts";

/**
 * An operator's growing array. It lives in the kernels' memory until it is freed or the execution
 * ends, so a kernel that is given it works on it in place.
 */
export class StateArray<T extends Slots = Slots> extends Block {
  constructor(
    private readonly memory: Memory,
    private readonly Kind: ArrayKind<T>,
    length = 0,
  ) {
    super();
    this.extend(length);
  }

  get length(): number {
    return this.byteLength / this.Kind.BYTES_PER_ELEMENT;
  }

  /** The elements, for now: any call that allocates or runs a kernel may move them. */
  view(): T {
    return this.memory.viewOf(this, this.Kind);
  }

  /** Makes it at least this long. The new elements are zero. */
  extend(length: number): this {
    const known = this.byteLength;
    if (length <= this.length) return this;
    this.resize(length);
    this.memory.viewOf(this, Uint8Array).fill(0, known);
    return this;
  }

  /** Any new elements hold leftovers. */
  resize(length: number): this {
    this.memory.resize(this, length * this.Kind.BYTES_PER_ELEMENT);
    return this;
  }

  /** Leaves it empty, and its bytes to others. */
  free(): this {
    return this.resize(0);
  }
}
