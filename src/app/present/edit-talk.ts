import type { Talk, TalkScene } from "../../lessons/talk/talk.ts";
import { writeTalk } from "../../lessons/talk/write.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { closeDialog } from "../ui/dialogs.ts";
import { notify } from "../ui/notices.ts";
import { presentTalk } from "../work/presenting.ts";
import { currentTalk, editTalk, useTalks } from "../work/talks.ts";

/** An edit that would make the talk too large is refused. */
export function changeTalk(edit: (talk: Talk) => Partial<Talk>): void {
  const refusal = attempt(() => editTalk(edit));
  if (refusal instanceof QueryError)
    notify("job", { tone: "error", text: `That change does not fit: ${refusal.message}.` });
}

export function editScene(index: number, change: Partial<TalkScene>): void {
  changeTalk(({ scenes }) => ({ scenes: scenes.with(index, { ...scenes[index], ...change }) }));
}

export function moveScene(from: number, to: number): void {
  changeTalk(({ scenes }) => ({ scenes: scenes.toSpliced(from, 1).toSpliced(to, 0, scenes[from]) }));
}

export function playCurrentTalk(scene = 0): void {
  closeDialog();
  presentTalk(writeTalk(currentTalk()), useTalks.getState().currentId, scene);
}
