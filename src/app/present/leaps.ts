/** Where Back and Next lead when it is not to the step beside this one. */
import { lastStepOf, QUERY_END, type TalkScene } from "../../lessons/talk/talk.ts";
import { openedStep } from "../../trace/saved-step.ts";
import { hasSlots, type Step } from "../../trace/step.ts";
import { seek } from "../run/runs.ts";
import { openingStep } from "../stepper/place.ts";
import type { Leaps, Stepping } from "../stepper/Transport.tsx";
import type { TraceReply } from "../worker/protocol.ts";

/** Next enters a batch at its first picture, so from there Back returns to the end of the batch before. */
export function leapToEarlierBatch({ steps, plan }: TraceReply, index: number): Leaps {
  const { pipeline } = steps.at(index) ?? {};
  const batch = pipeline === undefined ? 0 : (plan.pipelines[pipeline].watched?.batch ?? 0);
  const isOwn = (step: Step) => step.pipeline === pipeline;
  const isInside = steps.slice(0, index).some((step) => isOwn(step) && hasSlots(step));
  if (pipeline === undefined || batch === 0 || isInside) return {};
  const go = () =>
    seek({ pipeline, batch: batch - 1 }, (earlier) => Math.max(0, earlier.findLastIndex(isOwn)));
  return { back: { go } };
}

function isAtQueryEnd({ steps, index, sequel }: Stepping): boolean {
  return index >= steps.length - 1 && !sequel;
}

/**
 * Whether the current step is at or beyond each end of a scene. `own` is the scenario's own steps, which a
 * comparison repeats, and `batches` how many batches these lie after the scene's first.
 */
export function endsOfScene(
  { saved, until }: TalkScene,
  stepping: Stepping,
  own: readonly Step[],
  batches: number,
): { readonly isFirst: boolean; readonly isLast: boolean } {
  const { steps, index } = stepping;
  const named = openedStep(own, saved.step);
  // The presenter has changed the scenario, and with it the steps.
  const isLost = saved.step !== undefined && named === undefined;
  if (steps.length === 0 || (isLost && !until)) return { isFirst: true, isLast: true };

  const first = isLost ? 0 : (named ?? openingStep(own));
  const last = own[until ? lastStepOf(own, first, until) : first];
  const isFirst = batches < 0 || (batches === 0 && index <= steps.indexOf(own[first]));
  if (until === QUERY_END || !last) return { isFirst, isLast: isAtQueryEnd(stepping) };
  if (!until) return { isFirst: isFirst || steps[index] === last, isLast: index >= steps.indexOf(last) };
  return { isFirst, isLast: index >= steps.lastIndexOf(last) };
}
