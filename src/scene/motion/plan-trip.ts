/** The batch's way along the plan, from one step's operator to the next one's. */
import { hasSlots, type Step } from "../../trace/step.ts";
import type { PlanBox, PlanScene } from "../plan.ts";
import { type Track, track } from "./track.ts";

export const BATCH_ID = "batch";
const ARRIVAL = 0.5;

/** The operator that a step's batch is at. A plan's own steps have no batch. */
export function batchAt(step?: Step): number | undefined {
  return step && (step.rowsOf !== undefined || hasSlots(step)) ? step.node : undefined;
}

/** The box, then each one's reader. */
function downstream({ boxes }: PlanScene, box: PlanBox): PlanBox[] {
  const way = [box];
  for (let at = box.reader; at !== undefined; at = boxes[at].reader) way.push(boxes[at]);
  return way;
}

export function planTrip(scene: PlanScene, from: PlanBox | undefined, to: PlanBox): Track[] {
  if (from === to) return [];
  const onward = from ? downstream(scene, from) : [];
  const back = downstream(scene, to);
  const way = onward.includes(to)
    ? onward.slice(0, onward.indexOf(to) + 1)
    : back.slice(0, back.indexOf(from as PlanBox) + 1).toReversed();
  // No edge leads there, so it is another batch.
  if (way.length === 0) return [track(BATCH_ID, { at: 0, opacity: 0 }, { at: ARRIVAL })];
  const corners = way.filter((box, index) => box.y !== way[index - 1]?.y || box.y !== way[index + 1]?.y);
  const poses = corners.map(({ x, y }, index) => ({
    at: (ARRIVAL * index) / (corners.length - 1),
    x: x - to.x,
    y: y - to.y,
  }));
  return [track(BATCH_ID, ...poses)];
}
