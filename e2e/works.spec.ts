/** One work never leaks into another, and nothing from an earlier run passes for the current one. */
import { chooseFromMenu, exported, FIRST_RESULT, openOtherWay, openTable } from "./files.ts";
import { expect, Playground, test } from "./playground.ts";

async function reopen(page, text) {
  await openOtherWay(page, "Recent work");
  await page.getByRole("dialog").getByText(text).click();
}

test("renamed work comes back from an example with none of the example's text to undo", async ({
  playground,
  page,
}) => {
  await playground.typeSql("SELECT sum(qty) FROM t");
  await playground.button("Examples").click();
  await page.getByRole("dialog").getByText("AND is no guard", { exact: true }).click();
  await expect(playground.editor).not.toContainText("sum(qty)");
  await playground.editor.click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.editor).not.toContainText("sum(qty)");

  await openOtherWay(page, "Recent work");
  await page.getByRole("button", { name: /^Rename Table of id/ }).click();
  await page.keyboard.type("Totals\n");
  await page.getByRole("dialog").getByText("Totals").click();
  await playground.expectResult(["96"]);
  await playground.editor.click();
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(" WHERE id = 1");
  await playground.expectResult(["4"]);
});

test("a shrunk VALUES case and a lab example open as new work, and a file opens with no replay @long", async ({
  playground,
  page,
}) => {
  await playground.typeSql("SELECT IF(a = a, 10, 20) FROM (VALUES (4), (NULL), (30)) AS v(a)");
  await playground.replaySwitch("HIVE-18622").click();
  await playground.button("Try every encoding").click();
  await playground.button("Open this case at its first wrong step").click();
  await expect(page.getByText("This is the first wrong step.")).toBeVisible();
  await expect(playground.editor).toContainText("FROM t AS v(a)");
  await playground.button("Bring back what I had").click();
  await expect(playground.editor).toContainText("VALUES");
  await expect(playground.cell(7, 1)).toHaveText("25");

  await openTable(playground, "mine.csv", "a\n5");
  await expect(playground.replaySwitch("HIVE-18622")).not.toBeChecked();

  await playground.button("Vector lab").click();
  await playground.typeSql("// my notes");
  await chooseFromMenu(page, "Lab examples", /^take/);
  await expect(playground.editor).not.toContainText("my notes");
  await reopen(page, "my notes");
  await expect(playground.editor).toContainText("my notes");
});

test("a tab that only steps does not hide another tab's edit @long", async ({
  playground,
  page,
  context,
}) => {
  await playground.typeSql("SELECT max(id) FROM t");
  await playground.expectResult(["8"]);
  const second = new Playground(await context.newPage());
  await second.page.goto("./");
  await second.expectResult(["8"]);
  await playground.typeSql("SELECT min(id) FROM t");
  await playground.expectResult(["1"]);
  await second.button("Back").click();
  await second.button("Druid").click();
  await second.page.goto("about:blank");
  await page.goto("about:blank");

  const third = new Playground(await context.newPage());
  await third.page.goto("./");
  await third.expectResult(["1"]);
});

test("edits whose writes never finish survive a reload, with no question asked @firefox @long", async ({
  playground,
  page,
}) => {
  const questions = [];
  page.on("dialog", (dialog) => dialog.accept(String(questions.push(dialog.type()))));
  await page.evaluate(() => {
    IDBObjectStore.prototype.getAllKeys = () => ({});
  });
  await playground.typeSql("SELECT sum(qty) FROM t");
  await playground.cell(0, 1).click();
  await page.keyboard.type("104\n");
  await page.reload();
  await playground.expectResult(["196"]);
  expect(questions).toEqual([]);

  // This browser refuses to make storage persistent, which is said on the first return only.
  await expect(page.getByRole("status").filter({ hasText: "may clear saved work" })).toBeVisible();
  await page.reload();
  await expect(playground.editor).toBeVisible();
  await openOtherWay(page, "Recent work");
  await expect(page.getByRole("dialog")).toContainText("may clear saved work");
  await expect(page.getByText("may clear saved work")).toHaveCount(1);
});

test("while the query cannot run, the picture, its export and Compare are what they say", async ({
  playground,
  page,
}) => {
  await playground.cell(0, 1).click();
  await page.keyboard.type("4x\n");
  await playground.button("Druid").click();
  await expect(page.getByRole("tree")).not.toContainText("unFlatten");
  await expect(page.getByText("Whole query")).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+z");
  await playground.expectResult(FIRST_RESULT);

  await playground.typeSql("SELECT nope FROM t");
  await expect(page.getByRole("alert").filter({ hasText: "no column" })).toBeVisible();
  const markdown = String(await exported(page, "Trace as Markdown"));
  expect(markdown).toContain("CASE WHEN qty > 10");
  expect(markdown).not.toContain("nope");

  await playground.button("Compare").click();
  await expect(page.getByRole("region", { name: "Right side" })).toContainText("Out of date");
  await page.reload();
  await expect(page.getByText("The steps appear here once the query can run.")).toBeVisible();
  await expect(playground.button("Stop comparing")).toBeVisible();
});

test("a link from Compare opens the same pair of steps", async ({ playground, page }) => {
  await playground.button("Row by row").click();
  await expect(page.getByRole("tree")).not.toContainText("unFlatten");
  await playground.button("Compare").click();
  const slider = page.getByRole("slider", { name: "Step" });
  await expect(page.getByRole("region", { name: "Right side" })).toBeVisible();
  await slider.fill("0");
  // Go on until a step moves the right side alone.
  const leftCaption = () => playground.sentence.textContent();
  let before = "";
  do {
    before = await leftCaption();
    await playground.button("Next").click();
  } while ((await leftCaption()) !== before);
  const place = await slider.inputValue();
  const link = await playground.shareLink();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(slider).toHaveValue(place);
});

test("a half-done challenge is there on return, from the course and from Recent work @long", async ({
  playground,
  page,
}) => {
  const lesson = page.locator(".course-entry", { hasText: "One flag for a repeating value" });
  await playground.typeSql("SELECT sum(qty) FROM t");
  await playground.button("Lessons").click();
  await lesson.click();
  await page.getByRole("radio").first().check();
  await playground.button("Run it and see").click();
  await playground.button("Try the challenge").click();
  await expect(playground.button("Check my change")).toBeVisible();
  await playground.typeSql("SELECT b + 1 FROM t");
  await playground.button("All lessons").click();
  await page.reload();
  await lesson.click();
  await playground.button("Challenge").click();
  await playground.expectResult(["11", "21", "31", "41"]);

  await playground.button("Reset").click();
  await playground.button("Watch").click();
  await playground.button("Challenge").click();
  await expect(playground.button("Check my change")).toBeVisible();
  await expect(playground.editor).not.toContainText("b + 1 FROM");
  await reopen(page, "SELECT b + 1 FROM t");
  await playground.expectResult(["11", "21", "31", "41"]);
  await expect(playground.button("Check my change")).toBeVisible();
  await reopen(page, "sum(qty)");
  await playground.expectResult(["96"]);
});

test("the lesson editor shares the question, and an embedded lesson stores nothing", async ({
  playground,
  page,
}) => {
  await playground.button("Lessons").click();
  await playground.button("Write a lesson").click();
  await playground.button("Share this step").click();
  await expect(page.getByRole("dialog")).toContainText("can read the answers");
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await playground.button("Share the draft").click();
  await expect(page.getByRole("dialog")).toContainText("with every answer in view");

  await page.goto(link.replace("#", "?embed#"));
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  const before = await stored();
  await page.getByRole("radio", { name: "2", exact: true }).check();
  await playground.button("Run it and see").click();
  await expect(page.getByText("Right: 2")).toBeVisible();
  expect(await stored()).toEqual(before);
});
