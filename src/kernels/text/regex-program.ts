/** The program that RE2 compiles a regular expression to, and the classes of characters that it tells apart. */
import type { RE2JS } from "re2js";
import { casedCharacters } from "../wasm/routines/cases.ts";

export interface Instruction {
  readonly op: number;
  readonly out: number;
  readonly arg: number;
  readonly runes: ArrayLike<number>;
  matchRune(code: number): boolean;
}

interface Program {
  readonly inst: readonly Instruction[];
  readonly start: number;
  /** The second item is the text that every match starts with. */
  prefix(): [boolean, string];
}

/** RE2's numbers for its instructions, and for the conditions that a place between two characters may meet. */
export const OP = {
  alt: 1,
  altMatch: 2,
  capture: 3,
  emptyWidth: 4,
  fail: 5,
  match: 6,
  rune: 8,
  any: 10,
  anyButNewline: 11,
};
export const AT = { lineStart: 1, lineEnd: 2, textStart: 4, textEnd: 8, wordEdge: 16, noWordEdge: 32 };
const FOLDS_CASE = 1;

const MOST_INSTRUCTIONS = 500;
export const NEWLINE = 10;
/** All the characters from here on have one entry among the classes. */
export const ASTRAL = 0x10000;

export interface Pattern {
  readonly program: Program;
  /** Each character's class. Those of a class are alike to the expression. */
  readonly classes: Uint8Array;
  /** A character of each class. There is none for the astral ones, if they are not all alike. */
  readonly samples: readonly (number | undefined)[];
}

/** Undefined if it is too large for the kernels. */
export function patternOf(regex: RE2JS): Pattern | undefined {
  const program: Program = regex.re2().prog;
  if (program.inst.length > MOST_INSTRUCTIONS || program.inst.some(({ op }) => op > OP.anyButNewline))
    return undefined;
  const pattern = classify(program);
  return pattern.samples.length <= 2 ** 8 ? pattern : undefined;
}

export const isWord = (code: number) => code >= 0 && /\w/.test(String.fromCodePoint(code));

export function takes(instruction: Instruction, code: number): boolean {
  const { op } = instruction;
  if (op === OP.any || op === OP.anyButNewline) return op === OP.any || code !== NEWLINE;
  return op >= OP.rune && instruction.matchRune(code);
}

/** The instructions that match or take a character, and that these lead to without one. */
export function closure({ inst }: Program, places: readonly number[], conditions: number): Instruction[] {
  const reached = new Set(places);
  const found: Instruction[] = [];
  for (const place of reached) {
    const { op, out, arg } = inst[place];
    if (op === OP.match || op >= OP.rune) found.push(inst[place]);
    else if (op === OP.alt || op === OP.altMatch) reached.add(out).add(arg);
    else if (op === OP.emptyWidth ? (arg & ~conditions) === 0 : op !== OP.fail) reached.add(out);
  }
  return found;
}

/** The characters that some instruction may treat otherwise than the one before. */
function edgesOf({ inst }: Program): number[] {
  const edges = new Set([...Array(129).keys(), ASTRAL]);
  const folding = inst.filter(
    ({ op, runes, arg }) => op >= OP.rune && runes.length === 1 && arg & FOLDS_CASE,
  );
  const cased = folding.length > 0 ? casedCharacters().map((character) => character.charCodeAt(0)) : [];
  for (const code of cased) if (folding.some((one) => takes(one, code))) edges.add(code).add(code + 1);
  for (const { runes } of inst)
    for (let index = 0; index < runes.length; index += 2)
      edges.add(runes[index]).add((runes[index + 1] ?? runes[index]) + 1);
  return [...edges].filter((code) => code <= 0x10ffff).sort((a, b) => a - b);
}

function classify(program: Program): Pattern {
  const edges = edgesOf(program);
  const classes = new Uint8Array(ASTRAL + 1);
  const samples: (number | undefined)[] = [];
  const known = new Map<string, number>();
  for (const [index, code] of edges.entries()) {
    if (code > ASTRAL) break;
    const isMixed = code === ASTRAL && index + 1 < edges.length;
    const traits = [isMixed, isWord(code), code === NEWLINE, ...program.inst.map((one) => takes(one, code))];
    const key = traits.map(Number).join("");
    if (!known.has(key)) known.set(key, samples.push(isMixed ? undefined : code) - 1);
    classes.fill(known.get(key) as number, code, edges[index + 1]);
  }
  return { program, classes, samples };
}
