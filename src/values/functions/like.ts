import { QueryError } from "../errors.ts";
import { fixed, type ScalarFunction } from "../operation.ts";
import { BOOLEAN, VARCHAR } from "../types.ts";

/** Regular expression engines refuse much longer runs. */
const LONGEST_PIECE = 10_000;

/** What `_` stands for. */
export const ANY_CHARACTER = null;

export type PatternPiece = (string | typeof ANY_CHARACTER)[];

/** The pattern's runs of characters between `%`s. */
export function splitPattern(pattern: string, escapeCharacter: string): PatternPiece[] {
  const pieces: PatternPiece[] = [[]];
  const characters = [...pattern];
  for (let index = 0; index < characters.length; index++) {
    const escaped = characters[index] === escapeCharacter && index + 1 < characters.length;
    const character = characters[escaped ? ++index : index];
    const piece = pieces[pieces.length - 1];
    if (character === "%" && !escaped) pieces.push([]);
    else piece.push(character === "_" && !escaped ? ANY_CHARACTER : character);
    if (piece.length > LONGEST_PIECE) {
      throw new QueryError(
        "limit",
        `a LIKE pattern may have ${LONGEST_PIECE} characters between two % signs`,
      );
    }
  }
  return pieces;
}

/**
 * Finds each piece at its leftmost place after the one before. The leftmost place is never a
 * mistake, so nothing backtracks, however many `%`s the pattern has.
 */
function compilePattern(
  pattern: string,
  escapeCharacter: string,
  ignoreCase: boolean,
): (text: string) => boolean {
  const pieces = splitPattern(pattern, escapeCharacter);
  const searches = pieces.flatMap((piece, index) => {
    const atoms = piece.map((character) => character?.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&") ?? ".");
    if (atoms.length === 0 && pieces.length > 1) return [];
    const end = index === pieces.length - 1 ? "$" : "";
    const anchoring = index === 0 ? "y" : "g";
    return new RegExp(atoms.join("") + end, `su${anchoring}${ignoreCase ? "i" : ""}`);
  });
  return (text) => {
    let position = 0;
    for (const search of searches) {
      search.lastIndex = position;
      if (!search.test(text)) return false;
      position = search.lastIndex;
    }
    return true;
  };
}

function like(name: string, summary: string, example: string): ScalarFunction {
  const ignoreCase = name.endsWith("ILIKE");
  const negated = name.startsWith("NOT");
  return {
    name,
    signature: `text ${name} pattern [ESCAPE character]`,
    summary,
    example,
    rules: ["likeEscape"],
    resolve: (call) => {
      // A pattern is nearly always the same from row to row.
      let last: { pattern: string; escapeCharacter: string; test: (text: string) => boolean } | undefined;
      const escapes = call.types.length === 3 || call.rules.likeEscape === "backslash";
      const apply = (text: string, pattern: string, escapeCharacter = escapes ? "\\" : "") => {
        if (escapes && [...escapeCharacter].length !== 1)
          throw new QueryError("argument", "ESCAPE takes exactly one character");
        if (last?.pattern !== pattern || last.escapeCharacter !== escapeCharacter) {
          last = {
            pattern,
            escapeCharacter,
            test: compilePattern(pattern, escapeCharacter, ignoreCase),
          };
        }
        return last.test(text) !== negated;
      };
      const canFail = call.types.length === 3;
      const [, pattern] = call.literals;
      const mayHaveBackslash = typeof pattern !== "string" || pattern.includes("\\");
      const variant = !escapes && mayHaveBackslash ? "unescaped" : undefined;
      return fixed([VARCHAR, VARCHAR, VARCHAR], BOOLEAN, apply, { optional: 1, canFail, variant })(call);
    },
  };
}

export const LIKE: readonly ScalarFunction[] = [
  like("LIKE", "Matches the whole text. % is any run of characters, and _ is one.", "'50%' LIKE '5_\\%'"),
  like("NOT LIKE", "The opposite of LIKE.", "'pear' NOT LIKE 'a%'"),
  like("ILIKE", "LIKE, ignoring case.", "'Ärger' ILIKE 'är%'"),
  like("NOT ILIKE", "The opposite of ILIKE.", "'Apple' NOT ILIKE 'a%'"),
];
