import { useMemo } from "react";
import type { Step } from "../../trace/step.ts";
import { pipelineHeadings } from "../run/moves.ts";
import { useRuns, useStepIndex } from "../run/runs.ts";
import { openTool } from "../run/tool.ts";
import { StepsPane } from "../stepper/StepsPane.tsx";
import { goToStep } from "../store.ts";
import type { TraceReply } from "../worker/protocol.ts";
import { SideTools, Totals } from "./SideTools.tsx";

function showStep(step: number): void {
  openTool(undefined);
  goToStep(step);
}

/** An engine plans each pass by itself. Where there are several, each says which operator it is for. */
function withPlansApart({ steps, plan }: TraceReply): readonly Step[] {
  const isPlan = ({ label }: Step) => label === "plan";
  if (steps.filter(isPlan).length < 2) return steps;
  return steps.map((step) =>
    isPlan(step) && step.node !== undefined
      ? { ...step, label: `plan the ${plan.nodes[step.node].title}` }
      : step,
  );
}

export default function QuerySteps() {
  const trace = useRuns((runs) => runs.shown?.trace);
  const headings = useMemo(() => trace && pipelineHeadings(trace), [trace]);
  const steps = useMemo(() => trace && withPlansApart(trace), [trace]);
  const index = useStepIndex();
  if (!steps) return null;
  return (
    <StepsPane steps={steps} headings={headings} index={index} onStep={showStep} totals={<Totals />}>
      <SideTools />
    </StepsPane>
  );
}
