/** One step as a picture for a slide: its sentence, its scene and the legend, at a fixed width. */

import { IN_BATCH } from "../../scene/follow.ts";
import type { Framing } from "../../scene/frame.ts";
import { layOut } from "../../scene/layout.ts";
import { type Moment, noteOf, positionIn, stepAt } from "../../scene/loop.ts";
import { layOutPlan } from "../../scene/plan.ts";
import { layOutRouting } from "../../scene/routing.ts";
import { namedRows } from "../../scene/window.ts";
import type { Loop } from "../../trace/loop.ts";
import type { PlanView } from "../../trace/plan-view.ts";
import type { Routing } from "../../trace/routing/routing.ts";
import type { Step } from "../../trace/step.ts";
import { drawPlan } from "./draw-plan.ts";
import { drawRouting } from "./draw-routing.ts";
import { drawScene, quiet } from "./draw-scene.ts";
import {
  caption,
  card,
  GAP,
  legend,
  MARGIN,
  type Part,
  paragraph,
  replayNotes,
  stacked,
  windowNotes,
} from "./parts.ts";
import { COLOURS, type Drawing, rectangle, shifted } from "./shapes.ts";

const WIDTH = 960 - 2 * MARGIN;

export interface View extends Framing, Moment {
  /** It is drawn above the sentence, with the step's operator marked. */
  readonly plan?: PlanView;
  /** The real bugs that are switched on. */
  readonly replay?: readonly string[];
}

export function drawStill(step: Step, { plan, replay = [], turn, folded, ...framing }: View): Drawing {
  const moment = stepAt(step, { turn, folded });
  const scene = layOut(moment, { ...framing, width: WIDTH, isOneTurn: turn !== undefined });
  const loop = step.loop ? [loopCard(step.loop, turn)] : [];
  const { height, shapes } = stacked(GAP, [
    ...replayNotes(replay, WIDTH),
    ...(plan ? [drawPlan(layOutPlan(plan, WIDTH), step, WIDTH)] : []),
    card(caption(step, WIDTH), WIDTH),
    ...windowNotes(scene, WIDTH),
    ...(step.routing
      ? [routingPart(step, step.routing, framing)]
      : [{ height: scene.height, shapes: drawScene(scene, WIDTH) }, ...loop, legend(WIDTH)]),
  ]);
  return {
    width: WIDTH + 2 * MARGIN,
    height: Math.ceil(height) + 2 * MARGIN,
    shapes: [shifted(MARGIN, MARGIN, shapes)],
  };
}

function routingPart(step: Step, routing: Routing, { followed }: Framing): Part {
  const view = { width: WIDTH, followed: followed?.get(IN_BATCH), named: namedRows(step) };
  return drawRouting(layOutRouting(routing, view), WIDTH);
}

/** Wrapping keeps these. */
function spaces(count: number): string {
  return "\u00a0".repeat(count);
}

function loopCard(loop: Loop, turn?: number): Part {
  const heading = paragraph([{ text: "The loop  ", isBold: true }, quiet(positionIn(loop, turn))], 14, WIDTH);
  const widths = loop.lines.map(({ code, indent }) => 2 * indent + code.length);
  const lines = loop.lines.map(({ code, indent, struck }, index) => {
    const note = noteOf(loop, index, turn);
    const { height, shapes } = paragraph(
      [
        { text: spaces(2 * indent), font: "mono" },
        { text: code, font: "mono", colour: struck && COLOURS.quiet, isStruck: struck !== undefined },
        {
          text: note && `${spaces(Math.max(...widths) - widths[index] + 2)} ${note}`,
          font: "mono",
          colour: struck ? COLOURS.quiet : COLOURS.read,
        },
      ],
      14,
      WIDTH,
    );
    const isCurrent = turn !== undefined && loop.turns[turn].line === index;
    const band = rectangle(
      { x: 4, y: 0, width: WIDTH - 8, height },
      { fill: COLOURS.writtenFill, stroke: "none" },
      4,
    );
    return { height, shapes: isCurrent ? [band, ...shapes] : shapes };
  });
  return card(stacked(0, [heading, ...lines]), WIDTH);
}
