import { derivedFrom } from "../../../table/derived.ts";
import { encodeText } from "../../../table/dictionary.ts";
import { after, any, type Builder, codeOf, not, set } from "../code.ts";
import { ascii } from "../routines/bytes.ts";
import {
  type CaseMap,
  casedCharacters,
  caseTable,
  changeAsciiCase,
  changeOtherCases,
} from "../routines/cases.ts";
import { mayHoldPair } from "../routines/find.ts";
import { sizeOf } from "../spans.ts";
import type { Entry, Instructions, Operator } from "./entry.ts";

/** Copies the text with its ASCII letters changed. `finish` sees to the others, and is true if it could not. */
function changingCase(firstLetter: "a" | "A", finish: Builder): Instructions {
  const onAscii: Builder = (to, text) => changeAsciiCase(to, text, ascii(firstLetter));
  return {
    room: sizeOf,
    locals: { deferred: "i32", end: "i32" },
    defers: () => codeOf(0),
    scalar: (to, text, ...rest) =>
      after([set("end", onAscii(to, text)), set("deferred", finish(to, text, ...rest))], "i32", "end"),
    onAscii,
  };
}

function byTable(table: Int32Array, firstLetter: "a" | "A"): Instructions {
  return { table, ...changingCase(firstLetter, (...args) => not(changeOtherCases(...args))) };
}

/** A final sigma depends on the letter before it. */
function tableOf(change: (text: string) => string): Int32Array {
  return caseTable((character) => {
    const changed = change(character);
    return change(`a${character}`).slice(1) === changed ? changed : undefined;
  });
}

/** The table is made from the dialect's own definition. */
export function casing(firstLetter: "a" | "A"): Entry {
  return (_, { apply }) => byTable(derivedFrom(apply as (text: string) => string, tableOf), firstLetter);
}

/** The one character that stands for all those that ILIKE takes for this one. */
export const foldCase: CaseMap = (character) => {
  const capital = character.toUpperCase();
  // Some rare characters are each other's case only by way of a longer capital.
  if ([...capital].length > 1 && character >= "\u0800") return undefined;
  const candidates = [capital.toLowerCase(), character.toLowerCase()];
  return candidates.find((small) => /^(.)\1$/isu.test(character + small)) ?? character;
};

/** The few characters beyond ASCII that fold into it, such as the Kelvin sign. */
function foldingIntoAscii(fold: CaseMap): string[] {
  return casedCharacters().filter((character) => /[a-z]/iu.test(character) && fold(character) !== character);
}

/** Folds a text as far as the folded pattern can tell, if that is known. For one in ASCII, other letters may stay as they are. */
export function foldingCase(pattern?: string): Operator {
  if (pattern === undefined || /\P{ASCII}/u.test(pattern))
    return { name: "fold case", ...byTable(derivedFrom(foldCase, caseTable), "A") };
  const strays = derivedFrom(foldCase, foldingIntoAscii).filter((stray) =>
    pattern.includes(foldCase(stray) ?? ""),
  );
  const holdsStray: Builder = (_to, text) =>
    any(0, ...strays.map((stray) => mayHoldPair(text, ...encodeText(stray).subarray(-2))));
  return { name: `fold ASCII unless ${strays}`, ...changingCase("A", holdsStray) };
}
