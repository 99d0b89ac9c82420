/** What the two bodies of a kernel share: its parameters and locals, and the code that runs before and after its loops. */

import { type Code, codeOf, type ValueType } from "../wasm/code.ts";
import { element } from "../wasm/lanes.ts";
import { LOOP_LOCALS, LOOP_PARAMS, type Shape } from "../wasm/loops.ts";
import type { Node, NodeType } from "./ir.ts";
import type { Access } from "./operand.ts";
import { isAsciiData, type Program } from "./program.ts";

export interface Indexing {
  readonly slotBytes: number;
  readonly access: Access;
  readonly isFresh: boolean;
  readonly text?: "with sizes" | "end to end";
  readonly isAscii?: boolean;
}

/** Which rows a kernel visits, and whether it takes them in SIMD blocks. */
export interface Walk {
  readonly shape: Shape;
  readonly blocks: "none" | "then rows" | "only";
}

export interface Variant extends Walk {
  /** For each of the program's operands. */
  readonly indexings: readonly Indexing[];
}

/** A kernel returns this if its text buffer is too small. */
export const NO_ROOM = -1;

export class Frame {
  readonly params: Record<string, ValueType> = { ...LOOP_PARAMS };
  readonly locals: Record<string, ValueType> = { ...LOOP_LOCALS };
  readonly before: Code[] = [];
  readonly after: Code[] = [];
  /** The node that each statement is for. */
  readonly origins = new Map<Code, Node>();

  constructor(
    readonly program: Program,
    readonly variant: Variant,
  ) {}

  /** Declares a local, and gives its name. */
  local(name: string, type: ValueType): string {
    this.locals[name] = type;
    return name;
  }

  /** Notes whom the statement is for. */
  of(node: Node, statement: Code): Code {
    this.origins.set(statement, node);
    return statement;
  }

  nameOf(node: Node): string {
    return `v${this.program.ids.get(node)}`;
  }

  indexing(operand: number): Indexing {
    return this.variant.indexings[this.program.operands.indexOf(operand)];
  }

  /** Bytes from one of the operand's slots to the next. For an integer, that may be more or fewer than its lane has. */
  strideOf(operand: number, type: NodeType): number {
    return type === "i128" ? 16 : this.indexing(operand).slotBytes;
  }

  /** The address of the current row's slot. */
  slot(operand: number, type: NodeType): Code {
    const { access } = this.indexing(operand);
    const array = `array${operand}`;
    return access === "row" || access === "position"
      ? element(array, access, this.strideOf(operand, type))
      : codeOf(array);
  }

  /** Whether all the text that the node has, or reads, is known to be ASCII. */
  isAscii(node: Node): boolean {
    if (node.kind === "call") return node.args.every((arg) => arg.type !== "text" || this.isAscii(arg));
    if (node.kind === "input") return this.indexing(node.operand).isAscii === true;
    return node.kind !== "data" || isAsciiData(node);
  }

  /** It is the same for every row, so it is read before the loops. */
  isInvariant(node: Node): boolean {
    if (node.kind === "input") return ["repeating", "address"].includes(this.indexing(node.operand).access);
    if (node.kind === "resize") return this.isInvariant(node.args[0]);
    return node.kind === "constant" || node.kind === "data";
  }
}
