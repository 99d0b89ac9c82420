import { violationsIn } from "./axe.ts";
import { expect, test } from "./playground.ts";

test("step into a loop by mouse and keyboard, and change it with the flags", async ({ page, playground }) => {
  await playground.typeSql("SELECT id FROM t WHERE qty > 10");
  await playground.expectResult(["2", "4", "7", "8"]);
  await playground.goToStep("qty > 10");
  const loop = page.getByRole("region", { name: "The loop" });
  const [position, current] = [loop.getByRole("status"), loop.locator("[aria-current]")];
  const selected = playground.strip("selected", "selected[]");
  await expect(page.getByRole("link", { name: /^FilterLongColGreaterLongScalar/ })).toHaveAttribute(
    "href",
    /apache\/hive/,
  );

  await playground.button("Step in").click();
  await expect(position).toHaveText("row 0, turn 1 of 8");
  await expect(current).toContainText("4 > 10 → FALSE");
  await page.keyboard.press("Shift+ArrowRight");
  await expect(current).toContainText("selected[n++] = i");
  await expect(selected).toHaveText(["1", "", "", "", "", "", "", ""]);
  await playground.button("Next turn").click();
  await expect(current).toContainText("if qty.isNull[i]: continueyes");
  expect(await violationsIn(page, ".stage")).toEqual([]);

  await page.getByRole("switch", { name: "qty noNulls" }).click();
  await expect(loop.locator("s")).toHaveText("if qty.isNull[i]: continue");
  await expect(position).toHaveText("row 2, turn 3 of 8");
  await playground.button("Next turn").focus();
  await page.keyboard.press("Escape");
  await expect(position).toHaveText("8 turns");
  await expect(selected).toHaveText(["1", "3", "6", "7", "", "", "", ""]);
  await page.getByRole("switch", { name: "qty isRepeating" }).click();
  await expect(loop.locator("s").first()).toHaveText("for i in 0 .. size:");
  await expect(position).toHaveText("1 turn");

  await playground.typeSql("SELECT qty * 2 AS twice FROM t");
  await playground.goToStep("qty * 2");
  await expect(playground.strip("batch", "live rows")).toHaveCount(0);
  await playground.button("batch is not touched").click();
  await expect(playground.strip("batch", "live rows")).toHaveCount(8);
});

test("see one query vectorized and compiled, and find its operators in the WebAssembly @firefox", async ({
  page,
  playground,
}) => {
  await playground.button("SIMD").click();
  await playground.typeSql("SELECT CASE WHEN qty = 0 THEN -1 ELSE id * 100 / qty END FROM t");
  await expect(page.getByRole("treeitem").filter({ hasText: "id * 100" }).first()).toBeVisible();
  await playground.button("Compiled").click();
  await expect(playground.sentence).toContainText("3 vectors in between are never stored");
  await expect(playground.strip("never stored", "id * 100")).toHaveCount(8);
  await playground.expectResult(["25", "16", "NULL", "13", "71", "-1", "38", "32"]);

  await playground.button("WebAssembly").click();
  await page.locator(".listing-sql").getByRole("button", { name: "*" }).click();
  await expect(page.locator("code[data-pointed]", { hasText: "i32x4.mul" }).first()).toBeInViewport();
  expect(await violationsIn(page, ".stage")).toEqual([]);

  await page.reload();
  await expect(playground.button("Compiled")).toHaveAttribute("aria-pressed", "true");
  await playground.button("Vectorized").click();
  await expect(playground.button("WebAssembly")).toHaveCount(0);
});
