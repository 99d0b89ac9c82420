/** Prints the module that a loop ran as, and says which node each line is for. */

import { type Code, moduleOf } from "../wasm/code.ts";
import { withCallsInlined } from "../wasm/inline.ts";
import { emit } from "./emit.ts";
import type { Variant } from "./frame.ts";
import type { Node } from "./ir.ts";
import type { Program } from "./program.ts";

interface PrintedLine {
  readonly text: string;
  readonly indent: number;
  readonly node?: Node;
}

/** What stands on the first line of each form that holds statements. */
const HEADS = new Map([
  ["module", 1],
  ["func", 2],
  ["loop", 1],
  ["if", 2],
  ["then", 1],
  ["else", 1],
]);
const ROW_LEGEND = ";; A turn takes one row. Each $v holds one value of the expression.";
const BLOCK_LEGEND =
  ";; A turn takes 16 rows, in several registers. $v3_4_0 is value 3, in 4-byte lanes, register 0.";
const DECLARATIONS = new Set(["param", "result", "local"]);
const DECLARATIONS_PER_LINE = 4;

export function printLoop(program: Program, variant: Variant): PrintedLine[] {
  const { source, origins } = emit(program, variant);
  const module = moduleOf(source, withCallsInlined);
  const main = module.find((part) => typeof part === "object" && part[1] === "$main") as Code;
  // Assembling moves constants out of the loops, so its statements are copies, in the same order.
  const nodes = new Map<Code, Node>();
  const match = (emitted: Code, assembled: Code) => {
    const node = origins.get(emitted);
    if (node) nodes.set(assembled, node);
    else
      for (const [at, part] of emitted.entries())
        if (typeof part === "object" && typeof assembled[at] === "object") match(part, assembled[at]);
  };
  const body = source.body ?? [];
  match(body, main.slice(-1 - body.length, -1));
  const lines = linesOf(module, 0, undefined, nodes);
  const start = lines.findIndex(({ text }) => text === "(loop");
  const text = variant.blocks === "none" ? ROW_LEGEND : BLOCK_LEGEND;
  return lines.toSpliced(start + 1, 0, { text, indent: lines[start].indent + 1 });
}

function inline(code: Code[number]): string {
  return typeof code === "object" ? `(${code.map(inline).join(" ")})` : String(code);
}

/** An inlined routine is a block, and too long for one line. */
function holdsBlock(code: Code[number]): boolean {
  return typeof code === "object" && (code[0] === "block" || code.some(holdsBlock));
}

function headOf(code: Code): number {
  const head = code.findIndex((part) => typeof part === "object");
  return code[0] === "if" && !holdsBlock(code[1]) ? 2 : head;
}

function linesOf(
  code: Code,
  indent: number,
  outer: Node | undefined,
  nodes: ReadonlyMap<Code, Node>,
): PrintedLine[] {
  const node = nodes.get(code) ?? outer;
  const head = holdsBlock(code) ? headOf(code) : HEADS.get(String(code[0]));
  if (code[0] === "else" && code.length === 1) return [];
  if (!head || (code[0] === "if" && (code[1] as Code)[0] === "result" && !holdsBlock(code)))
    return [{ text: inline(code), indent, node }];

  const rest = code.slice(head) as Code[];
  const declarations = rest.filter(([kind]) => DECLARATIONS.has(String(kind)));
  const lines: PrintedLine[] = [{ text: `(${code.slice(0, head).map(inline).join(" ")}`, indent, node }];
  for (let at = 0; at < declarations.length; at += DECLARATIONS_PER_LINE)
    lines.push({
      text: declarations
        .slice(at, at + DECLARATIONS_PER_LINE)
        .map(inline)
        .join(" "),
      indent: indent + 1,
    });
  for (const statement of rest.slice(declarations.length))
    lines.push(...linesOf(statement, indent + 1, node, nodes));
  const last = lines[lines.length - 1];
  return lines.with(-1, { ...last, text: `${last.text})` });
}
