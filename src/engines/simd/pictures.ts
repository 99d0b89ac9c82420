/** Draws masks as bits and words, and vectors as lanes. */

import type { EntryTable } from "../../kernels/compute/per-entry.ts";
import { WORD_ROWS } from "../../kernels/lanes.ts";
import type { Mask } from "../../kernels/select/mask.ts";
import type { Call, Expr } from "../../sql/expression.ts";
import { printWritten } from "../../sql/print.ts";
import type { Vector } from "../../table/vector.ts";
import { type DictionaryLine, MARK, type Mark, type Panel, type Strip } from "../../trace/step.ts";
import { MAX_SHOWN, nameOf } from "../../trace/steps.ts";
import { cellsOf, marksOf, stripOf } from "../../trace/strips.ts";
import { plural } from "../../values/wording.ts";

const MAX_WORDS = 2;
const MAX_ENTRIES = 24;

export function bitStrip(label: string, mask: Mask, mark: Mark): Strip {
  const marks = marksOf(mask.length, MARK.skipped, [mask, mark]);
  return { kind: "bits", label, marks, cells: [...marks].map((cell) => (cell === mark ? "1" : "0")) };
}

/** "word = 0b10010011 (row 0 is the lowest bit)". */
function spellWords({ words, length }: Mask): string {
  const spelled = Array.from(words.subarray(0, MAX_WORDS), (word, index) => {
    const bits = BigInt.asUintN(WORD_ROWS, word);
    if (length <= 16) return `word = 0b${bits.toString(2).padStart(length, "0")}`;
    return `word ${index} = 0x${bits.toString(16).padStart(16, "0")}`;
  });
  const more = words.length > MAX_WORDS ? `, and ${plural(words.length - MAX_WORDS, "more word")}` : "";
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

/** A call that has run. */
export interface Application {
  readonly written: Call;
  readonly args: readonly Vector[];
  readonly result: Vector;
  readonly mask: Mask;
}

/** The strip of each argument that is drawn. `lanes` is given if it ran as a SIMD loop, which also reads the rows outside the mask. */
export function operandStrips(
  operands: readonly Expr[],
  args: readonly Vector[],
  mask: Mask,
  lanes?: number,
): (Strip | undefined)[] {
  const spare = lanes ? MARK.stale : MARK.skipped;
  return args.slice(0, MAX_SHOWN).map((arg, index) => {
    const label = printWritten(operands[index], 40);
    if (lanes && arg.isRepeating) return maskedStrip(`${label} in each lane`, arg, mask, MARK.read, spare);
    return operands[index].kind === "literal" ? undefined : maskedStrip(label, arg, mask, MARK.read, spare);
  });
}

/** What a call reads. */
export function callPanel(
  { written, args, result, mask }: Application,
  drawn: readonly (Strip | undefined)[],
  lanes?: number,
): Panel {
  const strips = drawn.filter((strip) => strip !== undefined);
  const title = nameOf(written, 60);
  if (!lanes)
    return {
      title,
      badges: [{ text: result.isRepeating ? "computed once" : "row by row" }],
      lines: strips,
    };

  const perRow = (label: string, cell: (row: number) => string, marks: string): Strip => {
    return {
      kind: "values",
      label,
      cells: Array.from({ length: mask.length }, (_, row) => cell(row)),
      marks,
    };
  };
  const vectors = perRow(
    "vector.lane",
    (row) => `v${Math.floor(row / lanes)}.${row % lanes}`,
    MARK.idle.repeat(mask.length),
  );
  // A comparison fills its whole lane, and is blind to NULLs: it compares whatever lies under them.
  const isComparison =
    result.type.kind === "BOOLEAN" && args[0].type.kind !== "BOOLEAN" && !written.operation.seesNulls;
  const filled = (row: number) => (result.values[row] ? "1…1" : "0…0");
  const compared = isComparison
    ? [perRow("lane bits", filled, marksOf(mask.length, MARK.stale, [mask, MARK.written]))]
    : [];
  return {
    title,
    badges: [{ text: `${lanes} rows per instruction` }],
    lines: [vectors, ...strips, ...compared],
  };
}

export function nameOfEntries({ type }: Vector): string {
  return type.kind === "DATE" ? "days" : "dictionary";
}

export function entryLines({ entries, answers }: EntryTable, mark: Mark): DictionaryLine[] {
  const size = entries.values.length - 1;
  const line = (label: string, vector: Vector, mark: Mark): DictionaryLine => {
    const texts = cellsOf(vector, Math.min(size, MAX_ENTRIES));
    return { kind: "dictionary", label, size, entries: texts.map((text, id) => ({ id, text, mark })) };
  };
  return [line(nameOfEntries(entries), entries, MARK.idle), line("answers", answers, mark)];
}
