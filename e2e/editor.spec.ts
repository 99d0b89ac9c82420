import { expect, test } from "./playground.ts";

/** The middle of a piece of the SQL, on screen. */
function pointOf(playground, text) {
  return playground.editor.evaluate((editor, wanted) => {
    const walker = document.createTreeWalker(editor.querySelector(".view-lines"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(wanted));
    const range = new Range();
    range.setStart(walker.currentNode, walker.currentNode.data.indexOf(wanted));
    range.setEnd(walker.currentNode, range.startOffset + wanted.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    return [x + width / 2 - 1, y + height / 2];
  }, text);
}

test("broken SQL is underlined, and the last good run stays @firefox", async ({ page, playground }) => {
  // Without a click, which would go to the step of the expression under it.
  await playground.editor.getByRole("textbox").press("ControlOrMeta+a");
  await page.keyboard.insertText("SELECT regoin FROM t");
  await expect(page.locator(".note[role=alert]")).toHaveText("no column regoin; did you mean region?");
  await expect(page.locator(".squiggly-error")).toBeVisible();
  await expect(page.locator(".caption")).toContainText("Out of date");
  await expect(playground.sentence).toContainText("Hive loads");
  await playground.button("Druid").click();
  await expect(page.locator(".caption")).toContainText(/VectorCursor.*Out of date/);
  await playground.typeSql("SELECT region FROM t LIMIT 1");
  await playground.expectResult(["eu"]);
  await expect(page.getByText("Out of date")).toHaveCount(0);
});

test("complete columns, functions and keywords @firefox", async ({ page, playground }) => {
  await playground.typeSql("SELECT ");
  for (const [typed, offered] of [
    ["upp", "upper"],
    ["reg", "region"],
  ]) {
    await page.keyboard.type(typed);
    await expect(page.locator(".suggest-widget .focused")).toContainText(offered);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("End");
  await page.keyboard.type(" FROM t LIMI");
  await expect(page.locator(".suggest-widget .focused")).toContainText("LIMIT");
  await page.keyboard.press("Tab");
  await page.keyboard.type(" 2");
  await playground.expectResult(["EU", "US"]);

  await playground.typeSql("SELECT id FROM t WHERE qty IS ");
  await page.keyboard.type("null");
  await expect(page.locator(".suggest-widget .focused")).toBeVisible();
  await page.keyboard.type("\nLIMIT 1");
  await playground.expectResult(["3"]);
});

test("the SQL can still be undone after a visit to another tab", async ({ page, playground }) => {
  await playground.typeSql("SELECT(1)");
  await playground.button("Vector lab").click();
  await playground.button("Query").click();
  await playground.editor.click();
  await expect(async () => {
    await page.keyboard.press("ControlOrMeta+z");
    await expect(playground.editor).toContainText("fee", { timeout: 200 });
  }).toPass();
});

test("hover gives the type and this batch's values, and a click goes to the step", async ({
  page,
  playground,
}) => {
  const hover = page.locator(".monaco-hover:not(.hidden)");
  // A pointer that arrives while the editor is still starting is not noticed until it moves again.
  await expect(async () => {
    await page.mouse.move(0, 0);
    await page.mouse.move(...(await pointOf(playground, ">")));
    await expect(hover).toContainText("qty > 10 : BOOLEAN", { timeout: 3000 });
  }).toPass();
  await expect(hover).toContainText(/row 1\s+TRUE\s*row 2\s+not evaluated/);

  await page.mouse.move(0, 0);
  await expect(hover).toBeHidden();
  await page.mouse.click(...(await pointOf(playground, "'eu'")));
  await expect(playground.sentence).toContainText("Keep the rows where region IN ('eu', 'us')");
  await expect(page.locator(".step-span").first()).toBeVisible();
});

test("a run-time error leads to its step, and the result says who would not fail", async ({
  page,
  playground,
}) => {
  await playground.choose("batch size", "2");
  await playground.typeSql("SELECT 60 / qty FROM t WHERE id > 3");
  await playground.button("Go to the step that failed").click();
  await expect(playground.sentence).toHaveText("60 / qty fails on row 5, where qty is 0: division by zero.");
  await expect(page.getByRole("tree")).toContainText("batch 3 of 4");
  await expect(page.locator(".other-databases")).toContainText("Hive and DuckDB would not fail");
  await playground.choose("whose answers", "Hive");
  await playground.expectResult(["2", "8.571428571428571", "NULL", "3.3333333333333335", "2.4"]);
});
