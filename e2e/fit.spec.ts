/**
 * Every step of every example, on one of two wide screens and one of two phones; with EVERY_SCREEN set, on all four.
 * The walk runs inside the page, where a step costs a few milliseconds.
 */
import { expect, FIRST_VISIT, test } from "./playground.ts";

test.use(FIRST_VISIT);

const SCREENS = [
  { width: 1440, height: 900 },
  { width: 1024, height: 768 },
  { width: 390, height: 720 },
  { width: 844, height: 390 },
];

const stride = process.env.EVERY_SCREEN ? 1 : 2;

/** Runs in the page. What is wrong with the step on screen. */
function faultsOfStep() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const boxOf = (element) => element.getBoundingClientRect();
  const isWithin = (inner, outer) =>
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 &&
    inner.bottom <= outer.bottom + 1;
  const [sentence, scroller] = [".caption-sentence", ".picture-scroll"].map((selector) =>
    document.querySelector(selector),
  );
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const view = boxOf(scroller);
  const faults = [];

  for (const value of all(".picture :is(.slot, .row-number, .badge, .entry), .routing > *, .loop-lines li"))
    if (
      value.scrollWidth > value.clientWidth ||
      boxOf(value).right > boxOf(value.closest("section")).right + 1
    )
      faults.push(`cuts ${value.textContent}`);

  // The sentence is read as a user would read it, so a row that the step forgot to declare is found too.
  const lists = sentence.textContent.matchAll(/(?<!stored )\brows? (\d+(?:(?:, | and )\d+)*)\b(?! to \d)/gi);
  const turn =
    document.querySelector(".loop-lines [aria-current]") && document.querySelector(".loop-position");
  const named = turn
    ? (turn.textContent.match(/(?<=^row )\d+/) ?? [])
    : [...lists].flatMap(([, list]) => list.split(/, | and /));
  const slots = all(":is(.slot, .routing > *)[data-row]");
  const shown = new Set(
    slots.filter((slot) => isWithin(boxOf(slot), view)).map(({ dataset }) => dataset.row),
  );
  const isFullOfNamed = shown.size > 0 && [...shown].every((row) => named.includes(row));
  const hasMoreRows = document.querySelector(".overview, .routing") !== null;
  for (const row of named) {
    const isDrawn = slots.some(({ dataset }) => dataset.row === row);
    if (!shown.has(row) && (isDrawn || (hasMoreRows && !isFullOfNamed))) faults.push(`hides row ${row}`);
  }

  const operator = document.querySelector(".plan [aria-current]");
  if (operator && !isWithin(boxOf(operator), boxOf(document.querySelector(".plan"))))
    faults.push("hides its operator");
  if (view.height < Math.min(150, scroller.scrollHeight - 1))
    faults.push(`leaves the picture ${Math.round(view.height)} px`);
  if (!isWithin(view, screen) || !isWithin(boxOf(document.querySelector(".transport")), screen))
    faults.push("is off screen");
  if (boxOf(document.querySelector(".timeline")).width < 80) faults.push("has no room for the timeline");
  if (sentence.textContent.includes("[object")) faults.push("garbles its sentence");
  return faults;
}

/** Runs in the page. Opens each example from the gallery, and steps through it and into its first loop. */
async function walkExamples({ first, stride }) {
  const until = async (find) => {
    while (!find()) await new Promise((resolve) => setTimeout(resolve));
    return find();
  };
  const press = async (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const openGallery = async () => {
    document.querySelector(".examples-button").click();
    await until(() => document.querySelector(".example"));
    return document.querySelectorAll(".example > button");
  };
  const walked = { examples: 0, steps: 0, faults: [] };
  const next = () => first + stride * walked.examples;
  for (
    let examples = document.querySelectorAll(".example > button");
    next() < examples.length;
    examples = await openGallery()
  ) {
    const example = examples[next()];
    walked.examples++;
    const title = example.textContent;
    const work = document.querySelector(".stage").dataset.work;
    example.click();
    await until(() => document.querySelector(".stage")?.dataset.work !== work);
    const count = Number(document.querySelector(".timeline input").max) + 1;
    let hasSeenTurn = false;
    for (let step = 1; step <= count; step++, walked.steps++) {
      await press(step === 1 ? "Home" : "ArrowRight");
      await until(() => document.querySelector(".step-count").textContent.startsWith(`${step} /`));
      await until(() => document.querySelector(".picture-scroll > *"));
      const check = (where) =>
        walked.faults.push(...globalThis.faultsOfStep().map((fault) => `${title}: ${where} ${fault}`));
      check(`step ${step}`);
      if (hasSeenTurn || !document.querySelector(".loop-next")) continue;
      document.querySelector(".loop-next").click();
      hasSeenTurn = await until(() => document.querySelector(".loop-lines"));
      check(`step ${step}, turn 1`);
    }
  }
  return walked;
}

for (const [index, viewport] of SCREENS.entries()) {
  test(`the examples fit ${viewport.width}x${viewport.height}`, async ({ page, playground }) => {
    test.slow();
    await page.setViewportSize(viewport);
    await page.evaluate(`globalThis.faultsOfStep = ${faultsOfStep}`);
    const tabs = await page.getByRole("group", { name: "Engine" }).evaluate((bar) => ({
      rows: new Set([...bar.querySelectorAll("button")].map(({ offsetTop }) => offsetTop)).size,
      hidden: bar.scrollWidth - bar.clientWidth,
    }));
    expect(tabs).toEqual({ rows: 1, hidden: 0 });
    await playground.button("Examples").click();
    // The real bugs are the last to be listed.
    await expect(page.locator(".example").last()).toContainText("DuckDB");
    // Only the stage is measured, and nothing need be painted.
    await page.addStyleTag({
      content:
        ".gallery, .input-pane > *, .steps-pane > * { display: none !important } body { visibility: hidden }",
    });
    const { examples, steps, faults } = await page.evaluate(walkExamples, { first: index % stride, stride });
    expect(faults).toEqual([]);
    expect(examples).toBeGreaterThan(50 / stride);
    expect(steps).toBeGreaterThan(5 * examples);
  });
}
