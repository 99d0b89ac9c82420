/** A trace as Markdown, for an issue or a page of notes. Everything that came from the user is escaped or fenced. */

import { lookOf } from "../../scene/slot.ts";
import { numberingOf } from "../../scene/window.ts";
import { loopText, stripNotes } from "../../trace/format.ts";
import { ROUTING_COLUMNS, routingTable } from "../../trace/routing/format.ts";
import type { Routing } from "../../trace/routing/routing.ts";
import type { Sentence } from "../../trace/sentence.ts";
import { isStrip, type Line, MARK, type Panel, type Step } from "../../trace/step.ts";
import { NAMED_COUNTERS } from "../../trace/work.ts";
import { formatCount } from "../../values/wording.ts";

const MAX_SLOTS = 16;
const LEGEND = "In the tables, a slot is *read*, **written** or ~~stale~~, or (not visited).";
const AROUND: Readonly<Record<string, readonly [string, string]>> = {
  [MARK.read]: ["*", "*"],
  [MARK.written]: ["**", "**"],
  [MARK.stale]: ["~~", "~~"],
  [MARK.skipped]: ["(", ")"],
};

export interface Steps {
  readonly steps: readonly Step[];
  /** The real bugs that are switched on. */
  readonly replay?: readonly string[];
}

export function replayWarning(replay: readonly string[]): string {
  return `A real bug is switched on: ${replay.join(", ")}.`;
}

function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

/** A backslash makes any ASCII punctuation plain. Dots and colons need it only where they would make a link. */
function plain(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|~&#!$@]|:(?=\S)|(?<=www)\./gi, "\\$&");
}

/** Longer than any run of backticks inside. */
function ticks(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function code(text: string): string {
  const padding = text.includes("`") ? " " : "";
  return text && `${ticks(text, 1)}${padding}${oneLine(text)}${padding}${ticks(text, 1)}`;
}

function fenced(text: string, language: string): string {
  const fence = ticks(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

function prose(sentence: Sentence): string {
  const phrases = sentence.map(({ style, text }) => {
    if (style === "code") return code(text);
    return style === "strong" ? `**${plain(text)}**` : plain(text);
  });
  return phrases.join("");
}

function marked(text: string, mark: string): string {
  const [open, close] = AROUND[mark] ?? ["", ""];
  return text.trim() && open + plain(text.trim()) + close;
}

export function traceMarkdown(
  { steps, replay = [] }: Steps,
  source: { text: string; language: string },
): string {
  const blocks = [
    "# Vectorscope trace",
    fenced(source.text, source.language),
    ...(replay.length > 0 ? [`**${plain(replayWarning(replay))}**`] : []),
    LEGEND,
    ...steps.flatMap(stepBlocks),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function stepBlocks(step: Step, index: number): string[] {
  const counters = NAMED_COUNTERS.map(([key, name]) => `${formatCount(step.counters[key])} ${name}`);
  return [
    `${"#".repeat(Math.min(6, 2 + step.depth))} ${index + 1}. ${plain(step.label)}`,
    `${prose(step.sentence)} (${[code(step.title), step.source ?? []].flat().join(", ")})`,
    ...(step.notice ? [`> Note: ${plain(step.notice.text)}`] : []),
    ...step.panels.flatMap((panel) => panelBlocks(panel, step.firstRow)),
    ...(step.routing ? [routingBlock(step.routing)] : []),
    ...(step.loop ? [fenced(loopText(step.loop).map(oneLine).join("\n"), "text")] : []),
    `Work so far: ${counters.join(", ")}.`,
  ];
}

function routingBlock(routing: Routing): string {
  const rows = [
    ROUTING_COLUMNS,
    ["--:", "---", "---", "---"],
    ...routingTable(routing).map((cells) => cells.map(plain)),
  ];
  return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

function panelBlocks(panel: Panel, firstRow: number): string[] {
  const strips = panel.lines.filter(isStrip);
  const total = Math.max(0, ...strips.map(({ cells }) => cells.length));
  const slots = Array.from({ length: Math.min(total, MAX_SLOTS) }, (_, slot) => slot);
  const { label = "slot", columns } = numberingOf(panel, slots, firstRow) ?? {};
  const numbers = columns?.map(({ number }) => number) ?? slots;
  const rows = [
    [plain(label), ...numbers],
    ["---", ...slots.map(() => "--:")],
    ...strips.map((strip) => [
      plain(strip.label),
      ...slots.map((slot) =>
        slot < strip.cells.length ? marked(lookOf(strip, slot).text, strip.marks[slot]) : "",
      ),
    ]),
  ];
  const notes = [
    ...panel.lines.flatMap(lineNotes),
    ...(panel.footer ? [code(panel.footer)] : []),
    ...(total > slots.length ? [`The first ${slots.length} of ${formatCount(total)} slots are shown.`] : []),
  ];
  const heading = [
    `**${code(panel.title)}**`,
    plain(panel.subtitle ?? ""),
    ...(panel.badges ?? []).map(({ text }) => code(text)),
  ];
  return [
    heading.filter(Boolean).join(" "),
    slots.length > 0 ? rows.map((row) => `| ${row.join(" | ")} |`).join("\n") : "",
    notes.map((note) => `- ${note}`).join("\n"),
  ].filter(Boolean);
}

function lineNotes(line: Line): string[] {
  const label = line.label.trim() && `${code(line.label.trim())}: `;
  if (isStrip(line)) return stripNotes(line).map((note) => label + plain(note));
  if (line.kind === "code")
    return [label + "· ".repeat(line.indent ?? 0) + code(line.fragments.map(({ text }) => text).join(""))];
  return [
    label + line.entries.map(({ id, text, mark }) => marked(`${id} = ${text ?? "NULL"}`, mark)).join(", "),
  ];
}
