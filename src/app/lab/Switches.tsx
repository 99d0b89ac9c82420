import { hasSwitch } from "../../lab/compose.ts";
import { AS_IMPLEMENTED } from "../../lab/greptime/narrator.ts";
import { MODULES } from "../../lab/registry.ts";
import { LAB_REPLAYS, type LabReplay } from "../../lab/replays.ts";
import { ReplayList } from "../query/ReplaySwitches.tsx";
import { update, useStore } from "../store.ts";
import { Section } from "../ui/Section.tsx";
import { Toggle } from "../ui/Toggle.tsx";
import { openLabExample, setSwitch, useLabText } from "./lab-state.ts";

/** A bug's example is the one whose script says to replay it. */
function openExampleOf({ id }: LabReplay): void {
  const example = MODULES.flatMap(({ examples }) => examples).find(({ script }) => script.includes(id));
  if (example) openLabExample(example);
  update({ replay: [id] });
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
  return LAB_REPLAYS.filter(({ id }) => replay.includes(id)).map(({ id, title, story }) => (
    <details key={id} className="note lab-replay" data-tone="error">
      <summary>
        <b>Replaying {id}.</b> {title}.
      </summary>
      {story}
    </details>
  ));
}
