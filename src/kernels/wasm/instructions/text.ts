/** Text functions on UTF-8. Those that need Unicode's tables handle ASCII, and defer the rest. */
import { encodeText } from "../../../table/dictionary.ts";
import { LIMITS } from "../../../values/limits.ts";
import {
  after,
  all,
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
import { load } from "../lanes.ts";
import {
  charactersBetween,
  countCharacters,
  hasSurrogates,
  isAscii,
  trimEnd,
  trimStart,
} from "../routines/characters.ts";
import { changeCase, copyText, fillText, replaceText, reverseText } from "../routines/copy.ts";
import { matchesLike } from "../routines/like.ts";
import { greatest } from "../routines/numbers.ts";
import { endsWith, find, partAfter, positionOf, startsWith } from "../routines/search.ts";
import { endOf, sizeOf, span, startOf } from "../spans.ts";
import type { Entries, Entry, Instructions } from "./entry.ts";

const LONGEST = 2 ** 30;

/** It stands in for characters that a call leaves out. */
const ONE_SPACE = Uint8Array.of(32);

/** A count of characters as an i32. No text is long enough to tell the difference. */
function clamped(count: Term): Code {
  const above = choose(i64.lt_s(count, -LONGEST), -LONGEST, count, "i64");
  return i32.wrap_i64(choose(i64.gt_s(count, LONGEST), LONGEST, above, "i64"));
}

/** A function whose result is a part of its first argument, and so needs no copy. */
function partOf(part: Builder, defers?: Builder): Instructions {
  return { scalar: part, defers };
}

/** A start of 0, one before the text and a negative length are where the dialects part. */
function substr({ fromEnd = false, inUtf16 = false } = {}): Entry {
  const firstOf: Builder = (text, start) => {
    const fromStart = i32.sub(clamped(start), 1);
    return fromEnd
      ? branch(i64.lt_s(start, 0), i32.add(countCharacters(text), clamped(start)), fromStart, "i32")
      : fromStart;
  };
  return () => ({
    locals: { first: "i32" },
    ...partOf(
      (text, _start, length = LONGEST - 1) =>
        charactersBetween(text, "first", i32.add("first", i32.wrap_i64(length))),
      (text, start, length = 0) =>
        after(
          [set("first", firstOf(text, start))],
          "i32",
          any(i32.lt_s("first", 0), i64.gt_u(length, LONGEST - 1), inUtf16 ? hasSurrogates(text) : 0),
        ),
    ),
  });
}

/** A length up to this is no danger to the limit on a text's size. */
const LONGEST_PADDED = 4096;

function padding(side: "start" | "end"): Entry {
  return (_, { params }) => {
    const table = params.length === 2 ? ONE_SPACE : undefined;
    const fillOf = (given: Term) => (table ? span(given, 1) : given);
    return {
      table,
      room: (text, length) => i32.add(sizeOf(text), i32.wrap_i64(length)),
      scalar: (to, text, length, given) => {
        const kept = charactersBetween(text, 0, i32.wrap_i64(length));
        const missing = greatest(i32.sub(i32.wrap_i64(length), countCharacters(text)), 0);
        if (side === "start") return copyText(fillText(to, fillOf(given), missing), kept);
        return fillText(copyText(to, kept), fillOf(given), missing);
      },
      defers: (text, length, given) =>
        any(
          i64.gt_u(length, LONGEST_PADDED),
          not(sizeOf(fillOf(given))),
          not(isAscii(fillOf(given))),
          hasSurrogates(text),
        ),
    };
  };
}

/** A negative place counts from the end. */
function place(text: Term, count: Code): Code {
  return choose(i32.lt_s(count, 0), i32.add(countCharacters(text), count), count);
}

const left = partOf((text, count) => charactersBetween(text, 0, place(text, clamped(count))));

const right = partOf((text, count) => {
  const first = choose(i64.eqz(count), LONGEST, place(text, i32.sub(0, clamped(count))));
  return charactersBetween(text, first, LONGEST);
});

const hasNegativeCount: Builder = (_text, count) => i64.lt_s(count, 0);

function trimming(...trims: Builder[]): Entry {
  return (_, { params }) => {
    const table = params.length === 1 ? ONE_SPACE : undefined;
    const trimmed: Builder = (text, given) =>
      codeOf(trims.reduce((rest, trim) => trim(rest, table ? span(given, 1) : given), text));
    return { table, ...partOf(trimmed, table ? undefined : (_text, given) => not(isAscii(given))) };
  };
}

function casing(firstLetter: string): Entry {
  return () => ({
    room: sizeOf,
    scalar: (to, text) => changeCase(to, text, firstLetter.charCodeAt(0)),
    defers: (text) => not(isAscii(text)),
  });
}

/** More texts than this could add up to more bytes than an i32 counts. */
const MOST_JOINED = 8;

const joining: Entry = (_, { params }) => {
  const room: Builder = (...texts) => texts.map(sizeOf).reduce((a, b) => i32.add(a, b));
  if (params.length > MOST_JOINED) return undefined;
  return {
    room,
    scalar: (to, ...texts) => codeOf(texts.reduce((end, text) => copyText(end, text), to)),
    defers: (...texts) => i32.gt_u(room(...texts), LIMITS.textLength),
  };
};

/** As if every byte were replaced by `to` and kept as well. */
const replacedSize: Builder = (text, from, to) => {
  const growth = choose(i32.gt_u(sizeOf(to), sizeOf(from)), i32.add(sizeOf(to), 1), 1);
  return i64.mul(i64.extend_i32_u(sizeOf(text)), i64.extend_i32_u(growth));
};

const contains: Builder = (text, needle) => {
  const last = i32.sub(endOf(text), sizeOf(needle));
  return i32.le_s(find(startOf(text), last, needle), last);
};

/** A pattern that is plain text, with a % before it, after it, or both. */
function simpleLike(pattern = ""): Instructions | undefined {
  const [, before, plain, behind] = /^(%?)([^%_\\]{1,32})(%?)$/.exec(pattern) ?? [];
  if (!before && !behind) return undefined;
  const needle = (whole: Term) =>
    span(i32.add(startOf(whole), before.length), i32.sub(sizeOf(whole), (before + behind).length));
  const test = before && behind ? contains : before ? endsWith : startsWith;
  return {
    variant: `${before}text${behind}`,
    scalar: (text, whole) => test(text, needle(whole)),
    containment: test === contains ? { needle: encodeText(plain), ifFound: 1 } : undefined,
  };
}

/** The definition refuses much longer patterns. */
const LONGEST_PATTERN = 10_000;

function generalLike(ignoresCase: boolean): Instructions {
  return {
    scalar: (text, pattern, given) =>
      matchesLike(
        text,
        pattern,
        given ? load("i8", startOf(given)) : "\\".charCodeAt(0),
        ignoresCase ? 32 : 0,
      ),
    defers: (text, pattern, given) =>
      any(
        i32.gt_u(sizeOf(pattern), LONGEST_PATTERN),
        given ? i32.ne(sizeOf(given), 1) : 0,
        ignoresCase ? not(all(isAscii(text), isAscii(pattern))) : 0,
      ),
  };
}

const like: Entry = (_, { id, params }, pattern) => {
  const ignoresCase = id.endsWith("ILIKE");
  const test =
    (ignoresCase || params.length > 2 ? undefined : simpleLike(pattern)) ?? generalLike(ignoresCase);
  if (!id.startsWith("NOT")) return test;
  const containment = test.containment && { ...test.containment, ifFound: 0 as const };
  return { ...test, containment, scalar: (...args) => not(test.scalar(...args)) };
};

export const TEXT: Entries = {
  length: () => ({ scalar: countCharacters }),
  octet_length: () => ({ scalar: sizeOf }),
  contains: () => ({ scalar: (text, part) => i32.ne(positionOf(text, part), 0) }),
  strpos: () => ({ scalar: positionOf }),
  starts_with: () => ({ scalar: startsWith }),
  ends_with: () => ({ scalar: endsWith }),
  LIKE: like,
  "NOT LIKE": like,
  ILIKE: like,
  "NOT ILIKE": like,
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
  split_part: () =>
    partOf(
      (text, separator, part) => partAfter(text, separator, i32.sub(clamped(part), 1)),
      (_text, separator, part) => any(not(sizeOf(separator)), i64.le_s(part, 0)),
    ),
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
