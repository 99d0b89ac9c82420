/** Moving between lessons and their pages. Each move opens a scenario, so none of them destroys any work. */
import type { Saved } from "../../io/scenario/scenario.ts";
import type { Lesson, Setup } from "../../lessons/lesson.ts";
import { checkLessonSize, readLesson } from "../../lessons/read.ts";
import { checkTalkSize, isTalk } from "../../lessons/talk/talk.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { FIRST_SCENARIO, LESSON_PAGE } from "../scenario.ts";
import { update, useStore } from "../store.ts";
import { helpWith, messageOf, notify } from "../ui/notices.ts";
import { presentTalk } from "../work/presenting.ts";
import { listRecent } from "../work/recent.ts";
import { currentWork, openWork, reopen } from "../work/work.ts";

export interface OpenLesson {
  readonly text: string;
  readonly lesson: Lesson;
}

function savedOf(
  { text, lesson }: OpenLesson,
  page: number,
  { scenario, pipeline, batch, step }: Setup,
): Saved {
  return {
    title: lesson.title,
    pipeline,
    batch,
    step,
    scenario: { ...scenario, tab: "lessons", lesson: text, lessonStep: page },
  };
}

/** The lesson as a newcomer should get it, with nothing answered or edited. */
export function startOf(open: OpenLesson): Saved {
  return savedOf(open, LESSON_PAGE.question, open.lesson.setup);
}

/** Attempts at a challenge that the learner has left for a fresh start or a solution. They stay under Recent work. */
const abandoned = new Set<string>();

export function showSetup(open: OpenLesson, page: number, setup: Setup): void {
  if (page === LESSON_PAGE.challenge) abandoned.add(currentWork().id);
  openWork(savedOf(open, page, setup));
}

/** The page as the lesson gives it. */
export function resetPage(open: OpenLesson, page: number): void {
  const { setup, challenge } = open.lesson;
  showSetup(open, page, page === LESSON_PAGE.challenge && challenge ? challenge.setup : setup);
}

/** Returns whether there was an attempt to carry on with. */
async function resumeChallenge({ text }: OpenLesson): Promise<boolean> {
  const latest = (await listRecent()).find(
    ({ outline }) => outline.lesson === text && outline.lessonStep === LESSON_PAGE.challenge,
  );
  if (!latest || abandoned.has(latest.id) || !(await reopen(latest.id).catch(() => false))) return false;
  // It may have been left from another tab of the page.
  if (useStore.getState().scenario.tab !== "lessons") update({ tab: "lessons" });
  return true;
}

export async function turnTo(open: OpenLesson, page: number): Promise<void> {
  if (page !== LESSON_PAGE.challenge || !(await resumeChallenge(open))) resetPage(open, page);
}

/** A lesson with a fault opens as text, where the fault can be mended. */
export function openLesson(text: string): void {
  const lesson = attempt(() => readLesson(text));
  if (lesson instanceof QueryError) editLesson(text);
  else openWork(startOf({ text, lesson }));
}

export function editLesson(text: string): void {
  const scenario = {
    ...FIRST_SCENARIO,
    tab: "lessons",
    lesson: text,
    lessonStep: LESSON_PAGE.source,
  } as const;
  openWork({ scenario });
}

/** UTF-8 takes at most three bytes for each character that a string counts. */
const MAX_BYTES_PER_CHARACTER = 3;
const HEADER_BYTES = 4096;

export async function openLessonFile(file: File): Promise<void> {
  try {
    const holdsTalk = isTalk(await file.slice(0, HEADER_BYTES).text());
    (holdsTalk ? checkTalkSize : checkLessonSize)(file.size / MAX_BYTES_PER_CHARACTER);
    (holdsTalk ? presentTalk : openLesson)(await file.text());
  } catch (error) {
    notify("file", {
      tone: "error",
      text: `\`${file.name}\` cannot be opened: ${messageOf(error)}.`,
      help: helpWith("lesson", error),
    });
  }
}

export function showCourse(): void {
  const { lesson: _, lessonStep: __, ...scenario } = useStore.getState().scenario;
  // A bug that the lesson switched on must not outlast it.
  openWork({ scenario: { ...scenario, replay: [] } });
}
