/**
 * How a scenario names a step: by its number, which must go on meaning the same step. So the steps that
 * show a CASE or a filter at a glance have none, and `numbering` adjusts others. One without a number is named by its id.
 */
import type { Step } from "./step.ts";

export type SavedStep = number | string;

/** The step that each number leads to. */
function numbered(steps: readonly Step[]): Step[] {
  const places = new Map(steps.map(({ id }, index) => [id, index]));
  const placeOf = ({ id, numbering }: Step) =>
    numbering?.after ? (places.get(numbering.after) ?? 0) + 0.5 : (places.get(id) ?? 0);
  let wholeDepth = Infinity;
  const counted = steps.filter(({ routing, depth, numbering }) => {
    if (routing || depth > wholeDepth) return false;
    wholeDepth = numbering?.isWhole ? depth : Infinity;
    return true;
  });
  return counted
    .sort((a, b) => placeOf(a) - placeOf(b))
    .flatMap((step) => new Array<Step>(step.numbering?.count ?? 1).fill(step));
}

export function stepNumberCount(steps: readonly Step[]): number {
  return numbered(steps).length;
}

export function savedStep(steps: readonly Step[], index: number): SavedStep {
  const number = numbered(steps).indexOf(steps[index]);
  return number >= 0 ? number : (steps[index]?.id ?? index);
}

/** Scenarios and lessons may spell Hive's classes for a text literal in an older way. */
export function currentName(name: string): string {
  return name.replaceAll("StringGroupScalar", "StringScalar");
}

/** The index of a saved step, which may also be named by its `op`. */
export function openedStep(steps: readonly Step[], step: SavedStep | undefined): number | undefined {
  if (step === undefined) return undefined;
  const counted = numbered(steps);
  const found =
    typeof step === "number"
      ? counted[Math.min(step, counted.length - 1)]
      : steps.find(({ op, id }) => op === currentName(step) || id === step);
  return found && steps.indexOf(found);
}
