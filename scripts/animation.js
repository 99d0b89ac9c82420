/** Makes the README's animation, by pressing the buttons of the page's own export. */
import { statSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { serveBuild } from "./bench/site.js";
import { launchOptions } from "./chromium.js";

const FILE = "docs/animation.gif";
const MAX_BYTES = 1_000_000;

const SCENARIO = {
  engine: "simd",
  sql: "SELECT region, sum(qty) AS total\nFROM t\nGROUP BY region",
  columns: [
    { name: "region", type: "VARCHAR", values: ["eu", "us", "eu", null, "us", "eu", "ap", "us"] },
    { name: "qty", type: "BIGINT", values: [4, 12, null, 30, 7, 0, 18, 25] },
  ],
};
/** The `op` of the first step, and of the last. */
const [FIRST, LAST] = ["scan", "update"];

async function openAt(page, url, step) {
  await page.goto(
    `${url}#scenario=${deflateSync(JSON.stringify({ ...SCENARIO, step })).toString("base64url")}`,
  );
  await page.locator(".stage[aria-busy=false]").waitFor();
  return Number.parseInt(await page.locator(".step-count").textContent(), 10) - 1;
}

const site = await serveBuild({});
const browser = await chromium.launch(launchOptions());
try {
  const newPage = () => browser.newPage({ serviceWorkers: "block" });
  const last = await openAt(await newPage(), site.url, LAST);
  const page = await newPage();
  const first = await openAt(page, site.url, FIRST);
  if (last <= first) throw new Error(`The steps no longer run from ${FIRST} to ${LAST}.`);

  await page.getByRole("button", { name: "Share this step" }).click();
  await page.getByRole("button", { name: "GIF or video" }).click();
  await page.getByLabel("First step").selectOption({ index: first });
  await page.getByLabel("Last step").selectOption({ index: last });
  const downloading = page.waitForEvent("download", { timeout: 120_000 });
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await (await downloading).saveAs(FILE);
} finally {
  await browser.close();
  await site.close();
}

const { size } = statSync(FILE);
console.log(`${FILE}: ${size} bytes`);
if (size >= MAX_BYTES) throw new Error("That is too large for the README, so choose fewer steps.");
