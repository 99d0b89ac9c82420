/** What the operators' hand-written kernels share. */
import type { Slots } from "../../table/layout.ts";
import type { Rows } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import { type Code, type FunctionSource, increase, type Locals, type Term } from "./code.ts";
import { type Argument, kernelFor, Written } from "./kernel.ts";
import { element, load, store } from "./lanes.ts";
import { forEachRow, SHAPE, type Shape } from "./loops.ts";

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

/** A loop over rows, through their list if they have one. It sets the locals `position` and `row`. */
export class RowLoop {
  readonly shape: Shape;
  readonly arguments: Arguments;

  constructor({ count, selection }: Rows) {
    this.shape = selection ? SHAPE.selection : SHAPE.dense;
    this.arguments = { count, chosen: selection ?? 0 };
  }

  rowAt(position: Term): Term {
    return this.shape === SHAPE.dense ? position : numberAt("chosen", position);
  }

  /** The loop as a kernel's whole body, with its locals. */
  around(body: readonly Code[], locals: Locals = {}): Pick<FunctionSource, "locals" | "body"> {
    return { locals: { ...integers("position", "row"), ...locals }, body: [forEachRow(this.shape, body)] };
  }
}

export function numberAt(array: Term, index: Term): Code {
  return load("i32", element(array, index, 4));
}

export function setNumber(array: Term, index: Term, value: Term): Code {
  return store("i32", element(array, index, 4), value);
}

/** Puts `row` on a list whose length is the local `size`. With a condition there is still no branch. */
export function listRow(list: string, size: string, condition: Term = 1): Code[] {
  return [setNumber(list, size, "row"), increase(size, condition)];
}

/** An array that a kernel changes. */
export function changed(array: Slots): Written {
  return new Written(array, "partly");
}
