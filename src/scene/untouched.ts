/** The panels that a step has nothing to do with, which the page folds into one line. */
import { type Line, MARK, type Panel, type Step } from "../trace/step.ts";
import { listOf, shorten } from "../values/wording.ts";
import type { Followed } from "./follow.ts";

const TOUCHES: readonly string[] = [MARK.read, MARK.written, MARK.missed];

function untouchedPanels({ panels }: Pick<Step, "panels">): Panel[] {
  // A step that touches nothing is there to show things as they are.
  if (!panels.some(isTouched)) return [];
  // A tree of panels says where the step is, so it stays whole.
  return panels.filter((panel) => !isTouched(panel) && !panel.isContext && panel.indent === undefined);
}

export function withoutUntouched(step: Step): Step {
  const untouched = untouchedPanels(step);
  return { ...step, panels: step.panels.filter((panel) => !untouched.includes(panel)) };
}

function isTouched({ focus, lines }: Panel): boolean {
  return focus || lines.some(hasTouch);
}

function hasTouch(line: Line): boolean {
  if (line.kind === "code") return TOUCHES.includes(line.mark);
  if (line.kind === "dictionary") return line.entries.some(({ mark }) => TOUCHES.includes(mark));
  return TOUCHES.some((mark) => line.marks.includes(mark));
}

export function nameUntouched(panels: readonly Panel[]): string {
  const names = listOf(
    panels.map(({ title }) => shorten(title, 24)),
    4,
  );
  return `${names} ${panels.length === 1 ? "is" : "are"} not touched`;
}

/** The followed row is never folded out of sight altogether. */
export function foldable(step: Step, followed?: Followed): Panel[] {
  const untouched = untouchedPanels(step);
  const holders = step.panels.filter(({ id }) => followed?.get(id)?.length);
  return holders.every((panel) => untouched.includes(panel))
    ? untouched.filter((panel) => panel !== holders[0])
    : untouched;
}
