import { lazy } from "react";
import { dropperOf } from "../../scene/follow.ts";
import { batchAt } from "../../scene/motion/plan-trip.ts";
import { useTrail } from "../run/following.ts";
import { goToOperator } from "../run/moves.ts";
import { useRuns, useStepIndex } from "../run/runs.ts";
import { PlanStrip } from "../stepper/PlanStrip.tsx";
import { Boundary } from "../ui/Boundary.tsx";
import { useTaught } from "../ui/taught.ts";

const FollowedNote = lazy(() => import("./FollowedNote.tsx"));

/** The plan of the steps on screen, and the followed row's way through it. */
export default function QueryPlan() {
  const trace = useRuns((runs) => runs.shown?.trace);
  const index = useStepIndex();
  const trail = useTrail();
  const { shows } = useTaught();
  if (!trace) return null;
  const { steps, plan } = trace;
  return (
    <>
      {shows("plan") && (
        <PlanStrip
          plan={plan}
          node={steps[index]?.node}
          pipeline={steps[index]?.pipeline}
          batchAt={batchAt(steps[index])}
          batchWasAt={batchAt(steps[index - 1])}
          trail={trail}
          dropper={trail && dropperOf(plan, trail)}
          onPick={goToOperator}
        />
      )}
      <Boundary name="the followed row">{trail && <FollowedNote plan={plan} trail={trail} />}</Boundary>
    </>
  );
}
