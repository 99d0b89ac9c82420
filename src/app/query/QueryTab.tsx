import { TableSection } from "../sheet/TableSection.tsx";
import { Stage } from "../stepper/Stage.tsx";
import { StepsPane } from "../stepper/StepsPane.tsx";
import { changeSettings, goToStep } from "../store.ts";
import { EngineBar } from "./EngineBar.tsx";
import { ResultSection } from "./ResultSection.tsx";
import { useRuns, useStepIndex } from "./runs.ts";
import { SqlSection } from "./SqlSection.tsx";

export function QueryTab() {
  return (
    <main className="workspace">
      <div className="input-pane">
        <SqlSection />
        <TableSection />
        <ResultSection />
      </div>
      <Steps />
    </main>
  );
}

/** Apart from the inputs, so that stepping redraws none of them. */
function Steps() {
  const trace = useRuns((runs) => runs.shown?.trace);
  const isStale = useRuns((runs) => runs.obstacle !== undefined);
  const index = useStepIndex();
  const stepping = trace && { steps: trace.steps, index, onStep: goToStep };
  return (
    <>
      <div className="stage-pane">
        <EngineBar />
        {stepping && (
          <Stage {...stepping} firstRow={trace.firstRow} isStale={isStale} onOffer={changeSettings} />
        )}
        {!stepping && isStale && <p className="note">The steps appear here once the query can run.</p>}
      </div>
      {stepping && <StepsPane {...stepping} />}
    </>
  );
}
