/** What a learner has been taught by each page of the course. */

import { placeInCourse } from "../../lessons/course.ts";
import { setupsOf } from "../../lessons/lesson.ts";
import { LESSON_PAGE } from "../scenario.ts";
import { termsIn } from "../ui/glossary.ts";
import { EVERYTHING, type Taught } from "../ui/taught.ts";
import { CATALOG } from "./catalog.ts";
import type { OpenLesson } from "./pages.ts";
import { simplify } from "./simplify.ts";

/** `ownWords` are the names of the learner's columns, which are no terms of art even if they look like some. */
export function taughtIn({ text, lesson }: OpenLesson, page: number, ownWords = ""): Taught {
  const place = placeInCourse(text);
  const taught = place < 0 ? EVERYTHING : taughtUpTo(place, ownWords);
  const spoilers = spoilersOn(page, lesson.question.kind === "hunt");
  return { ...taught, shows: (control) => taught.shows(control) && !spoilers.includes(control) };
}

/** A warning offers the fix that a challenge asks for. In a hunt, "why" tells of a right run and not of this one. */
function spoilersOn(page: number, isHunt: boolean): string[] {
  if (page === LESSON_PAGE.challenge) return ["warnings"];
  return page === LESSON_PAGE.question && isHunt ? ["warnings", "why"] : [];
}

function taughtUpTo(place: number, ownWords: string): Taught {
  const taken = CATALOG.slice(0, place + 1);
  const words = [ownWords, ...taken.flatMap(({ terms = [] }) => terms)];
  const known = new Set(words.flatMap(termsIn).map(({ definition }) => definition));
  const controls = new Set<string>(taken.flatMap((entry) => entry.controls ?? []));
  const setups = taken.flatMap(({ lesson }) => setupsOf(lesson));
  const engines = new Set(setups.map(({ scenario }) => scenario.engine));
  const knowledge = {
    shows: (control: string) => controls.has(control),
    knows: (text: string) => termsIn(text).every(({ definition }) => known.has(definition)),
  };
  return {
    ...knowledge,
    hasMet: (engine) => engines.has(engine),
    simplified: (step) => simplify(step, knowledge),
  };
}
