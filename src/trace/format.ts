/** A trace as text, for the command line and the golden tests. */

import { plural } from "../values/wording.ts";
import { type Loop, turnCount } from "./loop.ts";
import { routingLines } from "./routing/format.ts";
import { isStrip, type Line, MARK, type Panel, type Step, type Strip } from "./step.ts";
import { type Counters, NAMED_COUNTERS } from "./work.ts";

const LEGEND = "(x) read   [x] written   ~x stale   - not visited   ? UNKNOWN";
const WIDEST_STRIP = 32;

export function formatSteps(steps: readonly Step[]): string {
  return `${[LEGEND, ...steps.map(formatStep)].join("\n\n")}\n`;
}

function formatStep(step: Step, index: number): string {
  const lines = [
    `${index + 1}. ${[step.label, step.outcome ?? []].flat().join("  ")}  {${step.title}}`,
    ...[
      step.text,
      ...(step.notice ? [`! ${step.notice.text}`] : []),
      ...step.panels.flatMap(formatPanel),
      ...(step.routing ? routingLines(step.routing) : []),
      ...(step.loop ? loopText(step.loop).map((line) => `> ${line}`) : []),
    ].map(indented),
    indented(`work: ${formatCounters(step.counters)}`),
  ];
  return lines.map((line) => "  ".repeat(step.depth) + printable(line).trimEnd()).join("\n");
}

function indented(line: string): string {
  return `   ${line}`;
}

/** Control characters in the data must not break the layout or drive the terminal. */
export function printable(line: string): string {
  return line.replace(
    /\p{Cc}/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

function formatCounters(counters: Counters): string {
  return NAMED_COUNTERS.map(([key, name]) => `${counters[key]} ${name}`).join(", ");
}

/** The loop's lines, with the values of its last turn that is told in full. */
export function loopText(loop: Loop): string[] {
  const turn = loop.turns.findLast(({ standsFor }) => !standsFor);
  const codes = loop.lines.map(({ code, indent }) => "  ".repeat(indent) + code);
  const width = Math.max(...codes.map(({ length }) => length));
  const lines = loop.lines.map(({ struck }, line) => {
    const note = struck ? `left out, because ${struck}` : turn?.notes[line];
    return note ? `${codes[line].padEnd(width)}  # ${note}` : codes[line];
  });
  return [
    `# ${plural(turnCount(loop), "turn")}${turn ? `; the values are for ${turn.label}` : ""}`,
    ...lines,
  ];
}

function formatPanel(panel: Panel): string[] {
  const badges = (panel.badges ?? []).map((badge) => `<${badge.text}>`);
  const heading = [panel.title, panel.subtitle && `: ${panel.subtitle}`].join("");
  const rows = panel.rows?.length
    ? [`${(panel.rowsLabel ?? "from row").padEnd(16)}${aligned(panel.rows.map(String))}`]
    : [];
  const body = panel.lines.flatMap((line) => [
    labelOf(line) + formatLine(line),
    ...(isStrip(line) ? stripNotes(line).map((note) => " ".repeat(16) + note) : []),
  ]);
  const lines = [...rows, ...body, ...(panel.footer ? [panel.footer] : [])].map((line) => `|   ${line}`);
  return [`| ${[heading, ...badges].join(" ")}`, ...lines];
}

function labelOf(line: Line): string {
  if (line.kind !== "code" || line.indent === undefined) return `${line.label} `.padEnd(16);
  return (line.mark === MARK.idle ? "  " : "* ") + "  ".repeat(line.indent);
}

/** A strip's ranges, cursor and sharing, in words. */
export function stripNotes({ ranges = [], cursor, sharedWith }: Strip): string[] {
  const runs = ranges
    .slice(0, WIDEST_STRIP)
    .map(({ label, start, length }) => `${label}: ${start}..${start + length}`);
  return [
    ...(runs.length > 0 ? [runs.join(", ")] : []),
    ...(cursor === undefined ? [] : [`cursor at ${cursor}`]),
    ...(sharedWith ? [`shared with ${sharedWith}`] : []),
  ];
}

function formatLine(line: Line): string {
  if (line.kind === "code") return line.fragments.map((fragment) => fragment.text).join("");
  if (line.kind !== "dictionary")
    return aligned(line.cells.slice(0, WIDEST_STRIP + 1).map((_, slot) => formatCell(line, slot)));
  return line.entries.map(({ id, text, mark }) => decorate(`${id}=${text ?? "NULL"}`, mark)).join(" ");
}

function aligned(cells: readonly string[]): string {
  const shown = cells.slice(0, WIDEST_STRIP).map((cell) => cell.padStart(6));
  return shown.join(" ") + (cells.length > WIDEST_STRIP ? " …" : "");
}

function formatCell(strip: Strip, slot: number): string {
  const cell = strip.cells[slot];
  const mark = strip.marks[slot];
  if (mark === MARK.skipped) return "-";
  if (strip.kind === "mask") return decorate("*", mark);
  if (strip.kind === "truth") return decorate(cell === null ? "?" : cell[0].toUpperCase(), mark);
  return decorate(cell === "" ? "''" : (cell ?? "NULL"), mark);
}

function decorate(text: string, mark: string): string {
  if (mark === MARK.read) return `(${text})`;
  if (mark === MARK.written) return `[${text}]`;
  if (mark === MARK.missed) return `!${text}`;
  return mark === MARK.stale ? `~${text}` : text;
}
