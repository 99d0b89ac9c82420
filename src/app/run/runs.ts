/** The run machine, joined to the store and the worker. */

import { create } from "zustand";
import type { Divergence } from "../../analysis/divergence.ts";
import { REFERENCE_ENGINE } from "../../engines/catalog.ts";
import type { Address } from "../../values/errors.ts";
import { drive } from "../machine.ts";
import type { Scenario } from "../scenario.ts";
import { openingStep } from "../stepper/place.ts";
import { changeSettings, goToBatch, goToStep, type State, useStore } from "../store.ts";
import { useIsSlow } from "../ui/use-is-slow.ts";
import { sendTables, withTables, worker } from "../worker/client.ts";
import type { Reply, Request, ResultSummary } from "../worker/protocol.ts";
import { moveCursor } from "./cursor.ts";
import {
  isSameAddress,
  NO_RUNS,
  nextRuns,
  type Outcome,
  type Run,
  type RunEffect,
  type Runs,
  type StepPicker,
  type Target,
} from "./run-machine.ts";

export const useRuns = create<Runs>(() => NO_RUNS);

const send = drive(useRuns, nextRuns, perform);

export function requestOf({ sql, engine, dialect, now, batchSize, settings, replay }: Scenario): Request {
  return { sql, options: { engine, dialect, now, batchSize, settings, replay } };
}

export function outcomeOf(reply: Exclude<Reply<ResultSummary>, { kind: "cancelled" }>): Outcome {
  return reply.kind === "done"
    ? { kind: "rows", result: reply.value }
    : { kind: "error", problem: reply.problem };
}

function perform(effect: RunEffect): unknown {
  switch (effect.kind) {
    case "stop":
      return worker.cancelRun();
    case "load":
      return sendTables(effect.scenario.sheets);
    case "trace":
      return trace(effect.target, effect.scenario);
    case "run":
      return run(effect.scenario);
    case "check":
      return check(effect.scenario);
    case "moveCursor":
      return moveCursor(effect.from, effect.to, effect.aim);
  }
}

async function trace(target: Target, scenario: Scenario): Promise<void> {
  if (scenario.pasted && !scenario.pasted.sourceMap) {
    const { settle } = await import("./pasted.ts");
    const problem = await settle(scenario, scenario.pasted);
    if (problem) send({ kind: "traceFailed", target, scenario, problem });
    return;
  }
  const { pipeline, batch } = target;
  const reply = await withTables(scenario.sheets, () =>
    worker.trace(requestOf(scenario), { pipeline, batch }),
  );
  if (reply.kind === "done") send({ kind: "traced", target, scenario, trace: reply.value });
  if (reply.kind === "failed") send({ kind: "traceFailed", target, scenario, problem: reply.problem });
}

async function run(scenario: Scenario): Promise<void> {
  const reply = await worker.run(requestOf(scenario));
  if (reply.kind !== "cancelled") send({ kind: "ran", scenario, outcome: outcomeOf(reply) });
}

async function check(scenario: Scenario): Promise<void> {
  const request = requestOf(scenario);
  // The row engine is what the others are checked against.
  const checking = scenario.engine === REFERENCE_ENGINE ? undefined : worker.check(request);
  const warnings = await worker.warnings(request, scenario.pasted?.text);
  if (warnings.kind === "done") send({ kind: "warned", scenario, found: warnings.value });
  const verdict = await checking;
  if (verdict?.kind === "done") send({ kind: "checked", scenario, verdict: verdict.value });
}

function follow(state: State, previous?: State): void {
  const { workSerial, scenario, pipeline, batch } = state;
  if (scenario === previous?.scenario && isSameAddress(state, previous)) return;
  const hasBadCell = scenario.sheets.some(({ columns }) => columns.some(({ bad }) => bad.size > 0));
  // The lab has no query, and each of its steps is a new scenario.
  if (scenario.tab === "lab") send({ kind: "left" });
  else send({ kind: "changed", target: { workSerial, scenario, pipeline, batch }, hasBadCell });
}

export function startRunning(): void {
  useStore.subscribe(follow);
  follow(useStore.getState());
}

export function cancelRun(): void {
  send({ kind: "cancel" });
}

export function rerun(): void {
  send({ kind: "rerun" });
}

export function blame(scenario: Scenario, divergence: Divergence | undefined): void {
  send({ kind: "blamed", scenario, blame: divergence });
}

/** Chooses the step to go to once the steps that are on their way arrive. */
export function aimAt(aim: StepPicker): void {
  send({ kind: "aimed", aim });
}

/** Goes to a batch, and to the step that `aim` chooses there. */
export function seek(address: Address, aim: StepPicker): void {
  const { shown, target } = useRuns.getState();
  if (
    shown &&
    shown.scenario === target?.scenario &&
    isSameAddress(shown, address) &&
    isSameAddress(target, address)
  ) {
    goToStep(aim(shown.trace.steps));
    return;
  }
  aimAt(aim);
  goToBatch(address);
}

/** Applies the settings that a step offers, and goes to the step that shows their effect. */
export function takeOffer(settings: Scenario["settings"]): void {
  aimAt(openingStep);
  changeSettings(settings);
}

export function isCurrent(scenario: Scenario): boolean {
  return useStore.getState().scenario === scenario;
}

/** On a first visit, whatever can be fetched late waits until the first step is drawn. */
export function useIsAwaitingFirstStep(): boolean {
  return useRuns(({ target, shown, obstacle }) => target?.workSerial === 0 && !shown && !obstacle);
}

export function useStepIndex(): number {
  const step = useStore((state) => state.step);
  const steps = useRuns((runs) => runs.shown?.trace.steps) ?? [];
  return Math.min(step ?? openingStep(steps), steps.length - 1);
}

export function isBehind({ shown, target }: Runs): boolean {
  return shown?.scenario !== target?.scenario || !isSameAddress(shown, target);
}

/** Whether the steps on screen are not the ones asked for, and have not been for more than a moment. */
export function useAreStepsStale(): boolean {
  const isObstructed = useRuns(({ obstacle }) => obstacle !== undefined);
  return useIsSlow(useRuns(isBehind)) || isObstructed;
}

/** The whole run of the scenario as it is now. An earlier one stays only for the moment that avoids a flicker. */
export function useCurrentRun(): Run | undefined {
  const run = useRuns((runs) => (runs.obstacle ? undefined : runs.run));
  const isRunning = useRuns(({ progress }) => progress !== "finished");
  return useIsSlow(isRunning) ? undefined : run;
}
