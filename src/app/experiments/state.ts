/** The choices and the findings. Each run has a worker of its own, so cancelling is immediate and frees its memory. */

import { proxy } from "comlink";
import { create } from "zustand";
import { EXPERIMENTS, type ExperimentId } from "../../bench/experiments/catalog.ts";
import type { Findings, Source } from "../../bench/experiments/run.ts";
import { tablesOfSheets } from "../../io/scenario/scenario.ts";
import { firstBadCell } from "../cells/notes.ts";
import { useStore } from "../store.ts";
import { connect, type Thread } from "../worker/thread.ts";
import type { ExperimentsApi } from "./worker.ts";

/** The choice of query that means the Query tab's. */
export const OWN_QUERY = "own";

export interface Run {
  readonly state: "running" | "finished" | "cancelled" | "failed";
  readonly findings: Findings;
  readonly problem?: string;
}

interface State {
  readonly chosen: ExperimentId;
  readonly rowCount: number;
  /** A preset's id, or OWN_QUERY. */
  readonly queries: Partial<Record<ExperimentId, string>>;
  readonly runs: Partial<Record<ExperimentId, Run>>;
}

export const useExperiments = create<State>(() => ({
  chosen: "batchSize",
  rowCount: 2 ** 18,
  queries: {},
  runs: {},
}));

export function chosenQuery({ chosen, queries }: State): string {
  return queries[chosen] ?? EXPERIMENTS[chosen].presets.at(0) ?? "";
}

let active: { readonly id: ExperimentId; readonly worker: Thread<ExperimentsApi> } | undefined;

function setRun(id: ExperimentId, run: Run | undefined): void {
  useExperiments.setState(({ runs }) => ({ runs: { ...runs, [id]: run } }));
}

function changeActiveRun(changes: Partial<Run>): void {
  const run = active && useExperiments.getState().runs[active.id];
  if (active && run) setRun(active.id, { ...run, ...changes });
}

function stop(outcome: Partial<Run>): void {
  changeActiveRun(outcome);
  active?.worker.stop();
  active = undefined;
}

export function cancel(): void {
  stop({ state: "cancelled" });
}

export function chooseExperiment(chosen: ExperimentId): void {
  useExperiments.setState({ chosen });
}

/** Findings are dropped along with whatever they were measured on. */
function dropRun(id: ExperimentId): void {
  if (active?.id === id) cancel();
  setRun(id, undefined);
}

useStore.subscribe(({ scenario: now }, { scenario: before }) => {
  if (now.sheets === before.sheets && now.sql === before.sql && now.dialect === before.dialect) return;
  for (const [id, query] of Object.entries(useExperiments.getState().queries)) {
    if (query === OWN_QUERY) dropRun(id as ExperimentId);
  }
});

export function chooseQuery(query: string): void {
  const { chosen, queries } = useExperiments.getState();
  dropRun(chosen);
  useExperiments.setState({ queries: { ...queries, [chosen]: query } });
}

export function chooseRowCount(rowCount: number): void {
  cancel();
  useExperiments.setState({ rowCount, runs: {} });
}

function sourceOf(query: string): Source {
  if (query !== OWN_QUERY) return { kind: "preset", id: query };
  const { sheets, sql, dialect } = useStore.getState().scenario;
  return {
    kind: "own",
    tables: tablesOfSheets(sheets),
    sql,
    dialect,
  };
}

/** Two runs at once would slow each other, so this cancels any other. */
export async function start(): Promise<void> {
  cancel();
  const state = useExperiments.getState();
  const source = sourceOf(chosenQuery(state));
  const worker = connect<ExperimentsApi>(
    new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
  );
  active = { id: state.chosen, worker };
  const findings = { status: "Starting", progress: 0, points: [], notes: [] };
  setRun(state.chosen, { state: "running", findings });
  if (source.kind === "own" && firstBadCell(useStore.getState().scenario.sheets)) {
    stop({
      state: "failed",
      problem: "a cell of the table does not fit its column; correct it on the Query tab",
    });
    return;
  }

  const isCurrent = () => active?.worker === worker;
  const onChange = proxy((findings: Findings) => isCurrent() && changeActiveRun({ findings }));
  const answer = await worker.api.run(state.chosen, source, state.rowCount, onChange);
  if (!isCurrent()) return;
  if (answer.kind === "done") stop({ state: "finished", findings: answer.value });
  if (answer.kind === "failed") stop({ state: "failed", problem: answer.problem.message });
}
