import { CounterTable } from "../query/CounterTable.tsx";
import { EngineTabs } from "../query/EngineBar.tsx";
import QueryPlan from "../query/QueryPlan.tsx";
import { ReplayBanner } from "../query/QueryStage.tsx";
import { ResultTable } from "../query/ResultSection.tsx";
import { useFollowing } from "../query/use-marks.ts";
import { useTrail } from "../run/following.ts";
import { sequelOf } from "../run/moves.ts";
import { isBehind, useAreStepsStale, useCurrentRun, useRuns, useStepIndex } from "../run/runs.ts";
import { Caption, Legend } from "../stepper/Stage.tsx";
import { StepPicture } from "../stepper/StepPicture.tsx";
import { goToStep, useStore } from "../store.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { useSimplified } from "../ui/taught.ts";
import { Flags } from "./Flags.tsx";
import { leapToEarlierBatch } from "./leaps.ts";
import { tellsOutcome, useIsSecret, useReveal } from "./reveal.ts";
import { HighlightedCode, type Occasion, Slide, Withheld } from "./Slide.tsx";
import { Switches } from "./Switches.tsx";

const MAX_COLUMN_WIDTH = 220;

export function PresentQuery(occasion: Occasion) {
  const sql = useStore((state) => state.scenario.sql);
  const runs = useRuns();
  const { obstacle } = runs;
  const shown = obstacle ? undefined : runs.shown;
  const run = useCurrentRun();
  const isStale = useAreStepsStale();
  const index = useStepIndex();
  const following = useFollowing(shown?.trace, index, useTrail());
  const isSecret = useIsSecret();
  const { isRevealed } = useReveal();

  const steps = useSimplified(shown?.trace.steps);
  const stepping = {
    steps,
    index: shown ? index : 0,
    onStep: goToStep,
    sequel: shown && sequelOf(shown.trace),
    leaps: shown && leapToEarlierBatch(shown.trace, index),
  };
  const current = steps.at(index);
  const isWithheld = isSecret && (current ? tellsOutcome(current) : obstacle?.kind === "sql");
  const step = isWithheld ? undefined : current;
  const switches = (
    <>
      {!occasion.controls && <EngineTabs />}
      <Switches hasEngines={occasion.controls !== undefined && !occasion.hidesReplays} />
    </>
  );
  return (
    <Slide
      {...occasion}
      stepping={stepping}
      switches={switches}
      isBusy={!obstacle && isBehind(runs)}
      isWithheld={isWithheld}
    >
      <div className="present-body" data-secret={isSecret || undefined}>
        <div className="present-words">
          <HighlightedCode code={shown?.scenario.sql ?? sql} span={step?.span} />
          {step && <Caption step={step} isStale={isStale} />}
          {!occasion.hidesReplays && <ReplayBanner />}
          {obstacle?.kind === "sql" && !isSecret && <ErrorNote text={obstacle.problem.message} />}
          {obstacle?.kind === "cell" && <ErrorNote text="A cell of the table does not fit its column." />}
          <div className="present-gauges">
            <Flags />
            {step && <CounterTable soFar={step.counters} {...(!isSecret && run)} />}
          </div>
        </div>
        <div className="present-picture">
          {step && <QueryPlan />}
          {isWithheld && <Withheld />}
          {step && <StepPicture stepping={stepping} step={step} {...following} />}
          {isRevealed && current?.op !== "error" && <Result />}
          {step && <Legend />}
        </div>
      </div>
    </Slide>
  );
}

function Result() {
  const outcome = useCurrentRun()?.outcome;
  if (outcome?.kind === "error") return <ErrorNote text={outcome.problem.message} />;
  return (
    outcome && (
      <div className="result" style={{ maxWidth: outcome.result.names.length * MAX_COLUMN_WIDTH }}>
        <ResultTable result={outcome.result} />
      </div>
    )
  );
}
