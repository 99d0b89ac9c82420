/** Runs of minor steps, which the step tree folds into one line each. */
import type { Step } from "../../trace/step.ts";
import { plural } from "../../values/wording.ts";

interface MinorRun {
  readonly label: string;
  /** Indices of its steps. */
  readonly places: readonly number[];
}

/** Among the `visible` steps. The run that has the current step is open, and a lone step needs no fold. */
export function minorRuns(steps: readonly Step[], visible: readonly number[], current: number): MinorRun[] {
  const isMinor = (place: number) => steps[place].minor && !(steps[place + 1]?.depth > steps[place].depth);
  const runs: number[][] = [];
  for (const place of visible.filter(isMinor)) {
    const run = runs.at(-1);
    const { minor, depth, pipeline } = steps[place];
    const first = run?.at(-1) === place - 1 ? steps[run[0]] : undefined;
    if (first && first.minor === minor && first.depth === depth && first.pipeline === pipeline)
      run?.push(place);
    else runs.push([place]);
  }
  return runs
    .filter((places) => places.length > 1 && !places.includes(current))
    .map((places) => ({ places, label: labelOf(steps[places[0]], places.length) }));
}

function labelOf({ minor }: Step, count: number): string {
  return minor === "no change" ? `${count} that change nothing` : plural(count, "inserted cast");
}
