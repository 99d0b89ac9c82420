/** How far the learner has come in each lesson. It stays in this browser, and is in no link. */

import * as z from "zod/mini";
import { create } from "zustand";
import { placeInCourse } from "../../lessons/course.ts";
import { isEmbedded } from "../embedded.ts";
import { notify } from "../ui/notices.ts";
import { browserStorage } from "../web-storage.ts";
import type { OpenLesson } from "./pages.ts";

const STORAGE_KEY = "vectorscope-progress";

const PROGRESS = z.object({
  isAnswered: z.optional(z.boolean()),
  /** The prediction, as its answer and not its position, so that it outlasts a change to the choices. */
  predicted: z.optional(z.array(z.string())),
  isSolved: z.optional(z.boolean()),
});

const STORED = z.object({ version: z.literal(1), lessons: z.record(z.string(), PROGRESS) });

export type Progress = z.infer<typeof PROGRESS>;

type Lessons = Readonly<Record<string, Progress>>;

function load(): Lessons | undefined {
  try {
    return STORED.parse(JSON.parse(browserStorage.getItem(STORAGE_KEY) ?? "")).lessons;
  } catch {
    return undefined;
  }
}

export const useProgress = create<{ lessons: Lessons }>(() => ({ lessons: load() ?? {} }));

// Another tab has made progress.
addEventListener("storage", () => useProgress.setState(({ lessons }) => ({ lessons: load() ?? lessons })));

function save(lessons: Lessons): void {
  useProgress.setState({ lessons });
  const isSaved = browserStorage.setItem(STORAGE_KEY, JSON.stringify({ version: 1, lessons }));
  if (isSaved || isEmbedded) return;
  notify("storage", {
    tone: "error",
    text: "Your progress is not being saved: this browser's storage is full or blocked.",
  });
}

/** A course lesson goes by its title, which outlasts a rewording. Any other goes by its text, which also reopens it. */
export function progressKey({ text, lesson }: OpenLesson): string {
  return placeInCourse(text) < 0 ? text : lesson.title;
}

export function useProgressIn(open: OpenLesson): Progress | undefined {
  return useProgress(({ lessons }) => lessons[progressKey(open)]);
}

export function recordProgress(open: OpenLesson, progress: Progress): void {
  const { lessons } = useProgress.getState();
  const key = progressKey(open);
  save({ ...lessons, [key]: { ...lessons[key], ...progress } });
}

export function isFinished({ lesson }: OpenLesson, progress: Progress | undefined): boolean {
  return (lesson.challenge ? progress?.isSolved : progress?.isAnswered) ?? false;
}

export function clearProgress(): void {
  const { lessons } = useProgress.getState();
  save({});
  const undo = () => {
    save({ ...lessons, ...useProgress.getState().lessons });
    notify("file", undefined);
  };
  notify("file", { tone: "info", text: "Your progress is cleared.", action: { label: "Undo", run: undo } });
}
