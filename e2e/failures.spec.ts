/** The page when something outside it fails. The browser logs such failures, so most of these allow console errors. */
import { deflateSync } from "node:zlib";
import { FIRST_RESULT, openOtherWay } from "./files.ts";
import { expect, Playground, test } from "./playground.ts";

test("a failed download of DuckDB is an error with a way to try again @long", async ({ page, context }) => {
  const playground = new Playground(page);
  await context.route(/duckdb.*\.wasm$/, (route) => route.abort());
  await page.goto("./");
  await playground.button("Experiments").click();
  await page.getByRole("button", { name: /race/i }).click();
  await playground.button("Run").click();
  await expect(page.getByText("DuckDB-WASM is left out: it could not be downloaded")).toBeVisible();
  await page.reload();

  await playground.button("Query").click();
  await playground.button("Ask DuckDB").click();
  await expect(page.getByRole("alert").filter({ hasText: "DuckDB could not be downloaded" })).toBeVisible();
  await context.unrouteAll();
  await playground.button("Try again").click();
  await expect(playground.sentence).toContainText("agrees on every cell", { timeout: 60_000 });
  await playground.typeSql("SELECT nope FROM t");
  await expect(page.getByRole("region", { name: "A second opinion" })).toContainText("once the SQL can run");
  await expect(page.getByText("agrees on every cell")).toHaveCount(0);
});

test("a part that fails leaves the rest working, and loses nothing", async ({ page, context }) => {
  const playground = new Playground(page);
  await context.route(/\/(ToolView|SqlEditor)-.*\.js$/, (route) => route.abort());
  await page.goto("./");
  await playground.button("Why this row?").click();
  await expect(page.getByRole("alert").filter({ hasText: "could not show this tool" })).toBeVisible();
  await page.getByRole("textbox", { name: "SQL" }).fill("SELECT sum(qty) FROM t");
  await playground.expectResult(["96"]);
  await context.unrouteAll();
  await playground.button("Reload the page").click();
  await expect(playground.editor).toContainText("sum(qty)");
});

test("an embedded step works with every kind of storage blocked, and says nothing of it", async ({
  playground,
  page,
}) => {
  await page.addInitScript(() => {
    const deny = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get: deny });
    LockManager.prototype.request = async () => deny();
  });
  const scenario = { columns: [{ name: "n", type: "INT", values: [1, null] }], sql: "n + 1", step: 0 };
  await page.goto(`./?embed#scenario=${deflateSync(JSON.stringify(scenario)).toString("base64url")}`);
  await playground.button("Next").click();
  await expect(playground.stepCount).toHaveText(/^2 \//);
  await playground.button("Reveal the result").click();
  await playground.expectResult(["1 2", "NULL NULL"]);
  await expect(page.locator(".banner")).toHaveCount(0);
});

/** Makes storage describe every work as very large, without the time that a real one would take. */
function inflateRowCounts() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    return put.call(this, value.outline ? { ...value, rowCount: 6_000_000 } : value, key);
  };
}

test("large work that crashed the page is not opened again unasked @long", async ({
  playground,
  page,
  context,
}) => {
  await page.evaluate(inflateRowCounts);
  await playground.typeSql("SELECT sum(qty) FROM t");
  await openOtherWay(page, "Recent work");
  await expect(page.getByText("open now")).toBeVisible();
  await page.reload();
  await playground.expectResult(["96"]);
  const session = await context.newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");

  const after = new Playground(await context.newPage());
  await after.page.goto("./");
  await expect(after.page.getByRole("alert").filter({ hasText: "left under Recent work" })).toBeVisible();
  await after.expectResult(FIRST_RESULT);
  await after.button("Open it anyway").click();
  await after.expectResult(["96"]);
  await after.page.reload();
  await after.expectResult(["96"]);
});
