/** Counting and cutting UTF-8 by code points. */
import {
  all,
  type Builder,
  type Code,
  i8x16,
  i32,
  i64,
  increase,
  not,
  returnIf,
  routine,
  set,
  v128,
  whileLoop,
} from "../code.ts";
import { load, loadVector, splat } from "../lanes.ts";
import { endOf, sizeOf, span, spanBetween, startOf } from "../spans.ts";
import {
  byPlace,
  byteAt,
  continuesCharacter,
  inEachByte,
  QUARTERS,
  sumOfBytes,
  WINDOW_BYTES,
} from "./bytes.ts";
import { greatest, least } from "./numbers.ts";
import { wide } from "./wide.ts";

const CURSOR = { at: "i32", end: "i32" } as const;
const open = (text: string): Code[] => [set("at", startOf(text)), set("end", endOf(text))];

function isCounted(quarter: number): Code {
  const isInText = i8x16.lt_s(byPlace(quarter, Number), "left");
  return v128.and(i8x16.lt_s(loadVector("at", quarter), splat("i8", "byte")), isInText);
}

/** How many of a text's bytes, taken as signed, are below this one. */
const countBelow = routine("countBelow", {
  params: { text: "i64", byte: "i32" },
  locals: { ...CURSOR, count: "i32", left: "v128", counts: "v128" },
  body: [
    ...open("text"),
    whileLoop(i32.lt_s("at", "end"), [
      set("left", splat("i8", least(i32.sub("end", "at"), WINDOW_BYTES))),
      // A lane that is set is -1.
      set(
        "counts",
        QUARTERS.map(isCounted).reduce((a, b) => i8x16.sub(a, b), splat("i8", 0)),
      ),
      increase("count", sumOfBytes(i64.add(wide.low("counts"), wide.high("counts")))),
      increase("at", WINDOW_BYTES),
    ]),
  ],
  result: "count",
});

/** As signed bytes, those that continue a character are the ones below -64. */
const countCharacters: Builder = (text) => i32.sub(sizeOf(text), countBelow(text, -64));

export const isAscii: Builder = (text) => not(countBelow(text, 0));

/** A character that takes two UTF-16 units starts with one of the 16 highest bytes. */
export const hasSurrogates: Builder = (text) => i32.ne(countBelow(text, 0), countBelow(text, -16));

/** The address after the character at `at`. */
export const nextCharacter = routine("nextCharacter", {
  params: CURSOR,
  body: [
    increase("at"),
    whileLoop(all(i32.lt_s("at", "end"), continuesCharacter(byteAt("at"))), [increase("at")]),
  ],
  result: "at",
});

/** The address of the character before `at`. */
export const previousCharacter = routine("previousCharacter", {
  params: { at: "i32", start: "i32" },
  body: [
    increase("at", -1),
    whileLoop(all(i32.gt_s("at", "start"), continuesCharacter(byteAt(greatest("at", 0)))), [
      increase("at", -1),
    ]),
  ],
  result: "at",
});

const startsCharacter = i64.and(
  i64.or(i64.shr_u(i64.xor("word", -1), 7), i64.shr_u("word", 6)),
  inEachByte(1),
);
const isReached = i64.shr_u(
  i64.sub(i64.or(i64.mul(i64.extend_i32_u("count"), inEachByte(1)), inEachByte(128)), "word"),
  7,
);

/** Takes eight bytes at a time. One multiplication gives each byte the count of the characters that have started by then. */
const skipCharacters = routine("skipCharacters", {
  params: { ...CURSOR, count: "i32" },
  locals: { word: "i64", started: "i32" },
  body: [
    returnIf(i32.le_s("count", 0), "at"),
    whileLoop(i32.lt_s("count", i32.sub("end", "at")), [
      set("word", load("i64", "at")),
      set("word", i64.mul(startsCharacter, inEachByte(1))),
      set("started", i32.wrap_i64(i64.shr_u("word", 56))),
      returnIf(
        i32.gt_s("started", "count"),
        least(i32.add("at", sumOfBytes(i64.and(isReached, inEachByte(1)))), "end"),
      ),
      set("count", i32.sub("count", "started")),
      increase("at", 8),
    ]),
  ],
  result: "end",
});

const PART = { text: "i64", first: "i32", last: "i32" } as const;

const charactersBetween = routine("charactersBetween", {
  params: PART,
  locals: { at: "i32" },
  returns: "i64",
  body: [
    set("first", greatest("first", 0)),
    set("at", skipCharacters(startOf("text"), endOf("text"), "first")),
  ],
  result: spanBetween("at", skipCharacters("at", endOf("text"), i32.sub(greatest("last", 0), "first"))),
});

const bytesBetween = routine("bytesBetween", {
  params: PART,
  returns: "i64",
  body: [
    set("first", least(greatest("first", 0), sizeOf("text"))),
    set("last", least(greatest("last", "first"), sizeOf("text"))),
  ],
  result: span(i32.add(startOf("text"), "first"), i32.sub("last", "first")),
});

/** How text is measured and cut. */
export interface Measure {
  readonly count: Builder;
  /** Of a text, the characters `first` up to `last`, counted from 0. Either may lie outside it. */
  readonly between: Builder;
}

export const BY_CHARACTERS: Measure = { count: countCharacters, between: charactersBetween };
export const BY_BYTES: Measure = { count: sizeOf, between: bytesBetween };

const holdsByte = routine("holdsByte", {
  params: { text: "i64", byte: "i32" },
  locals: CURSOR,
  body: [
    ...open("text"),
    whileLoop(i32.lt_s("at", "end"), [returnIf(i32.eq(byteAt("at"), "byte"), 1), increase("at")]),
  ],
  result: 0,
});

const continuing = (offset: number) => i32.and(byteAt("at", offset), 63);

/** 0 for empty text. */
export const firstCodePoint = routine("firstCodePoint", {
  params: { text: "i64" },
  locals: { at: "i32", code: "i32" },
  body: [
    returnIf(not(sizeOf("text")), 0),
    set("at", startOf("text")),
    set("code", byteAt("at")),
    returnIf(i32.lt_u("code", 0x80), "code"),
    ...[1, 2].flatMap((more) => [
      set("code", i32.or(i32.shl("code", 6), continuing(more))),
      returnIf(i32.lt_u(byteAt("at"), 0xd0 + 16 * more), i32.and("code", 2 ** (6 + 5 * more) - 1)),
    ]),
  ],
  result: i32.and(i32.or(i32.shl("code", 6), continuing(3)), 2 ** 21 - 1),
});

/** A routine that moves one end of a text inward, while the byte there is one of some ASCII characters. */
function trimming(name: string, edge: "at" | "end"): Builder {
  const isTrimmed = holdsByte("characters", byteAt(edge === "at" ? "at" : greatest(i32.sub("end", 1), 0)));
  return routine(name, {
    params: { text: "i64", characters: "i64" },
    locals: CURSOR,
    returns: "i64",
    body: [
      ...open("text"),
      whileLoop(all(i32.lt_s("at", "end"), isTrimmed), [increase(edge, edge === "at" ? 1 : -1)]),
    ],
    result: spanBetween("at", "end"),
  });
}

export const trimStart = trimming("trimStart", "at");
export const trimEnd = trimming("trimEnd", "end");
