/** What an engine may know about the loops, to choose between them and to draw them. */
import type { Operation } from "../values/operation.ts";
import type { Value } from "../values/types.ts";
import { bytesOf, type Call, type Node } from "./compiler/ir.ts";
import type { Loop } from "./compiler/loop.ts";
import { instructionsIn } from "./wasm/code.ts";
import { containmentOf } from "./wasm/instructions/index.ts";
import { VECTOR_BYTES } from "./wasm/lanes.ts";

export { WORD_ROWS } from "./wasm/loops.ts";

/** Whether one search through a batch's bytes can answer it for every row. */
export function isSearch(operation: Operation, constant?: Value): boolean {
  return containmentOf(operation, constant) !== undefined;
}

export function ranInBlocks(loop?: Loop): boolean {
  return loop?.latest !== undefined && loop.latest.blocks !== "none";
}

/** What computes the loop's first output, if it last ran in SIMD blocks. */
export function simdLoopOf(loop: Loop): { lanes: number; instructions: string[] } | undefined {
  if (!ranInBlocks(loop)) return undefined;
  const { value } = loop.program.outputs[0];
  const calls = new Set<Call>();
  const visit = (node: Node) => {
    if (!("args" in node) || calls.has(node as Call)) return;
    node.args.forEach(visit);
    if (node.kind === "call") calls.add(node);
  };
  visit(value);
  const names = [...calls].flatMap(({ operator, args }) =>
    instructionsIn(operator.simd?.(...args.map(() => "operand")) ?? []),
  );
  const widths = [...calls].flatMap(({ args }) => args.map(({ type }) => bytesOf(type)));
  return {
    lanes: VECTOR_BYTES / Math.max(...(widths.length > 0 ? widths : [bytesOf(value.type)])),
    instructions: names.length > 0 ? [...new Set(names)] : ["v128.load", "v128.store"],
  };
}
export { compiling, forgetKernels } from "./wasm/kernel.ts";
