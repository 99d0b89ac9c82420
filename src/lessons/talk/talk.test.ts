import fc from "fast-check";
import { expect, test } from "vitest";
import manual from "../../../docs/presenting.md?raw";
import { trace } from "../../index.ts";
import { scenarioFrom } from "../../io/scenario/read.ts";
import { tablesOfScenario } from "../../io/scenario/tables.ts";
import { scenarioChunks } from "../../io/scenario/write.ts";
import { COURSE } from "../course.ts";
import fiveMinutes from "./five-minutes.md?raw";
import { readTalk } from "./read.ts";
import { isTalk, missingStep } from "./talk.ts";
import { writeTalk } from "./write.ts";

const HEADER = "---\nversion: 1\nkind: talk\ntitle: A talk\n---\n\n";

const plain = ({ title, scenes }) => ({
  title,
  scenes: scenes.map(({ saved, ...scene }) => ({
    ...scene,
    saved: JSON.parse([...scenarioChunks(saved)].join("")),
  })),
});

test.each(readTalk(fiveMinutes).scenes)("the five-minute talk finds its steps: $caption", (scene) => {
  const { scenario, step, batch } = scene.saved;
  const { sql, engine, batchSize, settings } = scenario;
  const { steps } = trace(tablesOfScenario(scenario), sql, { engine, batchSize, settings, batch });
  expect(step).toBeTypeOf("string");
  expect(missingStep(scene, steps)).toBeUndefined();
  expect(missingStep({ ...scene, until: "nope" }, steps)).toContain("no step `nope`");
  expect(missingStep({ ...scene, saved: { scenario, step: "nope" } }, steps)).toContain("no step `nope`");
});

test("a talk is told from a lesson by its header", () => {
  expect(isTalk(fiveMinutes)).toBe(true);
  expect(isTalk(fiveMinutes.replaceAll("\n", "\r\n"))).toBe(true);
  expect(COURSE.filter(({ text }) => isTalk(`${text}\nkind: talk\n`))).toEqual([]);
});

test("the manual's talk opens", () => {
  const [, text] = /^````md\n(.*?)^````$/ms.exec(manual);
  expect(readTalk(text).scenes.map(({ caption }) => caption)).toEqual([
    "One loop computes `a + 1`.",
    "Which rows are left?",
  ]);
});

test("tables that do not change are written once", () => {
  const talk = readTalk(fiveMinutes);
  const text = writeTalk(talk);
  expect(text.match(/^columns:/gm)).toHaveLength(1);
  expect(plain(readTalk(text))).toEqual(plain(talk));
});

test("any title, caption, SQL and cell comes back as it was", () => {
  const pieces = ["```", "```scene", "---", "\n", " ", "\t", "\r", "\u2028", "# ", "- ", "1. ", "\\", "<b>"];
  const more = ["[a]: b", "*", "'", '"', ": ", "a", "é", "|", "&amp;", "\u0085", "😀", "~~~", "null"];
  const text = fc.array(fc.constantFrom(...pieces, ...more), { maxLength: 8 }).map((all) => all.join(""));
  const scene = fc.tuple(text, text, text, fc.boolean()).map(([caption, sql, cell, isNamed]) => {
    const columns = [{ name: "x", type: "VARCHAR", values: [cell, null] }];
    const tables = isNamed ? { tables: ["a", "b"].map((name) => ({ name, columns })) } : { columns };
    return {
      caption: caption.replace(/\s+/g, " ").trim(),
      saved: scenarioFrom({ version: 3, sql, dialect: "hive", step: sql, ...tables }),
      until: cell,
    };
  });
  fc.assert(
    fc.property(text, fc.array(scene, { maxLength: 3 }), (title, scenes) => {
      const talk = { title: `a${title}z`, scenes };
      expect(plain(readTalk(writeTalk(talk)))).toEqual(plain(talk));
    }),
    { seed: 1, numRuns: 120 },
  );
});

test.each([
  ["A caption.\n", "line 7: this caption has no `scene` block after it"],
  ["## Predict\n", "line 7: expected a caption or a `scene` block, but found “## Predict”"],
  ["```scene\nsql: a\nuntil: 3\n```\n", "line 9: `until` is not valid"],
  ["```scene\nsql: a\nbatchSize: 0\n```\n", "line 9: `batchSize` is not valid"],
  [`${"a".repeat(301)}\n\n\`\`\`scene\n\`\`\`\n`, "line 7: a caption may have 300 characters"],
  [" ".repeat(1_000_000), "a talk may have 1,000,000 characters"],
])("a fault is named with its line (%#)", (body, message) => {
  expect(() => readTalk(HEADER + body)).toThrow(message);
});
