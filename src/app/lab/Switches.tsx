import { ExternalLink } from "lucide-react";
import { hasSwitch } from "../../lab/compose.ts";
import { AS_IMPLEMENTED } from "../../lab/greptime/narrator.ts";
import { LAB_REPLAYS } from "../../lab/replays.ts";
import { update, useStore } from "../store.ts";
import { Section } from "../ui/Section.tsx";
import { Toggle } from "../ui/Toggle.tsx";
import { setSwitch, useLabText } from "./lab-state.ts";

export function Switches() {
  const { script } = useLabText();
  const replay = useStore((state) => state.scenario.replay);
  const setReplay = (id: string, isOn: boolean) =>
    update({ replay: isOn ? [...replay, id] : replay.filter((other) => other !== id) });
  return (
    <>
      <Section title="GreptimeDB">
        <div className="lab-switch" title="Follow upstream's code where it departs from its documentation">
          <span>as implemented</span>
          <Toggle
            label="as implemented"
            isOn={hasSwitch(script, AS_IMPLEMENTED)}
            onChange={(isOn) => setSwitch(AS_IMPLEMENTED, isOn)}
          />
        </div>
      </Section>
      <Section title="Replay a real bug">
        {LAB_REPLAYS.map(({ id, title, story, url }) => (
          <div key={id} className="lab-switch" title={`${title}. ${story}`}>
            <a href={url} target="_blank" rel="noreferrer">
              {id} <ExternalLink size={11} aria-hidden />
            </a>
            <Toggle
              label={`Replay ${id}`}
              isOn={replay.includes(id)}
              onChange={(isOn) => setReplay(id, isOn)}
            />
          </div>
        ))}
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
