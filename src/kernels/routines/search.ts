/** Comparing and finding bytes. UTF-8 sorts by code point, and a match can only start on a character. */
import {
  all,
  any,
  type Builder,
  type Code,
  choose,
  i8x16,
  i32,
  i64,
  ifElse,
  increase,
  not,
  returnIf,
  routine,
  set,
  v128,
  whileLoop,
} from "../wasm/code.ts";
import { lowestSetBit, wordOf } from "../wasm/loops.ts";
import { loadVector, splat, VECTOR_BYTES } from "../wasm/memory.ts";
import { endOf, sizeOf, spanBetween, startOf } from "../wasm/spans.ts";
import { bitsBeforeEnd, byteAt, forEachVector, lowestBit } from "./bytes.ts";
import { countCharacters } from "./characters.ts";
import { greatest, least } from "./numbers.ts";

/** How many of the first `end` bytes at two addresses are the same. */
const commonBytes = routine("commonBytes", {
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

const TWO_TEXTS = { a: "i64", b: "i64" } as const;

/** A routine that tests for `b` at an address. One branch, which is easy to predict, rules most texts out. */
function occurrence(name: string, sizesRuleOut: Builder, address: Code): Builder {
  const firstBytesDiffer = bitsBeforeEnd(i8x16.ne(loadVector(address), loadVector(startOf("b"))));
  return routine(name, {
    params: TWO_TEXTS,
    locals: { at: "i32", end: "i32" },
    body: [set("end", sizeOf("b")), returnIf(any(sizesRuleOut(sizeOf("a"), "end"), firstBytesDiffer), 0)],
    result: occursAt(address, "b"),
  });
}

export const equalText = occurrence("equalText", i32.ne, startOf("a"));
export const startsWith = occurrence("startsWith", i32.lt_u, startOf("a"));
export const endsWith = occurrence("endsWith", i32.lt_u, greatest(i32.sub(endOf("a"), sizeOf("b")), 0));

/** Negative if `a` sorts first. */
export const compareText = routine("compareText", {
  params: TWO_TEXTS,
  locals: { shorter: "i32", same: "i32", order: "i32" },
  body: [
    set("shorter", least(sizeOf("a"), sizeOf("b"))),
    set("order", i32.sub(byteAt(startOf("a")), byteAt(startOf("b")))),
    returnIf(all(i32.ne("order", 0), i32.ne("shorter", 0)), "order"),
    set("same", commonBytes(startOf("a"), startOf("b"), "shorter")),
  ],
  result: choose(
    i32.eq("same", "shorter"),
    i32.sub(sizeOf("a"), sizeOf("b")),
    i32.sub(byteAt(startOf("a"), "same"), byteAt(startOf("b"), "same")),
  ),
});

/** Three of the needle's bytes are tested in 64 places at once, and only a place that has them all is compared in full. */
const PROBES = { first: 0, middle: i32.shr_u(sizeOf("needle"), 1), final: i32.sub(sizeOf("needle"), 1) };
const QUARTERS = ["lanes0", "lanes1", "lanes2", "lanes3"];

function candidates(part: number): Code {
  const tests = Object.entries(PROBES).map(([name, offset]) =>
    i8x16.eq(loadVector(i32.add("at", offset), part), name),
  );
  return tests.reduce((a, b) => v128.and(a, b));
}

const anyCandidate = v128.any_true(v128.or(v128.or("lanes0", "lanes1"), v128.or("lanes2", "lanes3")));

/** The first address from `at` to `last` where the needle starts, or else `last` + 1. It must not be empty. */
export const find = routine("find", {
  params: { at: "i32", last: "i32", needle: "i64" },
  locals: {
    bits: "i64",
    place: "i32",
    ...Object.fromEntries([...Object.keys(PROBES), ...QUARTERS].map((name) => [name, "v128"])),
  },
  body: [
    ...Object.entries(PROBES).map(([name, offset]) =>
      set(name, splat("i8", byteAt(startOf("needle"), offset))),
    ),
    whileLoop(i32.le_s("at", "last"), [
      ...QUARTERS.map((name, part) => set(name, candidates(part))),
      ifElse(anyCandidate, [
        set("bits", wordOf(QUARTERS)),
        whileLoop(i64.ne("bits", 0), [
          set("place", i32.add("at", lowestSetBit("bits"))),
          returnIf(i32.gt_s("place", "last"), i32.add("last", 1)),
          returnIf(i32.le_u(sizeOf("needle"), Object.keys(PROBES).length), "place"),
          returnIf(occursAt("place", "needle"), "place"),
          set("bits", i64.and("bits", i64.sub("bits", 1))),
        ]),
      ]),
      increase("at", QUARTERS.length * VECTOR_BYTES),
    ]),
  ],
  result: i32.add("last", 1),
});

/** The character that `part` first starts at, counted from 1, or else 0. */
export const positionOf = routine("positionOf", {
  params: { text: "i64", part: "i64" },
  locals: { last: "i32", found: "i32" },
  body: [
    returnIf(not(sizeOf("part")), 1),
    set("last", i32.sub(endOf("text"), sizeOf("part"))),
    set("found", find(startOf("text"), "last", "part")),
    returnIf(i32.gt_s("found", "last"), 0),
  ],
  result: i32.add(countCharacters(spanBetween(startOf("text"), "found")), 1),
});
