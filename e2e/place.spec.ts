/** The user's place is kept, and what they ask to see is in view. */
import { deflateSync } from "node:zlib";
import { expect, NEGATED, test } from "./playground.ts";

test.use({ hasTouch: true });

const HUNDRED = [{ name: "n", type: "INT", values: Array.from({ length: 100 }, (_, row) => row - 70) }];

function linkTo(scenario) {
  return `#scenario=${deflateSync(JSON.stringify(scenario)).toString("base64url")}`;
}

async function open(page, scenario) {
  await page.goto("about:blank");
  await page.goto(`./${linkTo(scenario)}`);
}

test("the step comes back after an error, an empty batch or another engine", async ({ page, playground }) => {
  const current = page.getByRole("treeitem", { selected: true });
  const sqlWith = (test) =>
    `SELECT *, CASE WHEN qty > 10 THEN rate ELSE qty END AS fee FROM t WHERE NOT (region = 'ap' OR ${test})`;
  await playground.goToStep("unFlatten rate");
  const label = await current.textContent();
  await playground.typeSql(sqlWith("10 / qty = 0"));
  await expect(current).toContainText("error");
  await playground.typeSql(sqlWith("qty = 0"));
  await expect(current).toHaveText(label);

  await playground.button("Row by row").click();
  await expect(current).not.toHaveText(label);
  await playground.button("Hive").click();
  await expect(current).toHaveText(label);

  await playground.choose("batch size", "2");
  await playground.button("Later batch").focus();
  await page.keyboard.press("Enter");
  await expect(current).not.toHaveText(label);
  for (const _ of [1, 2, 3]) await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Batch" })).toHaveValue("4");
  await expect(playground.button("Later batch")).toBeFocused();
  await playground.button("Earlier batch").click({ clickCount: 3 });
  await expect(page.getByRole("textbox", { name: "Batch" })).toHaveValue("1");
  await expect(current).toHaveText(label);

  await page.getByRole("switch", { name: "id noNulls" }).click();
  await page.keyboard.press("ArrowRight");
  await expect(current).not.toHaveText(label);
});

test("a row that is gone to is in view", async ({ page, playground }) => {
  const slotsOf = (row) => page.locator(`.picture .slot[data-row="${row}"]`);
  await open(page, { columns: HUNDRED, sql: "SELECT 7 / n FROM t", batchSize: 1024, step: 0 });
  await playground.button("Go to the step that failed").click();
  await expect(slotsOf(70).last()).toHaveText("0");

  await playground.typeSql("SELECT n FROM t WHERE n % 2 = 0");
  await playground.goToStep("batch 1");
  await page.getByRole("spinbutton", { name: "Go to row" }).fill("60");
  await playground.goToStep("at a glance");
  await playground.goToStep("output");
  await expect(slotsOf(60)).toHaveText("-10");
  await page.getByRole("spinbutton", { name: "Go to row" }).fill("40");
  await expect(slotsOf(40)).toHaveText("-30");
  await page.getByRole("textbox", { name: "Jump to row" }).fill("96");
  await page.keyboard.press("Enter");
  await expect(page.locator(".slot[data-followed]")).toHaveText("26");
  await expect(page.getByRole("table", { name: "Result" }).locator("[data-followed]")).toHaveText("26");
});

test("a pinned row is followed into its group, and to the step that drops it", async ({
  page,
  playground,
}) => {
  const marked = page.locator(".picture .slot[data-followed]");
  await playground.typeSql("SELECT region, sum(qty) FROM t WHERE id > 1 GROUP BY region ORDER BY 2");
  await playground.choose("batch size", "4");
  await playground.cell(6, 0).hover();
  await playground.button("Follow row 6").click();
  await expect(page.getByRole("table", { name: "Result" }).locator("[data-followed]")).toHaveText("ap18");
  await page.getByRole("button", { name: "of the result" }).click();
  await expect(marked).toHaveText(["ap", "18"]);

  await playground.cell(0, 0).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Follow this row" }).click();
  await page.getByRole("status").getByRole("button", { name: "Filter" }).click();
  await expect(marked.first()).toHaveAttribute("data-row", "0");
  await playground.button("Stop following").click();
  await expect(page.locator("[data-followed]")).toHaveCount(0);
});

test("Compare labels and rings the first wrong step", async ({ page, playground }) => {
  await playground.typeSql(NEGATED);
  await playground.button("Druid").click();
  await playground.replaySwitch("druid#17655").click();
  await playground.button("Compare").click();
  await playground.button("Go to the first wrong step").click();
  const left = page.getByRole("region", { name: "Left side" });
  await expect(left).toContainText("This is the first wrong step");
  await expect(left.locator("[data-blamed]")).toBeInViewport();
});

test("a crash is reported once", async ({ page }) => {
  await open(page, {
    columns: [
      { name: "c", type: "BIGINT", values: [1, 0, 1, 0] },
      { name: "s", type: "VARCHAR", values: ["b", "b", "b", "b"], isRepeating: true },
    ],
    sql: "SELECT CASE WHEN c = 1 THEN 'one' ELSE replace(upper(s), 'B', 'two') END AS v FROM t",
    replay: ["HIVE-28880"],
  });
  const result = page.locator(".result");
  await expect(result).toContainText("There is no answer");
  expect((await result.textContent()).match(/AssertionError/g)).toHaveLength(1);
});

test("an embedded step never scrolls its host", async ({ page, playground }) => {
  await playground.goToStep("qty > 10");
  const link = (await playground.shareLink()).replace("#", "?embed#");
  await page.setContent(
    `<div style="height: 3000px"></div><iframe src="${link}" width="500" height="420"></iframe>`,
  );
  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".panel").first()).toBeVisible();
  // A real click would scroll to the button first.
  for (const step of [11, 12, 13]) {
    await frame.getByRole("button", { name: "Next" }).dispatchEvent("click");
    await expect(frame.locator(".step-count")).not.toHaveText(new RegExp(`^${step - 1} /`));
  }
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("a phone shows one pane at a time, and follows a swipe", async ({ page, playground, context }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await open(page, { columns: HUNDRED, sql: "SELECT n + 1 FROM t", batchSize: 1024, step: 2 });
  const touch = await context.newCDPSession(page);
  const swipeLeft = async (element) => {
    const { y } = await element.boundingBox();
    for (const [type, x] of [["touchStart", 300], ["touchMove", 200], ["touchMove", 100], ["touchEnd"]])
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: y + 10 }] : [] });
  };
  await expect(page.locator(".overview")).toBeVisible();
  await swipeLeft(page.locator(".picture-scroll"));
  await expect(page.locator(".row-number").first()).not.toHaveText("0");
  await expect(playground.stepCount).toHaveText(/^3 \//);
  await swipeLeft(playground.sentence);
  await expect(playground.stepCount).toHaveText(/^4 \//);

  await playground.button("SQL").click();
  await expect(playground.editor).toBeInViewport({ ratio: 1 });
  await playground.button("Outline").click();
  await playground.button("Why this row?").click();
  await expect(playground.sentence).toBeInViewport({ ratio: 1 });
  await playground.button("Steps").click();
  await playground.button("Compare").click();
  for (const side of ["Left picture", "Right picture"])
    await expect(page.getByRole("region", { name: side }).locator(".slot").first()).toBeInViewport();
});
