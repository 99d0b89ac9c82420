import { expect, test } from "vitest";
import { ENGINES } from "../engines/all.ts";
import { configure } from "../engines/options.ts";
import { trace } from "../index.ts";
import { bindStatement } from "../sql/bind.ts";
import { openedStep } from "../trace/saved-step.ts";
import { drain } from "../values/execution.ts";
import { exampleOfReplay, optionsOfExample, tablesOfExample } from "./example.ts";
import { EXAMPLES, featuredAmong } from "./examples.ts";
import { findPoint } from "./point.ts";

const GALLERY = [
  ...EXAMPLES,
  ...ENGINES.flatMap(({ id, replays = [] }) => replays.map((replay) => exampleOfReplay(id, replay))),
];

test.each(GALLERY)("$title opens on its point", async (example) => {
  const [tables, options] = [await tablesOfExample(example), optionsOfExample(example)];
  const configuration = configure(options);
  const statement = bindStatement(tables, example.sql, configuration);
  const { step, index, pipeline, batch } = drain(findPoint(statement, configuration, example.opensAt));
  expect(step.label).not.toMatch(/^(batch \d|output)/);

  const stepsWith = (replay) => trace(tables, example.sql, { ...options, pipeline, batch, replay }).steps;
  expect(openedStep(stepsWith(options.replay), step.id)).toBe(index);
  if (example.replay) expect(stepsWith([])).not.toContainEqual(step);
});

test("the gallery leads with eight, and no two examples have one title", () => {
  expect(featuredAmong(GALLERY)).toHaveLength(8);
  expect(new Set(GALLERY.map(({ title }) => title)).size).toBe(GALLERY.length);
});
