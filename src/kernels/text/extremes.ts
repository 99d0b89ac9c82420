/** The least or the greatest of some texts. */

import { type Dictionary, dictionarySize } from "../../table/dictionary.ts";
import { type Rows, selectedRows, type Vector } from "../../table/vector.ts";
import { call, choose, constant, type Fold, input, type Node } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { inState, type Operand, operand } from "../compiler/operand.ts";
import { valuesOf } from "../compiler/vector-loop.ts";
import type { Arena } from "../memory/arena.ts";
import { StateArray } from "../memory/state-array.ts";
import { after, any, type Builder, branch, i32, i64, not, set } from "../wasm/code.ts";
import { load, store } from "../wasm/lanes.ts";
import { BEATS } from "../wasm/routines/contest.ts";
import { NO_SPAN } from "../wasm/spans.ts";

/** The fold that keeps the least text of the counted rows, or the greatest. */
export function extremeText(
  which: "least" | "greatest",
  text: Node,
  isCounted: Node,
): Pick<Fold, "value" | "operator" | "identity"> {
  const identity = constant("text", NO_SPAN);
  const scalar: Builder = (best, value) =>
    branch(
      any(i64.eq(value, NO_SPAN), i64.eq(best, NO_SPAN)),
      i64.ne(value, NO_SPAN),
      BEATS[which](value, best),
      "i32",
    );
  return { value: choose(isCounted, text, identity), operator: { name: `is ${which}`, scalar }, identity };
}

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
    const operands: Operand[] = [inState(block, block.view()), valuesOf(text), operand(list, "position")];
    const count = FIRST_SIGHTS.run(arena, operands, rows);
    this.isUseful = count < rows.count;
    return selectedRows(list, count);
  }
}
