import { StepsPane } from "../stepper/StepsPane.tsx";
import { LabInputs } from "./LabInputs.tsx";
import { LabStage } from "./LabStage.tsx";
import { goToLabStep, useLabRun } from "./lab-state.ts";
import { Switches } from "./Switches.tsx";

export default function LabTab() {
  return (
    <main className="workspace">
      <div className="input-pane">
        <LabInputs />
      </div>
      <div className="stage-pane">
        <LabStage />
      </div>
      <LabSteps />
    </main>
  );
}

function LabSteps() {
  const { run, index } = useLabRun();
  return (
    <StepsPane steps={run.steps} index={index} onStep={goToLabStep}>
      <Switches />
    </StepsPane>
  );
}
