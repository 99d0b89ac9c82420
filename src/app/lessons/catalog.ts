import { COURSE, type CourseEntry, placeInCourse } from "../../lessons/course.ts";
import { readLesson } from "../../lessons/read.ts";
import type { OpenLesson } from "./pages.ts";

export interface Listed extends CourseEntry, OpenLesson {}

export const CATALOG: readonly Listed[] = COURSE.map((entry) => ({
  ...entry,
  lesson: readLesson(entry.text),
}));

/** Undefined for a lesson that is not in the course. */
export function entryOf({ text }: OpenLesson): Listed | undefined {
  return CATALOG[placeInCourse(text)];
}
