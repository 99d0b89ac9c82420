import { ChevronDown, ListVideo } from "lucide-react";
import { readTalk } from "../../lessons/talk/read.ts";
import { writeTalk } from "../../lessons/talk/write.ts";
import { plural } from "../../values/wording.ts";
import { showDialog } from "../ui/dialogs.ts";
import { messageOf, notify } from "../ui/notices.ts";
import { DropdownMenu } from "../ui/popups.tsx";
import { addStep, useHasStep } from "../work/collect.ts";
import { presentFiveMinutes, presentTalk, stopPresenting, usePresenting } from "../work/presenting.ts";
import { chooseTalk, currentTalk, keepTalk, useTalks } from "../work/talks.ts";

function edit(): void {
  const { talk } = usePresenting.getState();
  try {
    if (talk?.id) chooseTalk(talk.id);
    else if (talk) keepTalk(readTalk(talk.text));
  } catch (error) {
    notify("file", { tone: "error", text: `This talk cannot be copied: ${messageOf(error)}.` });
    return;
  }
  stopPresenting();
  usePresenting.setState({ isCollecting: true });
  showDialog({ kind: "talk" });
}

export default function TalkMenu() {
  const talks = useTalks();
  const inPlay = usePresenting(({ talk }) => talk);
  const hasStep = useHasStep();
  const { title, scenes } = currentTalk(talks);
  const editing = inPlay?.id ? "Edit or share this talk…" : inPlay && "Edit or share a copy of this talk…";
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button" title="Talks">
        <ListVideo size={16} aria-hidden /> <span>Talks</span> <ChevronDown size={14} aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
          <Item label="Play the five-minute talk" onSelect={presentFiveMinutes} />
          {Object.entries(talks.talks).map(
            ([id, talk]) =>
              talk.scenes.length > 0 && (
                <Item
                  key={id}
                  label={`Play ${talk.title}`}
                  hint={plural(talk.scenes.length, "scene")}
                  onSelect={() => presentTalk(writeTalk(talk), id)}
                />
              ),
          )}
          <DropdownMenu.Separator className="switch-menu-rule" />
          {hasStep && (
            <Item
              label={`Add this step to ${title}`}
              hint={`as scene ${scenes.length + 1}`}
              onSelect={() => addStep()}
            />
          )}
          <Item label={editing ?? "Make or edit a talk…"} onSelect={edit} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  readonly label: string;
  readonly hint?: string;
  readonly onSelect: () => void;
}

function Item({ label, hint, onSelect }: ItemProps) {
  return (
    <DropdownMenu.Item className="menu-item" onSelect={onSelect}>
      <span>{label}</span>
      {hint && <small>{hint}</small>}
    </DropdownMenu.Item>
  );
}
