import { useMemo } from "react";
import { pipelineHeadings } from "../run/moves.ts";
import { useRuns, useStepIndex } from "../run/runs.ts";
import { openTool } from "../run/tool.ts";
import { StepsPane } from "../stepper/StepsPane.tsx";
import { goToStep } from "../store.ts";
import { SideTools, Totals } from "./SideTools.tsx";

function showStep(step: number): void {
  openTool(undefined);
  goToStep(step);
}

export default function QuerySteps() {
  const trace = useRuns((runs) => runs.shown?.trace);
  const headings = useMemo(() => trace && pipelineHeadings(trace), [trace]);
  const index = useStepIndex();
  if (!trace) return null;
  return (
    <StepsPane steps={trace.steps} headings={headings} index={index} onStep={showStep} totals={<Totals />}>
      <SideTools />
    </StepsPane>
  );
}
