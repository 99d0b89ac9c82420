import { readFileSync } from "node:fs";
import { violationsIn } from "./axe.ts";
import { expect, test } from "./playground.ts";

async function openLesson({ page, playground }, title) {
  await playground.button("Lessons").click();
  await page.locator(".course-entry", { hasText: title }).click();
  await expect(page.getByRole("heading", { name: title })).toBeFocused();
}

async function predict({ page, playground }, choice) {
  await page.getByRole("radio", { name: choice, exact: true }).check();
  await playground.button("Run it and see").click();
}

async function expectAccessible(page) {
  expect(await violationsIn(page)).toEqual([]);
}

test("take a lesson: predict, watch, solve the challenge, and come back @firefox", async ({
  page,
  playground,
}) => {
  const app = { page, playground };
  const pane = page.locator(".lesson-pane");
  await openLesson(app, "One flag for a repeating value");
  await expect(page.getByRole("row", { name: "a isRepeating on" })).toHaveText(/7391$/);
  await expect(page.locator(".stage, .result, .note")).toHaveCount(0);
  await expect(playground.button("Watch")).toBeDisabled();
  await expectAccessible(page);

  await predict(app, "8, 4, 10, 2, with four additions");
  await expect(pane).toContainText("That reads the buffer and ignores the flag.");
  await expect(pane).toContainText("The answer: Four 8s, with one addition");
  await playground.expectResult(["8", "8", "8", "8"]);
  await playground.button("Turn the flag off").click();
  await playground.expectResult(["8", "4", "10", "2"]);
  await expect(playground.editor).toBeVisible();
  await expectAccessible(page);

  await playground.button("Try the challenge").click();
  await playground.typeSql("SELECT b + 8 FROM t");
  await playground.button("Check my change").click();
  await expect(pane).toContainText("Not yet: the run meets 2 of 3 goals.");
  await playground.typeSql("SELECT b + (a + 1) FROM t");
  await playground.button("Watch").click();
  await playground.button("Challenge").click();
  await playground.choose("batch size", "2");
  await playground.button("Check my change").click();
  await expect(pane).toContainText("you changed the batch size");
  await playground.choose("batch size", "8");
  await playground.button("Check my change").click();
  await expect(pane).toContainText("Solved.");

  await page.reload();
  await playground.expectResult(["18", "28", "38", "48"]);
  await playground.button("All lessons").click();
  await expect(page.locator(".course-entry", { hasText: "finished" })).toHaveText([/One flag/]);
  await expectAccessible(page);
});

test("progress and a link from before the course was reordered still count", async ({ page, playground }) => {
  const { progress, firstLesson } = JSON.parse(readFileSync("e2e/released-lessons.json", "utf8"));
  await page.evaluate((text) => {
    localStorage.setItem("vectorscope-progress", text);
    dispatchEvent(new Event("storage"));
  }, JSON.stringify(progress));
  await page.goto(firstLesson);
  await expect(page.getByRole("heading", { name: "1. Batches spread" })).toBeVisible();
  await playground.button("Watch").click();
  await expect(page.locator(".lesson-pane")).toContainText("You chose: 8, then 2");

  const live = page.locator(".lesson-live");
  await expect(live).toContainText("One loop computes a * 2");
  await expect(live).not.toContainText(/isRepeating|noNulls|isNull|LongCol|IF mode|whose|Druid|Scan|why/);

  await playground.button("All lessons").click();
  const entries = (state) => page.locator(".course-entry", { hasText: state });
  await expect(entries("finished")).toHaveText([/^22flatten/, /^AOne row too many/]);
  await expect(entries("begun")).toHaveText([/^1Batches/]);
});

test("take a lesson in the Vector lab", async ({ page, playground }) => {
  await openLesson({ page, playground }, "NULL lives beside the value");
  await predict({ page, playground }, "0000 1101, or 0x0D");
  await expect(page.locator(".picture")).toContainText("0x0d");
  await playground.button("Try the challenge").click();
  const cells = page.getByRole("gridcell");
  for (const row of [0, 2]) {
    await cells.nth(row).click();
    await page.keyboard.press("Delete");
  }
  await cells.nth(1).click();
  await page.keyboard.type("5\n");
  await expect(page.locator(".picture")).toContainText("0x0a");
  await playground.button("Check my change").click();
  await expect(page.locator(".lesson-pane")).toContainText("Solved.");
});

test("hunt a bug that nothing on the page names", async ({ page, playground }) => {
  await openLesson({ page, playground }, "The vanished NULL");
  await playground.expectResult(["40", "10", "0", "60"]);
  const status = page.locator(".lesson-pane").getByRole("status");
  const accuse = () => playground.button("This is the first wrong step").click();
  await accuse();
  await expect(status).toContainText("Look earlier");
  await expectAccessible(page);

  const titles = [];
  const last = Number((await playground.stepCount.textContent()).split("/")[1]);
  for (let step = last; step >= 1; step--) {
    await expect(playground.stepCount).toHaveText(`${step} / ${last}`);
    await expect(page.locator("body")).not.toContainText(/HIVE-|replay|Go to the first wrong|ask why/i);
    titles.unshift(await page.locator(".caption-title").textContent());
    await page.keyboard.press("ArrowLeft");
  }
  await accuse();
  await expect(status).toContainText("Look later");

  const culprit = titles.findIndex((title) => title.includes("IfExpr"));
  await page.getByRole("slider", { name: "Step" }).fill(String(culprit));
  await accuse();
  await expect(status).toContainText("Found it.");
  await playground.button("See what the bug was").click();
  await expect(page.locator(".replay-banner")).toContainText(
    /This is the first wrong step. Replaying: .*HIVE-17682/,
  );
});

test("write an exercise as text, and a student opens it from a link", async ({
  page,
  playground,
  browser,
}) => {
  const text = readFileSync("src/lessons/starter.md", "utf8").replace(
    "Counting around a NULL",
    "Week 3 <b>quiz</b>",
  );
  const faulty = text.replace("answer: 2", "answer: 5");
  await playground.button("Lessons").click();
  await page
    .getByLabel("Lesson file")
    .setInputFiles({ name: "quiz.md", mimeType: "text/markdown", buffer: Buffer.from(faulty) });
  await expect(page.getByRole("main")).toContainText("line 22: the engine answers 2, but no choice says so");
  await playground.button("Edit its text").click();
  await playground.button("Go to line 22").click();
  await page.getByLabel("Lesson text").fill(text.replace("engine: hive", "engine: hive\nstep: nope"));
  await expect(page.getByRole("main")).toContainText("Line 10: there is no step nope; the run has");
  await page.getByLabel("Lesson text").fill(text);
  await expect(page.getByText("The lesson runs. The engine's answer: 2")).toBeVisible();
  await expectAccessible(page);
  await playground.button("Copy lesson link").click();
  await expect(playground.button("Copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.reload();
  await expect(page.getByLabel("Lesson text")).toHaveValue(text);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    playground.button("Save as a file").click(),
  ]);
  expect(readFileSync(await file.path(), "utf8")).toBe(text);

  const student = await browser.newPage();
  await student.goto(link);
  await expect(student.getByRole("heading", { name: "Week 3 <b>quiz</b>" })).toBeFocused();
  await student.getByRole("radio").first().focus();
  await student.keyboard.press("ArrowDown");
  await student.keyboard.press("Enter");
  await expect(student.getByText("Right: 2")).toBeVisible();
  await student.getByRole("button", { name: "All lessons" }).click();
  await expect(student.getByRole("region", { name: "From files and links" })).toContainText("Week 3");
  await student.close();
});
