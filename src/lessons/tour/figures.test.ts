/** Each figure finds its step, and shows what the tour's text says of it. */
import { expect, test } from "vitest";
import { runTourRace } from "../../bench/tour-race.ts";
import "../../engines/all.ts";
import { openedStep } from "../../trace/saved-step.ts";
import { plainText } from "../../trace/sentence.ts";
import { slotsWith, stepsOf, stripOf } from "./excerpt.ts";
import { FIGURES } from "./figures.ts";
import { RACE } from "./orders.ts";

const { machines, ...stepFigures } = FIGURES;
const frames = Object.fromEntries(Object.entries(stepFigures).map(([name, make]) => [name, make()]));
const at = (name, label) => frames[name].find((frame) => frame.label === label);
const cells = ({ step }, strip, panel?) => stripOf(step, strip, panel).cells.map(String).join(" ");
const marks = ({ step }, strip, panel?) => stripOf(step, strip, panel).marks;
const badges = ({ step }, id) => step.panels.find((panel) => panel.id === id).badges.map(({ text }) => text);

test.each(Object.keys(frames))("%s: every frame has a picture, and opens on its step", (name) => {
  for (const { setup, step } of frames[name]) {
    expect(step.routing !== undefined || step.panels.length > 0).toBe(true);
    const steps = stepsOf(setup);
    expect(steps[openedStep(steps, step.id)].op).toBe(step.op);
  }
});

test("a batch saves trips, and no arithmetic", () => {
  const all = machines();
  expect(all.map(({ trips }) => trips.length)).toEqual([16, 8, 4, 2, 1]);
  const [byRow, ...byBatch] = all.map(({ trips }) => trips.flatMap(({ rows }) => rows));
  expect(byRow.at(3)).toEqual({ row: 3, operands: "4×9", product: "36" });
  for (const rows of byBatch) expect(rows).toEqual(byRow);
});

test("each column is a vector", () => {
  const [frame] = frames.columns;
  expect(frame.step.panels[0].lines.map(({ label }) => label)).toEqual(["item", "price", "qty", "tip"]);
  expect(cells(frame, "tip")).toBe("2 null 4 3 null 5 0 2");
});

test("the dummy under a NULL is added too, and with no NULL the marks are not read", () => {
  const some = at("nulls", "2");
  expect(cells(some, "vector[]", "tip")).toBe("2 1 4 3 1 5 0 2");
  expect(marks(some, "vector[]", "tip")).toBe("rrrrrrrr");
  expect(cells(some, "vector[]", "paid")).toBe("5 1 7 7 1 14 5 6");
  expect(some.ringed).toEqual([1, 4]);
  const none = at("nulls", "0");
  expect(badges(none, "tip")).toEqual(["noNulls true"]);
  expect(() => stripOf(none.step, "isNull[]", "tip")).toThrow();
});

test("a constant is computed once, flattened, picked from, and restored with its copies left", () => {
  const [once, flatten, pick, unFlatten] = frames.constants;
  expect(marks(once, "vector[]", "pair")).toBe("wsssssss");
  expect(badges(once, "pair")).toEqual(["isRepeating false → true"]);
  expect(marks(flatten, "vector[]")).toBe("rwwwwwww");
  expect(badges(flatten, "deal")).toEqual(["isRepeating true → false"]);
  expect(cells(pick, "vector[]", "charge")).toBe("3 8 2 2 6 2 5 2");
  expect([cells(unFlatten, "vector[]"), marks(unFlatten, "vector[]")]).toEqual([
    "2 2 2 2 2 2 2 2",
    ".sssssss",
  ]);
});

test("a mask moves nothing, and never lets rows 1 and 4 in", () => {
  for (const frame of frames.masks) {
    expect(cells(frame, "tip")).toBe("2 null 4 3 null 5 0 2");
    expect(slotsWith(stripOf(frame.step, "truth"), null)).toEqual([1, 4]);
    expect(frame.step.counters.cellsCopied).toBe(0);
  }
  expect(cells(at("masks", "0"), "mask out")).toBe("1 0 1 1 0 1 1 1");
  expect(cells(at("masks", "3"), "mask out")).toBe("0 0 1 1 0 1 0 0");
});

test("at 3, the second branch is never computed", () => {
  const isComputed = ({ setup }) =>
    stepsOf(setup).some(({ loop, span }) => loop && setup.sql.slice(span?.start, span?.end) === "price - 1");
  expect(["3", "4"].map((bulk) => isComputed(at("branches", bulk)))).toEqual([false, true]);
  expect(cells({ step: at("branches", "3").input }, "qty")).toBe("2 1 5 9 3 4 1 7");
});

test("projection halves what a branch is handed", () => {
  expect(frames.projection.map(({ step }) => step.panels.map(({ lines }) => lines.length))).toEqual([
    [4, 4],
    [2, 2],
  ]);
  expect(frames.projection.map(({ step }) => step.counters.cellsCopied)).toEqual([12, 6]);
});

test("narrower lanes take fewer instructions, and every turn writes its rows", () => {
  const written = frames.lanes.map(({ step }) => step.loop.turns.map(({ writes }) => writes.length).join(""));
  expect(written).toEqual(["11111111", "2222", "44"]);
  expect(plainText(frames.lanes[2].caption)).toBe("4 rows at a time: 2 multiply instructions for 8 rows.");
});

test("two keys collide, and only the unlucky rows go round again", () => {
  expect(frames.hashing.map(({ label }) => label)).toEqual(["Hash", "Claim", "Compare", "Retry", "Add up"]);
  const turns = (label) => at("hashing", label).step.loop.turns.length;
  expect(turns("Retry")).toBeLessThan(turns("Claim"));
  expect(cells(at("hashing", "Add up"), "sum(qty)")).toBe("8 5 16 3");
});

test("every runner of the race is timed, and they agree", () => {
  const { rowsPerSecond } = runTourRace(500, () => {});
  expect(rowsPerSecond.filter((speed) => speed > 0)).toHaveLength(RACE.lanes.length);
});
