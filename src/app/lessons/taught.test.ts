import { describe, expect, test } from "vitest";
import { record } from "../../engines/trace.ts";
import { CONTROLS } from "../../lessons/controls.ts";
import { setupsOf } from "../../lessons/lesson.ts";
import { prepare, runScript } from "../../lessons/measure.ts";
import { COUNTER_NAMES } from "../../trace/work.ts";
import { drain } from "../../values/execution.ts";
import { LESSON_PAGE } from "../scenario.ts";
import { termsIn } from "../ui/glossary.ts";
import { CATALOG } from "./catalog.ts";
import { taughtIn } from "./taught-in.ts";

const entryFor = (wanted) => CATALOG.find(({ file }) => file === wanted);

function stepsOf({ scenario, pipeline = 0, batch = 0 }) {
  if (scenario.lab) return runScript(scenario, scenario.lab).steps;
  const { statement, configuration } = prepare(scenario);
  return drain(record(statement, configuration, { pipeline, batch })).steps;
}

/** Every text of a lesson or a step that the page prints, but for generated code. */
function textsIn(value) {
  const printed = [
    "text",
    "title",
    "summary",
    "name",
    "label",
    "subtitle",
    "footer",
    "code",
    "struck",
    "flag",
  ];
  return Object.entries(value ?? {}).flatMap(([key, inner]) => {
    if (["setup", "solution", "change", "listing"].includes(key)) return [];
    if (typeof inner === "object") return textsIn(inner);
    return typeof inner === "string" && printed.includes(key) ? [inner] : [];
  });
}

/** The control that a learner needs to change each part. */
const NEEDED = { batchSize: "batch size", values: "table tools", dialect: "dialect", script: "script" };

describe.each(CATALOG.map((entry) => [entry.file, entry]))("%s", (_, entry) => {
  const { lesson, terms = [], controls = [] } = entry;
  const { knows, shows, simplified } = taughtIn(entry, LESSON_PAGE.explanation);
  const setups = setupsOf(lesson);

  test("shows no term before it is taught", () => {
    const steps = setups.flatMap(stepsOf).map(simplified);
    const texts = [...textsIn([lesson, steps]), ...controls.map((control) => CONTROLS[control])];
    expect([...new Set(texts.filter((text) => !knows(text)))]).toEqual([]);
  });

  test("uses each term that it teaches, and before it asks about it", () => {
    const definitionsIn = (...parts) =>
      textsIn(parts)
        .flatMap(termsIn)
        .map(({ definition }) => definition);
    const { introduction, question, explanation } = lesson;
    const asked = definitionsIn(
      question.prompt,
      question.choices?.map(({ label }) => ({ label })),
    );
    for (const term of terms) {
      const [{ definition }] = termsIn(term);
      expect(definitionsIn(introduction, asked.includes(definition) ? [] : explanation), term).toContain(
        definition,
      );
    }
  });

  test("needs no control that is still hidden", () => {
    const { mayChange = [], goals = [] } = lesson.challenge ?? {};
    const measures = [...goals, ...(lesson.question.measures ?? [])];
    const needed = [
      ...mayChange.flatMap((part) => NEEDED[part] ?? []),
      ...measures.map(({ of }) => of).filter((of) => Object.values(COUNTER_NAMES).includes(of)),
      ...(new Set(setups.map(({ scenario }) => scenario.engine)).size > 1 ? ["engines"] : []),
    ];
    expect(needed.filter((control) => !shows(control))).toEqual([]);
  });
});

test("each control is introduced exactly once, and each term at most once", () => {
  expect(CATALOG.flatMap(({ controls = [] }) => controls).sort()).toEqual(Object.keys(CONTROLS).sort());
  const terms = CATALOG.flatMap(({ terms = [] }) => terms.map((term) => termsIn(term)[0].definition));
  expect(new Set(terms).size).toBe(terms.length);
});

describe("a step of the first lesson", () => {
  const first = entryFor("batches");
  const kernelIn = (setup, open = first) =>
    taughtIn(open, LESSON_PAGE.explanation).simplified(
      stepsOf(setup).find(({ op }) => op === "LongColMultiplyLongScalar"),
    );

  test("keeps its work, with the loop's turns on the right lines and slots", () => {
    const { text, panels, loop } = kernelIn(first.lesson.setup);
    expect(text).toBe("One loop computes a * 2 for all 4 rows, into scratch column 2.");
    expect(loop.lines.map(({ code }) => code)).toEqual(["for i in 0 .. size:", "out[i] = a[i] * 2"]);
    const { line, writes } = loop.turns[2];
    expect(line).toBe(1);
    expect(writes.map(({ panel, line, slot }) => panels[panel].lines[line].cells[slot])).toEqual(["6"]);
  });

  test("still shows a NULL that the learner puts in", () => {
    const { sheets } = entryFor("validity").lesson.setup.scenario;
    const { panels } = kernelIn({
      scenario: { ...first.lesson.setup.scenario, sql: "SELECT a * 2 FROM t", sheets },
    });
    expect(panels.at(-1).lines.at(-1).cells).toEqual(["2", null, "6", "8"]);
  });

  test("is whole in an edited copy", () => {
    expect(kernelIn(first.lesson.setup, { ...first, text: `${first.text}\n` }).text).toContain("noNulls");
  });
});

test("nothing gives a hunt or a challenge away", () => {
  const helpOn = (file, page) => ["warnings", "why"].filter(taughtIn(entryFor(file), page).shows);
  expect(helpOn("one-row-too-many", LESSON_PAGE.question)).toEqual([]);
  expect(helpOn("not-in-subquery", LESSON_PAGE.challenge)).toEqual(["why"]);
  expect(helpOn("not-in-subquery", LESSON_PAGE.explanation)).toEqual(["warnings", "why"]);
});
