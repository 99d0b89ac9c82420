/** Makes public/card.png, the picture in a link's preview, from a live figure of the tour. */
import { chromium } from "@playwright/test";
import { serveBuild } from "./bench/site.js";
import { launchOptions } from "./chromium.js";

const SIZE = { width: 1200, height: 630 };

const LOOK = `
  .top-bar, .tour > :not(:has(.on-card)), .tour > section > :not(.on-card), .figure-foot, .figure-captions { display: none }
  .app .tour { position: fixed; inset: 0; display: grid; align-items: center; max-width: none; padding: 0 36px 0 430px }
  .tour > section, .on-card { margin: 0 !important }
  .on-card .figure-sql { font-size: 19px }
  .on-card .figure-stage { zoom: 1.4 }
  .card-words { position: fixed; inset: 0 auto 0 48px; display: grid; align-content: center; gap: 22px; width: 350px }
  .card-words h1 { font-size: 56px; line-height: 1; letter-spacing: -0.035em }
  .card-words p { color: var(--quiet); font-size: 33px; line-height: 1.25 }`;

const WORDS = `<div class="card-words">
  <img src="./icon.svg" width="76" height="76" alt="">
  <h1>Vectorscope</h1>
  <p>Watch a real query engine run your SQL, step by step.</p>
</div>`;

const site = await serveBuild({ build: { outDir: "dist/bench/site" } });
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: SIZE, reducedMotion: "reduce", serviceWorkers: "block" });
  await page.goto(`${site.url}#tour`);
  const figure = page.getByRole("figure", { name: "A hash table" });
  await figure.getByRole("radio", { name: "Claim" }).click();
  await figure.evaluate((element) => element.classList.add("on-card"));
  await page.addStyleTag({ content: LOOK });
  await page.evaluate(async (words) => {
    document.body.insertAdjacentHTML("beforeend", words);
    await Promise.all([document.fonts.ready, document.querySelector(".card-words img").decode()]);
  }, WORDS);
  await page.screenshot({ path: "public/card.png" });
} finally {
  await browser.close();
  await site.close();
}
