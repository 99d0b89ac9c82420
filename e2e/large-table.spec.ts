import { paste, pickPath } from "./files.ts";
import { expect, test } from "./playground.ts";

test("three million rows open, scroll, step on a far batch, take edits and come back @long", async ({
  playground,
  page,
}) => {
  test.slow();
  const patiently = { timeout: 60_000 };
  await playground.button("DataFusion").click();
  await pickPath(page, "node_modules/vega-datasets/data/flights-3m.parquet");
  await playground.button("Open table").click();
  await expect(page.getByText("3,000,000 rows and 5 columns")).toBeVisible();
  await playground.typeSql("SELECT delay FROM t WHERE delay > 99999");

  await playground.cell(1, 1).hover();
  await page.mouse.wheel(0, 520);
  await expect(playground.cell(21, 1)).toBeInViewport();
  await page
    .getByRole("grid")
    .evaluate(({ parentElement }) => parentElement.scrollTo(0, parentElement.scrollHeight));
  await expect(playground.cell(2_999_999, 1)).toBeInViewport();
  await page.getByLabel("Jump to row", { exact: true }).fill("2,500,000");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("treeitem").filter({ hasText: "batch 2,442 of 2,930" })).toBeVisible(patiently);
  // A result or a warning that arrives after the jump resizes the grid, as this does.
  const { width, height } = page.viewportSize();
  for (const change of [300, -100, 0]) {
    const before = await page.locator(".grid").boundingBox();
    await page.setViewportSize({ width, height: height + change });
    await expect.poll(() => page.locator(".grid").boundingBox()).not.toEqual(before);
    await expect(playground.cell(2_500_000, 0)).toBeInViewport();
  }
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("123456\n");
  await playground.expectResult(["123456"]);

  // Each row is still being added when the next key comes.
  await page.keyboard.press("ControlOrMeta+ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("200001\n200002\n");
  await playground.expectResult(["123456", "200001", "200002"]);

  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await expect(page.getByText("up to 200,000 cells at once")).toBeVisible();
  await page.locator("button.column-title", { hasText: "delay" }).click();
  await page.getByRole("dialog").getByLabel("Type").selectOption("INT");
  await playground.button("Apply").click();
  await expect(page.locator("button.column-title", { hasText: "delay" })).not.toContainText(
    "BIGINT",
    patiently,
  );
  await expect(page.getByText("equals the row-by-row answer")).toBeVisible(patiently);

  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await playground.expectResult(["123456", "200001", "200002"]);
});

test("a table with its header, pasted into the grid, is offered as a new table", async ({
  playground,
  page,
}) => {
  await playground.cell(0, 0).click();
  await paste(page, "city\tsize\nOslo\t7\n");
  await playground.button("Open table").click();
  await playground.expectResult(["Oslo 7"]);
});
