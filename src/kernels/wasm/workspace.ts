/**
 * The one WebAssembly memory. Tables' columns stay resident at the bottom; every other array is
 * copied in above them for the length of one call. Nothing outside this file holds an address.
 */
import compile from "watr/compile";
import print from "watr/print";
import type { Slots } from "../../table/vector.ts";
import { type KernelSource, moduleOf } from "./code.ts";

const PAGE_BYTES = 65_536;
const RESIDENT_BUDGET = 512 * 2 ** 20;
/** SIMD loops may read, but never use, this far past an array's end. */
const PADDING = 64;

const memory = new WebAssembly.Memory({ initial: 16 });
let heap = new Uint8Array(memory.buffer);

/** Buffers that never change, and so may stay resident. */
const immutable = new WeakSet<ArrayBufferLike>();
let residents = new WeakMap<ArrayBufferLike, number>();
let residentEnd = 0;

export type Kernel = (...addressesAndCounts: number[]) => number;

const kernels = new Map<string, Kernel>();

/** The kernel called `key`, which is generated and assembled on first use. */
export function kernelFor(key: string, generate: () => KernelSource): Kernel {
  let kernel = kernels.get(key);
  if (!kernel) {
    const module = new WebAssembly.Module(compile(print([...moduleOf(generate())])));
    kernel = new WebAssembly.Instance(module, { workspace: { memory } }).exports.run as Kernel;
    kernels.set(key, kernel);
  }
  return kernel;
}

/** Call before a scan, with the arrays that it may read and nobody will write. */
export function allowResidency(arrays: readonly (Slots | null)[]): void {
  // Evicting only between scans keeps a table larger than the budget from being copied in over and over.
  if (residentEnd > RESIDENT_BUDGET / 2) {
    residents = new WeakMap();
    residentEnd = 0;
  }
  for (const array of arrays) if (array) immutable.add(array.buffer);
}

/** `write` arrays are copied out after the call, and `update` arrays both in and out. */
export type Argument = number | Slots | { readonly mode: "write" | "update" | "list"; readonly array: Slots };

/** Calls the kernel, with each array replaced by its address. Of a `list`, only as many elements as the kernel returns are copied out. */
export function invoke(kernel: Kernel, args: readonly Argument[]): number {
  for (const arg of args) if (ArrayBuffer.isView(arg)) admit(arg.buffer);

  let free = residentEnd;
  const addresses = args.map((arg) => {
    if (typeof arg === "number") return arg;
    const isInput = ArrayBuffer.isView(arg);
    const array = isInput ? arg : arg.array;
    const resident = isInput ? residents.get(array.buffer) : undefined;
    if (resident !== undefined) return resident + array.byteOffset;
    const address = free;
    free = reserve(address, array.byteLength);
    if (isInput || arg.mode === "update") heap.set(bytesOf(array), address);
    return address;
  });

  const result = kernel(...addresses);
  args.forEach((arg, index) => {
    if (typeof arg === "number" || ArrayBuffer.isView(arg)) return;
    const length = arg.mode === "list" ? result * arg.array.BYTES_PER_ELEMENT : arg.array.byteLength;
    if (length > 0) bytesOf(arg.array).set(heap.subarray(addresses[index], addresses[index] + length));
  });
  return result;
}

function bytesOf(array: Slots): Uint8Array {
  return array instanceof Uint8Array
    ? array
    : new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

function admit(buffer: ArrayBufferLike): void {
  if (!immutable.has(buffer) || residents.has(buffer) || residentEnd + buffer.byteLength > RESIDENT_BUDGET)
    return;
  const address = residentEnd;
  residentEnd = reserve(address, buffer.byteLength);
  heap.set(new Uint8Array(buffer), address);
  residents.set(buffer, address);
}

/** Makes room for `bytes` at `address`, and returns the next aligned address. */
function reserve(address: number, bytes: number): number {
  const end = address + Math.ceil(bytes / 16) * 16;
  if (end + PADDING > heap.length) {
    memory.grow(Math.ceil((end + PADDING - heap.length) / PAGE_BYTES));
    heap = new Uint8Array(memory.buffer);
  }
  return end;
}
