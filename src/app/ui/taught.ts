/** What the page may show. That is everything, except in a lesson of the course. */
import { createContext, use, useMemo } from "react";
import type { Step } from "../../trace/step.ts";

export interface Taught {
  /** A control of src/lessons/controls.ts, or an engine's setting by its id. */
  readonly shows: (control: string) => boolean;
  readonly hasMet: (engine: string) => boolean;
  /** Whether every term of art in the text has been taught. */
  readonly knows: (text: string) => boolean;
  /** The step without its asides on what has not been taught. */
  readonly simplified: (step: Step) => Step;
}

const always = () => true;

export const EVERYTHING: Taught = {
  shows: always,
  hasMet: always,
  knows: always,
  simplified: (step) => step,
};

export const TaughtContext = createContext(EVERYTHING);

export function useTaught(): Taught {
  return use(TaughtContext);
}

export function useSimplified(steps: readonly Step[] | undefined): readonly Step[] {
  const { simplified } = useTaught();
  return useMemo(() => steps?.map(simplified) ?? [], [steps, simplified]);
}
