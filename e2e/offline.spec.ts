import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import sirv from "sirv";
import { Playground } from "./playground.ts";

test.use({ serviceWorkers: "allow" });

let root = "";
test.beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "vectorscope-host-"));
});
test.afterEach(() => rmSync(root, { recursive: true }));

/** Serves a copy of the site under a sub-path. */
async function host() {
  const site = join(root, "course/week3");
  cpSync("dist/site", site, { recursive: true });
  const server = createServer(sirv(root, { dev: true }));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { site, server, address: `http://127.0.0.1:${server.address().port}/course/week3/` };
}

function rewrite(file, pattern, replacement) {
  writeFileSync(file, readFileSync(file, "utf8").replace(pattern, replacement));
}

async function installUpdate(page) {
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null))
    .toBe(true);
}

test("under a sub-path, an update leaves an open tab working, and a link opens offline", async ({
  page,
  context,
}) => {
  const { site, address, server } = await host();
  const playground = new Playground(page);

  await page.goto(address);
  await playground.goToStep("unFlatten rate");
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  await test.step("a new version replaces every chunk on the host", async () => {
    for (const file of readdirSync(join(site, "assets"))) rmSync(join(site, "assets", file));
    rewrite(join(site, "sw.js"), /precacheAndRoute\(\[.*?\]/s, "precacheAndRoute([]");
    await installUpdate(page);
    await playground.button("Examples").click();
    await expect(page.getByRole("dialog")).toContainText("AND is no guard");
    await page.keyboard.press("Escape");
  });

  await test.step("with the host gone, a shared step opens in large type", async () => {
    const link = await playground.shareLink();
    server.closeAllConnections();
    server.close();
    const hall = await context.newPage();
    await hall.goto(link);
    await hall.getByRole("button", { name: "Present" }).click();
    await expect(hall.locator(".presentation .caption-sentence")).toContainText(
      "unFlatten puts back the flags that rate had",
    );
    await hall.goto(`${address}#tour/masks`);
    await expect(hall.getByRole("figure", { name: "A filter's mask" })).toContainText(
      "keeps rows 2, 3 and 5",
    );
    await hall.getByRole("link", { name: "shipped such bugs" }).click();
    await expect(hall.getByRole("heading", { name: "Replayed bugs" })).toBeVisible();
  });
});

test("an update takes over once every old tab is closed, and keeps the work @long", async ({
  page,
  context,
}) => {
  const { site, address, server } = await host();
  const playground = new Playground(page);
  await page.goto(address);
  await playground.typeSql("SELECT sum(qty) FROM t");
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  rewrite(join(site, "index.html"), "<title>Vectorscope", "<title>Vectorscope 2");
  rewrite(join(site, "sw.js"), /(?<=index\.html",revision:")/, "2");
  const [next] = await Promise.all([context.waitForEvent("serviceworker"), installUpdate(page)]);
  await page.reload();
  await expect(page).toHaveTitle("Vectorscope");

  await page.goto("about:blank");
  const isInCharge = () => !self.registration.waiting && self.registration.active.state === "activated";
  await expect.poll(() => next.evaluate(isInCharge)).toBe(true);
  server.closeAllConnections();
  server.close();
  await page.goto(address);
  await expect(page).toHaveTitle("Vectorscope 2");
  await playground.expectResult(["96"]);
});
