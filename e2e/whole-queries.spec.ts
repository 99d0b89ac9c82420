import { exported, openOtherWay } from "./files.ts";
import { expect, test } from "./playground.ts";

const csv = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

test("a lecturer walks a GROUP BY through its hash table, by way of the plan", async ({
  playground,
  page,
}) => {
  const plan = page.getByRole("navigation", { name: "Plan" });
  const marked = plan.locator("[aria-current]");
  await playground.button("Examples").click();
  await page.getByRole("button", { name: "GROUP BY in a hash table" }).click();
  await expect(playground.sentence).toContainText("Row 6 collides");
  await expect(marked).toContainText("Group");
  await expect(page.locator(".flow[data-kind=miss]")).toHaveCount(1);
  await playground.expectResult(["us 44", "NULL 30", "ap 18", "eu 4"]);
  expect(String(await exported(page, "Step as SVG"))).toContain("Hash table");

  // In small batches the sort lies beyond the steps that are recorded.
  await playground.choose("batch size", "3");
  await expect(plan.getByRole("button", { name: "Sort" })).toHaveAttribute("data-waiting");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await playground.button("Next batch").click();
  await expect(page.getByRole("tree")).toContainText("batch 2 of 3");
  await plan.getByRole("button", { name: "Sort" }).click();
  await expect(marked).toContainText("Sort");

  const sentence = await playground.sentence.textContent();
  await page.goto(await playground.shareLink());
  await page.reload();
  await expect(playground.sentence).toHaveText(sentence);
});

test("two files become two tables, whose join is debugged, renamed and kept", async ({
  playground,
  page,
}) => {
  const tabs = page.getByRole("group", { name: "Tables" });
  await page
    .locator(".top-bar input[type=file]")
    .setInputFiles([
      csv("people.csv", "id,name\n1,Ada\n2,Bo\n3,Cy"),
      csv("orders.csv", "buyer,amount\n1,10\n,20\n1,30"),
    ]);
  await playground.button("Open table").click();
  await expect(page.getByRole("dialog")).toContainText("orders.csv");
  await playground.button("Add as another table").click();

  await playground.typeSql("SELECT name FROM people WHERE id NOT IN (SELECT buyer FROM orders)");
  await expect(page.getByText("when its subquery gives a NULL")).toBeVisible();
  await playground.button("Preview a fix").click();
  await playground.button("Leave the NULLs out").click();
  await playground.expectResult(["Bo", "Cy"]);

  await playground.typeSql("SELECT sum(id) + 1 FROM people WHERE id > 1");
  await expect(page.getByRole("treeitem", { name: /^plan/ })).toHaveText([
    "plan the Filter",
    "plan the Project",
  ]);

  await playground.typeSql("SELECT name, sum(amount) FROM people JOIN orders ON id = buyer GROUP BY name");
  await playground.expectResult(["Ada 40"]);
  await playground.button("Why row 1?").click();
  await expect(playground.sentence).toContainText("buyer is NULL, which equals nothing");
  await playground.button("Ask DuckDB").click();
  await expect(playground.sentence).toContainText("agrees on every cell", { timeout: 60_000 });

  await playground.button("Clear").click();
  await playground.expectResult([]);
  await tabs.getByRole("button", { name: "people" }).click();
  await playground.button("Undo").click();
  await playground.expectResult(["Ada 40"]);
  await tabs.getByRole("button", { name: "orders" }).click();
  await page.getByLabel("Table name").fill("People");
  await expect(page.getByText("two tables are named")).toBeVisible();
  await page.getByLabel("Table name").fill("sales");
  await playground.button("Rename").click();
  await expect(page.getByRole("region", { name: "SQL" })).toContainText("the tables are people and sales");

  await playground.button("New table").click();
  await page.reload();
  await expect(tabs.getByRole("button")).toHaveText(["people", "sales", "t2", "New table"]);
});

test("the TPC-H sample is generated, and a join that explodes is cancelled", async ({ playground, page }) => {
  await openOtherWay(page, "TPC-H");
  await page.getByLabel("Scale").fill("99");
  await playground.button("Generate").click();
  await expect(page.getByRole("dialog")).toContainText("at most 2.5");
  await page.getByLabel("Size", { exact: false }).last().selectOption("0.01");
  await playground.button("Generate").click();
  await expect(page.getByText("equals the row-by-row answer")).toBeVisible();

  await playground.typeSql("SELECT count(*) FROM lineitem a JOIN lineitem b ON a.l_tax < b.l_tax - 1");
  await playground.button("Cancel").click();
  await expect(playground.button("Run again")).toBeVisible();
  await playground.typeSql("SELECT count(*) FROM nation, region");
  await playground.expectResult(["125"]);
});
