import { diffArrays } from "diff";
import type { Step } from "../trace/step.ts";

/** A step of each trace. */
type StepPair = readonly [left: number, right: number];

const MAX_EDITS = 2000;

/** What a step is about, in terms that all engines share. */
function subject({ span, depth, op, pipeline, routing, id }: Step): string {
  if (routing) return id;
  if (span) return `${pipeline} ${span.start} ${span.end}`;
  return op === "output" ? op : `${pipeline} depth ${depth}`;
}

/** One walk through two traces. Steps about the same SQL come together; a step that only one side has moves only that side. */
export function alignSteps(left: readonly Step[], right: readonly Step[]): StepPair[] {
  const changes = diffArrays(left.map(subject), right.map(subject), { maxEditLength: MAX_EDITS }) ?? [];
  const pairs: StepPair[] = [];
  let [l, r] = [0, 0];
  // Steps that only one side has are walked at the same time as the other side's.
  const walkTo = (leftEnd: number, rightEnd: number) => {
    while (l < leftEnd || r < rightEnd) {
      l = Math.min(leftEnd, l + 1);
      r = Math.min(rightEnd, r + 1);
      pairs.push([Math.max(0, l - 1), Math.max(0, r - 1)]);
    }
  };
  let [leftSeen, rightSeen] = [0, 0];
  for (const { added, removed, count } of changes) {
    if (!added && !removed) walkTo(leftSeen, rightSeen);
    if (!added) leftSeen += count;
    if (!removed) rightSeen += count;
    if (!added && !removed) walkTo(leftSeen, rightSeen);
  }
  walkTo(left.length, right.length);
  return pairs;
}
