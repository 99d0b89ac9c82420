/** The user's talks: their scenes, and the ways to share one. */
import { Plus, Trash2 } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import type { Saved } from "../../io/scenario/scenario.ts";
import type { Talk, TalkScene } from "../../lessons/talk/talk.ts";
import { writeTalk } from "../../lessons/talk/write.ts";
import { formatCount, plural } from "../../values/wording.ts";
import { LinkField, useLink } from "../share/LinkField.tsx";
import { LONG_LINK, linkToTalk } from "../share/share.ts";
import { closeDialog } from "../ui/dialogs.ts";
import { download } from "../ui/download.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Modal } from "../ui/Modal.tsx";
import { stepOnScreen } from "../work/collect.ts";
import { usePresenting } from "../work/presenting.ts";
import { chooseTalk, currentTalk, deleteTalk, keepTalk, NEW_TALK, UNSAVED, useTalks } from "../work/talks.ts";
import { changeTalk, editScene, playCurrentTalk } from "./edit-talk.ts";
import { SceneRow } from "./SceneRow.tsx";
import { useSceneSteps } from "./scene-steps.ts";
import "./talks.css";
import { ErrorNote } from "../ui/ErrorNote.tsx";

interface Undo {
  readonly done: string;
  readonly run: () => void;
}

const keys = new WeakMap<Saved, number>();
let lastKey = 0;

/** It goes with the scene when that is moved, and so does the focus. */
function keyOf({ saved }: TalkScene): number {
  if (!keys.has(saved)) keys.set(saved, ++lastKey);
  return keys.get(saved) as number;
}

function collectMore(): void {
  usePresenting.setState({ isCollecting: true });
  closeDialog();
}

export default function TalkDialog() {
  const state = useTalks();
  const { talks, currentId, isUnsaved } = state;
  const talk = currentTalk(state);
  const { scenes } = talk;
  const found = useSceneSteps(scenes);
  const [undos, setUndos] = useState<readonly Undo[]>([]);

  const canUndo = (done: string, run: () => void) => setUndos([...undos, { done, run }]);
  const canRestore = (done: string, restore: (now: readonly TalkScene[]) => readonly TalkScene[]) =>
    canUndo(done, () => {
      chooseTalk(currentId);
      changeTalk((now) => ({ scenes: restore(now.scenes) }));
    });
  const remove = (index: number) => {
    changeTalk(() => ({ scenes: scenes.toSpliced(index, 1) }));
    canRestore(`Removed scene ${index + 1}.`, (now) => now.toSpliced(index, 0, scenes[index]));
  };
  const replace = (index: number) => {
    const [old, saved] = [scenes[index], stepOnScreen()];
    editScene(index, { saved, until: undefined });
    canRestore(`Scene ${index + 1} is now the playground's step.`, (now) =>
      now.map((scene) => (scene.saved === saved ? { ...old, caption: scene.caption } : scene)),
    );
  };
  const discard = () => {
    deleteTalk(currentId);
    canUndo(`Deleted ${talk.title}.`, () => keepTalk(talk, currentId));
  };

  return (
    <Modal title="Your talk" isWide>
      <div className="talk-head">
        <input
          aria-label="Title"
          maxLength={100}
          value={talk.title}
          onChange={({ target }) => changeTalk(() => ({ title: target.value }))}
        />
        {Object.keys(talks).some((id) => id !== currentId) && (
          <select
            aria-label="Which talk"
            value={currentId}
            onChange={({ target }) => chooseTalk(target.value)}
          >
            {Object.entries({ ...talks, [currentId]: talk }).map(([id, { title, scenes }]) => (
              <option key={id} value={id}>
                {title} ({plural(scenes.length, "scene")})
              </option>
            ))}
          </select>
        )}
        <IconButton
          label="New talk"
          icon={Plus}
          disabled={scenes.length === 0}
          onClick={() => keepTalk(NEW_TALK)}
        />
        <IconButton label="Delete this talk" icon={Trash2} disabled={!talks[currentId]} onClick={discard} />
      </div>
      {scenes.length === 0 && (
        <p>
          A talk is a list of steps, each with a caption. Choose <strong>Add scenes</strong>, go to a step in
          the playground, and add it.
        </p>
      )}
      <ol className="talk-scenes">
        {scenes.map((scene, index) => (
          <SceneRow
            key={keyOf(scene)}
            scene={scene}
            index={index}
            isLast={index === scenes.length - 1}
            found={found.get(scene.saved)}
            onRemove={() => remove(index)}
            onReplace={() => replace(index)}
          />
        ))}
      </ol>
      <LastUndo undos={undos} onUndone={() => setUndos(undos.slice(0, -1))} />
      {isUnsaved && <ErrorNote text={UNSAVED} />}
      {scenes.length > 0 && <Sharing talk={talk} />}
      <div className="modal-actions">
        <button type="button" className="button" onClick={collectMore}>
          Add scenes
        </button>
        <button
          type="button"
          className="button"
          disabled={scenes.length === 0}
          onClick={() => saveFile(talk)}
        >
          Save as a file
        </button>
        <button
          type="button"
          className="button primary"
          disabled={scenes.length === 0}
          onClick={() => playCurrentTalk()}
        >
          Play talk
        </button>
      </div>
    </Modal>
  );
}

function LastUndo({ undos, onUndone }: { readonly undos: readonly Undo[]; readonly onUndone: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  const last = undos.at(-1);
  // The button that was pressed may be gone.
  useEffect(() => last && button.current?.focus(), [last]);
  if (!last) return null;
  const undo = () => {
    last.run();
    onUndone();
  };
  return (
    <p className="talk-undo" role="status">
      {last.done}{" "}
      <button ref={button} type="button" className="link" onClick={undo}>
        Undo
      </button>
    </p>
  );
}

function Sharing({ talk }: { readonly talk: Talk }) {
  const made = useLink(
    useMemo(() => writeTalk(talk), [talk]),
    linkToTalk,
  );
  if (!made) return null;
  if ("refusal" in made) return <ErrorNote text={made.refusal} />;
  const { length } = made.link;
  return (
    <div>
      <LinkField link={made.link} />
      <p className="note">
        The link and the file hold every scene's tables and SQL, and nothing is uploaded.
        {length > LONG_LINK &&
          ` At ${formatCount(length)} characters, some chat and mail programs will cut it short.`}
      </p>
    </div>
  );
}

function saveFile(talk: Talk): void {
  const name =
    talk.title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "talk";
  download(`${name}.md`, writeTalk(talk), "text/markdown");
}
