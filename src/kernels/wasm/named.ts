import type { Memory } from "../memory/memory.ts";
import type { FunctionSource, Locals } from "./code.ts";
import { type Argument, kernelFor } from "./kernel.ts";

/** A kernel's arguments, by the names of its parameters. */
export type Arguments = Readonly<Record<string, Argument>>;

/** Runs a hand-written kernel. Its `key` must tell apart all that its code, or the names of its arguments, depend on. */
export function runKernel(
  memory: Memory,
  key: string,
  args: Arguments,
  generate: () => Omit<FunctionSource, "params">,
): number {
  const kernel = kernelFor(key, 0, () => ({ params: integers(...Object.keys(args)), ...generate() }));
  return memory.run(kernel, Object.values(args));
}

export function integers(...names: string[]): Locals {
  return Object.fromEntries(names.map((name) => [name, "i32"]));
}
