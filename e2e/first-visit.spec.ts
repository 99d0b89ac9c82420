/** What a newcomer meets, and how the rest unfolds. */
import { goBack } from "./any-browser.ts";
import { violationsIn } from "./axe.ts";
import { exported, pick } from "./files.ts";
import { expect, FIRST_VISIT, test } from "./playground.ts";

test.use(FIRST_VISIT);

/** Runs in the page. The names of all that can be operated, beside the tables and the step tree. */
function controls() {
  const kinds = "button, a[href], input, select, summary, .editor, .splitter, [role=switch]";
  return [...document.querySelectorAll(kinds)]
    .filter((each) => each.checkVisibility())
    .filter((each) => !each.parentElement.closest(".table-section, .result-section, .tree, .editor"))
    .map((each) => each.ariaLabel ?? each.textContent);
}

test("the first screen says what this is, is calm, and has three ways in @firefox", async ({
  page,
  playground,
}) => {
  const welcome = page.getByRole("region", { name: "Welcome" });
  await expect(welcome.getByRole("heading")).toContainText("Watch a database run SQL");
  await expect(playground.sentence).toContainText("Hive loads rows 0 to 7 as one batch");
  // The warnings arrive before the verdict does.
  await expect(page.getByText("equals the row-by-row answer")).toBeVisible();
  await expect(page.locator(".warning, .other-databases")).toHaveCount(0);
  for (const name of ["rate isRepeating", "qty noNulls"])
    await expect(page.getByRole("switch", { name })).toBeInViewport();
  const names = await page.evaluate(controls);
  expect(names.length, names.join(", ")).toBeLessThanOrEqual(30);
  expect(await violationsIn(page)).toEqual([]);

  await playground.button("Druid").click();
  await expect(page.getByText("Apache Druid is a database")).toBeVisible();
  await expect(playground.sentence).toContainText("Druid moves on to rows 0 to 7");

  await playground.button("Paste your SQL").click();
  await expect(page.getByRole("dialog")).toContainText("SQL");
  await page.keyboard.press("Escape");
  await welcome.getByRole("link", { name: "Take the tour" }).click();
  await expect(page).toHaveURL(/#tour/);
  await goBack(page);

  await page.clock.install();
  await playground.button("Play this query").click();
  await expect(welcome).toBeHidden();
  await page.clock.fastForward(20_000);
  await expect(playground.stepCount).not.toHaveText(/^[1-3] \//);
  await playground.button("Pause").click();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("navigation", { name: "Plan" })).toBeVisible();
});

test("a fold opens by itself for work that needs it, and stays open if the user opened it", async ({
  page,
  playground,
}) => {
  const open = page.locator(".options-button, .fold button").and(page.locator("[aria-expanded=true]"));
  const openWith = (fields) =>
    pick(
      page,
      "work.json",
      JSON.stringify({ version: 1, sql: "SELECT 1", engine: "hive", batchSize: 8, ...fields }),
    );
  await openWith({ settings: { ifMode: "good" } });
  await expect(open).toHaveText(["Options"]);
  await playground.choose("IF mode", "better");
  await expect(open).toHaveText(["Options"]);

  await pick(page, "mine.sql", "SELECT a FROM mine WHERE a > 1");
  await expect(page.getByRole("region", { name: "Pasted SQL" })).toBeVisible();
  await expect(open).toHaveCount(0);

  await openWith({ replay: ["HIVE-17682"] });
  await expect(open).toHaveText(["Debug"]);
  await expect(playground.replaySwitch("HIVE-17682")).toBeChecked();

  await playground.button("Work so far").click();
  await playground.button("Debug").click();
  await expect(open).toHaveText(["Work so far"]);
  await page.reload();
  await expect(page.getByText("kernel calls")).toBeVisible();
});

test("an example that is opened during play stays on its point", async ({ page, playground }) => {
  await expect(playground.sentence).toContainText("Hive loads rows 0 to 7");
  await playground.button("Play this query").click();
  await playground.button("Examples").click();
  await page.getByRole("button", { name: "Filtering moves nothing" }).click();
  await expect(playground.sentence).toContainText("a > 4");
  await expect(playground.button("Play")).toBeVisible();
  await expect(playground.sentence).toContainText("a > 4");
});

test("the gallery leads with pictures, is searched, and opens a bug where it goes wrong", async ({
  page,
  playground,
}) => {
  await playground.button("Examples").click();
  const gallery = page.getByRole("dialog");
  await expect(gallery.locator(".thumbnail").filter({ has: page.locator(".slot, .routing") })).toHaveCount(8);
  await page.keyboard.type("druid nvl");
  await expect(gallery.getByRole("status")).toHaveText("1 example found");
  await playground.button("NVL gives NULL for a value (druid#15587)").click();
  await expect(page.locator(".replay-banner")).toContainText("This is the first wrong step.");
  await expect(page.getByRole("treeitem", { selected: true })).toHaveText("put THEN back");
  await expect(page.getByRole("textbox", { name: "Batch" })).toHaveValue("2");
  await expect(page.locator("[data-blamed]")).toBeInViewport();
  expect(String(await exported(page, "Trace as Markdown"))).toContain(
    "switched on: NVL gives NULL for a value",
  );
});
