/** Re-runs the query whenever the scenario changes, and holds what came back. */
import { create } from "zustand";
import type { Scenario } from "../scenario.ts";
import { firstBadCell } from "../sheet/notes.ts";
import { openingStep, sameStep, stepForSpan } from "../stepper/place.ts";
import { type State, useStore } from "../store.ts";
import { sendTable, worker } from "../worker/client.ts";
import type { EngineInfo, Problem, Request, ResultSummary, TraceReply, Verdict } from "../worker/protocol.ts";

export type Outcome =
  | { readonly kind: "rows"; readonly result: ResultSummary }
  | { readonly kind: "error"; readonly problem: Problem };

interface Runs {
  readonly engines: readonly EngineInfo[];
  /** The last trace that could be made, and the scenario it was made from. */
  readonly shown?: { readonly trace: TraceReply; readonly scenario: Scenario };
  /** Why the scenario cannot run. While there is one, `shown` and `outcome` are out of date. */
  readonly obstacle?:
    | { readonly kind: "cell" }
    | { readonly kind: "sql"; readonly problem: Problem; readonly sql: string };
  readonly outcome?: Outcome;
  /** Whether `outcome` is the current scenario's. */
  readonly progress: "running" | "cancelled" | "finished";
  readonly verdict?: Verdict;
}

export const useRuns = create<Runs>(() => ({ engines: [], progress: "running" }));

export function requestOf({ sql, engine, dialect, batchSize, settings, replay }: Scenario): Request {
  return { sql, options: { engine, dialect, batchSize, settings, replay } };
}

export function useStepIndex(): number {
  const step = useStore((state) => state.step);
  const steps = useRuns((runs) => runs.shown?.trace.steps) ?? [];
  return Math.min(step ?? openingStep(steps), steps.length - 1);
}

function isCurrent(scenario: Scenario): boolean {
  return useStore.getState().scenario === scenario;
}

/** Set by `showFailure` until the failing batch's steps arrive. */
let seeksFailure = false;

async function retrace({ scenario, batch }: State): Promise<void> {
  const reply = await worker.trace(requestOf(scenario), batch);
  if (reply.kind === "cancelled" || !isCurrent(scenario) || useStore.getState().batch !== batch) return;
  if (reply.kind === "failed") {
    useRuns.setState({ obstacle: { kind: "sql", problem: reply.problem, sql: scenario.sql } });
    return;
  }
  const trace = reply.value;
  const step = seeksFailure ? trace.steps.length - 1 : placeIn(trace, scenario);
  seeksFailure = false;
  useRuns.setState({ shown: { trace, scenario }, obstacle: undefined });
  useStore.setState({ step, batch: trace.batch });
  if (useRuns.getState().progress === "running" && rerunning !== scenario) void rerun();
}

function placeIn({ steps }: TraceReply, scenario: Scenario): number | undefined {
  const { shown } = useRuns.getState();
  const { step } = useStore.getState();
  if (!shown || shown.scenario.engine !== scenario.engine) {
    return shown && step !== undefined ? stepForSpan(steps, shown.trace.steps[step]?.span) : step;
  }
  const before = shown.trace.steps;
  const place = sameStep(before, step ?? openingStep(before), steps);
  return step === undefined && place === openingStep(steps) ? undefined : place;
}

let rerunning: Scenario | undefined;

/** The whole query, which may take much longer than one batch's steps. */
export async function rerun(): Promise<void> {
  const { scenario } = useStore.getState();
  rerunning = scenario;
  useRuns.setState({ progress: "running" });
  const reply = await worker.run(requestOf(scenario));
  if (reply.kind === "cancelled" || !isCurrent(scenario)) return;
  const outcome: Outcome =
    reply.kind === "done" ? { kind: "rows", result: reply.value } : { kind: "error", problem: reply.problem };
  useRuns.setState({ outcome, progress: "finished", verdict: undefined });
  if (reply.kind !== "done" || scenario.engine === "row") return;
  const check = await worker.check(requestOf(scenario));
  if (check.kind === "done" && isCurrent(scenario)) useRuns.setState({ verdict: check.value });
}

export function cancelRun(): void {
  void worker.cancelRun();
  useRuns.setState({ progress: "cancelled" });
}

/** Goes to the step at which this table row failed. */
export function showFailure(row: number | undefined): void {
  const { scenario, batch } = useStore.getState();
  const trace = useRuns.getState().shown?.trace;
  const failing = row === undefined ? (trace?.batchCount ?? 1) - 1 : Math.floor(row / scenario.batchSize);
  seeksFailure = failing !== batch;
  useStore.setState(seeksFailure ? { batch: failing } : { step: (trace?.steps.length ?? 1) - 1 });
}

function refresh(state: State, previous?: State): void {
  const { scenario } = state;
  if (scenario !== previous?.scenario) {
    void worker.cancelRun();
    useRuns.setState({ progress: "running" });
    if (scenario.sheet !== previous?.scenario.sheet)
      sendTable(scenario.sheet.columns.map(({ column }) => column));
  } else if (state.batch === previous.batch) {
    return;
  }
  if (firstBadCell(scenario.sheet)) useRuns.setState({ obstacle: { kind: "cell" } });
  else void retrace(state);
}

export function startRunning(): void {
  void worker.engines().then((engines) => useRuns.setState({ engines }));
  useStore.subscribe(refresh);
  refresh(useStore.getState());
}
