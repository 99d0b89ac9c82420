/** Text functions on UTF-8. */
import { LIMITS } from "../../../values/limits.ts";
import {
  after,
  any,
  type Builder,
  branch,
  type Code,
  choose,
  codeOf,
  i32,
  i64,
  not,
  set,
  type Term,
} from "../code.ts";
import {
  BY_BYTES,
  BY_CHARACTERS,
  firstCodePoint,
  hasSurrogates,
  isAscii,
  type Measure,
  trimEnd,
  trimStart,
} from "../routines/characters.ts";
import { copyText } from "../routines/copy.ts";
import { countParts, offsetOf, partAfter } from "../routines/find.ts";
import { greatest } from "../routines/numbers.ts";
import { fillText, replaceText, reverseText } from "../routines/reshape.ts";
import { endsWith, startsWith } from "../routines/search.ts";
import { sizeOf, span, startOf } from "../spans.ts";
import { casing } from "./cases.ts";
import type { Entries, Entry, Instructions } from "./entry.ts";
import { joined, MOST_JOINED } from "./joins.ts";
import { like } from "./like.ts";

const LONGEST = 2 ** 30;

/** It stands in for characters that a call leaves out. */
const ONE_SPACE = Uint8Array.of(32);

/** A count of characters as an i32. No text is long enough to tell the difference. */
function clamped(count: Term): Code {
  const above = choose(i64.lt_s(count, -LONGEST), -LONGEST, count, "i64");
  return i32.wrap_i64(choose(i64.gt_s(count, LONGEST), LONGEST, above, "i64"));
}

/** A function that counts characters. In ASCII text, those are its bytes. */
function measuring(scalarFor: (measure: Measure) => Builder): Instructions {
  return { scalar: scalarFor(BY_CHARACTERS), onAscii: scalarFor(BY_BYTES) };
}

/** A start of 0, one before the text and a negative length are where the dialects part. */
function substr({ fromEnd = false, inUtf16 = false } = {}): Entry {
  const firstOf: Builder = (text, start) => {
    const fromStart = i32.sub(clamped(start), 1);
    return fromEnd
      ? branch(i64.lt_s(start, 0), i32.add(BY_CHARACTERS.count(text), clamped(start)), fromStart, "i32")
      : fromStart;
  };
  return () => ({
    ...measuring(({ between }) => {
      return (text, _start, length = LONGEST - 1) =>
        between(text, "first", i32.add("first", i32.wrap_i64(length)));
    }),
    locals: { first: "i32" },
    defers: (text, start, length = 0) =>
      after(
        [set("first", firstOf(text, start))],
        "i32",
        any(i32.lt_s("first", 0), i64.gt_u(length, LONGEST - 1), inUtf16 ? hasSurrogates(text) : 0),
      ),
  });
}

/** A length up to this is no danger to the limit on a text's size. */
const LONGEST_PADDED = 4096;

function padding(side: "start" | "end"): Entry {
  return (_, { params, apply }) => {
    const table = params.length === 2 ? ONE_SPACE : undefined;
    const fillOf = (given: Term) => (table ? span(given, 1) : given);
    const inUtf16 = (apply as (text: string, length: bigint) => string)("😀", 2n) === "😀";
    return {
      ...measuring(({ count, between }) => (to, text, length, given) => {
        const kept = between(text, 0, i32.wrap_i64(length));
        const missing = greatest(i32.sub(i32.wrap_i64(length), count(text)), 0);
        if (side === "start") return copyText(fillText(to, fillOf(given), missing), kept);
        return fillText(copyText(to, kept), fillOf(given), missing);
      }),
      table,
      variant: String(inUtf16),
      room: (text, length) => i32.add(sizeOf(text), i32.wrap_i64(length)),
      defers: (text, length, given) =>
        any(
          i64.gt_u(length, LONGEST_PADDED),
          table ? 0 : unlessOneByte(given, any(not(sizeOf(given)), not(isAscii(given)))),
          inUtf16 ? hasSurrogates(text) : 0,
        ),
    };
  };
}

/** A text of one byte is ASCII, so it is spared the test. */
function unlessOneByte(text: Term, test: Code): Code {
  return branch(i32.eq(sizeOf(text), 1), 0, test, "i32");
}

/** A negative place counts from the end. */
function place({ count }: Measure, text: Term, number: Code): Code {
  return branch(i32.lt_s(number, 0), i32.add(count(text), number), number, "i32");
}

const left = measuring(
  (measure) => (text, count) => measure.between(text, 0, place(measure, text, clamped(count))),
);

const right = measuring((measure) => (text, count) => {
  const first = choose(i64.eqz(count), LONGEST, place(measure, text, i32.sub(0, clamped(count))));
  return measure.between(text, first, LONGEST);
});

const hasNegativeCount: Builder = (_text, count) => i64.lt_s(count, 0);

const position: Instructions = {
  locals: { offset: "i32" },
  ...measuring(({ count }) => (text, part) => {
    const before = count(span(startOf(text), greatest("offset", 0)));
    return after([set("offset", offsetOf(text, part))], "i32", i32.add(before, i32.ge_s("offset", 0)));
  }),
};

const splitPart: Instructions = {
  scalar: (text, separator, part) => {
    const first = branch(i64.lt_s(part, 0), countParts(text, separator), -1, "i32");
    return partAfter(text, separator, i32.add(first, clamped(part)));
  },
  defers: (_text, separator, part) => any(not(sizeOf(separator)), i64.eqz(part)),
};

function trimming(...trims: Builder[]): Entry {
  return (_, { params }) => {
    const table = params.length === 1 ? ONE_SPACE : undefined;
    return {
      table,
      scalar: (text, given) =>
        codeOf(trims.reduce((rest, trim) => trim(rest, table ? span(given, 1) : given), text)),
      defers: table ? undefined : (_text, given) => unlessOneByte(given, not(isAscii(given))),
    };
  };
}

const joining: Entry = (_, { params }) => (params.length > MOST_JOINED ? undefined : { compose: joined });

const repeatedSize: Builder = (text, count) =>
  i64.mul(i64.extend_i32_u(sizeOf(text)), i64.extend_i32_u(greatest(clamped(count), 0)));

const repeating: Instructions = {
  room: (text, count) => i32.wrap_i64(repeatedSize(text, count)),
  scalar: (to, text, count) => fillText(to, text, i32.wrap_i64(repeatedSize(text, count))),
  defers: (text, count) => i64.gt_u(repeatedSize(text, count), LIMITS.textLength),
};

/** As if every byte were replaced by `to` and kept as well. */
const replacedSize: Builder = (text, from, to) => {
  const growth = choose(i32.gt_u(sizeOf(to), sizeOf(from)), i32.add(sizeOf(to), 1), 1);
  return i64.mul(i64.extend_i32_u(sizeOf(text)), i64.extend_i32_u(growth));
};

const LIKES = ["LIKE", "NOT LIKE", "ILIKE", "NOT ILIKE"].flatMap((id) => [id, `${id} unescaped`]);

export const TEXT: Entries = {
  length: () => measuring(({ count }) => count),
  ascii: () => ({ scalar: firstCodePoint }),
  octet_length: () => ({ scalar: sizeOf }),
  contains: () => ({ scalar: (text, part) => i32.ge_s(offsetOf(text, part), 0) }),
  strpos: () => position,
  starts_with: () => ({ scalar: startsWith }),
  ends_with: () => ({ scalar: endsWith }),
  ...Object.fromEntries(LIKES.map((id) => [id, like])),
  upper: casing("a"),
  lower: casing("A"),
  trim: trimming(trimStart, trimEnd),
  ltrim: trimming(trimStart),
  rtrim: trimming(trimEnd),
  substr: substr(),
  "substr from end": substr({ fromEnd: true }),
  "substr from end in UTF-16": substr({ fromEnd: true, inUtf16: true }),
  lpad: padding("start"),
  rpad: padding("end"),
  split_part: () => splitPart,
  repeat: () => repeating,
  left: () => left,
  right: () => right,
  "left or empty": () => ({ ...left, defers: hasNegativeCount }),
  "right or empty": () => ({ ...right, defers: hasNegativeCount }),
  reverse: () => ({ room: sizeOf, scalar: reverseText }),
  "||": joining,
  concat: joining,
  "concat strict": joining,
  replace: () => ({
    room: (...args) => i32.wrap_i64(replacedSize(...args)),
    scalar: replaceText,
    defers: (text, from, to) =>
      any(not(sizeOf(from)), i64.gt_u(replacedSize(text, from, to), LIMITS.textLength)),
  }),
};
