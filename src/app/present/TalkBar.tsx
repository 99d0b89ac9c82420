/** It stays under the playground while a talk is being made, so that a scene takes one click. */
import { Plus, X } from "lucide-react";
import { MAX_CAPTION_CHARACTERS } from "../../lessons/talk/talk.ts";
import { plural } from "../../values/wording.ts";
import { showDialog } from "../ui/dialogs.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { addStep, useHasStep } from "../work/collect.ts";
import { usePresenting } from "../work/presenting.ts";
import { currentTalk, useTalks } from "../work/talks.ts";
import { editScene, playCurrentTalk } from "./edit-talk.ts";
import "./talks.css";

export default function TalkBar() {
  const { title, scenes } = useTalks(currentTalk);
  const hasStep = useHasStep();
  const last = scenes.at(-1);
  return (
    <section className="talk-bar" aria-label="Your talk">
      <button type="button" className="button primary" disabled={!hasStep} onClick={() => addStep()}>
        <Plus size={15} aria-hidden /> Add this step
      </button>
      {last ? (
        <input
          aria-label={`Caption of scene ${scenes.length}`}
          placeholder={`A caption for scene ${scenes.length}`}
          maxLength={MAX_CAPTION_CHARACTERS}
          value={last.caption}
          onChange={({ target }) => editScene(scenes.length - 1, { caption: target.value })}
        />
      ) : (
        <span className="quiet">Go to a step that you want to show, and add it.</span>
      )}
      <button type="button" className="button" title={title} onClick={() => showDialog({ kind: "talk" })}>
        Edit <span aria-live="polite">{plural(scenes.length, "scene")}</span>
      </button>
      <button type="button" className="button" disabled={!last} onClick={() => playCurrentTalk()}>
        Play talk
      </button>
      <IconButton
        label="Put the talk away"
        icon={X}
        onClick={() => usePresenting.setState({ isCollecting: false })}
      />
    </section>
  );
}
