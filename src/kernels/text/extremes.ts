/** The least or the greatest of some texts. */

import { type Rows, selectedRows, type Vector } from "../../table/vector.ts";
import { call, input } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import type { Arena } from "../memory/arena.ts";
import type { Term } from "../wasm/code.ts";
import { after, any, i32, ifElse, not, set } from "../wasm/code.ts";
import { compareText } from "../wasm/routines/search.ts";
import { textOperand } from "./text-operands.ts";

/** Each row stores the best row so far, in the one slot of the output. */
function bestRow(name: string, isBetter: typeof i32.lt_s): Loop {
  const scalar = (text: Term) => {
    const wins = any(not("position"), isBetter(compareText(text, "best"), 0));
    return after([ifElse(wins, [set("best", text), set("bestRow", "row")])], "i32", "bestRow");
  };
  const value = call("i32", { name, locals: { best: "i64", bestRow: "i32" }, scalar }, [input("text", 0)]);
  return new Loop([{ kind: "store", operand: 1, value }]);
}

const BEST_ROW = { least: bestRow("least row", i32.lt_s), greatest: bestRow("greatest row", i32.gt_s) };

/** The row with the least text, or the greatest. All the rows, if the text is out of reach. */
export function extremeCandidates(
  arena: Arena,
  text: Vector,
  rows: Rows,
  which: keyof typeof BEST_ROW,
): Rows {
  const operand = textOperand(arena, text, rows);
  if (!operand) return rows;
  const cell = arena.allocate(Int32Array, 1);
  BEST_ROW[which].run(arena, [operand, { array: cell, access: "repeating" }], rows);
  return selectedRows(cell);
}
