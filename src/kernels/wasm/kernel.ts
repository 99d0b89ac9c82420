/** Kernels are generated and assembled on first use. This is the one cache of them. */
import compile from "watr/compile";
import type { Slots } from "../../table/layout.ts";
import { type FunctionSource, moduleOf } from "./code.ts";
import type { Block } from "./heap.ts";

export type Kernel = WebAssembly.Module;

/** An array that a kernel writes. Of a `list`, only as many elements count as the kernel returns. */
export class Written {
  constructor(
    readonly array: Slots,
    readonly mode: "whole" | "partly" | "list",
  ) {}
}

export type Argument = number | Slots | Written | Block;

/** Every new shape of fused expression is a new kernel, so a long-lived process must forget some. */
export const MAX_KERNELS = 1024;

const kernels = new Map<string, Map<number, Kernel>>();

export function cachedKernelCount(): number {
  let count = 0;
  for (const variants of kernels.values()) count += variants.size;
  return count;
}

export function kernelFor(key: string, variant: number, generate: () => FunctionSource): Kernel {
  const known = kernels.get(key)?.get(variant);
  if (known) return known;
  const kernel = new WebAssembly.Module(compile([...moduleOf(generate())]));
  const [oldest] = kernels.keys();
  if (cachedKernelCount() >= MAX_KERNELS) kernels.delete(oldest);
  kernels.set(key, (kernels.get(key) ?? new Map()).set(variant, kernel));
  return kernel;
}
