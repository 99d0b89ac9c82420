/** How quickly the built playground answers. Times are taken in the page, from an input event to the frame after its effect. */
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { largeEditTimings } from "./large-edits.js";
import { markdownTable, ms, verdict } from "./markdown.js";
import { serveBuild } from "./site.js";

const SAMPLES = 21;
const FRAMES = 300;

/** Runs in the page. Resolves with the time from the next key until the element's change is painted. */
function watch(selector) {
  const element = document.querySelector(selector);
  const before = element.textContent;
  globalThis.latency = new Promise((resolve) => {
    let start;
    const begin = (event) => {
      start = event.timeStamp;
    };
    addEventListener("keydown", begin, { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (element.textContent === before) return;
      observer.disconnect();
      const changed = performance.now();
      requestAnimationFrame(() => {
        const waited = performance.now() - changed;
        // A message posted in a frame's callback arrives once that frame has been laid out and painted.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve({ total: performance.now() - start, waited });
        port2.postMessage(null);
      });
    });
    observer.observe(element, { subtree: true, childList: true, characterData: true });
  });
}

async function latencies(page, selector, keyFor) {
  const samples = [];
  for (let index = 0; index < SAMPLES; index++) {
    await page.waitForTimeout(250);
    await page.evaluate(watch, selector);
    await page.keyboard.press(keyFor(index));
    samples.push(await page.evaluate(() => globalThis.latency));
  }
  const median = (times) => times.sort((a, b) => a - b)[SAMPLES >> 1];
  return {
    median: median(samples.map(({ total }) => total)),
    waited: median(samples.map(({ waited }) => waited)),
  };
}

/** Runs in the page. Takes one step in every frame, down the tree and back, and gives the frames per second. */
function stepEveryFrame(frames) {
  const tree = document.querySelector("[role=tree]");
  const turnAt = tree.querySelectorAll("[role=treeitem]").length - 1;
  return new Promise((resolve) => {
    const times = [];
    requestAnimationFrame(function frame(time) {
      const key = Math.floor(times.length / turnAt) % 2 === 0 ? "ArrowDown" : "ArrowUp";
      tree.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      if (times.push(time) <= frames) requestAnimationFrame(frame);
      else resolve((1000 * frames) / (time - times[0]));
    });
  });
}

/** Long enough for the first step to be drawn, if it can be without the script that is held back. */
const HOLD_MS = 1500;

/** The scripts, of the page and of its worker, that the first step waits for. */
async function firstScripts(context, url) {
  const page = await context.newPage();
  let bytes = 0;
  const isWaiting = async () => (await page.locator(".caption-sentence").count()) === 0;
  await context.route("**/*.js", async (route) => {
    const response = await route.fetch();
    if (await isWaiting()) await setTimeout(HOLD_MS);
    if (await isWaiting()) bytes += gzipSync(await response.body()).length;
    await route.fulfill({ response });
  });
  await page.goto(url);
  await page.waitForSelector(".monaco-editor .view-line");
  await page.waitForLoadState("networkidle");
  return { page, kilobytes: bytes / 1000 };
}

export async function pageTimings({ browser }) {
  const site = await serveBuild({ build: { outDir: "dist/bench/site" } });
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
  });
  try {
    const { page, kilobytes } = await firstScripts(context, site.url);
    await page.getByRole("treeitem").first().click();
    const step = await latencies(page, ".step-count", (index) =>
      index < SAMPLES / 2 ? "ArrowDown" : "ArrowUp",
    );
    await page.getByRole("treeitem").first().click();
    const frameRate = await page.evaluate(stepEveryFrame, FRAMES);

    // Each key turns the WHERE's `'us'` into `'us7'`, or back.
    await page.locator(".monaco-editor").click();
    await page.keyboard.press("ControlOrMeta+End");
    for (const _ of "')") await page.keyboard.press("ArrowLeft");
    const edit = await latencies(page, ".steps-pane", (index) => (index % 2 === 0 ? "7" : "Backspace"));

    const timed = (name, most, { median, waited }) => [
      name,
      `${most} ms`,
      `${ms(median)} ms (${ms(waited)} of it waiting for a frame)`,
      verdict(median <= most),
    ];
    const table = markdownTable(
      ["In the page", "Target", "Measured", ""],
      [
        timed("Edit to new steps on screen", 50, edit),
        timed("Step to paint", 16, step),
        [
          "Frames a second, with a step in every one",
          "60",
          frameRate.toFixed(1),
          verdict(Math.round(frameRate) >= 60),
        ],
        [
          "Gzipped JavaScript before the first step",
          "250 kB",
          `${Math.round(kilobytes)} kB`,
          verdict(kilobytes <= 250),
        ],
      ],
    );
    await page.close();
    return `${table}\n\n${await largeEditTimings(browser, site.url)}`;
  } finally {
    await context.close();
    await site.close();
  }
}
