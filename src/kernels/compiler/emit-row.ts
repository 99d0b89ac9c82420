/** The body of a loop over single rows. Each node is a local. */

import {
  type Code,
  codeOf,
  i32,
  i64,
  ifElse,
  increase,
  not,
  returnIf,
  set,
  type Term,
  withLocalsRenamed,
} from "../wasm/code.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { copyText } from "../wasm/routines/copy.ts";
import { wide } from "../wasm/routines/wide.ts";
import { sizeOf, span, spanBetween, startOf } from "../wasm/spans.ts";
import { type Frame, NO_ROOM } from "./frame.ts";
import {
  type Call,
  constant,
  type Input,
  laneOf,
  localTypeOf,
  type Node,
  type NodeType,
  type Output,
  TRUE,
} from "./ir.ts";
import { guardOf } from "./program.ts";

export class RowBody {
  constructor(private readonly frame: Frame) {}

  term(node: Node): Term {
    if (node.kind === "chosen") return 1;
    if (node.kind === "deferred") return `${this.frame.nameOf(node.args[0])}_deferred`;
    if (node.kind !== "constant") return this.frame.nameOf(node);
    return node.type === "i128"
      ? wide.constant(BigInt(node.value))
      : codeOf(node.value, localTypeOf(node.type));
  }

  invariants(): Code[] {
    const { frame } = this;
    const reads = frame.program.nodes.flatMap((node) => (frame.isInvariant(node) ? this.compute(node) : []));
    if (!frame.program.makesText) return reads;
    // Kept text ends at `end`. A row makes its own from there to `free`.
    for (const name of ["end", "free", "limit"]) frame.local(name, "i32");
    return [
      ...reads,
      set("end", "buffer"),
      set("limit", i32.add("buffer", "capacity")),
      store("i64", "offsets", 0),
    ];
  }

  statements(): Code[] {
    const { frame } = this;
    const { nodes, outputs, makesText } = frame.program;
    const runs: { readonly guard: Node; readonly body: Code[] }[] = [];
    for (const node of nodes.filter((node) => !frame.isInvariant(node))) {
      const guard = guardOf(node);
      if (runs.at(-1)?.guard !== guard) runs.push({ guard, body: [] });
      runs[runs.length - 1].body.push(...this.compute(node));
    }
    return [
      ...(makesText ? [set("free", "end")] : []),
      ...runs.flatMap(({ guard, body }) => (guard === TRUE ? body : [ifElse(this.term(guard), body)])),
      ...outputs.flatMap((output) => this.write(output).map((code) => frame.of(output.value, code))),
    ];
  }

  private compute(node: Node): Code[] {
    if (node.kind === "constant" || node.kind === "chosen" || node.kind === "deferred") return [];
    const { frame } = this;
    const name = frame.local(frame.nameOf(node), localTypeOf(node.type));
    const define = (value: Term) => [frame.of(node, set(name, value))];
    switch (node.kind) {
      case "input":
        return define(this.read(node));
      case "data":
        return define(node.type === "text" ? span(`${name}_data`, node.array.length) : `${name}_data`);
      case "resize":
        return define(resized(this.term(node.args[0]), node.args[0].type, node.type));
      case "call":
        return this.call(node, name).map((code) => frame.of(node, code));
    }
  }

  private read({ operand, type }: Input): Code {
    const { frame } = this;
    if (frame.indexing(operand).access === "address") return frame.slot(operand, type);
    const value = load(
      type === "text" ? "i32" : laneOf(type),
      frame.slot(operand, type),
      frame.strideOf(operand, type),
    );
    if (type !== "text") return type === "truth" ? i32.and(value, 1) : value;
    const start = load("i32", element(`starts${operand}`, value, 4));
    const size =
      frame.indexing(operand).text === "with sizes"
        ? load("i32", element(`sizes${operand}`, value, 4))
        : i32.sub(load("i32", element(`starts${operand}`, i32.add(value, 1), 4)), start);
    return span(i32.add(`bytes${operand}`, start), size);
  }

  private call(node: Call, name: string): Code[] {
    const { type, operator, args } = node;
    const scalar = operator.onAscii && this.frame.isAscii(node) ? operator.onAscii : operator.scalar;
    const { room, defers, locals = {} } = operator;
    const terms = args.map((arg) => this.term(arg));
    let statements = room
      ? [
          requireRoom(room(...terms), "free"),
          set(name, i64.extend_i32_u("free")),
          set("free", scalar("free", ...terms)),
          set(name, spanBetween(startOf(name), "free")),
        ]
      : [set(name, scalar(...terms))];
    if (defers) {
      const isDeferred = this.frame.local(`${name}_deferred`, "i32");
      const clear = set(name, this.term(constant(type, 0)));
      statements = [set(isDeferred, i32.ne(defers(...terms), 0)), ifElse(isDeferred, [clear], statements)];
    }
    // Another call in this loop may have locals of the same names.
    const renamed = (local: string) =>
      local in locals ? this.frame.local(`${name}_${local}`, locals[local]) : local;
    return operator.locals ? statements.map((code) => withLocalsRenamed(code, renamed)) : statements;
  }

  private write(output: Output): Code[] {
    const { frame } = this;
    const { operand } = output;
    const { type } = output.value;
    const value = this.term(output.value);
    if (output.kind === "list") {
      const append = store("i32", element(`array${operand}`, `size${operand}`, 4), "row");
      // Without a branch, every row is written, and only a wanted one moves the end on.
      return output.branches
        ? [ifElse(value, [append, increase(`size${operand}`)])]
        : [append, increase(`size${operand}`, value)];
    }
    if (output.kind === "fold") {
      const { operator, place } = output;
      if (type === "text")
        return [ifElse(operator.scalar(`total${operand}`, value), keepText(`total${operand}`, value))];
      if (!place) return [set(`total${operand}`, operator.scalar(`total${operand}`, value))];
      const address = i32.add(`array${operand}`, this.term(place));
      const total = frame.local(`total_${type}`, localTypeOf(type));
      return [
        set(total, load(laneOf(type), address)),
        store(laneOf(type), address, operator.scalar(total, value)),
      ];
    }
    const [slot, stride] = [frame.slot(operand, type), frame.strideOf(operand, type)];
    const put =
      type === "text" ? store("i32", slot, "position", stride) : store(laneOf(type), slot, value, stride);
    const puts = output.unless ? ifElse(not(this.term(output.unless)), [put]) : put;
    return type === "text" ? [...appendText(value), puts] : [puts];
  }
}

function requireRoom(size: Term, from: string): Code {
  return returnIf(i32.gt_u(size, i32.sub("limit", from)), NO_ROOM);
}

/** The best text so far is the buffer's only entry. */
function keepText(total: string, text: Term): Code[] {
  return [set("end", "buffer"), ...appendText(text, 0), set(total, spanBetween("buffer", "end"))];
}

/** Text that the row made first is in its place already. */
function appendText(text: Term, entry: Term = "position"): Code[] {
  return [
    ifElse(
      i32.eq(startOf(text), "end"),
      [increase("end", sizeOf(text))],
      [requireRoom(sizeOf(text), "end"), set("end", copyText("end", text))],
    ),
    store("i32", element("offsets", i32.add(entry, 1), 4), i32.sub("end", "buffer")),
  ];
}

export function resized(value: Term, from: NodeType, to: NodeType): Code {
  if (localTypeOf(from) === localTypeOf(to)) return codeOf(value, localTypeOf(to));
  if (from === "i64") return to === "i128" ? wide.from(value) : i32.wrap_i64(value);
  return resized(from === "i128" ? wide.low(value) : i64.extend_i32_s(value), "i64", to);
}
