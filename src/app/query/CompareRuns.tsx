/** Two runs of the same query, side by side and kept in step by expression. */

import { ArrowLeft, Bug } from "lucide-react";
import { replayName } from "../../engines/replay-name.ts";
import { ProblemNote } from "../debug/ToolSheet.tsx";
import { useEngine, useEngines } from "../run/engines.ts";
import type { Shown } from "../run/run-machine.ts";
import { useRuns } from "../run/runs.ts";
import type { Side } from "../scenario.ts";
import { Caption, Legend } from "../stepper/Stage.tsx";
import { StepPicture } from "../stepper/StepPicture.tsx";
import { Transport } from "../stepper/Transport.tsx";
import { update } from "../store.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Picker } from "../ui/Picker.tsx";
import { Popover } from "../ui/popups.tsx";
import { BatchControls } from "./BatchControls.tsx";
import { CounterTable } from "./CounterTable.tsx";
import { DialectPicker } from "./DialectPicker.tsx";
import { EngineSettings } from "./EngineSettings.tsx";
import QueryPlan from "./QueryPlan.tsx";
import { NoSteps } from "./QueryStage.tsx";
import { ReplaySwitches } from "./ReplaySwitches.tsx";
import { type ComparedSide, useComparison } from "./use-comparison.ts";
import "./compare.css";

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

function Sides({ shown }: { readonly shown: Shown }) {
  const comparison = useComparison(shown);
  if (comparison.kind === "failed") return <ProblemNote problem={comparison.problem} />;
  if (comparison.kind === "running") return <p className="note">Running…</p>;
  return (
    <>
      <QueryPlan />
      <div className="compare">
        {comparison.sides.map((side) => (
          <SideView key={side.name} {...side} />
        ))}
      </div>
      <Legend />
      <Transport {...comparison.stepping} />
    </>
  );
}

export function SideView({
  name,
  side,
  onChange,
  picture,
  isBlamed,
  isStale,
  outcome,
  verdict,
}: ComparedSide) {
  const { step } = picture;
  const engines = useEngines();
  const engine = useEngine(side.engine);
  const replaying = engine?.replays?.filter(({ id }) => side.replay.includes(id)) ?? [];
  const changeSettings = (changes: Side["settings"]) =>
    onChange({ settings: { ...side.settings, ...changes } });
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
      <CounterTable soFar={step.counters} outcome={outcome} verdict={verdict} />
    </section>
  );
}
