/** The lab's text is in the scenario. Its steps follow from that. */

import { useDeferredValue } from "react";
import { toArrowTable } from "../../io/arrow/write-arrow.ts";
import { type SavedSheet, tableOfSheet } from "../../io/scenario/scenario.ts";
import { freeName, withSwitch } from "../../lab/compose.ts";
import { MODULES } from "../../lab/registry.ts";
import { type LabRun, type LabText, runLab } from "../../lab/run.ts";
import type { Step } from "../../trace/step.ts";
import type { Scenario } from "../scenario.ts";
import { commit, update, useStore } from "../store.ts";
import { currentWork, fillIn, openWork, openWorkInstead } from "../work/work.ts";

type Lab = NonNullable<Scenario["lab"]>;

const [{ vectors, script }] = MODULES[0].examples;
const FIRST_LAB: Lab = { vectors, script };

export function labOf({ lab }: Scenario): Lab {
  return lab ?? FIRST_LAB;
}

export function currentLab(): Lab {
  return labOf(useStore.getState().scenario);
}

export function runWith(text: LabText, replay: Scenario["replay"], sheet: SavedSheet): LabRun {
  const table = tableOfSheet(sheet);
  return runLab(text, { replay, source: { table, toArrow: toArrowTable } });
}

let last: { readonly inputs: readonly unknown[]; readonly run: LabRun } | undefined;

/** Every pane asks for the same run, and stepping does not repeat it. */
export function runOf(scenario: Scenario, text: LabText = labOf(scenario)): LabRun {
  const {
    replay,
    sheets: [sheet],
  } = scenario;
  const inputs = [text.vectors, text.script, replay, sheet];
  if (!last?.inputs.every((input, index) => input === inputs[index])) {
    last = { inputs, run: runWith(text, replay, sheet) };
  }
  return last.run;
}

/** Among the steps from `first` on, the first in which values move, or else `first`. */
export function tellingStep(steps: readonly Step[], first: number): number {
  const moving = steps.findIndex(
    ({ flows }, index) => index >= first && flows?.some(({ pairs }) => pairs.length > 0),
  );
  const nextCall = steps.findIndex(({ depth }, index) => index > first && depth === 0);
  return moving >= 0 && (nextCall < 0 || moving < nextCall) ? moving : first;
}

export function useLabText(): Lab {
  return useStore(({ scenario }) => labOf(scenario));
}

interface ShownLab {
  readonly run: LabRun;
  /** What the run was made from, which lags behind fast typing. */
  readonly text: LabText;
  readonly replay: Scenario["replay"];
  readonly index: number;
}

export function useLabRun(): ShownLab {
  const scenario = useDeferredValue(useStore((state) => state.scenario));
  const { step } = useLabText();
  const run = runOf(scenario);
  return {
    run,
    text: labOf(scenario),
    replay: scenario.replay,
    index: Math.min(step ?? tellingStep(run.steps, 1), run.steps.length - 1),
  };
}

/** For typing and stepping. The editors have an undo of their own. */
export function updateLab(change: Partial<Lab>): void {
  update({ lab: { ...currentLab(), ...change } });
}

/** For a click, which Undo takes back. */
export function commitLab(change: Partial<Lab>): void {
  commit({ lab: { ...currentLab(), ...change } });
}

/** As new work, so that the user's own script stays under Recent work. The table comes along, for `Column`. */
export function openLabExample({ title, vectors, script }: LabText & { readonly title: string }): void {
  const { lesson: _, lessonStep: __, ...current } = useStore.getState().scenario;
  const saved = {
    title,
    scenario: { ...current, tab: "lab", lab: { vectors, script }, replay: [] },
  } as const;
  if (currentWork().isKept) openWorkInstead(saved, "Opened the example as new work.");
  else openWork(saved);
}

export function goToLabStep(step: number): void {
  if (!useStore.getState().scenario.lab) fillIn({ lab: FIRST_LAB });
  updateLab({ step });
}

export function setSwitch(name: string, isOn: boolean): void {
  commitLab({ script: withSwitch(currentLab().script, name, isOn) });
}

/** A name that neither text uses. */
export function unusedName(): string {
  const { vectors, script } = currentLab();
  const assigned = new Set(`${vectors}\n${script}`.match(/\b\w+(?= *=)/g));
  return freeName((name) => assigned.has(name));
}
