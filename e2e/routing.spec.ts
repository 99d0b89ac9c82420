import { violationsIn } from "./axe.ts";
import { expect, NEGATED, test } from "./playground.ts";

test("a CASE is a flow of rows and a WHERE a funnel, and a branch leads to its steps", async ({
  page,
  playground,
}) => {
  await playground.typeSql(NEGATED);
  await playground.goToStep("WHERE at a glance");
  await expect(page.locator(".routing")).toContainText(/else dropped.*row 2.*row 3.*row 5.*row 6.*kept/s);

  await playground.typeSql("CASE WHEN qty > 20 THEN qty * 2 WHEN qty > 5 THEN id + 1 ELSE 0 END");
  await playground.goToStep("CASE at a glance");
  await expect(playground.sentence).toContainText("Row 2 reaches ELSE because every test was UNKNOWN");
  expect(await violationsIn(page, ".stage")).toEqual([]);
  const atAGlance = await playground.shareLink();
  await page.locator(".routing").getByRole("button", { name: "id + 1" }).click();
  await expect(playground.sentence).toContainText("id + 1");
  const inDetail = await playground.shareLink();

  await page.goto(atAGlance);
  await expect(playground.sentence).toContainText("Each WHEN takes its rows out of the stream");
  await page.goto(inDetail);
  await expect(playground.sentence).toContainText("id + 1");
});
