/** Showing a talk's scenes. They lie over the user's work, which is neither changed nor saved meanwhile. */
import { parseScenario } from "../../io/scenario/read.ts";
import type { Saved } from "../../io/scenario/scenario.ts";
import { scenarioChunks } from "../../io/scenario/write.ts";
import { readTalk } from "../../lessons/talk/read.ts";
import { lastStepOf, QUERY_END, type Talk, type TalkScene } from "../../lessons/talk/talk.ts";
import { openedStep } from "../../trace/saved-step.ts";
import type { Step } from "../../trace/step.ts";
import { aimAt } from "../run/runs.ts";
import { notify } from "../ui/notices.ts";
import { checkSwitches } from "../work/check-switches.ts";
import { type TalkInPlay, usePresenting } from "../work/presenting.ts";
import { coverWork, currentSaved, useSaves } from "../work/work.ts";
import { setRevealed } from "./reveal.ts";
import { labPlaceOf } from "./scene-steps.ts";

/** An address past the end means the last. */
const LAST = 2 ** 30;

/** Throws if it cannot be shown. */
export async function loadTalk(text: string): Promise<Talk> {
  const talk = readTalk(text);
  if (talk.scenes.length === 0) throw new Error("it has no scenes");
  await Promise.all(talk.scenes.map(({ saved }) => checkSwitches(saved.scenario)));
  return talk;
}

function note(change: Partial<TalkInPlay>): void {
  usePresenting.setState(({ talk }) => ({ talk: talk && { ...talk, ...change } }));
}

/** Going back into a scene arrives at its last step. */
export function showScene({ scenes }: Talk, index: number, end: "first" | "last" = "first"): void {
  const scene = scenes[index];
  const { saved } = scene;
  const until = end === "last" ? scene.until : undefined;
  note({ scene: index, left: undefined });
  if (saved.scenario.tab === "lab") coverWork(atLabStep(scene, end));
  else if (until === undefined) coverWork(saved);
  else {
    coverWork(until === QUERY_END ? { ...saved, pipeline: LAST, batch: LAST } : saved);
    aimAt((steps) => lastOf(steps, saved, until));
  }
  setRevealed(scene.isRevealed ?? false);
}

function lastOf(steps: readonly Step[], { step }: Saved, until: string): number {
  const last = lastStepOf(steps, openedStep(steps, step) ?? 0, until);
  return last < 0 ? steps.length - 1 : last;
}

function atLabStep({ saved, until }: TalkScene, end: "first" | "last"): Saved {
  const { lab, steps, first } = labPlaceOf(saved);
  const step = until && end === "last" ? lastOf(steps, { ...saved, step: steps[first]?.id }, until) : first;
  return { scenario: { ...saved.scenario, lab: { ...lab, step } } };
}

/** Starts, or carries on after a reload. Returns the function that stops watching the page. */
export function beginTalk(talk: Talk, { scene, left }: TalkInPlay): () => void {
  notify("file", undefined);
  if (left) coverWork(parseScenario(left));
  else showScene(talk, scene);

  const notePlace = () => note({ left: [...scenarioChunks(currentSaved())].join("") });
  addEventListener("pagehide", notePlace);
  const unsubscribe = useSaves.subscribe(({ current }, before) => {
    // The user has opened something else.
    if (current.id !== before.current.id) usePresenting.setState({ isPresenting: false, talk: undefined });
  });
  return () => {
    removeEventListener("pagehide", notePlace);
    unsubscribe();
  };
}
