/** Keeps the user's place when new steps arrive. */
import { openedStep } from "../../trace/saved-step.ts";
import { glanceStep, loadingStep, openingStep, sameStep, stepForSpan } from "../stepper/place.ts";
import { goToStep, useStore } from "../store.ts";
import type { Shown, StepPicker } from "./run-machine.ts";

/** A step among some steps. Undefined is the one that they open on. */
interface Cursor {
  readonly shown: Shown;
  readonly step?: number;
}

/**
 * Where the user last chose to be, and where the cursor was put because of it. A failing query or an
 * empty batch has no such step, so the place is always looked for from the choice, and never from its stand-in.
 */
let memory: { readonly chosen: Cursor; readonly put: Cursor; readonly isPeek?: boolean } | undefined;

function choiceIn(shown: Shown): Cursor {
  const { step } = useStore.getState();
  return memory?.put.shown === shown && memory.put.step === step ? memory.chosen : { shown, step };
}

/** For a click in the SQL. If the SQL is then edited, the click only placed the caret, and the earlier choice stands. */
export function peekAt(shown: Shown, step: number): void {
  const chosen = choiceIn(shown);
  memory = chosen.step === undefined ? undefined : { chosen, put: { shown, step }, isPeek: true };
  goToStep(step);
}

export function moveCursor(from: Shown | undefined, to: Shown, aim: StepPicker | undefined): void {
  const { step: current, opening } = useStore.getState();
  const { steps } = to.trace;
  if (memory?.isPeek && from?.scenario.sql === to.scenario.sql) memory = undefined;
  const chosen = from && !aim && !opening ? choiceIn(from) : undefined;

  let step = current;
  if (chosen) step = placeIn(to, chosen);
  else if (aim) step = aim(steps);
  else if (opening) step = openedStep(steps, opening.step) ?? (to.scenario.pasted && glanceStep(steps));
  memory = chosen && { chosen, put: { shown: to, step } };
  useStore.setState({ step, pipeline: to.pipeline, batch: to.batch, opening: undefined });
}

function placeIn({ scenario, trace: { steps } }: Shown, { shown, step }: Cursor): number | undefined {
  const before = shown.trace.steps;
  if (shown.scenario.engine !== scenario.engine) {
    if (step === undefined) return undefined;
    return step === loadingStep(before) ? loadingStep(steps) : stepForSpan(steps, before[step]?.span);
  }
  const place = sameStep(before, step ?? openingStep(before), steps);
  return step === undefined && place === openingStep(steps) ? undefined : place;
}
