/** From the step on screen to a scene of the user's talk. */

import { namedTables } from "../../io/scenario/named-tables.ts";
import { hasSeveralBatches, oneBatch } from "../../io/scenario/one-batch.ts";
import type { Saved, Scenario } from "../../io/scenario/scenario.ts";
import { DEFAULT_TABLE } from "../../table/names.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { currentScannedBatch } from "../run/moves.ts";
import { partAlone } from "../run/pasted.ts";
import { useRuns } from "../run/runs.ts";
import { LESSON_PAGE } from "../scenario.ts";
import { openingStep } from "../stepper/place.ts";
import { useStore } from "../store.ts";
import { notify } from "../ui/notices.ts";
import { usePresenting } from "./presenting.ts";
import { editTalk } from "./talks.ts";
import { currentSaved } from "./work.ts";

function viewOf({ tab, lab, lesson, lessonStep }: Scenario): "query" | "lab" | undefined {
  if (tab === "query" || tab === "lab") return tab;
  const isLive = tab === "lessons" && lesson !== undefined && lessonStep !== LESSON_PAGE.source;
  if (!isLive) return undefined;
  return lab ? "lab" : "query";
}

export function useHasStep(): boolean {
  const view = useStore(({ scenario }) => viewOf(scenario));
  const runs = useRuns(({ shown, obstacle }) => shown !== undefined && !obstacle);
  return view === "lab" || (view === "query" && runs);
}

/** It holds nothing that the step does not need: no lesson, no pasted text, and no table that the SQL does not name. */
export function stepOnScreen(): Saved {
  const whole = currentSaved();
  const {
    lesson: _,
    lessonStep: __,
    lab,
    ...scenario
  } = (whole.scenario.pasted ? partAlone(whole) : whole).scenario;
  if (viewOf(whole.scenario) === "lab")
    return { scenario: { ...scenario, tab: "lab", lab, sql: "", sheets: whole.scenario.sheets.slice(0, 1) } };

  const names = [DEFAULT_TABLE, ...namedTables(scenario)];
  const named = scenario.sheets.filter(({ name }) => names.includes(name));
  const sheets = named.length > 0 ? named : scenario.sheets;
  const steps = useRuns.getState().shown?.trace.steps ?? [];
  const step = steps[useStore.getState().step ?? openingStep(steps)]?.id;
  return { ...whole, title: undefined, step, scenario: { ...scenario, tab: "query", sheets } };
}

export function addStep(saved = stepOnScreen(), scanned = currentScannedBatch()): void {
  const refusal = attempt(() => editTalk(({ scenes }) => ({ scenes: [...scenes, { caption: "", saved }] })));
  usePresenting.setState({ isCollecting: true });
  notify("job", undefined);
  if (!(refusal instanceof QueryError)) return;

  const action =
    scanned && hasSeveralBatches(saved, scanned.table)
      ? { label: "Add this batch alone", run: () => addStep(oneBatch(saved, scanned), scanned) }
      : undefined;
  notify("job", { tone: "error", text: `This step's tables do not fit: ${refusal.message}.`, action });
}
