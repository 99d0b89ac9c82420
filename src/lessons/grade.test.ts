import { describe, expect, test } from "vitest";
import { scenarioFrom } from "../io/scenario/read.ts";
import { drain } from "../values/execution.ts";
import { COURSE } from "./course.ts";
import { answerKey, grade } from "./grade.ts";
import { changed } from "./lesson.ts";
import { readLesson } from "./read.ts";

const challenges = Object.fromEntries(COURSE.map(({ file, text }) => [file, readLesson(text).challenge]));

/** A string is the SQL or the script, whichever the lesson has. A list is the values of its one column. */
function graded(challenge, answer) {
  const start = challenge.setup.scenario;
  if (typeof answer === "string")
    return drain(grade(challenge, changed(start, start.lab ? { lab: { script: answer } } : { sql: answer })));
  const change = Array.isArray(answer) ? columnOf({ values: answer }) : answer;
  return drain(grade(challenge, changed(start, change)));
}

function columnOf(fields) {
  return { sheets: scenarioFrom({ columns: [{ name: "a", type: "BIGINT", ...fields }] }).scenario.sheets };
}

/** All that the learner is told about the first missed goal. */
function feedback({ goals }) {
  const { value, advice } = goals.find(({ isMet }) => !isMet);
  return advice ? `${value}: ${advice}` : value;
}

const GRADES = "CASE WHEN score >= 90 THEN 'A' WHEN score >= 60 THEN 'B' WHEN score < 60 THEN 'C'";

test.each([
  ["batches", { batchSize: 3 }],
  ["validity", [{ underNull: 1 }, 0, null, 9]],
  ["is-repeating", "SELECT b + (1 + a), a, b FROM t"],
  ["is-repeating", "a + 1 + b"],
  ["no-nulls", columnOf({ values: [{ underNull: 1 }, 2, 3], isRepeating: true, noNulls: false })],
  ["flatten", "a.flatten(sel: [0, 2], size: 2, selectedInUse: true); a.unFlatten() // done"],
  ["selection", "SELECT a * 2 FROM t WHERE a > 1 AND a < 8"],
  ["selection", "select 2*T.A as twice, a from t where a in (5, 3)"],
  ["selection", "SELECT a * 2 AS y FROM t WHERE a * 2 BETWEEN 6 AND 10"],
  ["selection", "a * 2 WHERE a = 3 OR a = 5"],
  ["unknown", "WHERE x <> 1 OR x IS NULL"],
  ["unknown", "SELECT x AS kept, 1 FROM t WHERE (x = 1) IS NOT TRUE"],
  ["not-in", "SELECT x FROM t WHERE x NOT IN (1, COALESCE(banned, 1))"],
  ["masks", "WHERE 1 = b AND 4 < a"],
  ["include-unknown", "WHERE NOT a = 1 AND NOT b = 1"],
  ["remainder", `SELECT ${GRADES} END AS grade, score FROM t`],
  ["remainder", `SELECT ${GRADES} ELSE NULL END, score + 1 FROM t`],
  ["remainder", `${GRADES} END`],
  ["lazy-and-eager", "SELECT 10 / NULLIF(d, 0), d FROM t"],
  ["lazy-and-eager", "10.0 / IF(d = 0, NULL, d)"],
  ["projection", "SELECT r * p + IF(q > 0, s + s, q) AS z, q FROM t"],
  ["filter-and-take", "b = a.take([1, 3, 0, 2])"],
  ["filter-and-take", "order = [1, 3, 0, 2]\nsorted = a.take(order)"],
  ["replicate", "out = v.replicate(offsets: [1,4,4]);"],
  ["replicate", "copies = v.replicate([1, 4, 4])"],
  ["find-unique", "host.find_unique(keep, lastHost)\n// ts.find_unique(keep, lastTs)"],
  ["reused-buffers", { batchSize: 1024 }],
  ["branch-free", [90, 85, 67, 48, 31, 12]],
  ["dictionaries", "WHERE city >= 'R' AND city < 'S'"],
  ["dialects", "WHERE CAST(stars AS DOUBLE) / NULLIF(votes, 0) > 3"],
  ["hash-aggregation", "SELECT DISTINCT region FROM t WHERE qty > 20"],
  ["hash-join", "SELECT sum(credit) FROM customers JOIN (SELECT DISTINCT buyer FROM orders) o ON id = buyer"],
  ["tpch-q6", "SELECT count(*) FROM lineitem WHERE l_discount > 0.045 AND l_discount < 0.075"],
])("lesson %s accepts answer %#", (file, answer) => {
  expect(graded(challenges[file], answer)).toMatchObject({ isSolved: true });
});

test.each([
  ["batches", { batchSize: 2 }, "8"],
  ["validity", [1, 2, 3, 4], "none"],
  ["is-repeating", "SELECT a + b FROM t", "17, 27, 37, 47"],
  ["no-nulls", columnOf({ values: [{ underNull: 1 }, 2, 3] }), "0"],
  ["flatten", "a.flatten(true, [9], 1)", "index 9 is outside"],
  ["flatten", "a.flaten(true, [2], 1)", "did you mean `flatten`?"],
  ["selection", "SELECT a * 2 FROM t WHERE a > 1", "0, 2, 3"],
  ["selection", "SELECT a * 2 AS y FROM t WHERE a > 5 AND a < 3", "no row gets as far as `a * 2`"],
  ["selection", "SELECT a FROM t WHERE a > 1 AND a < 8", "`a * 2`, which your query no longer computes"],
  ["selection", "SELECT a * 3 AS y FROM t WHERE a > 1 AND a < 8", "no longer computes"],
  ["selection", "SELECT a * 2 AS y FROM t WHERE 8 / (a - 1) > 1", "division by zero"],
  ["unknown", "WHERE x <> 1 OR x = NULL", "2"],
  ["not-in", "WHERE x > 2", "1"],
  ["masks", "WHERE b = 1", "0, 1"],
  ["include-unknown", "WHERE a <> 1 OR b <> 1", "0, 1, 2, 3"],
  ["remainder", `${GRADES} ELSE 'NULL' END`, "A, B, 'NULL', C: `'NULL'` in quotes"],
  ["remainder", `${GRADES} ELSE '' END, score`, "A, B, '', C"],
  ["remainder", `${GRADES.replace("'A'", "'A '")} END`, "'A ', B, NULL, C: these are texts"],
  ["remainder", `${GRADES} END, nope`, "no column `nope`"],
  ["lazy-and-eager", "10 / d", "error in row 1: `10 / d` fails on row 1"],
  ["lazy-and-eager", "CAST(10 / NULLIF(d, 0) AS VARCHAR)", "'5', NULL, '2': these are texts"],
  // Each column is right for one goal's data.
  [
    "lazy-and-eager",
    "CASE d WHEN 2 THEN 5 WHEN 5 THEN 2 END, CASE d WHEN 1 THEN 10 WHEN -5 THEN -2 END",
    "NULL, NULL, NULL",
  ],
  ["projection", "SELECT IF(q > 0, s * 2, q) FROM t", "20, -1, 60, -2"],
  ["filter-and-take", "sorted = a.take([2, 4, 1, 3])", "every index must be below the length 4"],
  ["filter-and-take", "a.take([1, 3, 0, 2])", "Give it a name, as in `sorted = …`"],
  ["filter-and-take", "b = a.take([2, 0, 3, 1])", "40, 30, 20, 10"],
  ["filter-and-take", "sorted = a.take([0, 1, 2, 3])\nb = a.take([1, 3, 0, 2])", "`b` has those values"],
  ["replicate", "out = v.replicate([1, 4])", "one offset per row"],
  ["replicate", "", "Give it a name"],
  ["find-unique", "host.find_unique(keep)", "1, 1, 1"],
  ["reused-buffers", { batchSize: 1 }, "2, NULL, NULL, NULL"],
  ["branch-free", [1, 2, 3, 4, 5, 6], "0"],
  ["pipelines", "SELECT count(*) > 0 FROM t WHERE score > 50 LIMIT 1", "12"],
  ["pipelines", "SELECT max(score) > 50 FROM (SELECT score FROM t LIMIT 4) head", "false"],
  ["dialects", "WHERE stars > 3 * votes", "0, 1, 3"],
])("lesson %s refuses answer %#, and says why", (file, answer, expected) => {
  expect(feedback(graded(challenges[file], answer))).toContain(expected);
});

test.each(Object.entries(challenges).filter(([, challenge]) => challenge))(
  "in lesson %s, a visit to the other tab changes nothing",
  (_, challenge) => {
    const solved = challenge.solution.scenario;
    const elsewhere = solved.lab
      ? { sql: "SELECT 1", engine: "druid", batchSize: 3, lab: { ...solved.lab, step: 1 } }
      : { lab: { vectors: "a = NullVector(1)", script: "a.take([0])", step: 1 } };
    expect(drain(grade(challenge, { ...solved, ...elsewhere })).isSolved).toBe(true);
  },
);

test("vectors are unchanged if they build the same", () => {
  const forbidden = (vectors) => graded(challenges.flatten, { lab: { vectors } }).forbidden;
  expect(forbidden("a = LongColumnVector([7, 3, 9, 1], isRepeating: true, noNulls: true)")).toEqual([]);
  expect(forbidden("a = LongColumnVector([7, 3, 7, 1], isRepeating: true)")).toEqual(["vectors"]);
});

describe("a lesson of one's own", () => {
  const block = (kind, fields) => `\`\`\`${kind}\n${JSON.stringify(fields)}\n\`\`\``;
  function challengeOf(sql, answer, goal, solution) {
    const choices = [answer, "other"].map((answer) => ({ answer, why: "Because." }));
    const lesson = readLesson(
      [
        "---\nversion: 1\ntitle: Mine\n---\nHello.",
        block("scenario", { sql, columns: [{ name: "x", type: "BIGINT", values: [5] }] }),
        "## Predict\nWhat?",
        block("predict", { measures: [{ name: "It", of: "result" }], choices }),
        "## Explain\nSo.\n## Challenge\nTry.",
        block("challenge", { change: ["sql"], goals: [{ name: "It", of: "result", ...goal }], solution }),
      ].join("\n\n"),
    );
    expect(drain(answerKey(lesson)).right).toBe(0);
    return (tried) => graded(lesson.challenge, tried).isSolved;
  }

  test("may write the text NULL without quotes, if its solution shows that it means the text", () => {
    const isSolved = challengeOf("'none'", "none", { is: "NULL" }, { sql: "'NULL'" });
    expect(["upper('null')", "NULL"].map(isSolved)).toEqual([true, false]);
  });

  test("needs no solution to tell NULL from the text", () => {
    expect(["NULL", "'NULL'"].map(challengeOf("x", "5", { is: "NULL" }))).toEqual([true, false]);
    expect(["NULL", "'NULL'"].map(challengeOf("x", "5", { is: "'NULL'" }))).toEqual([false, true]);
  });

  test.each([
    ["a name", "x", "5", { column: "y", is: "5" }, "x AS y"],
    ["a place", "SELECT x, 1 FROM t", "1", { is: "5" }, "SELECT 1, x FROM t"],
    ["a type", "x", "5", { is: "5.00" }, "CAST(x AS DECIMAL(5,2))"],
  ])("may ask for nothing but %s", (_, sql, answer, goal, solved) => {
    expect([sql, solved].map(challengeOf(sql, answer, goal, { sql: solved }))).toEqual([false, true]);
  });
});
