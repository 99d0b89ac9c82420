/** The least or the greatest of some texts. */

import { type Dictionary, dictionarySize } from "../../table/dictionary.ts";
import { type Rows, selectedRows, type Vector } from "../../table/vector.ts";
import { call, input } from "../compiler/ir.ts";
import { Loop, type Operand } from "../compiler/loop.ts";
import { valuesOf } from "../compiler/vector-loop.ts";
import type { Arena } from "../memory/arena.ts";
import { StateArray } from "../memory/state-array.ts";
import { after, type Builder, branch, i32, ifElse, not, set, type Term } from "../wasm/code.ts";
import { load, store } from "../wasm/lanes.ts";
import { beats, CONTEST_LOCALS } from "../wasm/routines/contest.ts";
import { textOperand } from "./text-operands.ts";

/** Each row stores the best row so far, in the one slot of the output. */
function bestRow(which: "least" | "greatest"): Loop {
  const scalar = (text: Term) => {
    const wins = branch("position", beats(which, "text", "best"), 1, "i32");
    return after(
      [set("text", text), ifElse(wins, [set("best", text), set("bestRow", "row")])],
      "i32",
      "bestRow",
    );
  };
  const locals = { ...CONTEST_LOCALS, text: "i64", best: "i64", bestRow: "i32" } as const;
  const value = call("i32", { name: `${which} row`, locals, scalar }, [input("text", 0)]);
  return new Loop([{ kind: "store", operand: 1, value }]);
}

const BEST_ROW = { least: bestRow("least"), greatest: bestRow("greatest") };

/** Lists the rows whose code's flag is clear, and sets it. */
const firstSight: Builder = (flags, code) =>
  after(
    [set("flag", load("i8", i32.add(flags, code))), store("i8", i32.add(flags, code), 1)],
    "i32",
    not("flag"),
  );
const FIRST_SIGHTS = new Loop([
  {
    kind: "list",
    operand: 2,
    value: call("truth", { name: "first sight", locals: { flag: "i32" }, scalar: firstSight }, [
      input("i32", 0),
      input("i32", 1),
    ]),
  },
]);

/** Drops the rows whose dictionary entry has come before, as most have where a join repeats a short table's text. */
export class SeenEntries {
  private dictionary?: Dictionary;
  private flags?: StateArray<Uint8Array>;
  private isUseful = true;

  /** It starts with a dictionary's second batch, and stops at the first in which nothing repeats. */
  unseen(arena: Arena, text: Vector, rows: Rows): Rows {
    const isSame = text.dictionary === this.dictionary;
    this.dictionary = text.dictionary;
    if (!isSame) this.flags?.free();
    if (!isSame || !this.isUseful || text.isRepeating) return rows;
    this.flags ??= new StateArray(arena.memory, Uint8Array);
    const block = this.flags.extend(dictionarySize(text.dictionary));
    const list = arena.allocate(Int32Array, rows.count);
    const operands: Operand[] = [
      { array: block.view(), block, access: "address" },
      valuesOf(text),
      { array: list, access: "position" },
    ];
    const count = FIRST_SIGHTS.run(arena, operands, rows);
    this.isUseful = count < rows.count;
    return selectedRows(list, count);
  }
}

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
