/** Draws masks as bits and words, and vectors as lanes. */
import type { Mask } from "../../kernels/mask.ts";
import { instructionsIn } from "../../kernels/wasm/code.ts";
import type { LaneFunction } from "../../kernels/wasm/lane-function.ts";
import { WORD_ROWS } from "../../kernels/wasm/loops.ts";
import { LANE_BYTES, VECTOR_BYTES } from "../../kernels/wasm/memory.ts";
import type { Vector } from "../../table/vector.ts";
import { type DictionaryLine, MARK, type Mark, type Panel, type Strip } from "../../trace/step.ts";
import { cellsOf, marksOf, stripOf } from "../../trace/strips.ts";
import { plural } from "../../values/wording.ts";
import type { EntryTable } from "./look-up.ts";

const MOST_WORDS = 2;
const MOST_ENTRIES = 24;

export function bitStrip(label: string, mask: Mask, mark: Mark): Strip {
  const marks = marksOf(mask.length, MARK.skipped, [mask, mark]);
  return { kind: "bits", label, marks, cells: [...marks].map((cell) => (cell === mark ? "1" : "0")) };
}

/** "word = 0b10010011 (row 0 is the lowest bit)". */
function spellWords({ words, length }: Mask): string {
  const spelled = Array.from(words.subarray(0, MOST_WORDS), (word, index) => {
    const bits = BigInt.asUintN(WORD_ROWS, word);
    if (length <= 16) return `word = 0b${bits.toString(2).padStart(length, "0")}`;
    return `word ${index} = 0x${bits.toString(16).padStart(16, "0")}`;
  });
  const more = words.length > MOST_WORDS ? `, and ${plural(words.length - MOST_WORDS, "more word")}` : "";
  return `${spelled.join(", ")}${more} (the first row is the lowest bit)`;
}

/** The mask, under any lines that led to it. */
export function maskPanel(title: string, mask: Mask, mark: Mark, before: readonly Strip[] = []): Panel {
  return {
    title,
    focus: mark === MARK.written,
    badges: [{ text: `${plural(mask.count, "bit")} set` }],
    lines: [...before, bitStrip(before.length > 0 ? "mask out" : "bits", mask, mark)],
    footer: spellWords(mask),
  };
}

/** The mask's rows get `mark`, and the others `spare`. */
export function maskedStrip(
  label: string,
  vector: Vector,
  mask: Mask,
  mark: Mark,
  spare: Mark,
  id?: string,
): Strip {
  const strip = stripOf(label, vector, marksOf(mask.length, spare, [mask, mark]), id);
  return { ...strip, hidesSkipped: mark === MARK.written };
}

/** What a lane function's SIMD loop is made of. */
export function simdLoopOf({ simd, inputs }: LaneFunction): { lanes: number; instructions: string[] } {
  const code = simd?.(...inputs.map(() => "operand")) ?? [];
  return { lanes: VECTOR_BYTES / LANE_BYTES[inputs[0]], instructions: [...new Set(instructionsIn(code))] };
}

/** Which 128-bit vector each row is loaded into. */
export function laneStrip(length: number, lanes: number): Strip {
  const cells = Array.from({ length }, (_, row) => `v${Math.floor(row / lanes)}`);
  return { kind: "values", label: `${lanes} lanes each`, cells, marks: MARK.idle.repeat(length) };
}

export function entryLines({ entries, answers }: EntryTable, mark: Mark): DictionaryLine[] {
  const size = entries.values.length - 1;
  const line = (label: string, vector: Vector, mark: Mark): DictionaryLine => {
    const texts = cellsOf(vector, 1 + Math.min(size, MOST_ENTRIES)).slice(1);
    return { kind: "dictionary", label, size, entries: texts.map((text, id) => ({ id, text, mark })) };
  };
  return [line("dictionary", entries, MARK.idle), line("answers", answers, mark)];
}
