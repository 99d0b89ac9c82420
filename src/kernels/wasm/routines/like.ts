/** LIKE, for a pattern that is not known beforehand. Each piece between two %s is matched at its leftmost place, so nothing backtracks further. */
import {
  all,
  any,
  codeOf,
  i32,
  i64,
  ifElse,
  increase,
  not,
  returnIf,
  routine,
  set,
  whileLoop,
} from "../code.ts";
import { endOf, sizeOf, span, startOf } from "../spans.ts";
import { ascii, byteAt } from "./bytes.ts";
import { nextCharacter } from "./characters.ts";
import { findBytes } from "./find.ts";

const NO_MATCH = -1;

const isSymbol = (character: string) => i32.eq(byteAt("symbol"), ascii(character));
const isEscape = all(i32.eq(byteAt("symbol"), "escape"), i32.lt_s(i32.add("symbol", 1), "patternEnd"));

/** Matches up to the next % or the pattern's end. Gives where it got to in the text and in the pattern, as two halves. */
const matchPiece = routine("matchPiece", {
  params: { at: "i32", end: "i32", symbol: "i32", patternEnd: "i32", escape: "i32" },
  locals: { isEscaped: "i32" },
  returns: "i64",
  body: [
    whileLoop(i32.lt_s("symbol", "patternEnd"), [
      set("isEscaped", isEscape),
      increase("symbol", "isEscaped"),
      returnIf(all(not("isEscaped"), isSymbol("%")), span("at", "symbol")),
      returnIf(i32.ge_s("at", "end"), codeOf(NO_MATCH, "i64")),
      ifElse(
        all(not("isEscaped"), isSymbol("_")),
        [set("at", nextCharacter("at", "end"))],
        [returnIf(i32.ne(byteAt("at"), byteAt("symbol")), codeOf(NO_MATCH, "i64")), increase("at")],
      ),
      increase("symbol"),
    ]),
  ],
  result: span("at", "symbol"),
});

const tryPiece = set("reached", matchPiece("at", "end", "symbol", "patternEnd", "escape"));
const advance = [set("at", startOf("reached")), set("symbol", sizeOf("reached"))];
const leavesText = all(i32.eq(sizeOf("reached"), "patternEnd"), i32.lt_s(startOf("reached"), "end"));
const isMiss = any(i64.eq("reached", NO_MATCH), leavesText);
const startsPlainly = not(any(isSymbol("%"), isSymbol("_"), isEscape));
const skipAhead = ifElse(startsPlainly, [set("at", findBytes("at", i32.sub("end", 1), "symbol", 1))]);

export const matchesLike = routine("matchesLike", {
  params: { text: "i64", pattern: "i64", escape: "i32" },
  locals: { at: "i32", end: "i32", symbol: "i32", patternEnd: "i32", reached: "i64" },
  body: [
    set("at", startOf("text")),
    set("end", endOf("text")),
    set("symbol", startOf("pattern")),
    set("patternEnd", endOf("pattern")),
    tryPiece,
    returnIf(isMiss, 0),
    ...advance,
    whileLoop(i32.lt_s("symbol", "patternEnd"), [
      increase("symbol"),
      returnIf(i32.eq("symbol", "patternEnd"), 1),
      skipAhead,
      tryPiece,
      whileLoop(isMiss, [returnIf(i32.ge_s("at", "end"), 0), increase("at"), skipAhead, tryPiece]),
      ...advance,
    ]),
  ],
  result: 1,
});
