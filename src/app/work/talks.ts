/** The user's own talks. Each is kept as the text of its file, under a key of its own. */
import { create } from "zustand";
import { readTalk } from "../../lessons/talk/read.ts";
import type { Talk } from "../../lessons/talk/talk.ts";
import { writeTalk } from "../../lessons/talk/write.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { notify } from "../ui/notices.ts";
import { browserStorage } from "../web-storage.ts";
import { newKey } from "./storage.ts";

const PREFIX = "vectorscope-";
const CURRENT_KEY = `${PREFIX}current-talk`;

export const NEW_TALK: Talk = { title: "My talk", scenes: [] };

interface Talks {
  readonly talks: Readonly<Record<string, Talk>>;
  /** The one that is edited and added to. It is not among `talks` until it has been changed. */
  readonly currentId: string;
  /** Storage refused the last change. */
  readonly isUnsaved?: boolean;
}

function isTalkKey(key: string): boolean {
  return key.startsWith(`${PREFIX}talk/`);
}

/** One that a newer release wrote is left as it is. */
function withStored(talks: Talks["talks"], key: string): Talks["talks"] {
  const id = key.slice(PREFIX.length);
  const { [id]: _, ...others } = talks;
  const talk = attempt(() => readTalk(browserStorage.getItem(key) ?? ""));
  return talk instanceof QueryError ? others : { ...talks, [id]: talk };
}

export const useTalks = create<Talks>(() => ({
  talks: browserStorage.keys().filter(isTalkKey).sort().reduce(withStored, {}),
  currentId: browserStorage.getItem(CURRENT_KEY) ?? newKey("talk"),
}));

// Another tab has changed one.
addEventListener("storage", ({ key }) => {
  if (key && isTalkKey(key)) useTalks.setState(({ talks }) => ({ talks: withStored(talks, key) }));
});

export function currentTalk({ talks, currentId }: Talks = useTalks.getState()): Talk {
  return talks[currentId] ?? NEW_TALK;
}

export function chooseTalk(currentId: string): void {
  useTalks.setState({ currentId });
  browserStorage.setItem(CURRENT_KEY, currentId);
}

export const UNSAVED =
  "This talk is not being saved: this browser's storage is full or blocked. Save it as a file.";

/** Makes it the current one. Throws a `limit` error, and changes nothing, if it is too large. */
export function keepTalk(talk: Talk, id = newKey("talk")): void {
  const isUnsaved = !browserStorage.setItem(PREFIX + id, writeTalk(talk));
  useTalks.setState(({ talks }) => ({ talks: { ...talks, [id]: talk }, isUnsaved }));
  chooseTalk(id);
  if (isUnsaved) notify("storage", { tone: "error", text: UNSAVED });
}

export function editTalk(edit: (talk: Talk) => Partial<Talk>): void {
  const talk = currentTalk();
  keepTalk({ ...talk, ...edit(talk) }, useTalks.getState().currentId);
}

export function deleteTalk(id: string): void {
  const { [id]: _, ...talks } = useTalks.getState().talks;
  browserStorage.removeItem(PREFIX + id);
  useTalks.setState({ talks });
  chooseTalk(Object.keys(talks).at(-1) ?? newKey("talk"));
}
