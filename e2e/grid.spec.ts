import { fill } from "./any-browser.ts";
import { expect, test } from "./playground.ts";

test("build columns as in a spreadsheet @firefox", async ({ page, playground }) => {
  const { keyboard } = page;
  await playground.typeSql("SELECT qty, region FROM t WHERE id <= 3");

  await test.step("type, move by keyboard, and tell NULL from the empty string", async () => {
    await playground.cell(0, 1).click();
    await keyboard.type("9007199254740993");
    await keyboard.press("Tab");
    await keyboard.press("Delete");
    await keyboard.press("ArrowDown");
    await keyboard.type("''");
    await keyboard.press("Enter");
    await keyboard.press("F2");
    await keyboard.press("End");
    await keyboard.type("ro");
    await keyboard.press("Enter");
    await playground.expectResult(["9007199254740993 NULL", "12 ''", "NULL euro"]);
  });

  await test.step("a bad cell says why and keeps what was typed", async () => {
    await playground.cell(1, 1).click();
    await keyboard.type("12x\n");
    await expect(page.getByRole("alert").filter({ hasText: "12x" })).toContainText("a whole number");
    await expect(playground.cell(1, 1)).toHaveText("12x");
    await expect(page.getByText("Out of date").first()).toBeVisible();
    await keyboard.press("ControlOrMeta+z");
    await expect(playground.cell(1, 1)).toHaveText("12");
    await playground.button("Redo").click();
    await expect(playground.cell(1, 1)).toHaveText("12x");
  });

  await test.step("retyping the column makes it good", async () => {
    await page.getByRole("grid").getByRole("button", { name: /^qty/ }).click();
    await page.getByLabel("Type").selectOption("VARCHAR");
    await playground.button("Apply").click();
    await playground.expectResult(["9007199254740993 NULL", "12x ''", "NULL euro"]);
  });

  await test.step("a pasted block grows the table", async () => {
    await page.evaluate(() => navigator.clipboard.writeText('3\t1.5\r\n\t""\r\n'));
    await playground.cell(7, 3).click();
    await keyboard.press("ControlOrMeta+v");
    await playground.typeSql("SELECT id, c5 FROM t WHERE c5 IS NOT NULL");
    await playground.expectResult(["8 1.5"]);
    await expect(playground.cell(8, 0)).toHaveText("NULL");
  });

  await test.step("add, rename and delete columns and rows", async () => {
    await playground.button("+ column").click();
    await keyboard.type("5\n");
    await page.getByRole("grid").getByRole("button", { name: /^c6/ }).click();
    await fill(page.getByLabel("Name"), "id");
    await expect(page.getByText("Another column is called id")).toBeVisible();
    await fill(page.getByLabel("Name"), "Top <b>");
    await keyboard.press("Enter");
    await page.getByRole("grid").getByRole("button", { name: /^c5/ }).click();
    await playground.button("Delete column").click();
    await playground.button("+ row").click();
    await playground.cell(1, 0).click();
    await playground.cell(7, 0).click({ modifiers: ["Shift"] });
    await playground.cell(3, 0).click({ button: "right" });
    await page.getByRole("menuitem", { name: "Delete the selected rows" }).click();
    await playground.typeSql('SELECT id, "Top <b>" FROM t');
    await playground.expectResult(["1 5", "NULL NULL", "NULL NULL"]);
  });
});

test("a NULL can keep its value underneath, and editing keeps the step", async ({ page, playground }) => {
  await playground.goToStep("pick per row");
  await playground.cell(1, 1).click();
  await page.keyboard.press("Shift+Delete");
  await playground.expectResult(["1 4 eu 5 4", "5 7 us 5 7", "8 25 us 5 5"]);
  await expect(playground.sentence).toContainText("One loop picks rate for row 7");
  await page.getByRole("switch", { name: "qty noNulls" }).click();
  await expect(playground.cell(1, 1)).toHaveText("NULL 12");
  await expect(playground.sentence).toContainText("One loop picks rate for rows 1 and 7");
});

test("typing down past the last row adds rows, and none that was not typed", async ({ page, playground }) => {
  await playground.typeSql("SELECT id, qty FROM t WHERE id IS NULL OR id > 7");
  await playground.cell(7, 0).click();
  await page.keyboard.type("80\n90\n100");
  await page.keyboard.press("Tab");
  await page.keyboard.type("5\n");
  await expect(page.getByRole("rowheader", { name: "new row" })).toBeInViewport();
  await page.keyboard.press("Delete");
  await page.keyboard.press("ArrowDown");
  await playground.expectResult(["80 25", "90 NULL", "100 5"]);
  await page.keyboard.press("ArrowUp");
  await expect(page.getByRole("rowheader", { name: "new row" })).toBeHidden();
});
