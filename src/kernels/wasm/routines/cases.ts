/** Changing the case of letters. ASCII goes through SIMD lanes, and any other character through a table. */
import { encodeText } from "../../../table/dictionary.ts";
import {
  type Builder,
  type Code,
  codeOf,
  i8x16,
  i32,
  i64,
  ifElse,
  increase,
  not,
  returnIf,
  routine,
  set,
  type Term,
  v128,
  whileLoop,
} from "../code.ts";
import { loadVector, splat, store } from "../lanes.ts";
import { lowestSetBit, WORD_ROWS, wordOf } from "../loops.ts";
import { numberAt } from "../named.ts";
import { sizeOf, startOf } from "../spans.ts";
import { byteAt, QUARTERS } from "./bytes.ts";
import { copying } from "./copy.ts";

/** Gives undefined for a character that it cannot change by itself. */
export type CaseMap = (character: string) => string | undefined;

/** Six bits of a character's first byte and six of its second pick one of these entries. */
const PAIRS = 64 * 64;
/** An entry from here on is what the two bytes become. One below is where a page starts, with an entry for each third byte. */
const FIRST_PAIR = 0x8000;
const PAGE_SIZE = 64;
const UNKNOWN = 0;
/** No emoji has a case. Other characters of four bytes are left unknown. */
const EMOJI = [0xf0, 0x9f];

const pairOf = ([first, second]: ArrayLike<number> & Iterable<number>) => ((first & 63) << 6) | (second & 63);
const packed = (bytes: Iterable<number>) => [...bytes].reduceRight((word, byte) => (word << 8) | byte, 0);

/** Those of two and three bytes. */
export function casedCharacters(): string[] {
  const units = new Uint16Array(2 ** 16).map((_, unit) => (unit >> 11 === 0x1b ? 0 : unit));
  return new TextDecoder("utf-16le").decode(units.subarray(128)).match(/\p{Changes_When_Casemapped}/gu) ?? [];
}

/** A character that would change its length is unknown. */
export function caseTable(change: CaseMap): Int32Array {
  const table = Array.from({ length: PAIRS }, (_, pair) => {
    const bytes = [0xc0 | (pair >> 6), 0x80 | (pair & 63)];
    return bytes[0] < 0xf0 || pair === pairOf(EMOJI) ? packed(bytes) : UNKNOWN;
  });
  for (const character of casedCharacters()) {
    const changed = change(character);
    if (changed === character) continue;
    const [from, to] = [encodeText(character), encodeText(changed ?? "")];
    const [pair, entry] = [pairOf(from), to.length === from.length ? packed(to) : UNKNOWN];
    if (from.length === 3 && table[pair] >= FIRST_PAIR) {
      const page = Array.from({ length: PAGE_SIZE }, (_, last) => packed([from[0], from[1], 0x80 | last]));
      table[pair] = table.push(...page) - PAGE_SIZE;
    }
    table[from.length === 2 ? pair : table[pair] + (from[2] & 63)] = entry;
  }
  return Int32Array.from(table);
}

function flipped(bytes: Code): Code {
  const isLetter = i8x16.lt_u(i8x16.sub(bytes, splat("i8", "firstLetter")), splat("i8", 26));
  return v128.xor(bytes, v128.and(isLetter, splat("i8", 32)));
}

/** Copies the text, and flips the case bit of the 26 ASCII letters from `firstLetter` on. */
export const changeAsciiCase = routine("changeAsciiCase", {
  params: { to: "i32", text: "i64", firstLetter: "i32" },
  ...copying(flipped),
});

const sixBitsAt = (offset: number) => i32.and(byteAt(i32.add(startOf("text"), "place"), offset), 63);
const target = (offset: number) => i32.add(i32.add("to", "place"), offset);
const startsLongCharacter: Builder = (bytes) => i8x16.lt_u(splat("i8", -65), bytes);
const storePair = (pair: Term): Code => ["i32.store16", target(0), codeOf(pair)];

const changeCharacter = [
  set("entry", numberAt("table", i32.or(i32.shl(sixBitsAt(0), 6), sixBitsAt(1)))),
  ifElse(i32.lt_u("entry", FIRST_PAIR), [
    returnIf(not("entry"), 0),
    set("entry", numberAt("table", i32.add("entry", sixBitsAt(2)))),
    returnIf(not("entry"), 0),
    store("i8", target(2), i32.shr_u("entry", 16)),
  ]),
  storePair("entry"),
];

/** Changes the characters that are not ASCII, in a copy of the text at `to`. Gives 0 if one is unknown. */
export const changeOtherCases = routine("changeOtherCases", {
  params: { to: "i32", text: "i64", table: "i32" },
  locals: { at: "i32", place: "i32", entry: "i32", bits: "i64" },
  body: [
    whileLoop(i32.lt_u("at", sizeOf("text")), [
      set(
        "bits",
        wordOf(QUARTERS.map((part) => startsLongCharacter(loadVector(i32.add(startOf("text"), "at"), part)))),
      ),
      set("place", i32.sub(sizeOf("text"), "at")),
      ifElse(i32.lt_u("place", WORD_ROWS), [
        set("bits", i64.and("bits", i64.sub(i64.shl(1, i64.extend_i32_u("place")), 1))),
      ]),
      whileLoop(i64.ne("bits", 0), [
        set("place", i32.add("at", lowestSetBit("bits"))),
        set("bits", i64.and("bits", i64.sub("bits", 1))),
        ...changeCharacter,
      ]),
      increase("at", WORD_ROWS),
    ]),
  ],
  result: 1,
});
