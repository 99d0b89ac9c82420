import { ArrowDown, ArrowUp, Pencil, Play, Replace, Trash2 } from "lucide-react";
import {
  lastStepOf,
  MAX_CAPTION_CHARACTERS,
  missingStep,
  QUERY_END,
  type TalkScene,
} from "../../lessons/talk/talk.ts";
import { shorten } from "../../values/wording.ts";
import { useEngines } from "../run/engines.ts";
import { closeDialog } from "../ui/dialogs.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { useHasStep } from "../work/collect.ts";
import { openWorkInstead } from "../work/work.ts";
import { editScene, moveScene, playCurrentTalk } from "./edit-talk.ts";
import type { SceneSteps } from "./scene-steps.ts";

interface Props {
  readonly scene: TalkScene;
  readonly index: number;
  readonly isLast: boolean;
  readonly found?: SceneSteps;
  readonly onRemove: () => void;
  readonly onReplace: () => void;
}

export function SceneRow({ scene, index, isLast, found, onRemove, onReplace }: Props) {
  const { caption, saved, isRevealed = false } = scene;
  const { tab, engine, compare, sql, lab } = saved.scenario;
  const engines = useEngines();
  const hasStep = useHasStep();
  const name = `scene ${index + 1}`;
  const runners = [engine, ...(compare ? [compare.engine] : [])].map(
    (id) => engines.find((each) => each.id === id)?.name ?? id,
  );
  const missing = found && missingStep(scene, found.steps);
  const open = () => {
    closeDialog();
    openWorkInstead(saved, `Opened ${name}. To keep a change, edit the talk and replace the scene.`);
  };
  return (
    <li>
      <b>{index + 1}</b>
      <textarea
        aria-label={`Caption of ${name}`}
        placeholder="Caption"
        rows={2}
        maxLength={MAX_CAPTION_CHARACTERS}
        value={caption}
        onChange={({ target }) => editScene(index, { caption: target.value })}
      />
      <div className="scene-buttons">
        <IconButton
          label={`Move ${name} up`}
          icon={ArrowUp}
          disabled={index === 0}
          onClick={() => moveScene(index, index - 1)}
        />
        <IconButton
          label={`Move ${name} down`}
          icon={ArrowDown}
          disabled={isLast}
          onClick={() => moveScene(index, index + 1)}
        />
        <IconButton label={`Remove ${name}`} icon={Trash2} onClick={onRemove} />
        <IconButton label={`Play from ${name}`} icon={Play} onClick={() => playCurrentTalk(index)} />
        <IconButton label={`Open ${name} in the playground`} icon={Pencil} onClick={open} />
        <IconButton
          label={`Replace ${name} with the playground's step`}
          icon={Replace}
          disabled={!hasStep}
          onClick={onReplace}
        />
      </div>
      <div className="scene-facts">
        <span title={tab === "lab" ? lab?.script : sql}>
          {tab === "lab" ? "Vector lab" : runners.join(" and ")}:{" "}
          <code>{found?.steps[found.first]?.label}</code>
        </span>
        <Until scene={scene} index={index} found={found} />
        <label>
          <input
            type="checkbox"
            checked={isRevealed}
            onChange={({ target }) => editScene(index, { isRevealed: target.checked })}
          />
          result shown
        </label>
        {missing && <ErrorNote text={missing} />}
      </div>
    </li>
  );
}

function Until({ scene: { until }, index, found }: Pick<Props, "scene" | "index" | "found">) {
  const { steps = [], first = 0 } = found ?? {};
  const last = until && until !== QUERY_END ? steps[lastStepOf(steps, first, until)] : undefined;
  return (
    <select
      aria-label={`Length of scene ${index + 1}`}
      value={until ? (last?.id ?? QUERY_END) : ""}
      onChange={({ target }) => editScene(index, { until: target.value || undefined })}
    >
      <option value="">this step alone</option>
      <option value={QUERY_END}>on to the end</option>
      {steps.slice(first + 1).map(({ id, label }) => (
        <option key={id} value={id}>
          on to {shorten(label, 40)}
        </option>
      ))}
    </select>
  );
}
