import { fill } from "./any-browser.ts";
import { violationsIn } from "./axe.ts";
import { expect, test } from "./playground.ts";

test("toggle both flags, edit the SQL, step each engine and open a real CSV @firefox", async ({
  page,
  playground,
}) => {
  await playground.expectResult(["1 4 eu 5 4", "2 12 us 5 5", "5 7 us 5 7", "8 25 us 5 5"]);
  await playground.goToStep("flatten rate");
  await expect(playground.sentence).toContainText("flatten saves the flags");

  await page.getByRole("switch", { name: "rate isRepeating" }).click();
  await playground.expectResult(["1 4 eu 5 4", "2 12 us 9 9", "5 7 us 1 7", "8 25 us 4 4"]);
  await page.getByRole("switch", { name: "qty noNulls" }).click();
  await playground.expectResult(["1 4 eu 5 4", "2 12 us 9 9", "3 1 eu 2 1", "5 7 us 1 7", "8 25 us 4 4"]);
  await expect(page.getByText("the NULL in row 2 reads as the value under it, 1")).toBeVisible();
  await page.getByRole("switch", { name: "qty noNulls" }).click();

  await playground.typeSql(
    "SELECT id, CASE WHEN qty > 20 THEN qty * 2 WHEN qty > 5 THEN rate END FROM t WHERE NOT id > 4",
  );
  const stepThrough = async (engine, expected) => {
    await playground.button(engine).click();
    await playground.stepsArrive();
    await expect(page.getByRole("tree")).toContainText(expected);
    await page.keyboard.press("Home");
    const total = Number((await playground.stepCount.innerText()).split("/")[1]);
    for (let step = 1; step <= total; step++) {
      await expect(playground.stepCount).toHaveText(`${step} / ${total}`);
      await expect(page.locator(".panel, .routing").first()).toBeVisible();
      await page.keyboard.press("ArrowRight");
    }
  };
  for (const [engine, step] of [
    ["Hive", "copy THEN"],
    ["Druid", "keep the others"],
    ["DataFusion", "keep as array 0"],
  ]) {
    await stepThrough(engine, step);
    await playground.expectResult(["1 NULL", "2 9", "3 NULL", "4 60"]);
  }

  await page.locator("input[type=file]").setInputFiles("node_modules/vega-datasets/data/birdstrikes.csv");
  await playground.button("Open table").click();
  await expect(page.getByText("10,000 rows and 14 columns")).toBeVisible();
  await expect(page.getByText("equals the row-by-row answer")).toBeVisible();
  await playground.typeSql(
    `SELECT count(*), count("Speed IAS in knots") FROM t WHERE "Wildlife Size" = 'Large'`,
  );
  await fill(page.getByRole("textbox", { name: "Batch", exact: true }), "1250");
  await expect(page.getByRole("tree")).toContainText("batch 1,250 of 1,250");
  for (const [engine, step] of [
    ["Hive", "WHERE"],
    ["Druid", "keep the matches"],
    ["DataFusion", "FilterExec"],
  ]) {
    await stepThrough(engine, step);
    await expect(page.getByRole("tree")).toContainText("batch 1,250 of 1,250");
    await playground.expectResult(["744 545"]);
  }
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no violation on any tab or tool, in the ${colorScheme} theme${colorScheme === "dark" ? " @long" : ""}`, async ({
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
      // A theme changes only colours.
      const rules = colorScheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
      expect.soft(await violationsIn(page, undefined, rules), button).toEqual([]);
    }
  });
}
