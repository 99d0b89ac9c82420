import { Bug } from "lucide-react";
import { useMemo } from "react";
import { replayName } from "../../engines/replay-name.ts";
import { useTrail } from "../run/following.ts";
import { sequelOf } from "../run/moves.ts";
import type { Shown } from "../run/run-machine.ts";
import { isBehind, takeOffer, useAreStepsStale, useRuns, useStepIndex } from "../run/runs.ts";
import { Stage } from "../stepper/Stage.tsx";
import { goToStep, update } from "../store.ts";
import { late } from "../ui/late.tsx";
import { type OnScreen, useOnScreen } from "../ui/on-screen.ts";
import { useSimplified } from "../ui/taught.ts";
import { useBlame, useFollowing } from "./use-marks.ts";
import { useActiveReplays } from "./use-replays.ts";

const QueryPlan = late(() => import("./QueryPlan.tsx"));

interface Props {
  readonly hidesReplays?: boolean;
  readonly hidesPlan?: boolean;
}

/** The scenario's current step. */
export function QueryStage({ hidesReplays, hidesPlan }: Props) {
  const shown = useRuns((runs) => runs.shown);
  const isStale = useAreStepsStale();
  const isBusy = useRuns((runs) => !runs.obstacle && isBehind(runs));
  const index = useStepIndex();
  const blame = useBlame(index);
  const following = useFollowing(shown?.trace, index, useTrail());
  const simplified = useSimplified(shown?.trace.steps);
  // A blamed slot is known by its place in the whole picture.
  const steps = shown && blame ? shown.trace.steps : simplified;
  useOnScreen(useMemo(() => shown && onScreen(shown, steps, index), [shown, steps, index]));
  if (!shown) return <NoSteps />;

  const { trace } = shown;
  return (
    <>
      {!hidesReplays && <ReplayBanner isBlamed={blame !== undefined} />}
      {!hidesPlan && <QueryPlan />}
      <Stage
        steps={steps}
        index={index}
        onStep={goToStep}
        sequel={sequelOf(trace)}
        isStale={isStale}
        isBusy={isBusy}
        workSerial={shown.workSerial}
        onOffer={takeOffer}
        blame={blame?.slot}
        {...following}
      />
    </>
  );
}

function onScreen(
  { scenario, pipeline, batch, trace: { plan } }: Shown,
  steps: OnScreen["steps"],
  index: number,
): OnScreen {
  return { origin: { kind: "query", scenario, pipeline, batch }, steps, index, plan };
}

export function NoSteps() {
  const isObstructed = useRuns((runs) => runs.obstacle !== undefined);
  return isObstructed && <p className="note">The steps appear here once the query can run.</p>;
}

/** A replayed bug is plainly marked for as long as it is on. */
export function ReplayBanner({ isBlamed }: { readonly isBlamed?: boolean }) {
  const active = useActiveReplays();
  if (active.length === 0 && !isBlamed) return null;
  return (
    <p className="note replay-banner" data-tone="error" role="status">
      <Bug size={15} aria-hidden />
      <span>
        {isBlamed && <strong>This is the first wrong step. </strong>}
        {active.map((bug) => `Replaying: ${replayName(bug)}. `)}
      </span>
      {active.length > 0 && (
        <button type="button" className="link" onClick={() => update({ replay: [] })}>
          Switch off
        </button>
      )}
    </p>
  );
}
