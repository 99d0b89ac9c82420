/** Two runs of the same query, side by side and kept in step by expression. */

import { ArrowLeft, Bug } from "lucide-react";
import { useCallback, useMemo } from "react";
import { alignSteps } from "../../analysis/align.ts";
import type { Verdict } from "../../analysis/check.ts";
import { replayName } from "../../engines/replay-name.ts";
import type { Trail } from "../../scene/follow.ts";
import { savedStep } from "../../trace/saved-step.ts";
import { COUNTER_NAMES, type Counters } from "../../trace/work.ts";
import { formatCount, plural } from "../../values/wording.ts";
import { ProblemNote } from "../debug/ToolSheet.tsx";
import { useEngine, useEngines } from "../run/engines.ts";
import { trailAtScans, useTrail } from "../run/following.ts";
import { sequelOf } from "../run/moves.ts";
import type { Outcome, Shown } from "../run/run-machine.ts";
import { outcomeOf, requestOf, useAreStepsStale, useCurrentRun, useRuns, useStepIndex } from "../run/runs.ts";
import type { Side } from "../scenario.ts";
import type { PictureProps } from "../stepper/Picture.tsx";
import { Caption, Legend } from "../stepper/Stage.tsx";
import { StepPicture } from "../stepper/StepPicture.tsx";
import { Transport } from "../stepper/Transport.tsx";
import { goToStepPair, update, useStore } from "../store.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Picker } from "../ui/Picker.tsx";
import { Popover } from "../ui/popups.tsx";
import { withTables, worker } from "../worker/client.ts";
import type { Request, TraceReply } from "../worker/protocol.ts";
import { useAnswer } from "../worker/use-answer.ts";
import { DialectPicker } from "./DialectPicker.tsx";
import { BatchControls } from "./EngineBar.tsx";
import EngineSettings from "./EngineSettings.tsx";
import { QueryPlan } from "./QueryPlan.tsx";
import { NoSteps } from "./QueryStage.tsx";
import { ReplaySwitches } from "./ReplaySwitches.tsx";
import { useBlame, useFollowing } from "./use-marks.ts";
import "./compare.css";

const COUNTERS = Object.entries(COUNTER_NAMES) as [keyof Counters, string][];

export default function CompareRuns() {
  const shown = useRuns((runs) => runs.shown);
  return (
    <div className="stage compare-stage">
      <div className="engine-bar compare-bar">
        <button type="button" className="button" onClick={() => update({ compare: undefined })}>
          <ArrowLeft size={15} aria-hidden /> Stop comparing
        </button>
        <div className="engine-options">
          <BatchControls />
        </div>
      </div>
      <Boundary name="these steps">
        {shown ? <Sides key={shown.workSerial} shown={shown} /> : <NoSteps />}
      </Boundary>
    </div>
  );
}

/** The right side runs what the left side shows, so that a query that cannot run leaves both as they were. */
function useRightSide({ scenario, pipeline, batch }: Shown) {
  const { compare } = scenario;
  const ask = useCallback(
    <T,>(call: (request: Request) => T) =>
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

function Sides({ shown }: { readonly shown: Shown }) {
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
  if (traced?.kind === "failed") return <ProblemNote problem={traced.problem} />;
  if (!right) return <p className="note">Running…</p>;

  const { engine, settings, replay } = scenario.compare ?? scenario;
  const other = { engine, settings, replay, dialect: scenario.compare?.dialect };
  return (
    <>
      <QueryPlan />
      <div className="compare">
        <SideView
          name="Left"
          side={other.dialect ? scenario : { ...scenario, dialect: undefined }}
          onChange={update}
          picture={{ step: left[index], before: left[leftBefore], blame: blame?.slot, ...leftMarks }}
          isBlamed={blame !== undefined}
          outcome={run?.outcome}
          verdict={run?.verdict}
          isStale={isStale}
        />
        <SideView
          name="Right"
          side={other}
          onChange={(change) => update({ compare: { ...other, ...change } })}
          picture={{ step: right[beside], before: right[rightBefore], ...rightMarks }}
          outcome={ran && !isStale ? outcomeOf(ran) : undefined}
          verdict={checked?.kind === "done" && !isStale ? checked.value : undefined}
          isStale={isStale}
        />
      </div>
      <Legend />
      <Transport
        steps={pairs.map(([step]) => left[step])}
        index={place}
        sequel={sequelOf(shown.trace)}
        onStep={(next) => goToStepPair([pairs[next][0], savedStep(right, pairs[next][1])])}
      />
    </>
  );
}

interface SideProps {
  readonly name: string;
  readonly side: Side;
  readonly onChange: (change: Partial<Side>) => void;
  readonly picture: PictureProps;
  readonly isBlamed?: boolean;
  readonly isStale: boolean;
  readonly outcome?: Outcome;
  readonly verdict?: Verdict;
}

function SideView({ name, side, onChange, picture, isBlamed, isStale, outcome, verdict }: SideProps) {
  const { step } = picture;
  const engines = useEngines();
  const engine = useEngine(side.engine);
  const replaying = engine?.replays?.filter(({ id }) => side.replay.includes(id)) ?? [];
  const changeSettings = (changes: Side["settings"]) =>
    onChange({ settings: { ...side.settings, ...changes } });
  const ending =
    outcome?.kind === "error"
      ? `fails: ${outcome.problem.kind}`
      : outcome && plural(outcome.result.rowCount, "row");
  return (
    <section className="compare-side" aria-label={`${name} side`}>
      <div className="engine-options">
        <Picker
          label="whose steps"
          className="button engine-picker"
          value={side.engine}
          options={engines.map(({ id, name, summary }) => ({ value: id, label: name, summary }))}
          onChange={(id) => onChange({ engine: id })}
        />
        {side.dialect && (
          <DialectPicker
            className="button"
            value={side.dialect}
            onChange={(dialect) => onChange({ dialect })}
          />
        )}
        {engine && <EngineSettings engine={engine} settings={side.settings} onChange={changeSettings} />}
        {engine?.replays && (
          <Popover.Root>
            <Popover.Trigger
              className="button"
              data-replaying={replaying.length > 0}
              aria-label="Replay a real bug"
              title="Replay a real bug"
            >
              <Bug size={15} aria-hidden /> <span>{replaying.map(replayName).join(", ")}</span>
            </Popover.Trigger>
            <Popover.Portal>
              <Popover.Content className="menu story" aria-label="Replay a real bug" sideOffset={4}>
                <ReplaySwitches
                  engine={engine}
                  replay={side.replay}
                  onChange={(replay) => onChange({ replay })}
                />
              </Popover.Content>
            </Popover.Portal>
          </Popover.Root>
        )}
        {isBlamed && (
          <strong className="stale-badge" role="status">
            This is the first wrong step.
          </strong>
        )}
      </div>
      <Caption step={step} isStale={isStale} onOffer={changeSettings} />
      <div className="compare-picture">
        <StepPicture {...picture} label={`${name} picture`} />
      </div>
      <table className="compare-counters">
        <thead>
          <tr>
            <th scope="col" data-wrong={verdict?.kind === "wrong" || outcome?.kind === "error"}>
              {verdict?.kind === "wrong" ? "wrong answer" : ending}
            </th>
            {COUNTERS.map(([key, label]) => (
              <th key={key} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <CounterRow label="so far" counters={step.counters} />
          <CounterRow
            label="whole query"
            counters={outcome?.kind === "rows" ? outcome.result.totals : undefined}
          />
        </tbody>
      </table>
    </section>
  );
}

function CounterRow({ label, counters }: { readonly label: string; readonly counters?: Counters }) {
  return (
    <tr>
      <th scope="row">{label}</th>
      {COUNTERS.map(([key]) => (
        <td key={key}>{counters ? formatCount(counters[key]) : "–"}</td>
      ))}
    </tr>
  );
}
