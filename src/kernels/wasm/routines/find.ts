/** Finding bytes. In UTF-8 a match can only start on a character. */
import {
  all,
  any,
  type Builder,
  type Code,
  choose,
  codeOf,
  i8x16,
  i32,
  ifElse,
  increase,
  instruction,
  not,
  returnIf,
  routine,
  set,
  v128,
  whileLoop,
} from "../code.ts";
import { loadVector, splat } from "../lanes.ts";
import { endOf, sizeOf, spanBetween, startOf } from "../spans.ts";
import { byPlace, byteAt, QUARTERS, WINDOW_BYTES } from "./bytes.ts";
import { least } from "./numbers.ts";
import { commonBytes } from "./search.ts";

/** Three of the needle's bytes are tested in all of a window's places at once, and only a place that has them all is compared in full. */
const PROBES = { first: 0, middle: i32.shr_u("size", 1), final: i32.sub("size", 1) };

/** A place that passes has its distance from the window's end, and any other has 0. */
function candidates(quarter: number): Code {
  const tests = Object.entries(PROBES).map(([name, offset]) =>
    i8x16.eq(loadVector(i32.add("at", offset), quarter), name),
  );
  const distances = byPlace(quarter, (place) => WINDOW_BYTES - place);
  return tests.reduce((a, b) => v128.and(a, b), distances);
}

const swappedHalves = [
  "i8x16.shuffle",
  ...Array.from({ length: 16 }, (_, lane) => lane ^ 8),
  codeOf("lanes"),
  codeOf("lanes"),
];

/** On ARM, the greatest lane is quicker to find than a bit for each. */
const findGreatest = [
  ...[swappedHalves, ...[32, 16, 8].map((bits) => instruction("i64x2.shr_u")("lanes", bits))].map((others) =>
    set("lanes", i8x16.max_u("lanes", others)),
  ),
  set("distance", ["i8x16.extract_lane_u", 0, codeOf("lanes")]),
];

const isProven = all(i32.ne("distance", 0), i32.le_u("size", Object.keys(PROBES).length));

/** In a short text, one branch ends the search whether it finds the needle or not. A long one skips its empty windows sooner. */
function finder(name: string, isLong: boolean): Builder {
  const moveOn = increase("at", WINDOW_BYTES);
  const examine = [
    ...findGreatest,
    set("place", i32.sub(i32.add("at", WINDOW_BYTES), "distance")),
    returnIf(any(i32.gt_s("place", "last"), isProven), least("place", i32.add("last", 1))),
    ifElse(
      "distance",
      [
        returnIf(i32.eq(commonBytes("place", "needle", "size"), "size"), "place"),
        set("at", i32.add("place", 1)),
      ],
      [moveOn],
    ),
  ];
  return routine(name, {
    params: { at: "i32", last: "i32", needle: "i32", size: "i32" },
    locals: { place: "i32", distance: "i32", lanes: "v128", first: "v128", middle: "v128", final: "v128" },
    body: [
      ...Object.entries(PROBES).map(([probe, offset]) => set(probe, splat("i8", byteAt("needle", offset)))),
      whileLoop(i32.le_s("at", "last"), [
        set(
          "lanes",
          QUARTERS.map(candidates).reduce((a, b) => i8x16.max_u(a, b)),
        ),
        ...(isLong ? [ifElse(v128.any_true("lanes"), examine, [moveOn])] : examine),
      ]),
    ],
    result: i32.add("last", 1),
  });
}

/** The first address from `at` to `last` where the needle starts, or else `last` + 1. It must not be empty. */
export const findBytes = finder("findBytes", false);
export const findInBatch = finder("findInBatch", true);

/** The same, for a needle that is a span. */
export const find: Builder = (at, last, needle) => findBytes(at, last, startOf(needle), sizeOf(needle));

const SPLITTING = { text: "i64", separator: "i64" } as const;
const open = [set("at", startOf("text")), set("last", i32.sub(endOf("text"), sizeOf("separator")))];

/** The separator must not be empty, here or below. */
export const countParts = routine("countParts", {
  params: SPLITTING,
  locals: { at: "i32", last: "i32", count: "i32" },
  body: [
    ...open,
    whileLoop(i32.le_s("at", endOf("text")), [
      set("at", i32.add(find("at", "last", "separator"), sizeOf("separator"))),
      increase("count"),
    ]),
  ],
  result: "count",
});

/** The part after `skipped` separators, or empty text. */
export const partAfter = routine("partAfter", {
  params: { ...SPLITTING, skipped: "i32" },
  locals: { at: "i32", last: "i32", found: "i32" },
  returns: "i64",
  body: [
    ...open,
    whileLoop(all(i32.ge_s("skipped", 0), i32.le_s("at", endOf("text"))), [
      set("found", find("at", "last", "separator")),
      returnIf(not("skipped"), spanBetween("at", choose(i32.gt_s("found", "last"), endOf("text"), "found"))),
      set("at", i32.add("found", sizeOf("separator"))),
      increase("skipped", -1),
    ]),
  ],
  result: spanBetween(startOf("text"), startOf("text")),
});

/** How many bytes come before `part`, or else -1. */
export const offsetOf = routine("offsetOf", {
  params: { text: "i64", part: "i64" },
  locals: { last: "i32", found: "i32" },
  body: [
    returnIf(not(sizeOf("part")), 0),
    set("last", i32.sub(endOf("text"), sizeOf("part"))),
    set("found", find(startOf("text"), "last", "part")),
  ],
  result: i32.or(i32.sub("found", startOf("text")), i32.sub(0, i32.gt_s("found", "last"))),
});

const pairsIn = (quarter: number) =>
  v128.and(
    i8x16.eq(loadVector("at", quarter), splat("i8", "first")),
    i8x16.eq(loadVector(i32.add("at", 1), quarter), splat("i8", "second")),
  );

/** False only if the text lacks these two bytes side by side. It also sees some bytes past the end. */
export const mayHoldPair = routine("mayHoldPair", {
  params: { text: "i64", first: "i32", second: "i32" },
  locals: { at: "i32" },
  body: [
    set("at", startOf("text")),
    whileLoop(i32.lt_s("at", endOf("text")), [
      returnIf(v128.any_true(QUARTERS.map(pairsIn).reduce((a, b) => v128.or(a, b))), 1),
      increase("at", WINDOW_BYTES),
    ]),
  ],
  result: 0,
});
