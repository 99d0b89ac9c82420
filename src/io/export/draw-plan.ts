/** The plan strip, in the export's fixed colours. */
import { BATCH_ID } from "../../scene/motion/plan-trip.ts";
import { PLAN_FONT, type PlanBox, type PlanEdge, type PlanScene } from "../../scene/plan.ts";
import type { Place } from "../../trace/step.ts";
import { quiet } from "./draw-scene.ts";
import { COLOURS, line, named, rectangle, type Shape, shifted, textLine } from "./shapes.ts";

/** A picture cannot be scrolled, so a long plan is drawn as small as it must be. */
export function drawPlan(scene: PlanScene, { node = -1, pipeline }: Place, room: number, batch?: PlanBox) {
  const { width, height, boxes, edges, bands } = scene;
  const scale = Math.min(1, room / width);
  const shapes = [
    ...bands.map(({ pipeline: own, ...box }) =>
      rectangle(box, { fill: own === pipeline ? COLOURS.readFill : COLOURS.stripe, stroke: "none" }, 11),
    ),
    ...edges.flatMap(drawEdge),
    ...boxes.flatMap((box) => drawBox(box, box.nodes.includes(node))),
    ...(batch ? [drawBatch(batch)] : []),
  ];
  return { height: height * scale, shapes: [shifted(0, 0, shapes, scale)] };
}

/** The batch, as three rows of a vector, at the door of its operator. */
function drawBatch({ x, y }: PlanBox): Shape {
  const look = { fill: COLOURS.writtenFill, stroke: COLOURS.written };
  const rows = [0, 1, 2].map((row) =>
    rectangle({ x: x - 5, y: y + 9 + 7 * row, width: 10, height: 7 }, look, 1),
  );
  return named(BATCH_ID, rows);
}

function drawEdge({ path, thickness, label }: PlanEdge): Shape[] {
  if (!label) return [line(path, COLOURS.lineStrong)];
  return [
    line(path, COLOURS.flow, thickness),
    textLine(label.x, label.y, PLAN_FONT.count, [quiet(label.text)], "middle"),
  ];
}

function drawBox({ x, y, width, height, title, detail, isWaiting }: PlanBox, isCurrent: boolean): Shape[] {
  const look = isCurrent
    ? { fill: COLOURS.writtenFill, stroke: COLOURS.written }
    : { fill: COLOURS.surface, stroke: COLOURS.lineStrong, isDashed: isWaiting };
  const middle = y + height / 2;
  return [
    rectangle({ x, y, width, height }, look, 8),
    textLine(x + 10, detail ? middle - 8 : middle, PLAN_FONT.title, [{ text: title, isBold: true }]),
    textLine(x + 10, middle + 8, PLAN_FONT.detail, [quiet(detail)]),
  ];
}
