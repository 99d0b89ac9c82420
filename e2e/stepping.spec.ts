import { expect, test } from "./playground.ts";

test("each engine opens on its own mechanism", async ({ playground }) => {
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

test("step by button, timeline, tree and play, and move between batches", async ({ page, playground }) => {
  await playground.goToStep("plan");
  await playground.button("Next").click();
  await playground.button("Next").click();
  await playground.button("Back").click();
  await expect(playground.stepCount).toHaveText(/^2 \//);

  const timeline = page.getByRole("slider", { name: "Step" });
  await timeline.click({ position: { x: (await timeline.boundingBox()).width - 4, y: 16 } });
  await expect(playground.sentence).toContainText("adds 4 rows");
  await playground.button("Play").click();
  await expect(playground.stepCount).toHaveText(/^2 \//);
  await playground.button("Pause").click();

  await playground.choose("batch size", "3");
  await playground.goToStep("batch 1 of 3");
  await playground.button("Next batch").click();
  await expect(playground.sentence).toContainText("rows 3 to 5");
  await expect(playground.strip("rate", "reads as")).toHaveText(["5", "5", "5"]);
});

test("values slide to their slots, unless the user asked for less motion", async ({ page, playground }) => {
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      this.dataset.slid = "yes";
      return animate.apply(this, args);
    };
  });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.goToStep("pick per row");
  await expect(page.locator(".flow")).toHaveCount(4);
  await expect(page.locator("[data-slid]")).toHaveCount(0);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await playground.button("Back").click();
  await playground.button("Next").click();
  await expect(page.locator("[data-slid]")).toHaveCount(4);
});
