import { readFileSync } from "node:fs";
import { expect, test } from "./playground.ts";

const [OLDEST] = readFileSync("docs/browsers.md", "utf8").match(/Chrome \d+, .*? or later/);

test("a browser that is too old is told so, even if it cannot run the bundle @firefox", async ({ page }) => {
  const note = page.locator("#old-browser");
  await page.route(/\/assets\/.*\.js$/, (route) => route.abort());
  await page.addInitScript(() => {
    const lacks = new URLSearchParams(location.search).get("lacks");
    const { supports } = CSS;
    CSS.supports = (property, value) => property !== lacks && supports(property, value);
    if (lacks === "simd") WebAssembly.validate = () => false;
    if (lacks === "wasm") delete globalThis.WebAssembly;
  });
  for (const feature of ["color", "zoom", "simd", "wasm"]) {
    await page.goto(`./?lacks=${feature}`);
    await expect(note, feature).toBeVisible();
  }
  await expect(note).toContainText(OLDEST);
  await page.goto("./");
  await expect(note).toBeHidden();
});
