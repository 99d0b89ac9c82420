/**
 * What is saved when. A tab has one current work, and opening another leaves it in storage. A change
 * stays in `unsaved` until storage confirms it, and one write is under way at a time.
 *
 *   a step ─▶ resting ─ pause ─▶ due ─ written ─▶ (saved)
 *   any other change ──────────▶ due ─ refused ─▶ refused ─ the next change, or a retry ─▶ due
 */
import type { Saved } from "../../io/scenario/scenario.ts";
import type { Next } from "../machine.ts";

/** A stored work as it was at one time. */
export interface Version {
  readonly id: string;
  readonly savedAt: number;
}

export interface Work {
  readonly id: string;
  readonly saved: Saved;
  /** Whether it holds anything of the user's own. If not, it is dropped when other work takes its place. */
  readonly isKept: boolean;
  /** Until it is edited, a copy of work that another tab has open only stands in for this. */
  readonly original?: Version;
}

export interface Unsaved {
  readonly work: Work;
  readonly status: "resting" | "due" | "refused";
}

export interface Saves {
  readonly current: Work;
  /** The latest form of each work that storage does not have, the oldest first. */
  readonly unsaved: readonly Unsaved[];
  readonly writing?: Work;
  /** Why storage last refused. It stays until everything is written. */
  readonly refusal?: { readonly error: unknown };
}

/** An `edit` is worth keeping, a `setting` is worth saving, and a `step` can wait. */
export type Change = "edit" | "setting" | "step" | "none";

type SaveEvent =
  | { readonly kind: "opened"; readonly work: Work; readonly isStored: boolean }
  | { readonly kind: "changed"; readonly saved: Saved; readonly change: Change }
  | { readonly kind: "renamed"; readonly id: string; readonly title: string }
  | { readonly kind: "flush" | "written" }
  | { readonly kind: "refused"; readonly error: unknown };

export type SaveEffect =
  | { readonly kind: "show" | "write" | "remove" | "unlock"; readonly work: Work }
  | { readonly kind: "flushAfterPause" };

type Transition = Next<Saves, SaveEffect>;

/** The works that this tab holds the locks of, and may know better than storage does. */
export function heldWorks({ current, unsaved, writing }: Saves): Work[] {
  const all = [current, ...unsaved.map(({ work }) => work), ...(writing ? [writing] : [])];
  return all.filter((work, index) => index === all.findIndex(({ id }) => id === work.id));
}

export function nextSaves(saves: Saves, event: SaveEvent): Transition {
  const [changed, ...effects] = apply(saves, event);
  const [next, ...writes] = startWriting(changed);
  const held = heldWorks(next).map(({ id }) => id);
  const released = heldWorks(saves).filter(({ id }) => !held.includes(id));
  return [next, ...effects, ...writes, ...released.map((work): SaveEffect => ({ kind: "unlock", work }))];
}

function apply(saves: Saves, event: SaveEvent): Transition {
  switch (event.kind) {
    case "opened":
      return open(saves, event.work, event.isStored);
    case "changed":
      return change(saves, { ...saves.current, saved: event.saved }, event.change);
    case "renamed": {
      const work = heldWorks(saves).find(({ id }) => id === event.id);
      return work
        ? change(saves, { ...work, saved: { ...work.saved, title: event.title } }, "edit")
        : [saves];
    }
    case "flush":
      return [flush(saves)];
    case "written": {
      // A work that changed during the write is another object by now, and stays.
      const unsaved = saves.unsaved.filter(({ work }) => work !== saves.writing);
      const isCaughtUp = unsaved.every(({ status }) => status === "resting");
      return [{ ...saves, unsaved, writing: undefined, refusal: isCaughtUp ? undefined : saves.refusal }];
    }
    case "refused": {
      const unsaved = saves.unsaved
        .map((entry): Unsaved => (entry.work === saves.writing ? { ...entry, status: "refused" } : entry))
        .filter(({ work, status }) => status !== "refused" || isWanted(saves, work));
      return [{ ...saves, unsaved, writing: undefined, refusal: { error: event.error } }];
    }
  }
}

function isWanted({ current }: Saves, work: Work): boolean {
  return work.isKept || work.id === current.id;
}

function open(saves: Saves, opened: Work, isStored: boolean): Transition {
  const left = saves.current;
  const held = heldWorks(saves).find(({ id }) => id === opened.id);
  const work = held ?? opened;
  let next = { ...saves, current: work };
  if (!left.isKept) next = enqueue(next, left, "due");
  if (held || !isStored) next = enqueue(next, work, "due");
  return [flush(next), { kind: "show", work }];
}

function change(saves: Saves, changed: Work, kind: Change): Transition {
  const work = kind === "edit" ? { ...changed, isKept: true, original: undefined } : changed;
  const next = work.id === saves.current.id ? { ...saves, current: work } : saves;
  if (kind === "none") return [next];
  if (kind !== "step") return [flush(enqueue(next, work, "due"))];
  // Writing each step would take frames from stepping. But a step must not hold up an earlier change.
  const earlier = saves.unsaved.find((entry) => entry.work.id === work.id);
  const status = earlier && earlier.work !== saves.writing ? earlier.status : "resting";
  return [enqueue(next, work, status), { kind: "flushAfterPause" }];
}

function enqueue(saves: Saves, work: Work, status: Unsaved["status"]): Saves {
  const others = saves.unsaved.filter((entry) => entry.work.id !== work.id);
  // A new object, so that a write that is already under way is not taken for this one.
  return { ...saves, unsaved: [...others, { work: { ...work }, status }] };
}

function flush(saves: Saves): Saves {
  return { ...saves, unsaved: saves.unsaved.map(({ work }) => ({ work, status: "due" })) };
}

function startWriting(saves: Saves): Transition {
  const work = saves.unsaved.find(({ status }) => status === "due")?.work;
  if (saves.writing || !work) return [saves];
  return [
    { ...saves, writing: work },
    { kind: isWanted(saves, work) ? "write" : "remove", work },
  ];
}
