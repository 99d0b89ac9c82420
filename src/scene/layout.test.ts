import { expect, test } from "vitest";
import { buildTable, trace } from "../index.ts";
import { tablesOfExample } from "../lessons/example.ts";
import { EXAMPLES } from "../lessons/examples.ts";
import { nameRows } from "../trace/sentence.ts";
import { MARK } from "../trace/step.ts";
import { layOut } from "./layout.ts";
import { layOutPlan } from "./plan.ts";
import { PADDING, slotBox } from "./scene.ts";
import { monoWidth } from "./text.ts";

const traces = await Promise.all(
  EXAMPLES.map(async (example) =>
    trace(await tablesOfExample(example), example.sql, { batchSize: 8, ...example }),
  ),
);

function rightEdgeOf(row) {
  const extents = row.badges ?? row.entries ?? [];
  const last =
    row.kind === "slots" && row.slots.length > 0 ? slotBox(row, row.slots.length - 1) : { x: 0, width: 0 };
  return Math.max(last.x + last.width - PADDING, ...extents.map(({ x, width }) => x + width));
}

test.each([360, 740])("at %i pixels, nothing in an example's steps overlaps or sticks out", (width) => {
  for (const step of traces.flatMap(({ steps }) => steps)) {
    const { blocks, height } = layOut(step, { width });
    const rows = blocks.flatMap((block) => block.rows ?? [block]);
    const overlapping = rows.filter((row, index) => row.y + row.height > (rows[index + 1]?.y ?? height));
    const wide = rows.filter((row) => !(rightEdgeOf(row) <= width - 2 * PADDING + 0.01));
    expect([...overlapping, ...wide], step.id).toEqual([]);
  }
});

test("no two operators of a plan overlap, and each step's has a box", () => {
  for (const { plan, steps } of traces) {
    const { boxes, edges } = layOutPlan(plan, 740);
    expect(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size).toBe(boxes.length);
    expect(edges).toHaveLength(boxes.length - 1);
    const drawn = boxes.flatMap(({ nodes }) => nodes);
    expect(steps.filter(({ node }) => node !== undefined && !drawn.includes(node))).toEqual([]);
  }
});

test("an edge is as thick as its rows", () => {
  const { plan } = traces[EXAMPLES.findIndex(({ title }) => title.startsWith("GROUP BY"))];
  const perRow = layOutPlan(plan, 740).edges.map(({ thickness, label }) => thickness / Number(label.text));
  expect(new Set(perRow).size).toBe(1);
});

function stepOf(title, op) {
  return traces[EXAMPLES.findIndex((each) => each.title.startsWith(title))].steps.find(
    (step) => step.op === op,
  );
}

function slotsOf({ blocks }, label) {
  return blocks.flatMap((block) => block.rows ?? []).find((row) => row.strip?.label === label).slots;
}

test.each([260, 360])("at %i pixels, a collision is in view at both of its ends", (width) => {
  const { arrows } = layOut(stepOf("GROUP BY", "compare"), { width });
  expect(arrows.filter(({ kind }) => kind === "miss")).toHaveLength(1);
});

test("a value that would be cut short is set smaller", () => {
  const step = stepOf("A pricing summary", "scan");
  const scene = layOut(step, { width: 740 });
  expect(slotsOf(scene, "l_shipdate")[0].fontSize).toBeLessThan(13);
  expect(slotsOf(scene, "l_returnflag")[0].fontSize).toBeUndefined();
});

function pictureOf(strip, panel, step) {
  const lines = [{ kind: "values", label: "n", marks: MARK.written.repeat(strip.cells.length), ...strip }];
  return { panels: [{ id: "p", title: "", lines, ...panel }], firstRow: 0, ...step };
}

test("a narrow slot shows its new value without the old one", () => {
  const step = pictureOf({ cells: Array(8).fill("120"), before: Array(8).fill("0") });
  const slotAt = (width) => slotsOf(layOut(step, { width }), "n")[0];
  expect(slotAt(380)).toMatchObject({ text: "120", struck: undefined, isCut: false });
  expect(slotAt(600)).toMatchObject({ text: "120", struck: "0", isCut: false });
});

const HUNDRED = { cells: Array.from({ length: 100 }, (_, row) => String(row)) };
const inView = (step, view) => slotsOf(layOut(step, { width: 380, ...view }), "n").map(({ slot }) => slot);

test("named rows are in view however far apart, until the user looks elsewhere", () => {
  const step = pictureOf(HUNDRED, {}, { sentence: nameRows([3, 50, 97]) });
  expect(inView(step)).toEqual(expect.arrayContaining([3, 50, 97]));
  expect(inView(step, { start: 20, holdsStart: true })[0]).toBe(20);
  expect(inView(pictureOf(HUNDRED, {}, { row: 70 }), { start: 20 })).toContain(70);
  expect(inView(pictureOf(HUNDRED), { followed: new Map([["p", [88]]]) })).toContain(88);
});

test("a result is looked through by the rows that it came from, and a sort by its own places", () => {
  const rows = [...HUNDRED.cells.keys()];
  const result = pictureOf(HUNDRED, { rows, rowsLabel: "result row", fromRows: rows.map((row) => 3 * row) });
  expect(inView(result, { start: 150, holdsStart: true })[0]).toBe(50);
  const sorted = pictureOf(HUNDRED, { rows, rowsLabel: "place" }, { firstRow: 800 });
  expect(layOut(sorted, { width: 380 }).window.own.label).toBe("place");
});

test("long row numbers and long values get the room that they need", () => {
  const [numbers] = layOut(pictureOf(HUNDRED, {}, { firstRow: 9_999_900 }), { width: 740 }).blocks;
  expect(numbers.pitch).toBeGreaterThan(monoWidth("9999999[99]", 11));
  const long = layOut(pictureOf({ cells: Array(8).fill("x".repeat(40)) }), { width: 740 });
  expect(slotsOf(long, "n").map(({ isCut }) => isCut)).toEqual([false, false]);
});

test("timestamps go on two lines before fewer of them are shown", () => {
  const values = Array.from({ length: 8 }, (_, day) => `2024-03-0${day + 1} 10:15:00`);
  const { steps } = trace(
    buildTable([{ name: "at", type: "TIMESTAMP", values }]),
    "SELECT at FROM t WHERE at IS NOT NULL",
    { engine: "datafusion" },
  );
  const step = steps.find(({ op }) => op === "scan");
  const slotsAt = (width) =>
    layOut(step, { width }).blocks.flatMap(({ rows = [] }) => rows.flatMap(({ slots = [] }) => slots));
  expect(slotsAt(700).map(({ isStacked, isCut }) => isStacked && !isCut)).toEqual(values.map(() => true));
  expect(slotsAt(378)).toHaveLength(4);
  expect(slotsAt(1400).map(({ isStacked }) => isStacked)).toEqual(values.map(() => false));
});
