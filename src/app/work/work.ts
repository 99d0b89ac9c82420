/** The save machine, joined to the store and the browser's storage. */

import { create } from "zustand";
import type { Saved, Scenario } from "../../io/scenario/scenario.ts";
import { savedStep } from "../../trace/saved-step.ts";
import { isEmbedded } from "../embedded.ts";
import { finishPending } from "../long-edit.ts";
import { drive } from "../machine.ts";
import { useRuns } from "../run/runs.ts";
import { replaceScenario, type State, update, useStore } from "../store.ts";
import { notify } from "../ui/notices.ts";
import { tabStorage } from "../web-storage.ts";
import { changeBetween } from "./changes.ts";
import { guardAgainstCrash } from "./crash-guard.ts";
import { lock, unlock } from "./locks.ts";
import { heldWorks, nextSaves, type SaveEffect, type Saves, type Work } from "./save-machine.ts";
import { deleteWork, findWork, newKey } from "./storage.ts";

const storedCells = () => import("./stored-cells.ts");

const TAB_KEY = "vectorscope-work";
/** How long the user must stay on a step before it is written. */
const PAUSE_MS = 500;

export const useSaves = create<Saves>(() => ({
  current: { id: newKey("work"), saved: { scenario: useStore.getState().scenario }, isKept: false },
  unsaved: [],
}));

const send = drive(useSaves, nextSaves, perform);

let pause: ReturnType<typeof setTimeout> | undefined;

function perform(effect: SaveEffect): void {
  switch (effect.kind) {
    case "show":
      show(effect.work);
      break;
    case "write":
      void write(async () => (await storedCells()).saveWork(effect.work));
      break;
    case "remove":
      void write(() => deleteWork(effect.work.id));
      break;
    case "unlock":
      void unlock(effect.work.id);
      break;
    case "flushAfterPause":
      clearTimeout(pause);
      pause = setTimeout(saveNow, PAUSE_MS);
  }
}

/** The store as it was before something came to lie over the current work. */
let covered: State | undefined;

/** Shows a scenario that is no work of the user's, and is never saved. */
export function coverWork(saved: Saved): void {
  saveNow();
  covered ??= useStore.getState();
  replaceScenario({ ...saved.scenario }, saved);
}

export function uncoverWork(): void {
  if (!covered) return;
  const { past, future, sheetIndex, followed } = covered;
  show(currentWork());
  useStore.setState({ past, future, sheetIndex, followed });
}

function show(work: Work): void {
  covered = undefined;
  claim(work);
  notify("file", undefined);
  // A new object runs again, even if this very scenario was already open.
  replaceScenario({ ...work.saved.scenario }, work.saved);
}

/** Makes it this tab's own: no other tab writes to it, and a reload comes back to it. */
function claim({ id, original }: Work): void {
  if (isEmbedded) return;
  void lock(id);
  tabStorage.setItem(TAB_KEY, original ? `${id} ${original.id}` : id);
}

/** The works that a reload should come back to, the best first. A copy is not stored until it changes. */
export function worksOfTab(): string[] {
  return tabStorage.getItem(TAB_KEY)?.split(" ") ?? [];
}

async function write(change: () => Promise<void>): Promise<void> {
  try {
    // Refused work stays in memory, which is all that an embedded page has.
    if (isEmbedded) throw new Error("an embedded page saves nothing");
    await change();
    send({ kind: "written" });
  } catch (error) {
    send({ kind: "refused", error });
  }
}

export function currentWork(): Work {
  return useSaves.getState().current;
}

/** The scenario and the user's place in it. */
export function currentSaved(): Saved {
  const { scenario, pipeline, batch, step, compareStep, opening } = useStore.getState();
  return {
    title: currentWork().saved.title,
    scenario,
    pipeline,
    batch,
    step: opening ? opening.step : step && savedStep(useRuns.getState().shown?.trace.steps ?? [], step),
    compareStep: scenario.compare && compareStep,
  };
}

/**
 * Opens a scenario as new work, and leaves the current work under Recent work. `isKept` lists the new
 * one there even if it is never edited. An example or a lesson can always be opened again.
 */
export function openWork(saved: Saved, { isKept = false } = {}): void {
  finishPending();
  send({ kind: "opened", work: { id: newKey("work"), saved, isKept }, isStored: false });
}

/** Carries on with earlier work, and returns false if it is gone. If another tab has it open, this is a copy. */
export async function reopen(id: string): Promise<boolean> {
  finishPending();
  const held = heldWorks(useSaves.getState()).find((work) => work.id === id);
  if (held) {
    send({ kind: "opened", work: held, isStored: false });
    return true;
  }
  const access = await lock(id);
  try {
    const stored = await findWork(id);
    if (!stored) return false;
    guardAgainstCrash(stored);
    const { savedAt, isKept, original } = stored;
    const saved = await (await storedCells()).loadWork(stored);
    const work =
      access === "held"
        ? { id, saved, isKept, original }
        : { id: newKey("work"), saved, isKept: false, original: original ?? { id, savedAt } };
    send({ kind: "opened", work, isStored: true });
    return true;
  } finally {
    if (currentWork().id !== id) void unlock(id);
  }
}

/** As `openWork`, with a banner that leads back. It is for an opening that the user may not expect to replace the page. */
export function openWorkInstead(
  saved: Saved,
  text: string,
  { isKept = false, left = currentWork() } = {},
): void {
  const goBack = async () => {
    if (!(await reopen(left.id).catch(() => false))) openWork(left.saved, left);
  };
  openWork(saved, { isKept });
  notify("file", { tone: "info", text, action: { label: "Bring back what I had", run: goBack } });
}

/** Puts into the scenario what the page already shows in its absence. That is no edit of the user's. */
export function fillIn(defaults: Partial<Scenario>): void {
  const saved = currentSaved();
  send({
    kind: "changed",
    saved: { ...saved, scenario: { ...saved.scenario, ...defaults } },
    change: "none",
  });
  update(defaults);
}

export function renameHeldWork(id: string, title: string): void {
  send({ kind: "renamed", id, title });
}

/** Writes whatever is waiting, and tries again whatever was refused. */
export function saveNow(): void {
  send({ kind: "flush" });
}

function follow(state: State, previous: State): void {
  if (covered) return;
  const saved = currentSaved();
  // Neither opening a work nor finding its first step is a change to it.
  const change = state.opening === previous.opening ? changeBetween(currentWork().saved, saved) : "none";
  // What was said about opening it is no longer news.
  if (change === "edit") notify("file", undefined);
  send({ kind: "changed", saved, change });
}

export function startSaving(): void {
  claim(currentWork());
  useStore.subscribe(follow);
}
