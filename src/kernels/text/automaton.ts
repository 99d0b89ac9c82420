/**
 * Turns RE2's program for a regular expression into a deterministic automaton, by the subset construction.
 * A state is the set of instructions that wait for the next character.
 */
import type { RE2JS } from "re2js";
import { casedCharacters } from "../wasm/routines/cases.ts";

interface Instruction {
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
const OP = { alt: 1, altMatch: 2, emptyWidth: 4, fail: 5, match: 6, rune: 8, any: 10, anyButNewline: 11 };
const AT = { lineStart: 1, lineEnd: 2, textStart: 4, textEnd: 8, wordEdge: 16, noWordEdge: 32 };
const FOLDS_CASE = 1;

const MOST_INSTRUCTIONS = 500;
const MOST_STATES = 500;
const NO_CHARACTER = -1;
const NEWLINE = 10;

/** All the characters from here on have one entry among the classes. */
export const ASTRAL = 0x10000;
/** These end the run. States are counted from 0, which is the first. */
export const [REFUSED, MATCHED, UNDECIDED] = [-1, -2, -3];

export interface Automaton {
  /** The run may begin where this first occurs. */
  readonly prefix: string;
  /** Each character's class. Those of a class are alike to the expression. */
  readonly classes: Uint8Array;
  /** For each state: where each class leads, and last where the text's end does. */
  readonly moves: readonly (readonly number[])[];
}

const isWord = (code: number) => code >= 0 && /\w/.test(String.fromCodePoint(code));

function conditionsBetween(before: number, after: number): number {
  const start = before === NO_CHARACTER ? AT.textStart | AT.lineStart : before === NEWLINE ? AT.lineStart : 0;
  const end = after === NO_CHARACTER ? AT.textEnd | AT.lineEnd : after === NEWLINE ? AT.lineEnd : 0;
  return start | end | (isWord(before) === isWord(after) ? AT.noWordEdge : AT.wordEdge);
}

function takes(instruction: Instruction, code: number): boolean {
  const { op } = instruction;
  if (op === OP.any || op === OP.anyButNewline) return op === OP.any || code !== NEWLINE;
  return op >= OP.rune && instruction.matchRune(code);
}

/** The instructions that match or take a character, and that these lead to without one. */
function closure({ inst }: Program, places: readonly number[], conditions: number): Instruction[] {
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

/** `samples` has a character of each class. It has none for the astral ones, if they are not all alike. */
function classify(program: Program): { classes: Uint8Array; samples: (number | undefined)[] } {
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
  return { classes, samples };
}

/** It says whether the expression matches anywhere, or the `isWhole` text. Undefined if it would be too large. */
export function automatonOf(regex: RE2JS, isWhole: boolean): Automaton | undefined {
  const program: Program = regex.re2().prog;
  if (program.inst.length > MOST_INSTRUCTIONS || program.inst.some(({ op }) => op > OP.anyButNewline))
    return undefined;
  const { classes, samples } = classify(program);
  if (samples.length > 2 ** 8) return undefined;
  const restarts = !isWhole && closure(program, [program.start], ~AT.textStart).length > 0;
  const looksBack = program.inst.some(
    ({ op, arg }) => op === OP.emptyWidth && arg & ~(AT.textStart | AT.textEnd),
  );

  const states = [{ places: [program.start], before: NO_CHARACTER }];
  const numbers = new Map<string, number>();
  const move = ({ places, before }: (typeof states)[number], code?: number): number => {
    if (code === undefined) return UNDECIDED;
    const waiting = closure(program, places, conditionsBetween(before, code));
    const isEnd = code === NO_CHARACTER;
    if ((isEnd || !isWhole) && waiting.some(({ op }) => op === OP.match)) return MATCHED;
    if (isEnd) return REFUSED;
    const next = new Set(waiting.filter((one) => takes(one, code)).map(({ out }) => out));
    if (restarts) next.add(program.start);
    if (next.size === 0) return REFUSED;
    const key = `${[...next].sort()} ${looksBack && conditionsBetween(code, NO_CHARACTER)}`;
    if (!numbers.has(key)) numbers.set(key, states.push({ places: [...next], before: code }) - 1);
    return numbers.get(key) as number;
  };

  const moves: number[][] = [];
  for (const state of states) {
    if (states.length > MOST_STATES) return undefined;
    moves.push([...samples, NO_CHARACTER].map((code) => move(state, code)));
  }
  return { prefix: isWhole ? "" : program.prefix()[1], classes, moves };
}
