/**
 * The WebAssembly memory that kernels work in. It holds a batch's arrays, then copies of tables'
 * columns that stay resident between queries, then a staging area that any other array is copied
 * through for the length of one call, and last the state of one query's operators.
 */
import type { Slots } from "../../table/layout.ts";
import { type Argument, type Kernel, Written } from "./kernel.ts";

const PAGE_BYTES = 65_536;
/** Kernels may read this far past the end of any array, and write as far past one in the batch's region. */
const SLACK_BYTES = 320;

/** The bytes in each region. */
export interface Regions {
  readonly batch: number;
  readonly resident: number;
  readonly staging: number;
  readonly state: number;
}

/** With slack, and ending on a cache line. */
export function padded(bytes: number): number {
  return Math.ceil((bytes + SLACK_BYTES) / 64) * 64;
}

/** Where an array already is in the workspace, if it is. */
type Locate = (array: Slots) => number | undefined;

type Run = (...addressesAndCounts: number[]) => number;

/** Growing a memory would detach every array in it, so a workspace that is too small is replaced instead. */
export class Workspace {
  readonly buffer: ArrayBuffer;
  readonly stateStart: number;
  /** How much of the resident region is taken. */
  residentBytes = 0;
  private readonly memory: WebAssembly.Memory;
  private readonly residentStart: number;
  private readonly stagingStart: number;
  private readonly residents = new WeakMap<ArrayBufferLike, number>();
  private readonly instances = new WeakMap<Kernel, Run>();
  private readonly views: readonly [Uint8Array, Int32Array, BigInt64Array, Float64Array];

  /** Pages cost nothing until they are touched. */
  constructor(readonly regions: Regions) {
    this.residentStart = padded(regions.batch);
    this.stagingStart = this.residentStart + padded(regions.resident);
    this.stateStart = this.stagingStart + padded(regions.staging);
    const pages = Math.ceil((this.stateStart + regions.state) / PAGE_BYTES);
    this.memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const { buffer } = this.memory;
    this.buffer = buffer;
    this.views = [
      new Uint8Array(buffer),
      new Int32Array(buffer),
      new BigInt64Array(buffer),
      new Float64Array(buffer),
    ];
  }

  holds(buffer: ArrayBufferLike): boolean {
    return this.residents.has(buffer);
  }

  /** Where the array already is in this memory. One of the `immutable` ones moves in if there is room. */
  find(array: Slots, immutable: ReadonlySet<ArrayBufferLike>): number | undefined {
    const { buffer } = array;
    if (buffer === this.buffer) return array.byteOffset;
    if (!immutable.has(buffer)) return undefined;
    const start = this.residents.get(buffer) ?? this.admit(buffer);
    return start === undefined ? undefined : start + array.byteOffset;
  }

  clear(address: number, bytes: number): void {
    this.views[0].fill(0, address, address + bytes);
  }

  /** The bytes of the state region from an offset on. */
  state(offset: number, bytes: number): Uint8Array {
    return new Uint8Array(this.buffer, this.stateStart + offset, bytes);
  }

  /** Calls the kernel, with each array replaced by its address. Undefined, with nothing done, if staging is too small. */
  run(kernel: Kernel, args: readonly Argument[], locate: Locate): number | undefined {
    const { stagingStart } = this;
    const addresses = new Array<number>(args.length);
    let free = stagingStart;
    let stagesOutput = false;
    for (let index = 0; index < args.length; index++) {
      const arg = args[index];
      const isInput = ArrayBuffer.isView(arg);
      if (!isInput && !(arg instanceof Written)) {
        addresses[index] = typeof arg === "number" ? arg : this.stateStart + arg.offset;
        continue;
      }
      const array = isInput ? arg : arg.array;
      // One value is quicker to copy than to look for.
      const address = isInput && array.length === 1 ? undefined : locate(array);
      addresses[index] = address ?? free;
      if (address !== undefined) continue;
      const end = free + padded(array.byteLength);
      if (end > stagingStart + this.regions.staging) return undefined;
      if (isInput || arg.mode === "partly") this.copyIn(array, free);
      stagesOutput ||= !isInput;
      free = end;
    }

    const result = this.instanceOf(kernel)(...addresses);
    for (let index = 0; stagesOutput && index < args.length; index++) {
      const arg = args[index];
      if (arg instanceof Written && addresses[index] >= stagingStart && addresses[index] < free)
        this.copyOut(arg.array, addresses[index], arg.mode === "list" ? result : arg.array.length);
    }
    return result;
  }

  private instanceOf(kernel: Kernel): Run {
    const known = this.instances.get(kernel);
    if (known) return known;
    const imports = { workspace: { memory: this.memory }, Math: Math as never };
    const run = new WebAssembly.Instance(kernel, imports).exports.run as Run;
    this.instances.set(kernel, run);
    return run;
  }

  private copyIn(array: Slots, address: number): void {
    const view = this.viewLike(array);
    const index = address / array.BYTES_PER_ELEMENT;
    if (array.length === 1) view[index] = (array as Uint8Array)[0];
    else view.set(array as Uint8Array, index);
  }

  private copyOut(array: Slots, address: number, length: number): void {
    const index = address / array.BYTES_PER_ELEMENT;
    if (length > 0) (array as Uint8Array).set(this.viewLike(array).subarray(index, index + length));
  }

  /** Typed as bytes, since TypeScript cannot tell that it matches the array. */
  private viewLike(array: Slots): Uint8Array {
    const width = array.BYTES_PER_ELEMENT;
    return this.views[width === 1 ? 0 : width === 4 ? 1 : array instanceof BigInt64Array ? 2 : 3] as never;
  }

  private admit(buffer: ArrayBufferLike): number | undefined {
    if (this.residentBytes + padded(buffer.byteLength) > this.regions.resident) return undefined;
    const address = this.residentStart + this.residentBytes;
    this.residentBytes += padded(buffer.byteLength);
    this.copyIn(new Uint8Array(buffer), address);
    this.residents.set(buffer, address);
    return address;
  }
}
