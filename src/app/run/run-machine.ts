/**
 * What runs when. A scenario is traced first, since one batch is quick. Then the whole query runs,
 * and then its result is checked. Every reply names what it answers, and a late one is dropped.
 *
 *   changed ─▶ waiting ─ traced ─▶ running ─ ran ─▶ finished
 *                 └──── cancel ─────┴─▶ cancelled ─ rerun ─▶ waiting or running
 */

import type { Verdict } from "../../analysis/check.ts";
import type { Divergence } from "../../analysis/divergence.ts";
import type { Warning } from "../../analysis/warnings/index.ts";
import type { Step } from "../../trace/step.ts";
import type { Address } from "../../values/errors.ts";
import type { Next } from "../machine.ts";
import { type Scenario, withControlsOf } from "../scenario.ts";
import type { Problem, ResultSummary, TraceReply } from "../worker/protocol.ts";

/** What the user wants to see. */
export interface Target extends Address {
  readonly workSerial: number;
  readonly scenario: Scenario;
}

export interface Shown extends Target {
  readonly trace: TraceReply;
}

type Obstacle =
  | { readonly kind: "cell" }
  | { readonly kind: "sql"; readonly problem: Problem; readonly scenario: Scenario };

export type Outcome =
  | { readonly kind: "rows"; readonly result: ResultSummary }
  | { readonly kind: "error"; readonly problem: Problem };

export interface Run {
  readonly scenario: Scenario;
  readonly outcome: Outcome;
  readonly verdict?: Verdict;
}

export type StepPicker = (steps: readonly Step[]) => number;

export interface Runs {
  /** Absent while the page shows no query. */
  readonly target?: Target;
  /** How far the target's whole query has come. */
  readonly progress: "waiting" | "running" | "cancelled" | "finished";
  /** Why the target cannot run. It stays until a trace succeeds, so that its message does not flicker. */
  readonly obstacle?: Obstacle;
  /** The last trace that could be made. */
  readonly shown?: Shown;
  /** The last whole run of this work. */
  readonly run?: Run;
  readonly warnings?: { readonly scenario: Scenario; readonly found: readonly Warning[] };
  /** The target's first wrong slot, once the user has asked for it. */
  readonly blame?: Divergence;
  /** Chooses the step to go to when the next steps arrive. */
  readonly aim?: StepPicker;
}

/** `scenario` is the target's, or else the last good one standing in for it. */
interface Tracing {
  readonly target: Target;
  readonly scenario: Scenario;
}

type RunEvent =
  | { readonly kind: "changed"; readonly target: Target; readonly hasBadCell: boolean }
  | { readonly kind: "left" | "cancel" | "rerun" }
  | { readonly kind: "aimed"; readonly aim: StepPicker }
  | ({ readonly kind: "traced"; readonly trace: TraceReply } & Tracing)
  | ({ readonly kind: "traceFailed"; readonly problem: Problem } & Tracing)
  | Finding;

type Finding = { readonly scenario: Scenario } & (
  | { readonly kind: "ran"; readonly outcome: Outcome }
  | { readonly kind: "checked"; readonly verdict: Verdict }
  | { readonly kind: "warned"; readonly found: readonly Warning[] }
  | { readonly kind: "blamed"; readonly blame?: Divergence }
);

export type RunEffect =
  | { readonly kind: "stop" }
  | { readonly kind: "load" | "run" | "check"; readonly scenario: Scenario }
  | ({ readonly kind: "trace" } & Tracing)
  | { readonly kind: "moveCursor"; readonly from?: Shown; readonly to: Shown; readonly aim?: StepPicker };

type Transition = Next<Runs, RunEffect>;

export const NO_RUNS: Runs = { progress: "waiting" };

export function isSameAddress(a: Address | undefined, b: Address | undefined): boolean {
  return a?.pipeline === b?.pipeline && a?.batch === b?.batch;
}

export function nextRuns(runs: Runs, event: RunEvent): Transition {
  switch (event.kind) {
    case "changed":
      return retarget(runs, event.target, event.hasBadCell);
    case "left":
      return runs.target ? [{ ...NO_RUNS, shown: runs.shown }, { kind: "stop" }] : [runs];
    case "cancel":
      return runs.progress === "finished" ? [runs] : [{ ...runs, progress: "cancelled" }, { kind: "stop" }];
    case "rerun":
      return runs.progress === "cancelled" ? runIfTraced({ ...runs, progress: "waiting" }) : [runs];
    case "aimed":
      return [{ ...runs, aim: event.aim }];
    case "traced":
      return event.target === runs.target ? show(runs, event, event.trace) : [runs];
    case "traceFailed": {
      const { target, scenario, problem } = event;
      if (target !== runs.target) return [runs];
      if (scenario !== target.scenario) return [{ ...runs, shown: undefined }];
      return obstruct(runs, target, { kind: "sql", problem, scenario });
    }
    default:
      return event.scenario === runs.target?.scenario ? record(runs, event) : [runs];
  }
}

function retarget(runs: Runs, target: Target, hasBadCell: boolean): Transition {
  const { scenario, workSerial } = target;
  const isSameScenario = scenario === runs.target?.scenario;
  if (isSameScenario && isSameAddress(target, runs.target)) return [runs];

  // Other work inherits only the picture, which stays for the moment until its own arrives.
  const inherited = workSerial === runs.target?.workSerial ? runs : { shown: runs.shown };
  const next: Runs = isSameScenario
    ? { ...runs, target }
    : { ...inherited, target, progress: "waiting", blame: undefined };
  const loading: RunEffect[] = isSameScenario ? [] : [{ kind: "stop" }, { kind: "load", scenario }];
  if (!hasBadCell) return [next, ...loading, { kind: "trace", target, scenario }];
  const [obstructed, ...effects] = obstruct(next, target, { kind: "cell" });
  return [obstructed, ...loading, ...effects];
}

/** The last good query stays, and follows the controls, so that the picture is what its labels say. */
function obstruct(runs: Runs, target: Target, obstacle: Obstacle): Transition {
  const shown = runs.shown?.workSerial === target.workSerial ? runs.shown : undefined;
  const next = { ...runs, obstacle, shown };
  if (!shown) return [next];
  const scenario = withControlsOf(target.scenario, shown.scenario);
  const isAlreadyShown = scenario === shown.scenario && isSameAddress(target, shown);
  return isAlreadyShown ? [next] : [next, { kind: "trace", target, scenario }];
}

function show(runs: Runs, { target, scenario }: Tracing, trace: TraceReply): Transition {
  // A query that fails before it reaches the pipeline says nothing of how many batches that has.
  const { pipeline, batch } = trace.failed && trace.batchCount === 0 ? target : trace;
  const address = { pipeline, batch };
  const shown = { ...target, ...address, scenario, trace };
  const from = runs.shown?.workSerial === target.workSerial ? runs.shown : undefined;
  const moveCursor: RunEffect = { kind: "moveCursor", from, to: shown, aim: runs.aim };
  // A batch past the end of the table was traced as the last one.
  const next = { ...runs, target: { ...target, ...address }, shown, aim: undefined };
  if (scenario !== target.scenario) return [next, moveCursor];
  const [started, ...effects] = runIfTraced({ ...next, obstacle: undefined });
  return [started, moveCursor, ...effects];
}

function runIfTraced(runs: Runs): Transition {
  const { target, shown, progress } = runs;
  if (progress !== "waiting" || !target || shown?.scenario !== target.scenario) return [runs];
  return [
    { ...runs, progress: "running" },
    { kind: "run", scenario: target.scenario },
  ];
}

function record(runs: Runs, finding: Finding): Transition {
  const { scenario } = finding;
  switch (finding.kind) {
    case "ran":
      return [
        { ...runs, progress: "finished", run: { scenario, outcome: finding.outcome } },
        { kind: "check", scenario },
      ];
    case "checked":
      return [runs.run ? { ...runs, run: { ...runs.run, verdict: finding.verdict } } : runs];
    case "warned":
      return [{ ...runs, warnings: { scenario, found: finding.found } }];
    case "blamed":
      return [{ ...runs, blame: finding.blame }];
  }
}
