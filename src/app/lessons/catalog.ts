import { COURSE, type CourseEntry } from "../../lessons/course.ts";
import { readLesson } from "../../lessons/read.ts";
import type { OpenLesson } from "./pages.ts";

export interface Listed extends CourseEntry, OpenLesson {}

export const CATALOG: readonly Listed[] = COURSE.map((entry) => ({
  ...entry,
  lesson: readLesson(entry.text),
}));
