/** Whether one text beats another, for min and max. Nearly always it does not, and its first bytes say so. */
import { all, type Builder, i8x16, i32, returnIf, routine, set, type Term } from "../code.ts";
import { loadVector, VECTOR_BYTES } from "../lanes.ts";
import { sizeOf, startOf } from "../spans.ts";
import { byteAt, lowestBit } from "./bytes.ts";
import { compareText } from "./search.ts";

/** The first 31 bytes are compared with no loop, and no branch that is hard to predict. */
function contest(which: "least" | "greatest"): Builder {
  const [text, best] = ["text", "best"];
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
  return routine(`is_${which}`, {
    params: { text: "i64", best: "i64" },
    locals: { unlike: "i32" },
    body: [...find, returnIf(loses, 0)],
    result: isBetter(compareText(text, best), 0),
  });
}

export const BEATS = { least: contest("least"), greatest: contest("greatest") };
