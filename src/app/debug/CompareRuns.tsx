/** Two runs of the same query, side by side and kept in step by expression. */
import { ArrowLeft, Bug } from "lucide-react";
import { useCallback, useMemo, useState } from "react";
import { alignSteps } from "../../analysis/align.ts";
import type { Verdict } from "../../analysis/check.ts";
import type { Step } from "../../trace/step.ts";
import { COUNTER_NAMES, type Counters } from "../../trace/work.ts";
import { formatCount, plural } from "../../values/wording.ts";
import { BatchControls } from "../query/EngineBar.tsx";
import { EngineSettings } from "../query/EngineSettings.tsx";
import { ReplaySwitches } from "../query/ReplaySwitches.tsx";
import { type Outcome, requestOf, useEngine, useRuns, useStepIndex } from "../query/runs.ts";
import type { Side } from "../scenario.ts";
import { Picture } from "../stepper/Picture.tsx";
import { Caption, Legend } from "../stepper/Stage.tsx";
import { Transport } from "../stepper/Transport.tsx";
import { goToStep, update, useStore } from "../store.ts";
import { Picker } from "../ui/Picker.tsx";
import { Popover } from "../ui/popups.tsx";
import { worker } from "../worker/client.ts";
import { useAnswer } from "./use-answer.ts";
import "./compare.css";

const COUNTERS = Object.entries(COUNTER_NAMES) as [keyof Counters, string][];

export default function CompareRuns() {
  const scenario = useStore((state) => state.scenario);
  const batch = useStore((state) => state.batch);
  const { shown, outcome, verdict, obstacle } = useRuns();
  const index = useStepIndex();

  const other = scenario.compare ?? scenario;
  // It waits for the main side, so that broken SQL leaves both as they were.
  const request = useMemo(
    () => shown && requestOf({ ...shown.scenario, ...shown.scenario.compare }),
    [shown],
  );
  const traced = useAnswer(
    useCallback(() => request && worker.trace(request, batch, "other"), [request, batch]),
  );
  const ran = useAnswer(useCallback(() => request && worker.run(request, "other"), [request]));
  const checked = useAnswer(useCallback(() => request && worker.check(request, "other"), [request]));

  const left = shown?.trace.steps;
  const right = traced?.kind === "done" ? traced.value.steps : undefined;
  const pairs = useMemo(() => (left && right ? alignSteps(left, right) : []), [left, right]);
  // The scenario's cursor is the left step. Several places can share it.
  const [wanted, setWanted] = useState(0);
  const place = pairs[wanted]?.[0] === index ? wanted : pairs.findIndex(([step]) => step === index);
  if (!left || !right || place < 0) return null;

  const common = { firstRow: shown.trace.firstRow, isStale: obstacle !== undefined };
  const otherOutcome: Outcome | undefined =
    ran &&
    (ran.kind === "done" ? { kind: "rows", result: ran.value } : { kind: "error", problem: ran.problem });
  const go = (next: number) => {
    setWanted(next);
    goToStep(pairs[next][0]);
  };
  return (
    <div className="stage">
      <div className="engine-bar">
        <button type="button" className="button" onClick={() => update({ compare: undefined })}>
          <ArrowLeft size={15} aria-hidden /> Stop comparing
        </button>
        <div className="engine-options">
          <BatchControls />
        </div>
      </div>
      <div className="compare">
        <SideView
          name="Left"
          side={scenario}
          onChange={update}
          step={left[pairs[place][0]]}
          outcome={outcome}
          verdict={verdict}
          {...common}
        />
        <SideView
          name="Right"
          side={other}
          onChange={(change) =>
            update({
              compare: { engine: other.engine, settings: other.settings, replay: other.replay, ...change },
            })
          }
          step={right[pairs[place][1]]}
          outcome={otherOutcome}
          verdict={checked?.kind === "done" ? checked.value : undefined}
          {...common}
        />
      </div>
      <Legend />
      <Transport steps={pairs.map(([step]) => left[step])} index={place} onStep={go} />
    </div>
  );
}

interface SideProps {
  readonly name: string;
  readonly side: Side;
  readonly onChange: (change: Partial<Side>) => void;
  readonly step: Step;
  readonly firstRow: number;
  readonly isStale: boolean;
  readonly outcome?: Outcome;
  readonly verdict?: Verdict;
}

function SideView({ name, side, onChange, step, firstRow, isStale, outcome, verdict }: SideProps) {
  const engines = useRuns((runs) => runs.engines);
  const engine = useEngine(side.engine);
  const replaying = engine?.replays?.filter(({ id }) => side.replay.includes(id)).map(({ id }) => id) ?? [];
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
          label="engine"
          className="button engine-picker"
          value={side.engine}
          options={engines.map(({ id, name, summary }) => ({ value: id, label: name, summary }))}
          onChange={(id) => onChange({ engine: id })}
        />
        {engine && <EngineSettings engine={engine} settings={side.settings} onChange={changeSettings} />}
        {engine?.replays && (
          <Popover.Root>
            <Popover.Trigger
              className="button"
              data-replaying={replaying.length > 0}
              aria-label="Replay a real bug"
              title="Replay a real bug"
            >
              <Bug size={15} aria-hidden /> {replaying.join(", ")}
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
      </div>
      <Caption step={step} isStale={isStale} onOffer={changeSettings} />
      <div className="compare-picture">
        <Picture step={step} firstRow={firstRow} label={`${name} picture`} />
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
