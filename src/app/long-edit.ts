/**
 * An edit that takes long goes on between frames, and is committed whole. Whatever the user does next
 * finishes it first, so no input ever meets the table as it was before.
 */
import { drain, type Execution } from "../values/execution.ts";
import type { NamedSheet, Sheet } from "./cells/sheet.ts";
import { activeSheet, editSheet, useStore } from "./store.ts";
import { nextTurn, runSlice } from "./worker/task.ts";

/** Each of these reaches the window before any handler of the page's. */
const INTERRUPTIONS = ["keydown", "beforeinput", "pointerdown", "click", "paste", "drop"];

type Edit = (sheet: Sheet) => Execution<Sheet>;

interface Pending {
  readonly edit: Edit;
  readonly before: NamedSheet;
  readonly workSerial: number;
  readonly steps: Execution<Sheet>;
  readonly waiting: (() => void)[];
}

let pending: Pending | undefined;

/** A short one is committed before this returns. */
export function editInTurns(edit: Edit): void {
  finishPending();
  const before = activeSheet();
  const steps = edit(before);
  const first = runSlice(steps);
  if (first.done) editSheet(() => first.value);
  else void carryOn({ edit, before, workSerial: useStore.getState().workSerial, steps, waiting: [] });
}

async function carryOn(started: Pending): Promise<void> {
  pending = started;
  for (const type of INTERRUPTIONS) addEventListener(type, finishPending, true);
  try {
    for (await nextTurn(); pending === started; await nextTurn()) {
      const next = runSlice(started.steps);
      if (next.done) commitPending(started, () => next.value);
    }
  } finally {
    if (pending === started) forgetPending();
  }
}

export function finishPending(): void {
  const started = pending;
  if (started) commitPending(started, () => drain(started.steps));
}

function commitPending({ edit, before, workSerial, waiting }: Pending, result: () => Sheet): void {
  forgetPending();
  const state = useStore.getState();
  const edited = state.scenario.sheets.find(({ name }) => name === before.name);
  if (!edited || state.workSerial !== workSerial) return;
  // A worker's reply, such as a retyped column, may have changed the table meanwhile.
  editSheet((sheet) => (sheet === before ? result() : drain(edit(sheet))), edited);
  for (const action of waiting) action();
}

function forgetPending(): void {
  pending = undefined;
  for (const type of INTERRUPTIONS) removeEventListener(type, finishPending, true);
}

/** For what depends on the last edit, such as a move to the row that it adds. */
export function afterEdit(action: () => void): void {
  if (pending) pending.waiting.push(action);
  else action();
}
