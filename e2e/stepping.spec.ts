import { exported, pick } from "./files.ts";
import { expect, NEGATED, test } from "./playground.ts";

test("work with no step of its own opens on each engine's own mechanism", async ({ page, playground }) => {
  const scenario = JSON.parse(await exported(page, "Scenario file"));
  await pick(page, "negated.json", JSON.stringify({ ...scenario, sql: NEGATED, step: undefined }));
  await expect(playground.strip("rate", "vector[]")).toHaveText([
    "5",
    "9 5",
    "2",
    "8",
    "1 5",
    "6",
    "3",
    "4 5",
  ]);
  await playground.button("Druid").click();
  await expect(playground.strip("qty = 0", "truth")).toHaveText(["F", "F", "?", "–", "F", "T", "–", "F"]);
  await playground.button("DataFusion").click();
  await expect(playground.strip("projected batch", "qty@0")).toHaveText(["4", "12", "7", "25"]);
});

test("step by button, timeline, tree and play, and move between batches @firefox", async ({
  page,
  playground,
}) => {
  await playground.goToStep("plan");
  await playground.button("Next").click();
  await playground.button("Next").click();
  await playground.button("Back").click();
  await expect(playground.stepCount).toHaveText(/^2 \//);

  const timeline = page.getByRole("slider", { name: "Step" });
  await timeline.click({ position: { x: (await timeline.boundingBox()).width - 4, y: 16 } });
  await expect(playground.sentence).toContainText("adds 4 rows");
  await page.clock.install();
  await playground.button("Play").click();
  await page.clock.fastForward(20_000);
  await expect(playground.stepCount).toHaveText(/^2 \//);
  await playground.button("Pause").click();

  await playground.choose("batch size", "3");
  await playground.goToStep("batch 1 of 3");
  await playground.button("Later batch").click();
  await expect(playground.sentence).toContainText("rows 3 to 5");
  await expect(playground.strip("rate", "reads as")).toHaveText(["5", "5", "5"]);
});

/** Holds every animation where it starts, so that no check depends on the time. */
function holdAnimations() {
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...args) {
    const animation = animate.apply(this, args);
    animation.pause();
    return animation;
  };
  // Each step is taken long after the last, as far as the page can tell.
  let now = performance.now();
  const later = () => {
    now += 1000;
    return now;
  };
  Object.defineProperty(document.timeline, "currentTime", { get: later });
}

test("values travel to their slots, unless the user asked for less motion", async ({ page, playground }) => {
  await page.evaluate(holdAnimations);
  const travellers = page.locator(".ghost.slot");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.goToStep("pick per row");
  await expect(page.locator(".flow")).toHaveCount(4);
  await expect(travellers).toHaveCount(0);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await playground.button("Back").click();
  await expect(travellers).toHaveCount(4);
  // The motion never ends here, and the next step does not wait for it.
  await playground.button("Next").click();
  await expect(playground.sentence).toContainText("picks");
  await expect(travellers).toHaveCount(4);
});

test("dragging the timeline scrubs a step's motion, either way @firefox-motion", async ({
  page,
  playground,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await playground.goToStep("pick per row");
  const [step, count] = (await playground.stepCount.textContent()).split("/").map(Number);
  const { x, y, width } = await page.getByRole("slider", { name: "Step" }).boundingBox();
  const heightAt = async (progress) => {
    await page.mouse.move(x + (width * (step - 1 + progress)) / count, y + 16);
    return (await page.locator(".ghost.slot").first().boundingBox()).y;
  };
  await page.mouse.move(x + 4, y + 16);
  await page.mouse.down();
  const early = await heightAt(0.4);
  expect(await heightAt(0.6)).toBeGreaterThan(early + 20);
  expect(await heightAt(0.4)).toBeCloseTo(early, 0);
  await page.mouse.up();
  await expect(page.locator(".ghost")).toHaveCount(0);
  await expect(playground.stepCount).toHaveText(`${step} / ${count}`);
});
