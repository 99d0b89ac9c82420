/** The picture of a CASE or a filter, in the export's fixed colours. */
import { rowId } from "../../scene/motion/stream.ts";
import {
  BOX_PADDING,
  ROUTING_FONT,
  ROUTING_LINE_HEIGHT,
  type RoutingScene,
  type RoutingShape,
} from "../../scene/routing.ts";
import { COLOURS, type Look, named, rectangle, type Shape, textLine } from "./shapes.ts";

const PLAIN: Look = { fill: COLOURS.surface, stroke: COLOURS.lineStrong, ink: COLOURS.ink };
const LOOKS: Readonly<Record<NonNullable<RoutingShape["tone"]>, Look>> = {
  taken: { fill: COLOURS.trueFill, stroke: COLOURS.true, ink: COLOURS.true },
  dropped: { fill: COLOURS.stripe, stroke: COLOURS.lineStrong, ink: COLOURS.quiet },
  unknown: { fill: COLOURS.unknownFill, stroke: COLOURS.unknown, ink: COLOURS.unknown },
  error: { fill: COLOURS.errorFill, stroke: COLOURS.error, ink: COLOURS.error },
  idle: { ...PLAIN, ink: COLOURS.quiet, isDashed: true },
};
const FOLLOWED = { stroke: COLOURS.followed, isThick: true };
const BANDS = { stream: "#a3bfef", taken: "#b5dfcb", other: COLOURS.line };

function drawShape({ role, tone, lines = [], isFollowed, x, y, width, height }: RoutingShape): Shape[] {
  const box = { x, y, width, height };
  if (role === "stream" || role === "ribbon") {
    const fill = tone === "taken" ? BANDS.taken : tone ? BANDS.other : BANDS.stream;
    return [rectangle(box, { fill, stroke: "none" }, 0)];
  }
  const isBox = role === "test" || role === "outcome";
  const look = tone
    ? LOOKS[tone]
    : isBox
      ? PLAIN
      : { fill: COLOURS.page, stroke: COLOURS.line, ink: COLOURS.quiet };
  const words = lines.map((text, index) => {
    const middle = y + height / 2 + (index - (lines.length - 1) / 2) * ROUTING_LINE_HEIGHT;
    const runs = [{ text, font: "mono" as const, colour: look.ink }];
    if (role === "row") return textLine(x + width / 2, middle, ROUTING_FONT.note, runs, "middle");
    return textLine(isBox ? x + BOX_PADDING : x, middle, isBox ? ROUTING_FONT.box : ROUTING_FONT.note, runs);
  });
  return role === "note"
    ? words
    : [rectangle(box, isFollowed ? { ...look, ...FOLLOWED } : look, isBox ? 6 : height / 2), ...words];
}

export function drawRouting({ shapes, height }: RoutingScene, width: number) {
  const card = rectangle({ x: 0, y: 0, width, height }, { fill: COLOURS.surface, stroke: COLOURS.line }, 9);
  const drawn = shapes.flatMap((shape) =>
    shape.row === undefined ? drawShape(shape) : named(rowId(shape.row), drawShape(shape)),
  );
  return { height, shapes: [card, ...drawn] };
}
