/** A trace as Markdown, for an issue or a page of notes. Everything that came from the user is escaped or fenced. */
import { stripNotes } from "../../trace/format.ts";
import type { Sentence } from "../../trace/sentence.ts";
import { isStrip, type Line, MARK, type Panel, type Step } from "../../trace/step.ts";
import { COUNTER_NAMES, type Counters } from "../../trace/work.ts";
import { formatCount } from "../../values/wording.ts";
import { replayWarning, type Steps, slotText, slotWindow } from "./slots.ts";

const MOST_SLOTS = 16;
const LEGEND = "In the tables, a slot is *read*, **written** or ~~stale~~, or (not visited).";
const AROUND: Readonly<Record<string, readonly [string, string]>> = {
  [MARK.read]: ["*", "*"],
  [MARK.written]: ["**", "**"],
  [MARK.stale]: ["~~", "~~"],
  [MARK.skipped]: ["(", ")"],
};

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
  { steps, firstRow, replay = [] }: Steps,
  source: { text: string; language: string },
): string {
  const fence = ticks(source.text, 3);
  const blocks = [
    "# Vectorscope trace",
    `${fence}${source.language}\n${source.text}\n${fence}`,
    ...(replay.length > 0 ? [`**${plain(replayWarning(replay))}**`] : []),
    LEGEND,
    ...steps.flatMap((step, index) => stepBlocks(step, index, firstRow)),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function stepBlocks(step: Step, index: number, firstRow: number): string[] {
  const counters = Object.entries(COUNTER_NAMES).map(
    ([key, name]) => `${formatCount(step.counters[key as keyof Counters])} ${name}`,
  );
  return [
    `${"#".repeat(Math.min(6, 2 + step.depth))} ${index + 1}. ${plain(step.label)}`,
    `${code(step.title)}: ${prose(step.sentence)}`,
    ...(step.notice ? [`> Note: ${plain(step.notice.text)}`] : []),
    ...step.panels.flatMap((panel) => panelBlocks(panel, firstRow)),
    `Work so far: ${counters.join(", ")}.`,
  ];
}

function panelBlocks(panel: Panel, firstRow: number): string[] {
  const { slots, numbers, label, total } = slotWindow(panel, firstRow, 0, MOST_SLOTS);
  const strips = panel.lines.filter(isStrip);
  const rows = [
    [numbers.length > 0 ? plain(label) : "slot", ...(numbers.length > 0 ? numbers : slots)],
    ["---", ...slots.map(() => "--:")],
    ...strips.map((strip) => [
      plain(strip.label),
      ...slots.map((slot) =>
        slot < strip.cells.length ? marked(slotText(strip, slot), strip.marks[slot]) : "",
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
  if (line.kind === "code") return [label + code(line.fragments.map(({ text }) => text).join(""))];
  return [
    label + line.entries.map(({ id, text, mark }) => marked(`${id} = ${text ?? "NULL"}`, mark)).join(", "),
  ];
}
