import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ENGINES } from "../engines/all.ts";
import { record } from "../engines/trace.ts";
import { drain } from "../values/execution.ts";
import { COURSE } from "./course.ts";
import { grade } from "./grade.ts";
import { measure, prepare } from "./measure.ts";
import { proofread } from "./proofread.ts";
import { readLesson } from "./read.ts";
import { readingText } from "./reading.ts";

/** The right choice, and then the value of each measure. */
const ANSWERS = {
  batches: ["16, then 4", "16", "4"],
  validity: ["`0000 1101`, or 0x0D", "0x0d"],
  "is-repeating": ["Four 8s, with one addition", "8, 8, 8, 8", "1"],
  "no-nulls": ["No row", "none"],
  flatten: ["7, 7, 9, 7", "7, 7, 9, 7", "7, 7, 7, 7"],
  selection: ["Slots 0 and 2", "0, 2"],
  unknown: ["Neither", "0", "2"],
  "not-in": ["No row", "none"],
  masks: ["3 with AND, 1 with OR", "1, 2, 3", "0"],
  "include-unknown": ["Row 2", "2"],
  remainder: ["3 rows, and C", "70, NULL, 40", "A, B, C, C"],
  "lazy-and-eager": ["Only the eager one", "5, NULL, 2", "error in row 1"],
  projection: ["`s@1`", "q@0, s@1"],
  "filter-and-take": ["10, 30 and 30, 30, 10", "10, 30", "30, 30, 10"],
  replicate: ["None", "a, a, c, c, c"],
  "find-unique": ["1, 0, 1", "1, 0, 1"],
  "reused-buffers": ["4, NULL", "2, NULL, 4, NULL"],
  "branch-free": ["50, which keeps about half", "4", "18", "6", "0"],
  dictionaries: ["2, then 1", "0, 1", "2"],
  dialects: ["PostgreSQL keeps only row 1, and DuckDB all three", "1", "0, 1, 3"],
  pipelines: ["8, then 12", "8", "12"],
  "hash-aggregation": ["0, 1, 0, 2, 1, 2, 3, 1", "0, 1, 0, 2, 1, 2, 3, 1", "4"],
  "hash-join": ["It stores the customers, and gives 4 rows", "4", "Bo, Ada, Bo, Bo"],
  "not-in-subquery": ["Nobody, then Cy and Guest", "none", "Cy, Guest"],
  "top-n": ["Only 90", "1", "75, 60"],
  compiled: ["32, then 8", "32", "8"],
  "tpch-q6": ["8, then 2", "v0.0, v0.1, v0.2, v0.3, v1.0, v1.1, v1.2, v1.3", "0, 6"],
  "tpch-q1": ["3 pipelines, and 4 rows", "3", "N, R, A, N"],
};

/** The step that each hunt's explanation blames. */
const CULPRITS = {
  "one-row-too-many": /^region = 'eu'/,
  "a-bonus-for-nothing": /^NULL out the rest/,
  "the-vanished-null": /IfExpr/,
  "a-no-for-a-blank": /^plan/,
};

const lessons = Object.fromEntries(COURSE.map(({ file, text }) => [file, readLesson(text)]));

function stepsOf({ scenario, batch }) {
  const { statement, configuration } = prepare(scenario);
  return drain(record(statement, configuration, { pipeline: 0, batch: batch ?? 0 })).steps;
}

test("every lesson has an expected answer, and a title of its own", () => {
  const files = readdirSync("src/lessons/course").map((name) => name.replace(".md", ""));
  expect(Object.keys(lessons).sort()).toEqual(files.sort());
  expect(Object.keys({ ...ANSWERS, ...CULPRITS }).sort()).toEqual(files);
  expect(new Set(Object.values(lessons).map(({ title }) => title)).size).toBe(COURSE.length);
});

describe.each(Object.entries(ANSWERS))("lesson %s", (file, expected) => {
  const lesson = lessons[file];

  test("the engine gives the expected answer, and every name leads somewhere", () => {
    const { values, right } = drain(proofread(lesson));
    expect([lesson.question.choices[right].label, ...values]).toEqual(expected);
  });

  test("its challenge starts unsolved, and can be solved", () => {
    const { challenge } = lesson;
    const isSolved = ({ scenario }) => drain(grade(challenge, scenario)).isSolved;
    expect([challenge.setup, challenge.solution].map(isSolved)).toEqual([false, true]);
  });
});

test.each(Object.entries(CULPRITS))("hunt %s has one culprit, which no step names", (file, culprit) => {
  const lesson = lessons[file];
  const { batch, step } = drain(proofread(lesson)).divergence;
  const steps = stepsOf({ ...lesson.setup, batch });
  expect(`${steps[step].label} ${steps[step].title}`).toMatch(culprit);

  const [id] = lesson.setup.scenario.replay;
  const { title } = ENGINES.flatMap(({ replays = [] }) => replays).find((replay) => replay.id === id);
  const onScreen = JSON.stringify([
    steps,
    lesson.title,
    lesson.summary,
    lesson.introduction,
    lesson.question,
  ]);
  for (const giveaway of [id, title, "replay"]) expect(onScreen).not.toContain(giveaway);
});

test.each([
  ["include-unknown", {}, "1, 2"],
  ["include-unknown", { sql: "WHERE NOT (b = 1 OR a = 1)" }, "2, 3"],
  ["is-repeating", {}, "8"],
  ["masks", {}, "9"],
  ["projection", {}, "20"],
  ["pipelines", {}, "12"],
  ["hash-join", {}, "700"],
  ["hash-join", { sql: "SELECT sum(DISTINCT credit) FROM customers JOIN orders ON id = buyer" }, "70"],
  ["tpch-q6", {}, "0, 1"],
])("what the challenge of lesson %s says of its start is so", (file, change, value) => {
  const { challenge } = lessons[file];
  const { goals } = drain(grade(challenge, { ...challenge.setup.scenario, ...change }));
  expect(goals.find(({ isMet }) => !isMet).value).toBe(value);
});

test("the loop that updates a DECIMAL sum adds", () => {
  const { loop } = stepsOf(lessons["tpch-q1"].setup).find(({ op }) => op === "update");
  expect(loop.lines.at(-1).code).toBe("sum[group[i]] = sum[group[i]] + l_quantity[i]");
});

test.each([
  ["dictionaries", "city = 'Bern'", { of: "cells read" }, "0"],
  ["dialects", "No votes in PostgreSQL", { of: "rows" }, "error in row 2"],
  ["dialects", "In DuckDB", { of: "rows" }, "0, 1, 2"],
  ["dialects", "In Hive", { of: "rows" }, "0, 1"],
  ["pipelines", "With ORDER BY", { of: "pipelines" }, "2"],
  ["pipelines", "With a sum", { of: "rows stored" }, "1"],
  [
    "hash-aggregation",
    "Compare the keys",
    { of: "slots written", step: "round 2: claim", panel: "batch", strip: "group" },
    "6",
  ],
  ["hash-join", "Every customer, with LEFT JOIN", { of: "result" }, "80, 15, 40, 5, NULL, NULL"],
  ["not-in-subquery", "NOT IN, without the NULL buyer", { of: "result" }, "Cy"],
  [
    "top-n",
    "The third batch",
    { of: "cells", batch: 2, step: "beat", panel: "Best so far", strip: "score" },
    "75, 60",
  ],
  [
    "top-n",
    "Scores that only rise",
    { of: "slots read", batch: 1, step: "beat", panel: "batch", strip: "score" },
    "0, 1, 2, 3",
  ],
])("what lesson %s says of %j is so", (file, label, wanted, value) => {
  const { setup } = lessons[file].explanation.find((block) => block.label === label);
  expect(readingText(drain(measure({ ...wanted, change: {} }, setup.scenario)))).toBe(value);
});
