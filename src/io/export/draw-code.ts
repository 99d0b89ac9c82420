/** The SQL or the script, with a step's part of it marked. */
import { PADDING } from "../../scene/scene.ts";
import { monoWidth, roomFor } from "../../scene/text.ts";
import { clamp } from "../../scene/window.ts";
import type { Span } from "../../values/errors.ts";
import { LINE_SPACING, type Part } from "./parts.ts";
import { COLOURS, rectangle, textLine } from "./shapes.ts";

const SIZE = 13;
const LINE_HEIGHT = SIZE * LINE_SPACING;
/** Of longer code, these many are shown, from just above the marked part. */
const MAX_LINES = 8;

export function drawCode(code: string, span: Span | undefined, width: number): Part {
  const { start = 0, end = 0 } = span ?? {};
  const room = roomFor(width - 2 * PADDING, SIZE);
  // A line breaks after a space if it can.
  const lines = [...code.replaceAll("\t", " ").matchAll(new RegExp(`.{1,${room}}(?: |$)|.{${room}}`, "gmu"))];
  const marked = lines.findLastIndex(({ index }) => index <= start);
  const first = clamp(marked - 1, 0, Math.max(0, lines.length - MAX_LINES));
  const shown = lines.slice(first, first + MAX_LINES);
  const shapes = shown.flatMap(({ 0: text, index }, place) => {
    const y = place * LINE_HEIGHT;
    const [left, right] = [start, end].map((at) => monoWidth(text.slice(0, Math.max(0, at - index)), SIZE));
    const words = textLine(PADDING, y + LINE_HEIGHT / 2, SIZE, [{ text, font: "mono" }]);
    const box = { x: PADDING + left - 1, y: y + 1, width: right - left + 2, height: LINE_HEIGHT - 2 };
    return right > left ? [rectangle(box, { fill: COLOURS.writtenFill, stroke: "none" }, 3), words] : words;
  });
  return { height: shown.length * LINE_HEIGHT, shapes };
}
