import { goBack } from "./any-browser.ts";
import { violationsIn } from "./axe.ts";
import { expect, test } from "./playground.ts";

test("a reader takes the tour, opens figures, comes back, and still has their work @firefox", async ({
  page,
  playground,
}) => {
  const figure = (name) => page.getByRole("figure", { name });
  await playground.typeSql("SELECT sum(qty) FROM t");
  await page.getByRole("link", { name: "Tour", exact: true }).click();

  await figure("Rows against batches").getByRole("slider").press("ArrowLeft");
  await expect(figure("Rows against batches")).toContainText("4 trips, 40 ticks");

  const hashing = figure("A hash table");
  await hashing.getByRole("radio", { name: "Hash" }).press("ArrowRight");
  await expect(hashing.getByRole("radio", { name: "Claim" })).toBeChecked();
  const sentence = await hashing.locator("[aria-live]").innerText();
  expect(await violationsIn(page)).toEqual([]);

  const open = hashing.getByRole("button", { name: "Open in the playground" });
  await open.scrollIntoViewIfNeeded();
  const place = await open.boundingBox();
  await open.click();
  await expect(playground.sentence).toHaveText(sentence);
  await goBack(page);
  await expect.poll(async () => (await open.boundingBox()).y).toBeCloseTo(place.y, 0);
  await expect(hashing.getByRole("radio", { name: "Claim" })).toBeChecked();

  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("./#tour/race");
  await expect(page.getByRole("heading", { name: "Now race them" })).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await playground.button("Start the race").click();
  await expect(figure("The race")).toContainText(/[\d.]+ times the speed/, { timeout: 60_000 });

  await page.setViewportSize({ width: 1440, height: 900 });
  await figure("The race").getByRole("button", { name: "Open in the playground" }).click();
  await playground.button("Bring back what I had").click();
  await playground.expectResult(["96"]);
});
