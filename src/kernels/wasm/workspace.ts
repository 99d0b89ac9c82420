/**
 * The WebAssembly memory that kernels work in. It holds a batch's temporaries, then copies of
 * tables' columns that stay resident between queries, then a staging area that any other array is
 * copied through for the length of one call. Nothing outside this file holds an address.
 */
import compile from "watr/compile";
import type { ArrayKind, Slots } from "../../table/vector.ts";
import { type FunctionSource, moduleOf } from "./code.ts";

const MB = 2 ** 20;
const PAGE_BYTES = 65_536;
const TEMPORARY_BYTES = 32 * MB;
const RESIDENT_BYTES = { least: 256 * MB, most: 1024 * MB };
const LEAST_STAGING_BYTES = 16 * MB;
/** Kernels may read this far past the end of any array, and write as far past a temporary. */
const SLACK_BYTES = 320;

/** Growing a memory would detach the temporaries, so a workspace that is too small is replaced instead. */
class Workspace {
  readonly memory: WebAssembly.Memory;
  readonly buffer: ArrayBuffer;
  readonly stagingStart: number;
  readonly residents = new WeakMap<ArrayBufferLike, number>();
  residentEnd = TEMPORARY_BYTES;
  temporaryEnd = 0;
  /** Each kernel's instance on this memory, by its id. */
  readonly instances: Run[] = [];
  private readonly views: readonly [Uint8Array, Int32Array, BigInt64Array, Float64Array];

  /** Pages cost nothing until they are touched. */
  constructor(
    readonly residentBytes: number,
    readonly stagingBytes: number,
  ) {
    this.stagingStart = TEMPORARY_BYTES + padded(residentBytes);
    const pages = Math.ceil((this.stagingStart + stagingBytes) / PAGE_BYTES);
    this.memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const buffer = this.memory.buffer;
    this.buffer = buffer;
    this.views = [
      new Uint8Array(buffer),
      new Int32Array(buffer),
      new BigInt64Array(buffer),
      new Float64Array(buffer),
    ];
  }

  /** Where the array already is, or can stay, in this memory. */
  find(array: Slots): number | undefined {
    const { buffer } = array;
    if (buffer === this.buffer) return array.byteOffset;
    if (!immutable.has(buffer)) return undefined;
    const start = this.residents.get(buffer) ?? this.admit(buffer);
    return start === undefined ? undefined : start + array.byteOffset;
  }

  clear(address: number, bytes: number): void {
    this.views[0].fill(0, address, address + bytes);
  }

  copyIn(array: Slots, address: number): void {
    const view = this.viewLike(array);
    const index = address / array.BYTES_PER_ELEMENT;
    if (array.length === 1) view[index] = (array as Uint8Array)[0];
    else view.set(array as Uint8Array, index);
  }

  copyOut(array: Slots, address: number, length: number): void {
    const index = address / array.BYTES_PER_ELEMENT;
    if (length > 0) (array as Uint8Array).set(this.viewLike(array).subarray(index, index + length));
  }

  /** Typed as bytes, since TypeScript cannot tell that it matches the array. */
  private viewLike(array: Slots): Uint8Array {
    const width = array.BYTES_PER_ELEMENT;
    return this.views[width === 1 ? 0 : width === 4 ? 1 : array instanceof BigInt64Array ? 2 : 3] as never;
  }

  private admit(buffer: ArrayBufferLike): number | undefined {
    const address = this.residentEnd;
    if (address + padded(buffer.byteLength) > this.stagingStart) return undefined;
    this.residentEnd += padded(buffer.byteLength);
    this.copyIn(new Uint8Array(buffer), address);
    this.residents.set(buffer, address);
    return address;
  }
}

/** With slack, and ending on a cache line. */
function padded(bytes: number): number {
  return Math.ceil((bytes + SLACK_BYTES) / 64) * 64;
}

/** Buffers that never change, and so may stay resident. */
const immutable = new WeakSet<ArrayBufferLike>();
let workspace = new Workspace(RESIDENT_BYTES.least, LEAST_STAGING_BYTES);
let isInBatch = false;

/** Call before a scan, with the arrays that it may read and nobody will write. */
export function allowResidency(arrays: readonly (Slots | null)[]): void {
  let total = 0;
  let missing = 0;
  for (const buffer of new Set(arrays.flatMap((array) => (array ? [array.buffer] : [])))) {
    immutable.add(buffer);
    total += padded(buffer.byteLength);
    if (!workspace.residents.has(buffer)) missing += padded(buffer.byteLength);
  }
  const { residentEnd, residentBytes, stagingStart } = workspace;
  const holdsOthers = residentEnd - TEMPORARY_BYTES > total - missing;
  // Starting afresh also drops the columns of tables that are gone.
  if (residentEnd + missing > stagingStart && (holdsOthers || residentBytes < RESIDENT_BYTES.most)) {
    const room = Math.min(Math.max(2 * total, RESIDENT_BYTES.least), RESIDENT_BYTES.most);
    workspace = new Workspace(room, LEAST_STAGING_BYTES);
  }
}

/** For constant data that many calls read. */
export function keepResident<T extends Slots>(array: T): T {
  immutable.add(array.buffer);
  return array;
}

/** Whether a kernel can read the array without its being copied for each call. */
export function isResident(array: Slots): boolean {
  return workspace.find(array) !== undefined;
}

export function isTemporary(array: Slots): boolean {
  return array.buffer === workspace.buffer;
}

/** Call at the start of a batch. The temporaries of the one before are overwritten from now on. */
export function beginTemporaries(): void {
  workspace.temporaryEnd = 0;
  isInBatch = true;
}

export function endTemporaries(): void {
  isInBatch = false;
}

/** Runs `action` with ordinary arrays for temporaries, so that what it builds outlives the batch. */
export function lasting<T>(action: () => T): T {
  const before = isInBatch;
  isInBatch = false;
  try {
    return action();
  } finally {
    isInBatch = before;
  }
}

/** An array that kernels use in place, holding leftovers. Outside a batch, or without room, an ordinary one. */
export function temporary<T extends Slots>(Kind: ArrayKind<T>, length: number): T {
  const start = workspace.temporaryEnd;
  const end = start + padded(length * Kind.BYTES_PER_ELEMENT);
  if (!isInBatch || end > TEMPORARY_BYTES) return new Kind(length);
  workspace.temporaryEnd = end;
  return new Kind(workspace.buffer, start, length);
}

/** Clears a new temporary. An ordinary array starts clear. */
export function zeroed<T extends Slots>(array: T): T {
  if (isTemporary(array)) workspace.clear(array.byteOffset, array.byteLength);
  return array;
}

type Run = (...addressesAndCounts: number[]) => number;

export interface Kernel {
  readonly module: WebAssembly.Module;
  readonly id: number;
}

const kernels = new Map<string, Map<number, Kernel>>();

let kernelCount = 0;

/** A variant of the kernel called `key`, which is generated and assembled on first use. */
export function kernelFor(key: string, variant: number, generate: () => FunctionSource): Kernel {
  const known = kernels.get(key)?.get(variant);
  if (known) return known;
  const module = new WebAssembly.Module(compile([...moduleOf(generate())]));
  const kernel = { module, id: kernelCount++ };
  kernels.set(key, (kernels.get(key) ?? new Map()).set(variant, kernel));
  return kernel;
}

function instanceOf({ module, id }: Kernel): Run {
  const { instances, memory } = workspace;
  instances[id] ??= new WebAssembly.Instance(module, { workspace: { memory }, Math: Math as never }).exports
    .run as Run;
  return instances[id];
}

/** An array that a kernel writes. Of a `list`, only as many elements count as the kernel returns. */
export class Written {
  constructor(
    readonly array: Slots,
    readonly mode: "whole" | "partly" | "list",
  ) {}
}

export type Argument = number | Slots | Written;

/** Calls the kernel, with each array replaced by its address. */
export function invoke(kernel: Kernel, args: readonly Argument[]): number {
  const { stagingStart, stagingBytes, residentBytes } = workspace;
  const addresses: number[] = [];
  let free = stagingStart;
  for (const arg of args) {
    if (typeof arg === "number") {
      addresses.push(arg);
      continue;
    }
    const array = arg instanceof Written ? arg.array : arg;
    // One value is quicker to copy than to look for.
    const address = array.length === 1 && array === arg ? undefined : workspace.find(array);
    addresses.push(address ?? free);
    if (address !== undefined) continue;
    const end = free + padded(array.byteLength);
    if (end > stagingStart + stagingBytes) {
      workspace = new Workspace(residentBytes, 2 * (end - stagingStart));
      return invoke(kernel, args);
    }
    if (!(arg instanceof Written) || arg.mode === "partly") workspace.copyIn(array, free);
    free = end;
  }

  const result = instanceOf(kernel)(...addresses);
  for (let index = 0; free > stagingStart && index < args.length; index++) {
    const arg = args[index];
    if (arg instanceof Written && addresses[index] >= stagingStart)
      workspace.copyOut(arg.array, addresses[index], arg.mode === "list" ? result : arg.array.length);
  }
  return result;
}
