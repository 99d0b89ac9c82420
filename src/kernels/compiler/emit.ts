/** The emitter: from a program to a WebAssembly function, with a loop over blocks, a loop over rows, or both. */

import { type Code, type FunctionSource, set } from "../wasm/code.ts";
import { load, store } from "../wasm/lanes.ts";
import { forEachBlock, forEachRow } from "../wasm/loops.ts";
import { BlockBody } from "./emit-block.ts";
import { RowBody } from "./emit-row.ts";
import { Frame, type Variant } from "./frame.ts";
import type { Node } from "./ir.ts";
import { laneOf, localTypeOf } from "./ir.ts";
import type { Program } from "./program.ts";

interface Emitted {
  readonly source: FunctionSource;
  readonly origins: ReadonlyMap<Code, Node>;
}

export function emit(program: Program, variant: Variant): Emitted {
  const frame = new Frame(program, variant);
  declareParams(frame);
  const row = new RowBody(frame);
  frame.before.push(...row.invariants());

  const saves: Code[] = [];
  for (const output of program.outputs) {
    const { operand, value } = output;
    if (output.kind === "list") frame.local(`size${operand}`, "i32");
    if (output.kind !== "fold" || output.place) continue;
    const total = frame.local(`total${operand}`, localTypeOf(value.type));
    frame.before.push(set(total, load(laneOf(value.type), `array${operand}`)));
    saves.push(store(laneOf(value.type), `array${operand}`, total));
  }

  const loops: Code[] = [];
  if (variant.blocks !== "none") loops.push(forEachBlock(new BlockBody(frame, row).statements()));
  if (variant.blocks !== "only") loops.push(forEachRow(variant.shape, row.statements()));

  const { params, locals, before, after, origins } = frame;
  const list = program.operands.find((operand) => `size${operand}` in locals);
  const body = [...before, ...loops, ...after, ...saves];
  return { source: { params, locals, body, result: list === undefined ? 0 : `size${list}` }, origins };
}

/** In the order that `Loop.run` passes them. */
function declareParams(frame: Frame): void {
  const { operands, data, outputs, makesText } = frame.program;
  const names = operands.flatMap((operand) => {
    const arrays = frame.indexing(operand).text ? ["array", "bytes", "starts", "sizes"] : ["array"];
    return arrays.map((array) => array + operand);
  });
  names.push(...data.map((node) => `${frame.nameOf(node)}_data`));
  if (outputs.some(({ kind }) => kind === "list")) names.push("packings");
  if (makesText) names.push("buffer", "capacity", "offsets");
  for (const name of names) frame.params[name] = "i32";
}
