import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bugsShownBy, checkHiveCase } from "./recording.ts";

const cases = readFileSync("recordings/hive-vectors.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("all 400 cases leave the state that the real classes left, after every step", () => {
  expect(cases).toHaveLength(400);
  for (const recorded of cases) expect.soft(checkHiveCase(recorded), recorded.id).toBeUndefined();
});

test("a case that shows a bug differs while its replay is off", () => {
  const buggy = cases.filter((recorded) => bugsShownBy(recorded).length > 0);
  expect(buggy).toHaveLength(13);
  for (const recorded of buggy) expect.soft(checkHiveCase(recorded, []), recorded.id).toBeDefined();
});

test("a stale slot that differs is reported, with its place", () => {
  const altered = structuredClone(cases[0]);
  altered.steps[0].after.a.isNull[4] = 1;
  expect(checkHiveCase(altered)).toBe("step 1, a.flatten: a.isNull.4 is 0, not 1");
});
