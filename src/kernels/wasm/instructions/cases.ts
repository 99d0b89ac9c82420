import { derivedFrom } from "../../../table/derived.ts";
import { after, codeOf, not, set } from "../code.ts";
import { ascii } from "../routines/bytes.ts";
import { type CaseMap, caseTable, changeAsciiCase, changeOtherCases } from "../routines/cases.ts";
import { sizeOf } from "../spans.ts";
import type { Entry, Instructions, Operator } from "./entry.ts";

function changingCase(table: Int32Array, firstLetter: "a" | "A"): Instructions {
  const onAscii: Instructions["scalar"] = (to, text) => changeAsciiCase(to, text, ascii(firstLetter));
  return {
    table,
    room: sizeOf,
    locals: { deferred: "i32", end: "i32" },
    defers: () => codeOf(0),
    scalar: (to, text, address) =>
      after(
        [set("end", onAscii(to, text)), set("deferred", not(changeOtherCases(to, text, address)))],
        "i32",
        "end",
      ),
    onAscii,
  };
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
  return (_, { apply }) => changingCase(derivedFrom(apply as (text: string) => string, tableOf), firstLetter);
}

/** The one character that stands for all those that ILIKE takes for this one. */
export const foldCase: CaseMap = (character) => {
  const capital = character.toUpperCase();
  // Some rare characters are each other's case only by way of a longer capital.
  if ([...capital].length > 1 && character >= "\u0800") return undefined;
  const candidates = [capital.toLowerCase(), character.toLowerCase()];
  return candidates.find((small) => /^(.)\1$/isu.test(character + small)) ?? character;
};

export function foldingCase(): Operator {
  return { name: "fold case", ...changingCase(derivedFrom(foldCase, caseTable), "A") };
}
