import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tableOfSheet } from "../io/scenario/scenario.ts";
import { textRows } from "../table/text.ts";
import { attempt, QueryError } from "../values/errors.ts";
import { drain } from "../values/execution.ts";
import { COURSE } from "./course.ts";
import { answerKey, grade } from "./grade.ts";
import { lineOfFault } from "./lesson.ts";
import { proofread } from "./proofread.ts";
import { readLesson } from "./read.ts";
import starter from "./starter.md?raw";

const open = (text) => drain(answerKey(readLesson(text)));

function edited(from, to) {
  expect(starter).toContain(from);
  return starter.replace(from, () => to);
}

const withProse = (prose) => edited("`count(*)` counts rows. `count(x)` looks at the values of `x`.", prose);

test("the manual shows the starter lesson, whose answer is 2", () => {
  expect(readFileSync("docs/lessons.md", "utf8")).toContain(starter);
  expect(open(starter)).toEqual({ values: ["2"], right: 1 });
});

test("the right choice follows the data", () => {
  expect(open(edited("[4, null, 6]", "[4, 5, 6]").replace(/## Challenge.*/s, "")).right).toBe(0);
});

test("Windows line ends change nothing", () => {
  expect(readLesson(starter.replaceAll("\n", "\r\n"))).toEqual(readLesson(starter));
});

test("a pasted scenario file keeps every digit", () => {
  const json = `{ "version": 1, "tab": "query", "sql": "x",
  "columns": [{ "name": "x", "type": "BIGINT", "values": [9007199254740993] }] }`;
  const { setup } = readLesson(starter.replace(/engine: hive.*?\n```/s, `${json}\n\`\`\``));
  expect(textRows(tableOfSheet(setup.scenario.sheets[0]))).toEqual([["9007199254740993"]]);
});

describe("prose", () => {
  const runsOf = (prose) =>
    readLesson(withProse(prose)).introduction[0].paragraph.map(({ sentence, href }) => [
      sentence.map(({ style, text }) => (style === "plain" ? text : `{${style} ${text}}`)).join(""),
      href,
    ]);

  test.each([
    ['It\'s `a < b & "c"`,\n**so** \\*', 'It\'s {code a < b & "c"}, {strong so} *'],
    ["<img src=x onerror=alert(1)>", "<img src=x onerror=alert(1)>"],
    ["a <b>tag</b>", "a <b>tag</b>"],
    ["[run](javascript:alert(1))", "run"],
    ["![alt](https://example.com/a.png)", "![alt](https://example.com/a.png)"],
  ])("%j stays text", (prose, text) => expect(runsOf(prose)).toEqual([[text, undefined]]));

  test("a web link keeps its address", () => {
    expect(runsOf("See [this](https://example.com).")).toEqual([
      ["See ", undefined],
      ["this", "https://example.com"],
      [".", undefined],
    ]);
  });
});

describe("a fault names its line", () => {
  // The last entry is text on the line that must be named.
  test.each([
    ["---\nversion", "version", "starts with its `version`", "version"],
    ["version: 1", "version: 2\nnovelty: 1", "needs a newer Vectorscope", "version"],
    ["title:", "titel:", "no field `titel` here; did you mean `title`", "titel"],
    ["## Explain", "## Explanation", "expected `## Explain`", "## Explanation"],
    ["```predict", "```js", "needs a `predict` block", "## Predict"],
    ["```try", "```predict ", "belongs in the Predict section", "```predict "],
    ["What is `count(x)`?", "> Quoted", "no blockquote", "> Quoted"],
    ["engine: hive", "engine: hive\nbatchSize: many", "`batchSize` is not valid", "batchSize"],
    ["engine: hive", "engine: hive\nbatchsize: 2", "did you mean `batchSize`", "batchsize"],
    ["engine: hive", "engine: hyve", "did you mean `hive`", "hyve"],
    ["label: The average", "label: The average\nengine: hyve", "did you mean `hive`", "hyve"],
    ["engine: hive", "engine: hive\nsettings: { ifMode: god }", "did you mean `good`", "god"],
    ["engine: hive", "engine: hive\ndialect: postgre", "did you mean `postgres`", "postgre"],
    ["of: result }", "of: cells, batch: 1 }", "no batch `1`; the run has `0`", "batch: 1"],
    ["[4, null, 6]", "[4, null, six]", "six", "six"],
    ["SELECT count(x) AS", "SELECT count(z) AS", "`z`", "count(z)"],
    ["SELECT avg(x)", "SELECT avg(x", "expected", "avg(x"],
    ["why: The NULL is left out.", "why: `x` is left out.", "not valid YAML", "`x` is left"],
    ["why: The NULL is left out.", "why: *left* out", "YAML|quotes", "*left*"],
    ["    why: The NULL is left out.\n", "", "`why` is missing", "answer: 2"],
    ["answer: 2", "answer: [2, 3]", "has 1 value, but this one has 2", "[2, 3]"],
    ["answer: 2", "answer: 5", "the engine answers `2`, but no choice", "choices:"],
    ["answer: 3", "answer: 2", "more than one choice", "choices:"],
    ["of: result }", "of: results }", "`of` is not valid.+did you mean `result`", "results"],
    ["of: result }", "of: result, column: m }", "no column `m`; the run has `n`", "column: m"],
    ["of: result }", "of: cells, step: nap }", "no step `nap`; the run has `plan`", "nap"],
    ["measures:", "ask: largest\nmeasures:", "to be a count", "of: result }"],
    ["result, is: 1", "result", "either `is` or `atMost`", "result }\n  - name"],
    ["result, is: 1", "result, atMost: 1", "needs a count", "atMost"],
    ["is: 2", "is: 7", "the solution misses this goal: it gives `2`", "for two NULLs"],
    ["change: [sql]", "change: [values]", "the solution changes `sql`", "solution:"],
    [
      "change: [sql]",
      "change: [sql]\nstart: { sql: SELECT count(*) - count(x) FROM t }",
      "already met",
      "is: 1",
    ],
  ])("%j written as %j", (from, to, message, place) => {
    const text = edited(from, to);
    const error = attempt(() => open(text));
    expect(error.message).toMatch(new RegExp(message.replace(/[()*]/g, "\\$&")));
    expect(lineOfFault(error.message)).toBe(text.slice(0, text.indexOf(place)).split("\n").length);
  });

  test("a hunt with no bug in it", () => {
    const text = starter.replace(/## Predict.*(?=## Explain)/s, "## Hunt\n\nFind it.\n\n");
    expect(() => open(text)).toThrow(/^line 9: a hunt needs a wrong answer/);
  });

  test("whatever is cut out or put in", () => {
    const scrap = fc.constantFrom(
      "",
      "\n",
      "```",
      "- ",
      ": ",
      "[",
      "{",
      "&a ",
      "*a",
      "!!x ",
      "## ",
      "null",
      "__proto__: 1\n",
      "\t",
    );
    fc.assert(
      fc.property(fc.nat(starter.length), fc.nat(40), scrap, (at, length, text) => {
        const result = attempt(() => open(starter.slice(0, at) + text + starter.slice(at + length)));
        if (result instanceof QueryError) expect(lineOfFault(result.message)).toBeGreaterThan(0);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe("the editor refuses a name that leads nowhere, though a link with it still opens", () => {
  const lab = COURSE.find(({ file }) => file === "replicate").text;
  const inLab = (from, to) => lab.replace(from, to);
  const inScenario = (line) => edited("engine: hive", `engine: hive\n${line}`);
  const inMeasure = (field) => edited("of: result }", `of: result, ${field} }`);
  test.each([
    [inScenario("step: nope"), "nope", "there is no step `nope`; the run has `vectorize`, `nextBatch`"],
    [inScenario("step: finnish"), "finnish", "(did you mean `finish`?)"],
    [
      inScenario("step: batch 1 of 1"),
      "step:",
      "is a step's label, and a page opens at an op; write `nextBatch`",
    ],
    [inScenario("step: 99"), "99", "there is no step 99; the batch has"],
    [inScenario("batch: 1"), "batch:", "there is no batch 1; the pipeline has 1 batch, counted from 0"],
    [inScenario("pipeline: 2"), "pipeline:", "there is no pipeline 2; the query has 2 pipelines"],
    [inScenario("settings: { fusion: 'on' }"), "fusion", "no setting `fusion`; Hive has `ifMode` and"],
    [inScenario("replay: [druid#17655]"), "druid", "no replay `druid#17655`; Hive has `HIVE-"],
    [edited("label: The average", "label: The average\nstep: nope"), "nope", "no step `nope`"],
    [edited("change: [sql]", "change: [sql]\nstart: { step: nope }"), "nope", "no step `nope`"],
    [edited("solution:", "solution:\n  step: nope"), "nope", "no step `nope`"],
    [edited("change: [sql]", "change: [sql, script]"), "script", "a query has no `script` to change"],
    [edited("```try", "```tyr"), "tyr", "(did you mean `try`?)"],
    [inMeasure("step: nope"), "nope", "`step` does nothing here: `of: result` is taken over the whole query"],
    [inMeasure("with: { batch: 1 }"), "batch:", "`with.batch` does nothing here"],
    [inMeasure("with: { settings: { fusion: 'on' } }"), "fusion", "no setting `fusion`"],
    [inLab("  step: 1", "  step: 50"), "step: 50", "there is no step 50; the script has"],
    [inLab("  step: 1", "step: nope"), "nope", "a script opens at the `step` inside `lab`"],
    [inLab("lab:", "replay: [nope]\nlab:"), "nope", "no replay `nope`; the lab has"],
  ])("%#", (text, place, message) => {
    const error = attempt(() => drain(proofread(readLesson(text))));
    expect(error.message).toContain(message);
    expect(lineOfFault(error.message)).toBe(text.slice(0, text.indexOf(place)).split("\n").length);
    expect(open(text).right).toBeDefined();
  });
});

test.each([
  ["a long lesson", starter + "word\n\n".repeat(10_000), "50,000 characters"],
  ["a long paragraph", withProse("*a ".repeat(10_000)), "2,000 characters"],
  ["deep quotes", withProse(">".repeat(1990)), "line 6"],
  ["deep lists", withProse(`${"- ".repeat(990)}a`), "line 6"],
  ["deep YAML", edited("engine: hive", `engine: ${"[".repeat(20_000)}${"]".repeat(20_000)}`), "line 9"],
  ["an alias", edited("engine: hive", "engine: &a hive\ndialect: *a"), "line 10"],
])("%s is refused", (_, text, message) => expect(attempt(() => readLesson(text)).message).toContain(message));

describe("a challenge", () => {
  const { challenge } = readLesson(starter);
  const tried = (change) => drain(grade(challenge, { ...challenge.setup.scenario, ...change }));
  const { sql } = challenge.solution.scenario;

  test("accepts any change that works", () => {
    expect(tried({ sql: "SELECT count(*) FROM t WHERE x IS NULL" }).isSolved).toBe(true);
  });

  test("sees through a spelt-out answer", () => {
    expect(tried({ sql: "SELECT max(1) FROM t" }).goals).toEqual([
      { value: "1", isMet: true },
      { value: "1", isMet: false },
    ]);
  });

  test("reports SQL that does not run", () => {
    expect(tried({ sql: "SELECT nope FROM t" }).goals[0]).toMatchObject({ isMet: false, isProblem: true });
  });

  const sheetWith = (text) => readLesson(edited("[4, null, 6]", text)).setup.scenario.sheets;
  test.each([
    [{ sheets: sheetWith("[4, null, 7]") }, ["values"]],
    [{ sheets: sheetWith("[4, null]") }, ["values"]],
    [{ sheets: sheetWith("[4, null, 6], noNulls: true") }, ["flags"]],
    [{ sheets: sheetWith("[4, null, 6], noNulls: false") }, []],
    [{ engine: "druid", batchSize: 2 }, ["engine", "batchSize"]],
    [{ settings: { ifMode: "good" } }, ["settings"]],
    [{ settings: { ifMode: "better" } }, []],
  ])("knows what else was changed: %#", (change, forbidden) => {
    expect(tried({ sql, ...change })).toMatchObject({ forbidden, isSolved: forbidden.length === 0 });
  });
});
