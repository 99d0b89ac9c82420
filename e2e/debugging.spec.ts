/** A contributor chasing a wrong result, and a data engineer puzzled by one. */
import { violationsIn } from "./axe.ts";
import { expect, NEGATED, test } from "./playground.ts";

async function openExample(playground, title) {
  await playground.button("Examples").click();
  await playground.page.getByRole("dialog").getByRole("button", { name: title }).click();
}

function outcomeOf(page, sql) {
  const header = page.getByRole("rowheader").filter({ hasText: new RegExp(`^(\\w+( ✓)?)? ${sql}$`) });
  return page.locator(".truths tr", { has: header }).locator(".truths-chosen");
}

test("paste VALUES, and set flags, hidden slots and batch boundaries by hand", async ({
  page,
  playground,
}) => {
  await playground.typeSql("SELECT a + 1 FROM (VALUES (1), (NULL), (3)) v(a) WHERE a > 1");
  await playground.goToStep("a + 1");
  await expect(page.getByText("selected = [2]")).toBeVisible();

  await playground.typeSql("SELECT qty + 1 FROM t");
  await playground.cell(1, 1).click();
  await page.keyboard.press("Shift+Delete");
  await playground.choose("batch size", "2");
  await playground.goToStep("batch 1 of 4");
  await expect(playground.strip("qty", "vector[]")).toHaveText(["4", "12"]);
  await expect(playground.strip("qty", "isNull[]")).toHaveText(["0", "1"]);
});

test("a later batch finds an earlier one's leftovers in a reused buffer", async ({ page, playground }) => {
  await playground.choose("batch size", "4");
  await playground.typeSql("SELECT id * 100 AS big FROM t WHERE id <> 6");
  await playground.button("Later batch").click();
  await playground.goToStep("id * 100");
  await expect(page.locator(".panel[data-focus] [data-kind=values] [data-mark=stale]")).toHaveText(["200"]);
});

test("a wrong answer leads straight to its first wrong step and slot, and to upstream", async ({
  page,
  playground,
}) => {
  await playground.typeSql(NEGATED);
  await playground.button("Druid").click();
  await playground.replaySwitch("druid#17655").click();
  await expect(page.getByText("The result has 5 rows, but row by row it has 4.")).toBeVisible();
  await playground.goToStep("plan");
  await playground.button("Go to the first wrong step").click();
  await expect(page.getByText("This is the first wrong step.")).toBeVisible();
  await expect(page.getByRole("treeitem", { selected: true })).toHaveText("qty = 0");
  await expect(page.locator(".caption-title")).toContainText(
    "LongVectorValueMatcher.match(mask, includeUnknown = false)",
  );
  await expect(page.locator("[data-blamed]")).toHaveCount(1);

  await page.getByRole("button", { name: "druid#17655" }).click();
  await expect(page.getByRole("link", { name: "druid#17655" })).toHaveAttribute(
    "href",
    /apache\/druid\/.*17655/,
  );
  await page.keyboard.press("Escape");
  await playground.button("Switch off").click();
  await expect(page.getByText("equals the row-by-row answer")).toBeVisible();
});

test("trying every encoding finds a bug that the table hides, and shrinks it", async ({
  page,
  playground,
}) => {
  await playground.typeSql("SELECT IF(qty > id, 10, 20) FROM t");
  await playground.button("Try every encoding").click();
  await expect(playground.sentence).toContainText("right in all");
  await playground.replaySwitch("HIVE-18622").click();
  await expect(playground.sentence).toContainText("wrong in");
  await expect(page.getByText("Shrunk to 1 row")).toBeVisible();
  await playground.button("Open this case at its first wrong step").click();
  await expect(page.getByText("This is the first wrong step.")).toBeVisible();
});

test("switch one fast path off, side by side, and compare the copying", async ({ page, playground }) => {
  await playground.button("DataFusion").click();
  await playground.goToStep("project [");
  await playground.button("Compare").click();
  const [left, right] = ["Left side", "Right side"].map((name) => page.getByRole("region", { name }));
  await right.getByRole("button", { name: /^whose steps:/ }).click();
  await page.getByRole("menuitemradio", { name: /^DataFusion/ }).click();
  await right.getByRole("button", { name: /^optimizations/ }).click();
  await page.getByRole("menuitemcheckbox", { name: /^projection/i }).click();
  await page.keyboard.press("Escape");

  const copied = (side) =>
    side
      .getByRole("row", { name: /^whole query/ })
      .getByRole("cell")
      .nth(3);
  await expect(copied(left)).toHaveText("28");
  await expect(copied(right)).toHaveText("36");
  await expect(left.locator(".caption")).toContainText("2 columns instead of 4");
  await playground.button("Next").click();
  await expect(left.locator(".badge", { hasText: "cells copied" })).toHaveText("4 cells copied");
  await expect(right.locator(".badge", { hasText: "cells copied" })).toHaveText("8 cells copied");
});

test("one query at three batch sizes does the same work in fewer calls", async ({ page, playground }) => {
  await playground.typeSql("SELECT id * 2 + qty FROM t");
  for (const [size, calls] of [
    ["1", 16],
    ["4", 4],
    ["8", 2],
  ]) {
    await playground.choose("batch size", size);
    await expect(page.getByText(`Whole query: ${calls} calls`)).toBeVisible();
  }
});

test("click a missing row, and get the NULL responsible and four different marks", async ({
  page,
  playground,
}) => {
  await playground.typeSql(NEGATED);
  await playground.button("Why row 2?").click();
  await expect(playground.sentence).toHaveText(
    "Row 2 is dropped because qty is NULL, so qty = 0 is UNKNOWN, and NOT keeps it UNKNOWN.",
  );
  await expect(outcomeOf(page, "region = 'ap'")).toHaveText("FALSE");
  await expect(outcomeOf(page, "qty = 0")).toHaveText("UNKNOWN");
  await expect(outcomeOf(page, "qty > 10")).toHaveText("not evaluated");

  await page.getByRole("table", { name: "Result" }).getByText("25").click();
  await expect(playground.sentence).toContainText("Row 7 is kept, and fee is 5");
  await expect(outcomeOf(page, "qty > 10")).toHaveText("TRUE");
  await playground.button("Go to the Hive step that decided it").click();
  await expect(page.getByRole("treeitem", { selected: true })).toHaveText("qty > 10");
});

test("a warning previews its fix, in the page and as a quick fix", async ({ page, playground }) => {
  await playground.typeSql("SELECT id FROM t WHERE qty = NULL");
  await expect(page.locator(".warning")).toContainText("is UNKNOWN for every row");
  await playground.button("Preview a fix").click();
  await expect(page.locator(".fix li")).toHaveText(["row 2: dropped → kept"]);
  await playground.button("Use IS NULL").click();
  await playground.expectResult(["3"]);

  await playground.typeSql("SELECT id FROM t WHERE id < 3 AND id NOT IN (1, NULL)");
  await expect(page.locator(".squiggly-warning").first()).toBeVisible();
  await page.keyboard.press("ControlOrMeta+.");
  await expect(page.locator(".action-widget").first()).toContainText("Take the NULL out (changes 1 row: 1)");
  await page.keyboard.press("Enter");
  await playground.expectResult(["2"]);
});

test("compare two expressions row by row, and search for a row that parts them", async ({
  page,
  playground,
}) => {
  await playground.button("Compare expressions").click();
  const compare = async (a, b) => {
    await page.getByRole("textbox", { name: "A", exact: true }).fill(a);
    await page.getByRole("textbox", { name: "B", exact: true }).fill(b);
  };
  await compare("NOT (qty > 1 AND id > 1)", "qty <= 1 OR id <= 1");
  await expect(playground.sentence).toContainText("found no difference. That is not a proof.");
  await compare("id <> 1", "id IS DISTINCT FROM 1");
  await playground.button("Add that row to the table").click();
  await expect(playground.sentence).toContainText("differ on 1 of the table's 9 rows");
});

test("see which row and subexpression fail, eagerly and not lazily", async ({ page, playground }) => {
  await openExample(playground, "Unless it is eager");
  await expect(playground.sentence).toHaveText(
    "n / d fails on row 1, where n is 7 and d is 0: division by zero.",
  );
  await expect(page.getByText(/Both are allowed: .* eagerly/)).toBeVisible();
  await playground.choose("IF mode", "better");
  await playground.expectResult(["10 2 5", "7 0 NULL", "9 3 3", "8 4 2"]);
});

test("real DuckDB checks our model of it @firefox", async ({ page, playground }) => {
  await playground.button("Ask DuckDB").click();
  await expect(playground.sentence).toContainText("agrees on every cell", { timeout: 60_000 });
  await playground.typeSql("SELECT id / 2, NVL(`region`, '-') FROM t WHERE id < 3");
  await expect(page.getByRole("cell", { name: "0.5", exact: true })).toBeVisible();
  await expect(page.locator("td[data-differs]")).toHaveCount(0);
  await playground.typeSql("id + 9223372036854775807");
  await expect(playground.sentence).toContainText("fails too");
});

test("see why databases disagree, step through two, and make the query portable", async ({
  page,
  playground,
}) => {
  await playground.typeSql("SELECT id / 2 AS half FROM t WHERE id < 3 AND 'b' ~ 'b'");
  await playground.button("See why").click();
  await expect(playground.sentence).toContainText("Hive, Spark and DuckDB differ from DataFusion");
  await expect(page.locator(".difference")).toContainText("id / 2 is 0 in DataFusion, but 0.5 in Hive");
  expect(await violationsIn(page, ".tool")).toEqual([]);
  await playground.button("Step through both").click();
  await expect(page.getByRole("region", { name: "Right side" })).toContainText("whose answers: Hive");
  await playground.button("Stop comparing").click();
  await playground.button("On each database").click();
  await playground.button("Preview a portable rewrite").click();
  await playground.button("Use this rewrite").click();
  await expect(playground.sentence).toContainText("All five give the same answer");
});

test("the function reference follows the chosen database", async ({ page, playground }) => {
  await playground.button("Functions").click();
  await page.getByRole("searchbox", { name: "Search the functions" }).fill("nvl");
  const first = page.locator(".function").first();
  await expect(first).toContainText("→ none");
  await playground.choose("whose answers", "PostgreSQL");
  await expect(first).toContainText("PostgreSQL has no nvl, and writes coalesce(a, b).");
});
