import { violationsIn } from "./axe.ts";
import { expect, test } from "./playground.ts";

test("present with a clicker, and keep the result back until the class has voted", async ({
  page,
  playground,
}) => {
  await playground.goToStep("flatten rate");
  await page.setViewportSize({ width: 1280, height: 720 });
  await playground.button("Present").click();
  await expect(page.locator(".present-code mark")).toHaveText("rate");
  await page.keyboard.press("PageDown");
  await expect(playground.sentence).toContainText("qty already has a value");
  await page.keyboard.press("End");
  await expect(page.getByText("What is the result?")).toBeVisible();
  await expect(page.locator(".panel, .table")).toHaveCount(0);
  await page.keyboard.press("r");
  await expect(playground.strip("result", "fee")).toHaveText(["4", "5", "7", "5"]);
  await page.keyboard.press("Escape");

  await playground.button("Vector lab").click();
  await playground.button("Present").click();
  await expect(page.locator(".present-code mark")).toContainText("a.flatten(");
});

test("an embedded step runs inside another page", async ({ page, playground }) => {
  await playground.goToStep("pick per row");
  const link = await playground.shareLink();
  await page.setContent(`<iframe src="${link.replace("#", "?embed#")}" width="760" height="560"></iframe>`);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".caption-sentence")).toContainText("One loop picks rate");
  await frame.getByRole("button", { name: "Next" }).click();
  await expect(frame.locator(".caption-sentence")).toContainText("unFlatten");
  await expect(frame.getByRole("link", { name: "Open in Vectorscope" })).toBeVisible();
});

test("a shared link can be followed on a phone", async ({ page, playground }) => {
  await playground.goToStep("flatten rate");
  await page.setViewportSize({ width: 390, height: 760 });
  for (const part of [playground.sentence, playground.button("Next"), page.locator(".panel[data-focus]")]) {
    await expect(part).toBeInViewport();
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("terms explain themselves on focus", async ({ page, playground }) => {
  await playground.sentence.getByText("batch").focus();
  await expect(page.getByRole("tooltip")).toContainText("rows");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no violation on any tab or tool, in the ${colorScheme} theme`, async ({
    page,
    playground,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    const views = [
      ["Hive", ".panel"],
      ["Why this row?", ".truths"],
      ["Compare expressions", ".plain-table"],
      ["Try every encoding", ".plain-table"],
      ["Steps", ".panel"],
      ["Compare", ".compare-side"],
      ["Present", ".presentation .panel"],
      ["Exit", ".monaco-editor"],
      ["Examples", ".example"],
      ["Close", ".monaco-editor"],
      ["Vector lab", ".panel"],
      ["Lessons", "main"],
      ["Experiments", "main"],
    ];
    for (const [button, ready] of views) {
      await playground.button(button).click();
      await expect(page.locator(ready).first()).toBeVisible();
      expect.soft(await violationsIn(page), button).toEqual([]);
    }
  });
}
