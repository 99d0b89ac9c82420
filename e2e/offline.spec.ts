import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import sirv from "sirv";
import { Playground } from "./playground.ts";

test.use({ serviceWorkers: "allow" });

test("under a sub-path, an update leaves an open tab working, and a link opens offline", async ({
  page,
  context,
}) => {
  const root = mkdtempSync(join(tmpdir(), "vectorscope-host-"));
  const site = join(root, "course/week3");
  cpSync("dist/site", site, { recursive: true });
  const server = createServer(sirv(root, { dev: true }));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${server.address().port}/course/week3/`;
  const playground = new Playground(page);

  await page.goto(address);
  await playground.goToStep("unFlatten rate");
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  await test.step("a new version replaces every chunk on the host", async () => {
    for (const file of readdirSync(join(site, "assets"))) rmSync(join(site, "assets", file));
    const worker = readFileSync(join(site, "sw.js"), "utf8");
    writeFileSync(join(site, "sw.js"), worker.replace(/precacheAndRoute\(\[.*?\]/s, "precacheAndRoute([]"));
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await expect
      .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null))
      .toBe(true);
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
      "unFlatten puts back the flags saved for rate",
    );
  });
  rmSync(root, { recursive: true });
});
