/** Whether one text beats another, for min and max. Nearly always it does not, and its first bytes say so. */
import { after, all, branch, type Code, i8x16, i32, type Locals, set, type Term } from "../code.ts";
import { loadVector, VECTOR_BYTES } from "../lanes.ts";
import { sizeOf, startOf } from "../spans.ts";
import { byteAt, lowestBit } from "./bytes.ts";
import { compareText } from "./search.ts";

export const CONTEST_LOCALS: Locals = { unlike: "i32" };

/** `text` and `best` are locals. The first 31 bytes are compared with no loop, and no branch that is hard to predict. */
export function beats(which: "least" | "greatest", text: string, best: string): Code {
  const isBetter = which === "least" ? i32.lt_s : i32.gt_s;
  const differences = (part: number) =>
    i32.shl(
      i8x16.bitmask(i8x16.ne(loadVector(startOf(text), part), loadVector(startOf(best), part))),
      part * VECTOR_BYTES,
    );
  const byteOf = (span: Term) => byteAt(startOf(span), "unlike");
  const loses = all(
    i32.lt_u("unlike", sizeOf(text)),
    i32.lt_u("unlike", sizeOf(best)),
    isBetter(byteOf(best), byteOf(text)),
  );
  const find = [
    set("unlike", i32.or(i32.or(differences(0), differences(1)), 1 << 31)),
    set("unlike", lowestBit("unlike")),
  ];
  return after(find, "i32", branch(loses, 0, isBetter(compareText(text, best), 0), "i32"));
}
