import { deflateSync } from "node:zlib";
import { expectAccessibleDialog, FIRST_RESULT, openOtherWay, openTable } from "./files.ts";
import { expect, Playground, test } from "./playground.ts";

const LINK = `#scenario=${deflateSync('{"sql": "SELECT 42"}').toString("base64url")}`;

test("imported data, SQL and the step survive a reload and a crash", async ({
  playground,
  page,
  context,
}) => {
  await openTable(playground, "t.csv", "a,b\n1,x\n2,\n");
  await playground.typeSql("coalesce(b, 'none')");
  await playground.expectResult(["1 x x", "2 NULL none"]);
  await page.getByRole("treeitem").last().click();
  const count = await playground.stepCount.textContent();
  await page.reload();
  await playground.expectResult(["1 x x", "2 NULL none"]);
  await expect(playground.stepCount).toHaveText(count);

  await playground.cell(0, 0).click();
  await page.keyboard.type("7\n");
  await playground.expectResult(["7 x x", "2 NULL none"]);
  // The list is read after the write that the edit started.
  await openOtherWay(page, "Recent work");
  await expect(page.getByText("open now")).toBeVisible();
  const session = await context.newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  const after = new Playground(await context.newPage());
  await after.page.goto("./");
  await after.expectResult(["7 x x", "2 NULL none"]);
});

test("a link leaves the work in the list, and an embedded page leaves no trace", async ({
  playground,
  page,
}) => {
  await playground.typeSql("SELECT sum(qty) FROM t");
  await playground.expectResult(["96"]);
  await page.goto(`./?embed${LINK}`);
  await expect(playground.sentence).toBeVisible();
  await page.goto("./");
  await playground.expectResult(["96"]);

  await page.goto(`./${LINK}`);
  await playground.expectResult(["42"]);
  await openOtherWay(page, "Recent work");
  const entries = page.getByRole("dialog").getByRole("listitem");
  await expect(entries).toHaveCount(2);
  await expectAccessibleDialog(page);
  await entries.getByText("sum(qty)").click();
  await playground.expectResult(["96"]);

  await openOtherWay(page, "Recent work");
  await playground.button("Delete Shared link").click();
  await playground.button("Delete for good").click();
  await expect(entries).toHaveCount(1);
});

test("two tabs keep their own work", async ({ playground, page, context }) => {
  await playground.typeSql("SELECT 1");
  await playground.expectResult(["1"]);
  const second = new Playground(await context.newPage());
  await second.page.goto("./");
  await second.expectResult(["1"]);
  await second.typeSql("SELECT 2");
  await second.expectResult(["2"]);
  await page.reload();
  await playground.expectResult(["1"]);
  await second.page.reload();
  await second.expectResult(["2"]);
});

test("full storage is reported, and the work can still be reopened and saved as a file", async ({
  playground,
  page,
}) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("no room", "QuotaExceededError");
    };
  });
  await playground.typeSql("SELECT sum(qty) FROM t");
  await expect(page.getByRole("alert").filter({ hasText: "not being saved" })).toContainText(
    "storage is full",
  );
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    playground.button("Save it as a file").click(),
  ]);
  expect(download.suggestedFilename()).toBe("scenario.vectorscope.json");

  await openTable(playground, "t.csv", "a\n5");
  await openOtherWay(page, "Recent work");
  await page.getByRole("dialog").getByText("sum(qty)").click();
  await playground.expectResult(["96"]);
});

test("with storage blocked, the page says so and works", async ({ playground, page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await page.reload();
  await expect(page.getByRole("alert").filter({ hasText: "not being saved" })).toContainText(
    "storage is blocked",
  );
  await playground.expectResult(FIRST_RESULT);
});

test("a worker that dies is replaced, with the table intact", async ({ playground, page }) => {
  await playground.expectResult(FIRST_RESULT);
  const engine = page.workers().find((worker) => /\/worker-/.test(worker.url()));
  await engine.evaluate(() => void setTimeout(close));
  await expect(page.getByText("The engine stopped and was restarted")).toBeVisible();
  await playground.typeSql("SELECT sum(qty) FROM t");
  await playground.expectResult(["96"]);
});
