import { ExternalLink } from "lucide-react";
import type { Replay } from "../../engines/replay.ts";
import { replayName } from "../../engines/replay-name.ts";
import { exampleOfReplay } from "../../lessons/example.ts";
import { openExample } from "../examples/open-example.ts";
import type { EngineInfo } from "../run/engines.ts";
import { Popover } from "../ui/popups.tsx";
import { Toggle } from "../ui/Toggle.tsx";

interface Props {
  readonly engine: EngineInfo;
  readonly replay: readonly string[];
  readonly onChange: (replay: string[]) => void;
}

export function ReplaySwitches({ engine, ...rest }: Props) {
  const open = (bug: Replay) => openExample(exampleOfReplay(engine.id, bug));
  return <ReplayList bugs={engine.replays ?? []} onOpenExample={open} {...rest} />;
}

type Bug = Omit<Replay, "example">;

interface ListProps<T extends Bug> extends Omit<Props, "engine"> {
  readonly bugs: readonly T[];
  readonly onOpenExample: (bug: T) => void;
}

export function ReplayList<T extends Bug>({ bugs, replay, onChange, onOpenExample }: ListProps<T>) {
  return bugs.map((bug) => (
    <div key={bug.id} className="replay">
      <Story bug={bug} onOpenExample={() => onOpenExample(bug)} />
      <Toggle
        label={`Replay: ${replayName(bug)}`}
        isOn={replay.includes(bug.id)}
        onChange={(isOn) => onChange(isOn ? [...replay, bug.id] : replay.filter((id) => id !== bug.id))}
      />
    </div>
  ));
}

function Story({ bug, onOpenExample }: { readonly bug: Bug; readonly onOpenExample: () => void }) {
  return (
    <Popover.Root>
      <Popover.Trigger className="replay-name">
        {bug.title} <small>{bug.id}</small>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="menu story"
          aria-label={replayName(bug)}
          side="left"
          sideOffset={10}
          collisionPadding={8}
        >
          <strong>{bug.title}</strong>
          <p>{bug.story}</p>
          <div className="form-row">
            <a className="link" href={bug.url} target="_blank" rel="noreferrer">
              {bug.id} <ExternalLink size={12} aria-hidden />
            </a>
            <Popover.Close className="button primary" onClick={onOpenExample}>
              Open its example
            </Popover.Close>
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
