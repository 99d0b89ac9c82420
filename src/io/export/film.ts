/** A run of steps as frames of one size. The scenes and their motion are the page's own. */
import { type Followed, IN_BATCH } from "../../scene/follow.ts";
import { layOut } from "../../scene/layout.ts";
import { stepAt } from "../../scene/loop.ts";
import { motionOf } from "../../scene/motion/index.ts";
import { batchAt, planTrip } from "../../scene/motion/plan-trip.ts";
import { streamDown } from "../../scene/motion/stream.ts";
import { DURATION_MS, readingTime } from "../../scene/motion/timing.ts";
import type { Track } from "../../scene/motion/track.ts";
import { layOutPlan, type PlanScene } from "../../scene/plan.ts";
import { layOutRouting } from "../../scene/routing.ts";
import type { Scene } from "../../scene/scene.ts";
import { foldable } from "../../scene/untouched.ts";
import { namedRows } from "../../scene/window.ts";
import type { PlanView } from "../../trace/plan-view.ts";
import type { Step } from "../../trace/step.ts";
import { drawCode } from "./draw-code.ts";
import { drawPlan } from "./draw-plan.ts";
import { drawRouting } from "./draw-routing.ts";
import { drawScene } from "./draw-scene.ts";
import { caption, card, GAP, legend, MARGIN, type Part, replayNotes, stacked, windowNotes } from "./parts.ts";
import { posed } from "./posed.ts";
import { COLOURS, type Drawing, rectangle, shifted } from "./shapes.ts";

const WIDTH = 880 - 2 * MARGIN;
const CODE_WIDTH = 364;
const CAPTION_WIDTH = WIDTH - CODE_WIDTH - GAP;
/** If any picture is taller, all are drawn smaller. */
const MAX_PICTURE_HEIGHT = 720;

export interface Film {
  /** The SQL or the script that the steps' spans are in. */
  readonly code: string;
  readonly steps: readonly Step[];
  readonly plan?: PlanView;
  readonly replay?: readonly string[];
  /** The followed row's slots, in each step. */
  readonly followed?: readonly Followed[];
}

export interface Frame {
  readonly milliseconds: number;
  /** Its step's motion is over, and it stays while the sentence is read. */
  readonly isStill: boolean;
  readonly draw: () => Drawing;
}

interface Moving extends Part {
  readonly tracks: readonly Track[];
}

export function framesOf(film: Film, framesPerSecond: number): Frame[] {
  const { code, steps, plan, replay = [] } = film;
  const codes = steps.map(({ span }) => drawCode(code, span, CODE_WIDTH));
  const captions = steps.map((step) => caption(step, CAPTION_WIDTH));
  const pictures = picturesOf(film);
  const plans = plan ? plansOf(layOutPlan(plan, WIDTH), steps) : [];
  const wordsHeight = tallest([...codes, ...captions]);
  const pictureHeight = tallest(pictures);
  const scale = Math.min(1, MAX_PICTURE_HEIGHT / pictureHeight);

  const draw = (index: number, time: number): Drawing => {
    const left = card({ ...codes[index], height: wordsHeight }, CODE_WIDTH);
    const right = card({ ...captions[index], height: wordsHeight }, CAPTION_WIDTH);
    const now = ({ shapes, tracks, height }: Moving) => ({ height, shapes: posed(shapes, tracks, time) });
    const picture = shifted((WIDTH * (1 - scale)) / 2, 0, now(pictures[index]).shapes, scale);
    const { height, shapes } = stacked(GAP, [
      ...replayNotes(replay, WIDTH),
      { height: left.height, shapes: [...left.shapes, shifted(CODE_WIDTH + GAP, 0, right.shapes)] },
      ...(plan ? [now(plans[index])] : []),
      { height: pictureHeight * scale, shapes: [picture] },
      legend(WIDTH),
      timeline(index, steps.length),
    ]);
    // A video's sides must be even.
    const even = 2 * Math.ceil(height / 2);
    return {
      width: WIDTH + 2 * MARGIN,
      height: even + 2 * MARGIN,
      shapes: [shifted(MARGIN, MARGIN, shapes)],
    };
  };

  return steps.flatMap((step, index) => {
    const still = { milliseconds: readingTime(step), isStill: true, draw: () => draw(index, 1) };
    // The first frame is the film's poster, so it is at rest.
    const isMoving =
      (index > 0 || steps.length === 1) &&
      [pictures[index], plans[index]].some((part) => part?.tracks.length);
    const count = isMoving ? Math.round((DURATION_MS * framesPerSecond) / 1000) : 0;
    const moving = Array.from({ length: count }, (_, frame) => ({
      milliseconds: 1000 / framesPerSecond,
      isStill: false,
      draw: () => draw(index, frame / count),
    }));
    return [...moving, still];
  });
}

function tallest(parts: readonly Part[]): number {
  return Math.max(...parts.map(({ height }) => height));
}

function picturesOf({ steps, followed: allFollowed }: Film): Moving[] {
  let before: Scene | undefined;
  return steps.map((step, index) => {
    const followed = allFollowed?.[index];
    const from = before;
    if (step.routing) {
      before = undefined;
      const view = { width: WIDTH, followed: followed?.get(IN_BATCH), named: namedRows(step) };
      const flow = layOutRouting(step.routing, view);
      return { ...drawRouting(flow, WIDTH), tracks: streamDown(flow) };
    }
    const to = layOut(stepAt(step, { folded: foldable(step, followed) }), { width: WIDTH, followed });
    before = to;
    const picture = { height: to.height, shapes: drawScene(to, WIDTH) };
    return {
      ...stacked(0, [picture, ...windowNotes(to, WIDTH)]),
      tracks: motionOf({ from, to, later: { step } }),
    };
  });
}

function plansOf(scene: PlanScene, steps: readonly Step[]): Moving[] {
  const boxes = steps.map((step) => scene.boxes.find(({ nodes }) => nodes.includes(batchAt(step) ?? -1)));
  return boxes.map((box, index) => ({
    ...drawPlan(scene, steps[index], WIDTH, box),
    tracks: box ? planTrip(scene, boxes[index - 1], box) : [],
  }));
}

function timeline(index: number, count: number): Part {
  const pitch = WIDTH / count;
  const shapes = Array.from({ length: count }, (_, place) => {
    const fill = place === index ? COLOURS.written : place < index ? COLOURS.read : COLOURS.line;
    const box = { x: place * pitch, y: 0, width: pitch - Math.min(3, pitch / 4), height: 5 };
    return rectangle(box, { fill, stroke: "none" }, 2);
  });
  return { height: 5, shapes };
}
