/** One step as a picture for a slide: its sentence, its panels and the legend, at a fixed width. */
import { stripNotes } from "../../trace/format.ts";
import { isStrip, type Line, MARK, type Panel, type Step, type Strip } from "../../trace/step.ts";
import { formatCount, shorten } from "../../values/wording.ts";
import {
  arrow,
  type Box,
  COLOURS,
  type Look,
  type Run,
  rectangle,
  svgDocument,
  textLine,
  widthOf,
  wrap,
} from "./canvas.ts";
import { replayWarning, slotText, slotWindow } from "./slots.ts";

const WIDTH = 960;
const MARGIN = 16;
const LEFT = MARGIN + 14;
const RIGHT = WIDTH - LEFT;
const SLOTS_LEFT = LEFT + 180;
const SLOT = { height: 26, gap: 4, narrowest: 44, widest: 176 };
const MONO_SIZE = 13;
const CHARACTER = widthOf({ text: "0", font: "mono" }, MONO_SIZE);
const MOST_ARROWS = 8;

const PLAIN: Look = { fill: COLOURS.surface, stroke: COLOURS.line, ink: COLOURS.ink };
const TRUE: Look = { fill: COLOURS.trueFill, stroke: COLOURS.true, ink: COLOURS.true };
const UNKNOWN: Look = { fill: COLOURS.unknownFill, stroke: COLOURS.unknown, ink: COLOURS.unknown };
const LOOKS: Readonly<Record<string, Look>> = {
  [MARK.idle]: PLAIN,
  [MARK.read]: { fill: COLOURS.readFill, stroke: COLOURS.read, ink: COLOURS.ink },
  [MARK.written]: { fill: COLOURS.writtenFill, stroke: COLOURS.written, ink: COLOURS.ink },
  [MARK.stale]: { fill: COLOURS.hatch, stroke: COLOURS.line, ink: COLOURS.quiet },
  [MARK.skipped]: { ...PLAIN, stroke: COLOURS.lineStrong, ink: COLOURS.quiet, isDashed: true },
};
const LEGEND = [
  ["read", LOOKS[MARK.read]],
  ["written", LOOKS[MARK.written]],
  ["stale", LOOKS[MARK.stale]],
  ["not visited", LOOKS[MARK.skipped]],
  ["TRUE", TRUE],
  ["NULL or UNKNOWN", UNKNOWN],
] as const;

function quiet(text: string): Run {
  return { text, font: "mono", colour: COLOURS.quiet };
}

function lookOf({ kind, cells, marks }: Strip, slot: number): Look {
  const look = LOOKS[marks[slot]];
  if (marks[slot] === MARK.skipped || marks[slot] === MARK.stale || kind === "mask") return look;
  const tone = cells[slot] === null ? UNKNOWN : kind === "truth" && cells[slot] === "true" && TRUE;
  if (!tone) return look;
  return look === PLAIN ? tone : { ...tone, stroke: look.stroke };
}

export interface View {
  readonly firstRow?: number;
  /** Chooses the part of a batch that is too long to draw. */
  readonly firstSlot?: number;
  /** The real bugs that are switched on. A picture that outlives the page must still say so. */
  readonly replay?: readonly string[];
}

export function stepSvg(step: Step, { firstRow = 0, firstSlot = 0, replay = [] }: View = {}): string {
  return new Drawing(step, firstRow, firstSlot).finish(replay);
}

class Drawing {
  private readonly shapes: string[] = [];
  private readonly slotBoxes = new Map<string, Box>();
  private readonly slotWidth: number;
  private readonly mostSlots: number;
  private y = MARGIN;
  private lastNumbering = "";

  constructor(
    private readonly step: Step,
    private readonly firstRow: number,
    private readonly firstSlot: number,
  ) {
    const strips = step.panels.flatMap(({ lines }) => lines.filter(isStrip));
    const texts = strips.flatMap((strip) => strip.cells.slice(0, 16).map((_, slot) => slotText(strip, slot)));
    const longest = texts.reduce((most, { length }) => Math.max(most, length), String(firstRow).length);
    const total = strips.reduce((most, { cells }) => Math.max(most, cells.length), 8);
    const room = RIGHT - SLOTS_LEFT + SLOT.gap;
    const needed = Math.min(SLOT.widest, Math.max(SLOT.narrowest, longest * CHARACTER + 14));
    // A short batch is drawn whole, even if that cuts its texts.
    this.mostSlots = total <= 8 ? 8 : Math.min(total, Math.floor(room / needed));
    this.slotWidth = room / this.mostSlots;
  }

  finish(replay: readonly string[]): string {
    if (replay.length > 0) {
      this.paragraph([{ text: replayWarning(replay), colour: COLOURS.error, isBold: true }], 14, MARGIN);
      this.y += 6;
    }
    this.caption();
    for (const panel of this.step.panels) this.panel(panel);
    this.flows();
    this.legend();
    return svgDocument(WIDTH, Math.ceil(this.y), this.step.text, this.shapes);
  }

  /** Draws the content, and then slips a card in behind it. */
  private card(stroke: string, draw: () => void): void {
    const [top, place] = [this.y, this.shapes.length];
    this.y += 8;
    draw();
    const box = { x: MARGIN, y: top, width: WIDTH - 2 * MARGIN, height: this.y + 6 - top };
    this.shapes.splice(place, 0, rectangle(box, { fill: COLOURS.surface, stroke }, 9));
    this.y += 14;
  }

  private paragraph(runs: readonly Run[], size: number, left = LEFT): void {
    for (const line of wrap(runs, size, RIGHT - left)) {
      this.shapes.push(textLine(left, this.y + size * 0.75, size, line));
      this.y += size * 1.5;
    }
  }

  private caption(): void {
    const { title, sentence, notice } = this.step;
    this.card(COLOURS.line, () => {
      this.paragraph([quiet(title)], MONO_SIZE);
      this.paragraph(
        sentence.map(({ style, text }) => ({
          text,
          font: style === "code" ? "mono" : "sans",
          isBold: style === "strong",
        })),
        18,
      );
      if (notice)
        this.paragraph(
          [{ text: notice.text, colour: notice.kind === "error" ? COLOURS.error : COLOURS.quiet }],
          14,
        );
    });
  }

  private panel(panel: Panel): void {
    const { slots, numbers, label, total } = slotWindow(panel, this.firstRow, this.firstSlot, this.mostSlots);
    const numbering = `${label} ${numbers}`;
    if (numbers.length > 0 && numbering !== this.lastNumbering) {
      this.lastNumbering = numbering;
      this.label(total > slots.length ? `${label} (${slots.length} of ${formatCount(total)})` : label, 16);
      for (const [place, row] of numbers.entries())
        this.shapes.push(
          textLine(this.slotLeft(place + 0.5) - SLOT.gap / 2, this.y + 8, 12, [quiet(String(row))], "middle"),
        );
      this.y += 22;
    }
    this.card(panel.focus ? COLOURS.written : COLOURS.line, () => {
      this.heading(panel);
      for (const line of panel.lines) this.line(line, slots);
      if (panel.footer) this.paragraph([quiet(panel.footer)], 12);
    });
  }

  private heading({ title, subtitle = "", indent = 0, badges = [] }: Panel): void {
    let right = RIGHT;
    for (const { text, mark = MARK.idle } of badges.toReversed()) {
      const width = widthOf(quiet(text), 11) + 16;
      right -= width;
      this.chip({ x: right, y: this.y, width, height: 20 }, LOOKS[mark], text, 11, 10);
      right -= 6;
    }
    const left = LEFT + 16 * Math.min(indent, 6);
    const room = Math.max(8, Math.floor((right - left) / (CHARACTER + 0.7)));
    const name = shorten(title, room);
    const detail = shorten(subtitle, Math.max(1, room - name.length - 2));
    const runs: Run[] = [
      { text: name, font: "mono", isBold: true },
      { text: `  ${detail}`, colour: COLOURS.quiet },
    ];
    this.shapes.push(textLine(left, this.y + 10, 14, runs));
    this.y += 26;
  }

  private label(text: string, height: number): void {
    this.shapes.push(textLine(LEFT, this.y + height / 2, 12, [quiet(shorten(text, 24))]));
  }

  private chip(box: Box, look: Look, text: string, size: number, radius?: number): void {
    const run: Run = { text, font: "mono", colour: look.ink };
    this.shapes.push(rectangle(box, look, radius));
    if (text)
      this.shapes.push(textLine(box.x + box.width / 2, box.y + box.height / 2, size, [run], "middle"));
  }

  private slotLeft(place: number): number {
    return SLOTS_LEFT + place * this.slotWidth;
  }

  private line(line: Line, slots: readonly number[]): void {
    if (isStrip(line)) {
      this.strip(line, slots);
      return;
    }
    const colourOf = (mark: string) =>
      mark === MARK.read || mark === MARK.written ? LOOKS[mark].stroke : LOOKS[mark].ink;
    const runs =
      line.kind === "code"
        ? line.fragments.map(({ text, marked }) => ({
            text,
            colour: colourOf(marked ? line.mark : MARK.idle),
            isBold: marked,
          }))
        : line.entries.map(({ id, text, mark }) => ({
            text: `${id}=${shorten(text ?? "NULL", 24)}   `,
            colour: colourOf(mark),
          }));
    const hidden = line.kind === "dictionary" ? line.size - line.entries.length : 0;
    this.label(line.label, MONO_SIZE * 1.5);
    this.paragraph(
      [
        ...runs.map((run): Run => ({ ...run, font: "mono" })),
        quiet(hidden > 0 ? `and ${formatCount(hidden)} more` : ""),
      ],
      MONO_SIZE,
      SLOTS_LEFT,
    );
    this.y += SLOT.gap;
  }

  private strip(strip: Strip, slots: readonly number[]): void {
    if (this.step.flows?.some(({ from, to }) => from === strip.id && to === strip.id)) this.y += 10;
    this.label(strip.label, SLOT.height);
    for (const [place, slot] of slots.filter((slot) => slot < strip.cells.length).entries()) {
      const box = {
        x: this.slotLeft(place),
        y: this.y,
        width: this.slotWidth - SLOT.gap,
        height: SLOT.height,
      };
      this.chip(
        box,
        lookOf(strip, slot),
        shorten(slotText(strip, slot), Math.floor((box.width - 4) / CHARACTER)),
        MONO_SIZE,
      );
      if (strip.id) this.slotBoxes.set(`${strip.id}/${slot}`, box);
    }
    this.y += SLOT.height + SLOT.gap;
    for (const note of stripNotes(strip)) this.paragraph([quiet(note)], 12, SLOTS_LEFT);
  }

  private flows(): void {
    const flows = this.step.flows ?? [];
    // Arrows to several strips would cross the values that they are about.
    const isTangled = new Set(flows.map(({ to }) => to)).size > 1;
    const paths = flows
      .filter(({ isEssential }) => isEssential || !isTangled)
      .flatMap(({ from, to, pairs }) =>
        pairs.flatMap(([sourceSlot, targetSlot]) => {
          const source = this.slotBoxes.get(`${from}/${sourceSlot}`);
          const target = this.slotBoxes.get(`${to}/${targetSlot}`);
          return source && target && source !== target ? [curve(source, target)] : [];
        }),
      );
    if (paths.length <= MOST_ARROWS || flows.every(({ isEssential }) => isEssential))
      this.shapes.push(...paths.map(arrow));
  }

  private legend(): void {
    let x = MARGIN;
    for (const [name, look] of LEGEND) {
      const run = { text: name, colour: COLOURS.quiet };
      this.shapes.push(
        rectangle({ x, y: this.y, width: 22, height: 14 }, look, 3),
        textLine(x + 28, this.y + 7, 12, [run]),
      );
      x += 52 + widthOf(run, 12);
    }
    this.shapes.push(
      textLine(WIDTH - MARGIN, this.y + 7, 12, [{ text: "Vectorscope", colour: COLOURS.quiet }], "end"),
    );
    this.y += 14 + MARGIN;
  }
}

/** An arc over the strip for a move within it. Between strips, a curve that keeps clear of the values. */
function curve(from: Box, to: Box): string {
  if (from.y === to.y) {
    const [start, end] = [from, to].map(({ x, width }) => Math.round(x + width / 2));
    return `M${start},${from.y} C${start + 8},${from.y - 14} ${end - 8},${to.y - 14} ${end},${to.y - 1}`;
  }
  const [start, end] = [from, to].map(({ x, width }) => Math.round(x + width - 8));
  const [top, bottom] = from.y < to.y ? [from.y + from.height, to.y - 1] : [from.y, to.y + to.height + 1];
  const middle = (top + bottom) / 2;
  return `M${start},${top} C${start},${middle} ${end},${middle} ${end},${bottom}`;
}
