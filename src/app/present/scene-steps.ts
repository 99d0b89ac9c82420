/** The steps of scenes that are not on screen. */
import { useEffect, useState } from "react";
import type { Saved } from "../../io/scenario/scenario.ts";
import type { TalkScene } from "../../lessons/talk/talk.ts";
import { openedStep } from "../../trace/saved-step.ts";
import type { Step } from "../../trace/step.ts";
import { labOf, runOf, tellingStep } from "../lab/lab-state.ts";
import { requestOf } from "../run/runs.ts";
import { openingStep } from "../stepper/place.ts";
import { withTables, worker } from "../worker/client.ts";

export interface SceneSteps {
  readonly steps: readonly Step[];
  /** The one that the scene opens on. */
  readonly first: number;
}

export function labPlaceOf({ scenario, step }: Saved) {
  const lab = labOf(scenario);
  const { steps } = runOf(scenario);
  const first = openedStep(steps, step) ?? lab.step ?? tellingStep(steps, 1);
  return { lab, steps, first: Math.min(first, steps.length - 1) };
}

async function stepsOf(saved: Saved): Promise<SceneSteps | undefined> {
  const { scenario, pipeline = 0, batch = 0, step } = saved;
  if (scenario.tab === "lab") return labPlaceOf(saved);
  const reply = await withTables(scenario.sheets, () =>
    worker.trace(requestOf(scenario), { pipeline, batch }, "scene"),
  );
  if (reply.kind !== "done") return undefined;
  const { steps } = reply.value;
  return { steps, first: openedStep(steps, step) ?? openingStep(steps) };
}

/** They are found one scene at a time. A scene that cannot run has none. */
export function useSceneSteps(scenes: readonly TalkScene[]): ReadonlyMap<Saved, SceneSteps | undefined> {
  const [found, setFound] = useState<ReadonlyMap<Saved, SceneSteps | undefined>>(new Map());
  const next = scenes.find(({ saved }) => !found.has(saved))?.saved;
  useEffect(() => {
    let isWanted = true;
    if (next)
      void stepsOf(next).then((steps) => isWanted && setFound((old) => new Map(old).set(next, steps)));
    return () => {
      isWanted = false;
    };
  }, [next]);
  return found;
}
