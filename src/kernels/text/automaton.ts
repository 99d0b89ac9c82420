/**
 * Turns RE2's program for a regular expression into a deterministic automaton, by the subset construction.
 * A state is the set of instructions that wait for the next character.
 */
import { AT, closure, isWord, NEWLINE, OP, type Pattern, takes } from "./regex-program.ts";

const MOST_STATES = 500;
const NO_CHARACTER = -1;

/** These end the run. States are counted from 0, which is the first. */
export const [REFUSED, MATCHED, UNDECIDED] = [-1, -2, -3];

export interface Automaton {
  /** The run may begin where this first occurs. */
  readonly prefix: string;
  readonly classes: Uint8Array;
  /** For each state: where each class leads, and last where the text's end does. */
  readonly moves: readonly (readonly number[])[];
}

function conditionsBetween(before: number, after: number): number {
  const start = before === NO_CHARACTER ? AT.textStart | AT.lineStart : before === NEWLINE ? AT.lineStart : 0;
  const end = after === NO_CHARACTER ? AT.textEnd | AT.lineEnd : after === NEWLINE ? AT.lineEnd : 0;
  return start | end | (isWord(before) === isWord(after) ? AT.noWordEdge : AT.wordEdge);
}

/** It says whether the expression matches anywhere, or the `isWhole` text. Undefined if it would be too large. */
export function automatonOf({ program, classes, samples }: Pattern, isWhole: boolean): Automaton | undefined {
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
