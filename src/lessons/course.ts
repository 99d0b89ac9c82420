/** The lessons that come with Vectorscope. */
import { HUNTS, SYLLABUS, type Topic } from "./syllabus.ts";

const FILES = import.meta.glob<string>("./course/*.md", { query: "?raw", import: "default", eager: true });

export interface CourseEntry extends Topic {
  /** Lessons count from 1, and hunts from A. */
  readonly number: string;
  readonly part: string;
  readonly unit: string;
  readonly text: string;
}

export function letterOf(index: number): string {
  return String.fromCharCode("A".charCodeAt(0) + index);
}

const TOPICS = SYLLABUS.flatMap(({ topics }) => topics);

export const COURSE: readonly CourseEntry[] = SYLLABUS.flatMap(({ part, title, topics }) =>
  topics.map((topic, index) => ({
    ...topic,
    number: title === HUNTS ? letterOf(index) : String(TOPICS.indexOf(topic) + 1),
    part,
    unit: title,
    text: FILES[`./course/${topic.file}.md`],
  })),
);

function fingerprintOf(text: string): number {
  return [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0, 0);
}

/** The index of the lesson that has or once had this text, or -1. An edited copy is not in the course. */
export function placeInCourse(text: string): number {
  const fingerprint = fingerprintOf(text);
  return COURSE.findIndex((entry) => entry.text === text || entry.earlier?.includes(fingerprint));
}
