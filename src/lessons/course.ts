/** The lessons that come with Vectorscope. A new file in one of these folders joins the course. */
const FILES = import.meta.glob<string>("./course/*/*.md", { query: "?raw", import: "default", eager: true });

const UNIT_TITLES = {
  "1-vectors": "Vectors",
  "2-filters": "Filters and NULL",
  "3-case": "CASE",
  "4-vector-operations": "Operations on whole vectors",
  "5-in-a-real-engine": "In a real engine",
  "6-bug-hunts": "Bug hunts",
};

export interface CourseEntry {
  /** From the file's name: "7" for `07-unknown.md`, "B" for `b-nothing-left.md`. */
  readonly number: string;
  readonly unit: string;
  readonly text: string;
}

export const COURSE: readonly CourseEntry[] = Object.entries(UNIT_TITLES).flatMap(([folder, unit]) =>
  Object.keys(FILES)
    .filter((path) => path.includes(`/${folder}/`))
    .sort()
    .map((path) => ({
      number: path.replace(/.*\/0?(\w+)-[^/]*$/, "$1").toUpperCase(),
      unit,
      text: FILES[path],
    })),
);
