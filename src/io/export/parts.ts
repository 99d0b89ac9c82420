/** The pieces that exported pictures are stacked from. */
import { PADDING, type Scene } from "../../scene/scene.ts";
import { LEGEND } from "../../scene/slot.ts";
import { widthOf, wrap } from "../../scene/text.ts";
import type { Step } from "../../trace/step.ts";
import { formatCount } from "../../values/wording.ts";
import { drawSlot, quiet } from "./draw-scene.ts";
import { replayWarning } from "./markdown.ts";
import { COLOURS, type Run, rectangle, type Shape, shifted, textLine } from "./shapes.ts";

export const MARGIN = 16;
export const GAP = 8;
export const LINE_SPACING = 1.5;

/** Shapes that start at the top left. */
export interface Part {
  readonly height: number;
  readonly shapes: readonly Shape[];
}

export function stacked(gap: number, parts: readonly Part[]): Part {
  let y = -gap;
  const shapes = parts.map((part) => {
    y += gap + part.height;
    return shifted(0, y - part.height, part.shapes);
  });
  return { height: y, shapes };
}

export function paragraph(runs: readonly Run[], size: number, width: number): Part {
  const lines = wrap(runs, size, width - 2 * PADDING);
  const shapes = lines.map((line, index) =>
    textLine(PADDING, (index + 0.5) * LINE_SPACING * size, size, line),
  );
  return { height: lines.length * LINE_SPACING * size, shapes };
}

export function card({ height, shapes }: Part, width: number): Part {
  const box = { x: 0, y: 0, width, height: height + 2 * GAP };
  const frame = rectangle(box, { fill: COLOURS.surface, stroke: COLOURS.line }, 9);
  return { height: box.height, shapes: [frame, shifted(0, GAP, shapes)] };
}

export function caption({ title, sentence, notice }: Step, width: number): Part {
  const words = sentence.map(
    ({ style, text }): Run => ({
      text,
      font: style === "code" ? "mono" : "sans",
      isBold: style === "strong",
    }),
  );
  const colour = notice?.kind === "error" ? COLOURS.error : COLOURS.quiet;
  return stacked(0, [
    paragraph(words, 18, width),
    paragraph([quiet(title)], 13, width),
    ...(notice ? [paragraph([{ text: notice.text, colour }], 14, width)] : []),
  ]);
}

/** A picture that outlives the page must still say that a real bug was switched on. */
export function replayNotes(replay: readonly string[], width: number): Part[] {
  if (replay.length === 0) return [];
  return [paragraph([{ text: replayWarning(replay), colour: COLOURS.error, isBold: true }], 14, width)];
}

export function windowNotes({ window: { visible, extent, own } }: Scene, width: number): Part[] {
  if (visible >= extent) return [];
  return [
    paragraph([quiet(`${visible} of ${formatCount(extent)} ${own?.label ?? "row"}s are shown.`)], 12, width),
  ];
}

export function legend(width: number): Part {
  const shapes = [textLine(width, 8, 12, [{ text: "Vectorscope", colour: COLOURS.quiet }], "end")];
  let x = 0;
  for (const { name, ...look } of LEGEND) {
    const run = { text: name, colour: COLOURS.quiet };
    shapes.push(...drawSlot({ x, y: 0, width: 22, height: 16 }, look, 10), textLine(x + 28, 8, 12, [run]));
    x += 52 + widthOf(run, 12);
  }
  return { height: 16, shapes };
}
