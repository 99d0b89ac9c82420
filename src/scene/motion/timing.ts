/** How long things take, on the page and in a film. */
import type { Step } from "../../trace/step.ts";

export const DURATION_MS = 1100;
/** The control points of the curve from one pose to the next. */
export const EASING = [0.4, 0, 0.2, 1] as const;

/** Long enough to read the sentence. */
export function readingTime(step: Step): number {
  return 900 + 22 * step.text.length;
}
