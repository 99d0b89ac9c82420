/** Short texts that match a pattern. */

import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { attempt, QueryError } from "../../values/errors.ts";
import { splitPattern } from "../../values/functions/like.ts";

/** `%` stands for nothing, for a letter, and for the text that is there now, which may be matching another pattern. */
export function likeSamples(pattern: string, current: string, escapeCharacter = "\\"): string[] {
  const split = attempt(() => splitPattern(pattern, escapeCharacter));
  if (split instanceof QueryError) return [];
  const pieces = split.map((piece) => piece.map((character) => character ?? "_").join(""));
  const [first, ...rest] = pieces;
  const last = rest.pop() ?? "";
  const middle = rest.join("");
  const plain = first + middle + last;
  if (pieces.length === 1) return [plain];
  return [
    plain,
    first + current + middle + last,
    first + middle + current + last,
    pieces.join("x"),
    pieces.join("1"),
  ];
}

const MAX_REPEATS = 40;
const MAX_LENGTH = 400;
const POSIX_CLASSES: Readonly<Record<string, string>> = {
  digit: "0-9",
  space: "\\s",
  upper: "A-Z",
  punct: ".",
};
const PLAIN_CHARACTERS = "a1 A-_.";

/** One for each of its first few alternatives. None if it cannot be read. */
export function regexSamples(pattern: string): string[] {
  const source = pattern
    .replace(/^\(\?[a-z]+\)/, "")
    .replace(/\[:(\w+):\]/g, (_, name: string) => POSIX_CLASSES[name] ?? "a-z");
  try {
    const parsed = new RegExpParser().parsePattern(source);
    return [0, 1, 2].map((choice) => sample(parsed, choice));
  } catch {
    return [];
  }
}

function sample(node: AST.Node, choice: number): string {
  switch (node.type) {
    case "Pattern":
    case "Group":
    case "CapturingGroup":
      return sample(node.alternatives[choice % node.alternatives.length], choice);
    case "Alternative":
      return node.elements.map((element) => sample(element, choice)).join("");
    case "Quantifier": {
      const count = Math.min(Math.max(node.min, choice), node.max, MAX_REPEATS);
      return sample(node.element, choice).repeat(count).slice(0, MAX_LENGTH);
    }
    case "Character":
      return String.fromCodePoint(node.value);
    case "CharacterClassRange":
      return String.fromCodePoint(Math.min(node.min.value + Number(node.min.raw === "0"), node.max.value));
    case "CharacterSet":
    case "CharacterClass":
      if (node.type === "CharacterClass" && !node.negate && node.elements.length > 0)
        return sample(node.elements[0], 0);
      return [...PLAIN_CHARACTERS].find((character) => new RegExp(node.raw).test(character)) ?? "";
    default:
      return "";
  }
}
