/** What the operators' hand-written kernels share. */
import type { Slots } from "../../table/layout.ts";
import type { Rows } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import {
  type Code,
  type FunctionSource,
  i32,
  ifElse,
  increase,
  type Locals,
  set,
  type Term,
  whileLoop,
} from "./code.ts";
import { type Argument, kernelFor, Written } from "./kernel.ts";
import { element, load, store } from "./lanes.ts";
import { least } from "./routines/numbers.ts";

/** Several arguments that go together, and bring their own names and locals. */
export abstract class ArgumentGroup {
  abstract addArguments(list: Argument[]): void;
  abstract get parameters(): string[];
  abstract get locals(): Locals;
}

/** A kernel's arguments, by the names of its parameters. */
export type Arguments = Readonly<Record<string, Argument | ArgumentGroup | ArgumentGroup[]>>;

/** Runs a hand-written kernel. Its `key` must tell apart all that its code, or the names of its arguments, depend on. */
export function runKernel(
  memory: Memory,
  key: string,
  args: Arguments,
  generate: () => Omit<FunctionSource, "params">,
): number {
  const list: Argument[] = [];
  for (const arg of Object.values(args)) {
    if (arg instanceof ArgumentGroup) arg.addArguments(list);
    else if (Array.isArray(arg)) for (const group of arg) group.addArguments(list);
    else list.push(arg);
  }
  return memory.run(
    kernelFor(key, () => withParameters(args, generate())),
    list,
  );
}

function withParameters(args: Arguments, source: Omit<FunctionSource, "params">): FunctionSource {
  const flat = Object.entries(args).flatMap(([name, arg]): (string | ArgumentGroup)[] =>
    arg instanceof ArgumentGroup || Array.isArray(arg) ? [arg].flat() : [name],
  );
  const groups = flat.filter((part) => typeof part !== "string");
  return {
    ...source,
    params: integers(...flat.flatMap((part) => (typeof part === "string" ? part : part.parameters))),
    locals: Object.assign({}, source.locals, ...groups.map(({ locals }) => locals)),
  };
}

export function integers(...names: string[]): Locals {
  return Object.fromEntries(names.map((name) => [name, "i32"]));
}

/** State of more bytes than this is mostly not in the cache. */
const CACHED_BYTES = 2 ** 19;
const ROWS_AHEAD = 256;

export function isFar({ byteLength }: { readonly byteLength: number }): boolean {
  return byteLength > CACHED_BYTES;
}

/** A loop over rows, through their list if they have one. It sets the locals `position` and `row`. */
export class RowLoop extends ArgumentGroup {
  readonly shape: "listed" | "dense";

  constructor(private readonly rows: Rows) {
    super();
    this.shape = rows.selection ? "listed" : "dense";
  }

  addArguments(list: Argument[]): void {
    list.push(this.rows.count, this.rows.selection ?? 0);
  }

  get parameters(): string[] {
    return ["count", "chosen"];
  }

  get locals(): Locals {
    return integers("position", "row", "firstAhead", "endAhead", "bytesRead");
  }

  /**
   * `far` is an address that the body will read, and that is not in the cache. A processor looks only so many
   * instructions ahead, so a long body waits for each in turn. A short loop first fetches them many at a time.
   */
  each(body: readonly Code[], far?: Term): Code {
    if (!far) return this.until("count", body);
    return whileLoop(i32.lt_u("position", "count"), [
      set("firstAhead", "position"),
      set("endAhead", least(i32.add("firstAhead", ROWS_AHEAD), "count")),
      set("bytesRead", 0),
      this.until("endAhead", [increase("bytesRead", load("i8", far))]),
      // It never holds, but a value that nothing uses would not be read.
      ifElse(i32.lt_s("bytesRead", 0), [["unreachable"]]),
      set("position", "firstAhead"),
      this.until("endAhead", body),
    ]);
  }

  private until(end: string, body: readonly Code[]): Code {
    const row = this.shape === "dense" ? "position" : numberAt("chosen", "position");
    return whileLoop(i32.lt_u("position", end), [set("row", row), ...body, increase("position")]);
  }
}

const QUAD_ROWS = 4;

/** Over the rows below `count`, four at a time, from the local `row`. The last turn may overshoot. */
export function forEachQuad(body: readonly Code[]): Code {
  return whileLoop(i32.lt_u("row", "count"), [...body, increase("row", QUAD_ROWS)]);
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
