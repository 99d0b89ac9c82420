/** Comparing bytes. UTF-8 sorts by code point. */
import { all, type Builder, branch, choose, i8x16, i32, i64, returnIf, routine, set } from "../code.ts";
import { load, loadVector } from "../lanes.ts";
import { endOf, sizeOf, startOf } from "../spans.ts";
import { byteAt, forEachVector, lowestBit } from "./bytes.ts";
import { greatest, least } from "./numbers.ts";

/** How many of the first `end` bytes at two addresses are the same. */
export const commonBytes = routine("commonBytes", {
  params: { a: "i32", b: "i32", end: "i32" },
  locals: { at: "i32", bits: "i32" },
  body: [
    forEachVector([
      set("bits", i8x16.bitmask(i8x16.ne(loadVector(i32.add("a", "at")), loadVector(i32.add("b", "at"))))),
      returnIf("bits", least(i32.add("at", lowestBit("bits")), "end")),
    ]),
  ],
  result: "end",
});

const occursAt: Builder = (address, part) =>
  i32.eq(commonBytes(address, startOf(part), sizeOf(part)), sizeOf(part));

/** The bits of a word that belong to a text of this size. */
export const bitsInside: Builder = (size) =>
  i64.sub(i64.shl(i64.extend_i32_u(i32.lt_u(size, 8)), i64.extend_i32_u(i32.shl(size, 3))), 1);

const TWO_TEXTS = { a: "i64", b: "i64" } as const;

/** A test for `b` at an address in `a`. One branch on the first eight bytes, which is easy to predict, rules most texts out. */
function occurrence(sizesAllow: Builder, addressIn: Builder): Builder {
  return (a, b) => {
    const address = addressIn(a, b);
    const differences = i64.and(
      i64.xor(load("i64", address), load("i64", startOf(b))),
      bitsInside(sizeOf(b)),
    );
    const restMatches = branch(i32.le_u(sizeOf(b), 8), 1, occursAt(address, b), "i32");
    return branch(all(sizesAllow(sizeOf(a), sizeOf(b)), i64.eqz(differences)), restMatches, 0, "i32");
  };
}

export const equalText = occurrence(i32.eq, startOf);
export const startsWith = occurrence(i32.ge_u, startOf);
export const endsWith = occurrence(i32.ge_u, (a, b) => greatest(i32.sub(endOf(a), sizeOf(b)), 0));

/** The first byte, or -1 for empty text. NULLs are empty, and would make a branch hard to predict. */
const initialOf: Builder = (text) => i32.or(byteAt(startOf(text)), i32.sub(0, i32.eqz(sizeOf(text))));

/** Negative if `a` sorts first. */
export const compareText = routine("compareText", {
  params: TWO_TEXTS,
  locals: { shorter: "i32", same: "i32", order: "i32" },
  body: [
    set("order", i32.sub(initialOf("a"), initialOf("b"))),
    returnIf("order", "order"),
    set("shorter", least(sizeOf("a"), sizeOf("b"))),
    set("same", commonBytes(startOf("a"), startOf("b"), "shorter")),
  ],
  result: choose(
    i32.eq("same", "shorter"),
    i32.sub(sizeOf("a"), sizeOf("b")),
    i32.sub(byteAt(startOf("a"), "same"), byteAt(startOf("b"), "same")),
  ),
});
