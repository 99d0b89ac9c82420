import { deflateSync } from "node:zlib";
import { expect, test } from "./playground.ts";

const FRACTIONS = [
  { name: "n", type: "BIGINT", values: [10, 7, 9, 8] },
  { name: "d", type: "BIGINT", values: [2, 0, 3, 4] },
];

async function openScenario(page, scenario) {
  await page.goto(`./#scenario=${deflateSync(JSON.stringify(scenario)).toString("base64url")}`);
  await page.waitForURL(({ hash }) => hash === "");
}

test("present with a clicker, and keep the result back until the class has voted @firefox", async ({
  page,
  playground,
}) => {
  await playground.goToStep("flatten rate");
  await page.setViewportSize({ width: 1280, height: 720 });
  await playground.button("Present").click();
  await expect(page.locator(".present-code mark")).toHaveText("rate");
  await page.keyboard.press("PageDown");
  await expect(playground.sentence).toContainText("qty already has a value");
  await page.keyboard.press("End");
  await expect(page.getByText("What is the result?")).toBeVisible();
  await expect(page.locator(".panel, .table")).toHaveCount(0);
  await page.keyboard.press("r");
  await expect(playground.strip("result", "fee")).toHaveText(["4", "5", "7", "5"]);
  await page.keyboard.press("Escape");

  await playground.button("Vector lab").click();
  await playground.button("Present").click();
  await expect(page.locator(".present-code mark")).toContainText("a.flatten(");
});

/** The slide, once its steps have come. */
async function slide(page) {
  await expect(page.locator(".presentation:not([aria-busy=true]) .transport")).toBeVisible();
  return page.locator(".presentation");
}

test("the clicker crosses batches and pipelines both ways, whatever has the focus", async ({
  page,
  playground,
}) => {
  await openScenario(page, {
    columns: FRACTIONS,
    sql: "SELECT d, sum(n) FROM t GROUP BY d",
    batchSize: 2,
    step: 0,
  });
  const place = () => playground.stepCount.textContent().then(Number.parseFloat);
  await playground.expectResult(["2 10", "0 7", "3 9", "4 8"]);
  await page.locator(".timeline").click({ position: { x: 1, y: 10 } });
  await page.keyboard.press("PageDown");
  expect(await place()).toBe(2);

  await playground.button("Present").click();
  await slide(page);
  await page.locator(".timeline").click({ position: { x: 1, y: 10 } });
  await page.keyboard.press("PageDown");
  await playground.button("Back").click();
  for (const key of ["Space", "ArrowDown", "ArrowRight", "PageUp"]) await page.keyboard.press(key);
  expect(await place()).toBe(3);

  // The presses do not wait for the steps.
  const batch = page.locator(".present-batch");
  for (let press = 0; press < 40; press++) await page.keyboard.press("PageDown");
  await expect(playground.button("Next")).toBeDisabled();
  await expect(page.getByText("What is the result?")).toBeVisible();
  await expect(batch).toHaveText("batch 2 of 2");
  for (let press = 0; press < 40; press++) await page.keyboard.press("PageUp");
  await expect(playground.button("Back")).toBeDisabled();
  await page.keyboard.press("PageDown");
  await expect(batch).toHaveText("batch 1 of 2");
});

test("a failure waits for the reveal, through a reload and beside a second engine", async ({
  page,
  playground,
}) => {
  const sql = "SELECT n FROM t WHERE d <> 0 AND n / d > 2";
  await openScenario(page, { columns: FRACTIONS, sql, compare: { engine: "datafusion" }, step: 0 });
  await playground.button("Present").click();
  await expect((await slide(page)).locator(".compare-side .compare-counters")).toHaveCount(2);
  const signs = /fail|error|by zero/i;
  const walk = async () => {
    await page.keyboard.press("Home");
    do {
      expect(await (await slide(page)).innerHTML()).not.toMatch(signs);
      await page.keyboard.press("PageDown");
    } while (await playground.button("Next").isEnabled());
    expect(await (await slide(page)).innerHTML()).not.toMatch(signs);
  };
  await walk();
  await page.keyboard.press("r");
  await expect(page.getByRole("region", { name: "Right side" })).toContainText("fails: divide-by-zero");
  await page.getByRole("switch", { name: "d isRepeating" }).click();
  await expect(page.getByRole("region", { name: "Right side" })).toContainText("4 rows");

  await openScenario(page, { columns: FRACTIONS, sql, engine: "datafusion" });
  await playground.button("Present").click();
  await slide(page);
  await walk();
  await page.keyboard.press(".");
  await expect(playground.sentence).toContainText("division by zero");
  const place = await playground.stepCount.textContent();
  await page.reload();
  await expect(page.getByText("What is the result?")).toBeVisible();
  await expect(playground.stepCount).toHaveText(place);
});

test("an embedded step runs inside another page", async ({ page, playground }) => {
  await playground.goToStep("pick per row");
  const link = await playground.shareLink();
  await page.setContent(`<iframe src="${link.replace("#", "?embed#")}" width="760" height="560"></iframe>`);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".caption-sentence")).toContainText("One loop picks rate");
  await frame.getByRole("button", { name: "Next" }).click();
  await expect(frame.locator(".caption-sentence")).toContainText("unFlatten");
  await expect(frame.getByRole("link", { name: "Open in Vectorscope" })).toBeVisible();
});

test("a shared link can be followed on a phone", async ({ page, playground }) => {
  await playground.goToStep("flatten rate");
  await page.setViewportSize({ width: 390, height: 760 });
  for (const part of [playground.sentence, playground.button("Next"), page.locator(".panel[data-focus]")]) {
    await expect(part).toBeInViewport();
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("terms explain themselves on focus", async ({ page, playground }) => {
  await playground.sentence.getByText("batch").focus();
  await expect(page.getByRole("tooltip")).toContainText("rows");
});
