/** Two runs of the same query, kept in step by expression. */

import { useCallback, useMemo } from "react";
import { alignSteps } from "../../analysis/align.ts";
import type { Verdict } from "../../analysis/check.ts";
import type { Trail } from "../../scene/follow.ts";
import { savedStep } from "../../trace/saved-step.ts";
import { trailAtScans, useTrail } from "../run/following.ts";
import { sequelOf } from "../run/moves.ts";
import type { Outcome, Shown } from "../run/run-machine.ts";
import { outcomeOf, requestOf, useAreStepsStale, useCurrentRun, useStepIndex } from "../run/runs.ts";
import type { Side } from "../scenario.ts";
import type { PictureProps } from "../stepper/Picture.tsx";
import type { Stepping } from "../stepper/Transport.tsx";
import { goToStepPair, update, useStore } from "../store.ts";
import { withTables, worker } from "../worker/client.ts";
import type { Problem, Request, TraceReply } from "../worker/protocol.ts";
import { useAnswer } from "../worker/use-answer.ts";
import { useBlame, useFollowing } from "./use-marks.ts";

export interface ComparedSide {
  readonly name: string;
  readonly side: Side;
  readonly onChange: (change: Partial<Side>) => void;
  readonly picture: PictureProps;
  readonly isBlamed?: boolean;
  readonly isStale: boolean;
  readonly outcome?: Outcome;
  readonly verdict?: Verdict;
}

type Comparison =
  | { readonly kind: "running" }
  | { readonly kind: "failed"; readonly problem: Problem }
  | { readonly kind: "ready"; readonly sides: readonly ComparedSide[]; readonly stepping: Stepping };

/** The right side runs what the left side shows, so that a query that cannot run leaves both as they were. */
function useRightSide({ scenario, pipeline, batch }: Shown) {
  const { compare } = scenario;
  const ask = useCallback(
    <T>(call: (request: Request) => T) =>
      withTables(scenario.sheets, () =>
        call(requestOf({ ...scenario, ...compare, dialect: compare?.dialect ?? scenario.dialect })),
      ),
    [scenario, compare],
  );
  return {
    traced: useAnswer(
      useCallback(
        () => ask((request) => worker.trace(request, { pipeline, batch }, "other")),
        [ask, pipeline, batch],
      ),
    ),
    ran: useAnswer(useCallback(() => ask((request) => worker.run(request, "other")), [ask])),
    checked: useAnswer(useCallback(() => ask((request) => worker.check(request, "other")), [ask])),
  };
}

/** A bug or another dialect may send the row another way, so then it is marked only where it is read. */
function useRightTrail({ scenario }: Shown, trace: TraceReply | undefined, trail: Trail | undefined) {
  const followed = useStore((state) => state.followed);
  const { compare, replay } = scenario;
  const isAlike = replay.length === 0 && compare?.replay.length === 0 && !compare.dialect;
  return useMemo(
    () => (isAlike ? trail : trace && followed && trailAtScans(trace.plan, followed)),
    [isAlike, trail, trace, followed],
  );
}

export function useComparison(shown: Shown): Comparison {
  const scenario = useStore((state) => state.scenario);
  const compareStep = useStore((state) => state.compareStep);
  const index = useStepIndex();
  const run = useCurrentRun();
  const isStale = useAreStepsStale();
  const { traced, ran, checked } = useRightSide(shown);

  const left = shown.trace.steps;
  const rightTrace = traced?.kind === "done" ? traced.value : undefined;
  const right = rightTrace?.steps;
  const pairs = useMemo(() => (right ? alignSteps(left, right) : []), [left, right]);
  // Several pairs can share the left step.
  const exact = pairs.findIndex(
    ([step, beside]) => step === index && right && savedStep(right, beside) === compareStep,
  );
  const place = exact >= 0 ? exact : pairs.findIndex(([step]) => step === index);
  const [, beside = 0] = pairs[place] ?? [];
  const [leftBefore = -1, rightBefore = -1] = pairs[place - 1] ?? [];

  const blame = useBlame(index);
  const trail = useTrail();
  const leftMarks = useFollowing(shown.trace, index, trail);
  const rightMarks = useFollowing(rightTrace, beside, useRightTrail(shown, rightTrace, trail));
  if (traced?.kind === "failed") return traced;
  if (!right) return { kind: "running" };

  const { engine, settings, replay } = scenario.compare ?? scenario;
  const other = { engine, settings, replay, dialect: scenario.compare?.dialect };
  const sides: ComparedSide[] = [
    {
      name: "Left",
      side: other.dialect ? scenario : { ...scenario, dialect: undefined },
      onChange: update,
      picture: { step: left[index], before: left[leftBefore], blame: blame?.slot, ...leftMarks },
      isBlamed: blame !== undefined,
      outcome: run?.outcome,
      verdict: run?.verdict,
      isStale,
    },
    {
      name: "Right",
      side: other,
      onChange: (change) => update({ compare: { ...other, ...change } }),
      picture: { step: right[beside], before: right[rightBefore], ...rightMarks },
      outcome: ran && !isStale ? outcomeOf(ran) : undefined,
      verdict: checked?.kind === "done" && !isStale ? checked.value : undefined,
      isStale,
    },
  ];
  const stepping = {
    steps: pairs.map(([step]) => left[step]),
    index: place,
    sequel: sequelOf(shown.trace),
    onStep: (next: number) => goToStepPair([pairs[next][0], savedStep(right, pairs[next][1])]),
  };
  return { kind: "ready", sides, stepping };
}
