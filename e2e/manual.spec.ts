import { fill, goBack } from "./any-browser.ts";
import { violationsIn } from "./axe.ts";
import { expect, test } from "./playground.ts";

test("an error leads to the manual, which is searched, and leads back to the playground @firefox", async ({
  page,
  playground,
  request,
}) => {
  const heading = (name) => page.getByRole("main").getByRole("heading", { name });
  await playground.typeSql("SELECT region * 2 FROM t");
  await page.getByRole("link", { name: "See the manual" }).click();
  await expect(heading(/^Types/)).toBeInViewport();
  await expect(page).toHaveTitle("SQL · Vectorscope");
  expect(await violationsIn(page)).toEqual([]);
  await goBack(page);
  await expect(playground.editor).toContainText("region * 2");

  await page.getByRole("link", { name: "Manual", exact: true }).click();
  await fill(page.getByRole("searchbox"), "hive-18622");
  await page.getByRole("main").getByRole("link", { name: "Replayed bugs ›" }).click();
  await expect(heading(/HIVE-18622/)).toBeInViewport();
  await page.locator("div:has(> h3:has-text('HIVE-18622')) + p").getByRole("button").click();
  await expect(playground.editor).toContainText("IF(c, 10, 20)");

  const card = await page.locator("meta[property='og:image']").getAttribute("content");
  expect((await request.get(card)).headers()["content-type"]).toBe("image/png");
});
