/** Tells the user when saved work is not safe: storage refuses it, or the browser may clear it. */
import { create } from "zustand";
import { messageOf, type Notice, notify } from "../ui/notices.ts";
import { browserStorage } from "../web-storage.ts";
import { useSaves } from "./work.ts";

export const EVICTION_NOTE =
  "This browser may clear saved work when it is short of room, and Safari does after a week without a visit. Keep a file of anything that matters.";

const TOLD_KEY = "vectorscope-eviction-told";

const SAVE_AS_FILE: NonNullable<Notice["action"]> = {
  label: "Save it as a file",
  run: () => void import("./scenario-file.ts").then(({ saveScenarioFile }) => saveScenarioFile()),
};

export const usePersistence = create<"unasked" | "asking" | "granted" | "refused">(() => "unasked");

export function reportStorage(error: unknown): void {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull
    ? "this browser's storage is full. Delete some recent work to make room"
    : `this browser's storage is blocked (${messageOf(error)})`;
  notify("storage", { tone: "error", text: `Your work is not being saved: ${cause}.`, action: SAVE_AS_FILE });
}

/** Firefox asks the user in turn, so this waits until there is work worth keeping. */
async function askToPersist(): Promise<void> {
  usePersistence.setState("asking");
  const isGranted = await navigator.storage?.persist?.().catch(() => false);
  usePersistence.setState(isGranted ? "granted" : "refused");
}

/** Most browsers refuse, so it is said once, to someone who has come back to their work. Recent work goes on saying it. */
export function mentionEvictionOnce(): void {
  const mention = () => {
    if (usePersistence.getState() !== "refused" || browserStorage.getItem(TOLD_KEY) !== null) return;
    if (browserStorage.setItem(TOLD_KEY, ""))
      notify("eviction", { tone: "info", text: EVICTION_NOTE, action: SAVE_AS_FILE });
  };
  mention();
  usePersistence.subscribe(mention);
}

export function watchDurability(): void {
  useSaves.subscribe(({ current, refusal }, previous) => {
    if (refusal && !previous.refusal) reportStorage(refusal.error);
    if (!refusal && previous.refusal) notify("storage", undefined);
    if (current.isKept && usePersistence.getState() === "unasked") void askToPersist();
  });
}
