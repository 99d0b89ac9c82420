/** Kernels are generated and assembled on first use. This is the one cache of them. */

import compile from "watr/compile";
import type { Slots } from "../../table/layout.ts";
import { type FunctionSource, moduleOf } from "./code.ts";
import type { Block } from "./heap.ts";
import { withCallsInlined } from "./inline.ts";

export type Kernel = WebAssembly.Module;

/** An array that a kernel writes. Of a `list`, only as many elements count as the kernel returns. */
export class Written {
  constructor(
    readonly array: Slots,
    readonly mode: "whole" | "partly" | "list",
  ) {}
}

export type Argument = number | Slots | Written | Block;

/** Every new expression is a new kernel, so a long-lived process must forget some. */
export const MAX_KERNELS = 1024;

const kernels = new Map<string, Kernel>();

/** An odometer of the kernels that have been made, and of the time that generating and assembling them took. */
export const compiling = { kernels: 0, milliseconds: 0 };

export function cachedKernelCount(): number {
  return kernels.size;
}

/** So that the next query compiles its expressions anew, as a first run does. */
export function forgetKernels(): void {
  kernels.clear();
}

/** `key` must say all that the code depends on. */
export function kernelFor(key: string, generate: () => FunctionSource): Kernel {
  const known = kernels.get(key);
  if (known) return known;
  const start = performance.now();
  const kernel = new WebAssembly.Module(compile([...moduleOf(generate(), withCallsInlined)]));
  compiling.kernels++;
  compiling.milliseconds += performance.now() - start;
  const [oldest] = kernels.keys();
  if (kernels.size >= MAX_KERNELS) kernels.delete(oldest);
  kernels.set(key, kernel);
  return kernel;
}
