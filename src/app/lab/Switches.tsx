import { useMemo } from "react";
import { firstWrongStep } from "../../analysis/wrong-step.ts";
import { replayName } from "../../engines/replay-name.ts";
import type { SavedSheet } from "../../io/scenario/scenario.ts";
import { hasSwitch } from "../../lab/compose.ts";
import { AS_IMPLEMENTED } from "../../lab/greptime/narrator.ts";
import { MODULES } from "../../lab/registry.ts";
import { LAB_REPLAYS, type LabReplay } from "../../lab/replays.ts";
import type { LabRun, LabText } from "../../lab/run.ts";
import { ReplayList } from "../query/ReplaySwitches.tsx";
import { update, useStore } from "../store.ts";
import { Section } from "../ui/Section.tsx";
import { Toggle } from "../ui/Toggle.tsx";
import {
  goToLabStep,
  openLabExample,
  runOf,
  runWith,
  setSwitch,
  useLabRun,
  useLabText,
} from "./lab-state.ts";

/** A bug's example is the one whose script says to replay it. */
function openExampleOf({ id }: LabReplay): void {
  const example = MODULES.flatMap(({ examples }) => examples).find(({ script }) => script.includes(id));
  if (example) openLabExample(example);
  update({ replay: [id] });
  const { scenario } = useStore.getState();
  const wrong = example && wrongStepOf(runOf(scenario), example, scenario.sheets[0]);
  if (wrong !== undefined) goToLabStep(wrong);
}

function wrongStepOf(run: LabRun, text: LabText, sheet: SavedSheet): number | undefined {
  return firstWrongStep(run.steps, runWith(text, [], sheet).steps)?.step;
}

export function Switches() {
  const { script } = useLabText();
  const replay = useStore((state) => state.scenario.replay);
  return (
    <>
      <Section title="GreptimeDB">
        <div className="replay" title="Follow upstream's code where it departs from its documentation">
          <span>as implemented</span>
          <Toggle
            label="as implemented"
            isOn={hasSwitch(script, AS_IMPLEMENTED)}
            onChange={(isOn) => setSwitch(AS_IMPLEMENTED, isOn)}
          />
        </div>
      </Section>
      <Section title="Replay a real bug">
        <ReplayList
          bugs={LAB_REPLAYS}
          replay={replay}
          onChange={(ids) => update({ replay: ids })}
          onOpenExample={openExampleOf}
        />
      </Section>
    </>
  );
}

/** A replayed bug is never left unmarked. */
export function ReplayNotes() {
  const replay = useStore((state) => state.scenario.replay);
  const active = LAB_REPLAYS.filter(({ id }) => replay.includes(id));
  return active.map(({ id, title, story }) => (
    <div key={id} className="note lab-replay" data-tone="error">
      <details>
        <summary>
          Replaying a real bug: <b>{replayName({ id, title })}</b>.
        </summary>
        {story}
      </details>
      <FirstWrongStep />
    </div>
  ));
}

function FirstWrongStep() {
  const { run, text, index } = useLabRun();
  const { vectors, script } = text;
  const sheet = useStore((state) => state.scenario.sheets[0]);
  const wrong = useMemo(() => wrongStepOf(run, { vectors, script }, sheet), [run, vectors, script, sheet]);
  if (wrong === undefined) return <p>It changes nothing in this script.</p>;
  return (
    <p>
      {wrong === index ? (
        <b>This is the first wrong step.</b>
      ) : (
        <button type="button" className="link" onClick={() => goToLabStep(wrong)}>
          Go to the first wrong step
        </button>
      )}
    </p>
  );
}
