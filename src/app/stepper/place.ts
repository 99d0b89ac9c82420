/** Finding the user's place again when the steps change. */
import { hasSlots, type Step } from "../../trace/step.ts";
import type { Span } from "../../values/errors.ts";
import { contains, spanLength } from "../../values/span.ts";

/** The first step with vectors in it, which loads the batch. */
export function loadingStep(steps: readonly Step[]): number {
  return Math.max(0, steps.findIndex(hasSlots));
}

/** The step to open on: the engine's signature, or else the first with vectors in it. */
export function openingStep(steps: readonly Step[]): number {
  const signature = steps.findIndex((step) => step.isSignature);
  return signature >= 0 ? signature : loadingStep(steps);
}

/** A part of pasted SQL opens on the flow of its rows, which a newcomer can read without knowing any engine. */
export function glanceStep(steps: readonly Step[]): number | undefined {
  const index = steps.findIndex(({ routing }) => routing !== undefined);
  return index < 0 ? undefined : index;
}

/** The step that does what `before[index]` did, after an edit. */
export function sameStep(before: readonly Step[], index: number, after: readonly Step[]): number {
  const old = before[index];
  const alike = [
    (step: Step) => step.id === old.id,
    (step: Step) => step.op === old.op && step.label === old.label,
    (step: Step) => step.op === old.op,
  ];
  for (const test of old ? alike : []) {
    const matches = after.flatMap((step, place) => (test(step) ? [place] : []));
    const earlier = before.slice(0, index).filter(test).length;
    if (matches.length > 0) return matches[Math.min(earlier, matches.length - 1)];
  }
  return Math.min(index, after.length - 1);
}

/** The steps with the tightest span around this one. */
function tightest(steps: readonly Step[], inner: Span): number[] {
  const widths = steps.map(({ span }) => (span && contains(span, inner) ? spanLength(span) : Infinity));
  const least = widths.reduce((a, b) => Math.min(a, b), Infinity);
  return least === Infinity ? [] : widths.flatMap((width, index) => (width === least ? [index] : []));
}

/** The step for a click in the SQL. Clicking again goes to that expression's next step. */
export function stepAtOffset(steps: readonly Step[], offset: number, current: number): number | undefined {
  const matches = tightest(steps, { start: offset, end: offset });
  return matches[(matches.indexOf(current) + 1) % matches.length];
}

/** Another engine's step for the same piece of SQL. */
export function stepForSpan(steps: readonly Step[], span: Span | undefined): number {
  return (span && tightest(steps, span).at(0)) ?? 0;
}
