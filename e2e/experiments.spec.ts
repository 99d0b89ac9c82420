import { violationsIn } from "./axe.ts";
import { expect, test } from "./playground.ts";

const LONG = { timeout: 80_000 };

async function open(playground, experiment) {
  await playground.button("Experiments").click();
  await playground.page.getByRole("button", { name: new RegExp(`^${experiment}`) }).click();
  await playground.choose("rows", "16,384");
}

async function runToEnd({ page }) {
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByText("Finished.")).toBeVisible(LONG);
}

const figures = (page, name) => page.getByRole("row", { name }).getByRole("cell");

test("race my own query against DuckDB-WASM and Arquero, which load only then @long", async ({
  playground,
  page,
  context,
}) => {
  const fetched = [];
  context.on("request", (request) => fetched.push(request.url()));
  await open(playground, "Race");
  await playground.choose("query", "my own");
  await expect(page.locator(".experiment-subject")).toContainText("region IN ('eu', 'us')");
  expect(fetched.filter((url) => /duckdb.*wasm/.test(url))).toEqual([]);

  await runToEnd(playground);
  await expect(page.getByText("All 8 give the same answer.")).toBeVisible();
  await expect(page.getByRole("rowheader")).toHaveText([
    "Hive",
    "Druid",
    "DataFusion",
    "DuckDB",
    "SIMD",
    "Row by row",
    "DuckDB-WASM",
    "Arquero",
  ]);
  await expect(figures(page, /^DuckDB-WASM/).nth(2)).toHaveText(/\d/);
  await expect(page.locator('.chart [aria-label="bar"] rect')).toHaveCount(8);
  expect(await violationsIn(page)).toEqual([]);
});

test("see that projection keeps unread columns from being copied", async ({ playground, page }) => {
  await open(playground, "Table width");
  await runToEnd(playground);
  const copied = async (name) => Number((await figures(page, name).nth(8).textContent()).replaceAll(",", ""));
  expect(await copied(/^projection on, 32/)).toBe(await copied(/^projection on, 4/));
  expect(await copied(/^projection off, 32/)).toBeGreaterThan(await copied(/^projection off, 4/));
});

test("see what compiling costs, and what it saves", async ({ playground, page }) => {
  await open(playground, "Compiling");
  await runToEnd(playground);
  await expect(page.locator(".chart")).toContainText(/[\d.]+ ms to compile/);
  const written = async (name) =>
    Number((await figures(page, name).nth(8).textContent()).replaceAll(",", ""));
  expect(await written(/^compiled/)).toBeLessThan(await written(/^vectorized/));
});

test("cancel a run, and be told why a query does not suit an experiment", async ({ playground, page }) => {
  await playground.typeSql("qty + 1");
  await open(playground, "Batch size");
  await playground.choose("rows", "1,048,576");
  await playground.button("Run").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await playground.button("Cancel").click();
  await expect(page.getByText(/^Cancelled\./)).toBeVisible();

  await open(playground, "Selectivity");
  await playground.choose("query", "my own");
  await playground.button("Run").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    "needs a query whose WHERE reads a column",
  );
});
