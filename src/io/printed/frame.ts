/** Finds a printed table by the rule under its header. The rule must fit the header, so a stray line of dashes is none. */
import { BAR, splitAtBars, splitAtGaps, widthOf } from "./cells.ts";
import { isFooter, isPrompt } from "./transcript.ts";

/**
 * `box`: bars around every cell, as MySQL, Beeline, Spark, DataFusion and DuckDB print them.
 * `psql`: bars between cells only. `columns`: no bars, but a run of dashes for each column, as in SQLite.
 */
export type Style = "box" | "markdown" | "psql" | "columns";

export interface Frame {
  readonly style: Style;
  /** The index of the frame's first line, and of the first line under the rule. */
  readonly top: number;
  readonly bodyStart: number;
  /** How far the whole table is indented. */
  readonly indent: number;
  /** The lines above the rule: the names, and perhaps the types. None if the client printed no header. */
  readonly header: readonly string[];
  /** Each column's width, with its padding. */
  readonly widths: readonly number[];
  /** Gives cells with their padding. */
  readonly split: (line: string) => string[];
}

const RULE = /^(?=.*[-=─═╌])[ \-=+|:\u2500-\u257f]+$/;
const JOINT = /[^-=:─═╌ ]/g;
const CORNER = /^\s*[+┌╭]/;
export const OPENING_LENGTH = 2 ** 20;
/** Beeline can log this much between a statement and its result. */
const OPENING_LINES = 200;

export function isRule(line: string): boolean {
  return RULE.test(line);
}

/** With `needsProof`, only a client's prompt may come before the table, and mere dashes are not enough. */
export function findFrame(text: string, { needsProof = false } = {}): Frame | undefined {
  const lines = text.slice(0, OPENING_LENGTH).split(/\r\n?|\n/, OPENING_LINES);
  const first = lines.findIndex((line) => line.trim() !== "");
  const startsWithPrompt = first >= 0 && isPrompt(lines[first].trim());
  for (const [index, line] of lines.entries()) {
    const frame = isRule(line) ? (boxAt(lines, index) ?? ruledAt(lines, index)) : undefined;
    if (!frame) continue;
    if (startsWithPrompt) return frame;
    const above = lines.slice(first, frame.top).join("\n").trim();
    const isMereDashes = frame.widths.length === 1 && (frame.style === "columns" || frame.style === "psql");
    if (
      isMereDashes &&
      !isMoreThanUnderline(lines, frame, needsProof || !(above === "" || above.endsWith(";")))
    )
      continue;
    // A quote left open means that the table is inside one cell of a CSV file.
    const isInCell = above.split('"').length % 2 === 0;
    return above === "" || !(needsProof || isInCell) ? frame : undefined;
  }
  return undefined;
}

/** A title may be underlined, and a column of text may hold dashes. */
function isMoreThanUnderline(lines: readonly string[], frame: Frame, needsProof: boolean): boolean {
  const below = lines.slice(frame.bodyStart).map((line) => line.slice(frame.indent));
  if (below.some(isFooter)) return true;
  const filled = [...frame.header, ...below].filter((line) => line !== "");
  const [width] = frame.widths;
  if (filled.length === 1) return false;
  if (frame.style === "psql") return filled.slice(1).every((line) => line.startsWith(" "));
  const isPadded =
    filled.some((line) => line.endsWith(" ")) && filled.every((line) => [...line].length <= width);
  if (isPadded || needsProof) return isPadded;
  // SQLite's rule is exactly as long as the longest line.
  const isDelimited = filled.slice(1).every((line) => /[,;\t|]/.test(line));
  return !isDelimited && Math.max(...filled.map((line) => [...line].length)) === width;
}

function positions(line: string, pattern: RegExp): number[] {
  return [...line.matchAll(new RegExp(pattern, "g"))].map(({ index }) => index);
}

function gaps(edges: readonly number[]): number[] {
  return edges.slice(1).map((edge, place) => edge - edges[place] - 1);
}

/** A box whose top border is at `top`. */
function boxAt(lines: readonly string[], top: number): Frame | undefined {
  if (!CORNER.test(lines[top]) || !/^\s*[|│]/.test(lines[top + 1] ?? "")) return undefined;
  const indent = lines[top + 1].search(/\S/);
  // The Beeline of Hive 1 ends each rule with one joint too many.
  const border = lines[top].trim();
  const hasSpareJoint = border.endsWith("+--+") && widthOf(lines[top + 1].trim()) === border.length - 3;
  const joints = positions(border, JOINT).slice(0, hasSpareJoint ? -1 : undefined);
  const split = (line: string) =>
    joints.length === 2 ? [line.trimEnd().slice(1, -1)] : splitAtBars(line, joints).slice(1, -1);

  const end = lines.findIndex((line, index) => index > top && !/^\s*[|│]/.test(line));
  const inside = lines.slice(top + 1, end < 0 ? undefined : end).map((line) => line.slice(indent));
  const hasHeader = end >= 0 && (/^\s*[|│+└╰]/.test(lines[end + 1] ?? "") || isTypeRow(inside, split));
  const frame = { style: "box", top, indent, widths: gaps(joints), split } as const;
  return hasHeader
    ? { ...frame, header: inside, bodyStart: end + 1 }
    : { ...frame, header: [], bodyStart: top + 1 };
}

/** DuckDB closes an empty table right under the types. */
function isTypeRow(inside: readonly string[], split: Frame["split"]): boolean {
  return (
    inside.length === 2 &&
    split(inside[1]).some((cell) =>
      /^\s*(varchar|u?int\d+|double|boolean|date|decimal|timestamp)\b/.test(cell),
    )
  );
}

/** A table without a top border, whose rule is at `index`. */
function ruledAt(lines: readonly string[], index: number): Frame | undefined {
  const indent = lines[index].search(/\S/);
  const rule = lines[index].trim();
  const above = lines[index - 1] ?? "";
  if (above.trim() === "" || isRule(above) || isPrompt(above)) return undefined;
  const names = above.slice(Math.min(indent, above.search(/\S/)));
  const frame = { top: index - 1, bodyStart: index + 1, indent, header: [names] };
  const joints = positions(rule, JOINT);

  if (joints.length === 0) {
    if (!/^[-─ ]+$/.test(rule) || widthOf(names.trimEnd()) > rule.length) return undefined;
    const starts = positions(rule, /\S+/);
    const widths = rule.split(/ +/).map(({ length }) => length);
    const isPsql =
      starts.length === 1 && (names.startsWith(" ") || lines[index + 1]?.slice(indent).search(/^ +\S/) === 0);
    if (!splitAtGaps(names, starts)) return undefined;
    return {
      ...frame,
      style: isPsql ? "psql" : "columns",
      widths,
      split: (line) => splitAtGaps(line, starts) ?? [line],
    };
  }

  const isEnclosed = joints[0] === 0;
  const split = (line: string) =>
    splitAtBars(line, joints).slice(Number(isEnclosed), isEnclosed ? -1 : undefined);
  const widths = gaps(isEnclosed ? joints : [-1, ...joints, rule.length]);
  if (!BAR.test(names) || split(names).length !== widths.length) return undefined;
  // In a file of values between bars, a row of lone dashes is data.
  if (!isEnclosed && !/[-─=]{2}/.test(rule)) return undefined;
  const style = rule.includes("|") && !rule.includes("+") ? "markdown" : isEnclosed ? "box" : "psql";
  return { ...frame, style, widths, split };
}
