/** The result is kept back until the room has guessed it, and so is a failure. */
import { create } from "zustand";
import type { Step } from "../../trace/step.ts";
import { isEmbedded } from "../embedded.ts";
import { onOtherWork } from "../store.ts";

const ANSWER_OPS = ["output", "finish", "end"];

export const useReveal = create(() => ({ isRevealed: false }));

export function setRevealed(isRevealed: boolean): void {
  useReveal.setState({ isRevealed });
}

onOtherWork(() => setRevealed(false));

/** An embedded figure has no room to ask, so it keeps nothing back. */
export function useIsSecret(): boolean {
  return useReveal(({ isRevealed }) => !isRevealed && !isEmbedded);
}

export function tellsOutcome({ op, notice, routing }: Step): boolean {
  const fails = notice?.kind === "error" || routing?.gates.some((gate) => gate.fails) === true;
  return fails || ANSWER_OPS.includes(op);
}

/** As the timeline may show it, with neither its colour nor its name. */
export function disguised(step: Step): Step {
  return tellsOutcome(step) ? { ...step, label: "the result", notice: undefined } : step;
}
