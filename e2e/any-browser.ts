/** What Playwright's own calls do only in Chromium, done so that Firefox does it too. */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";

/** In Firefox, `locator.fill` assigns the value from a script, which React does not take for an edit. */
export async function fill(field, text) {
  await field.selectText();
  await field.evaluate((_, typed) => document.execCommand("insertText", false, typed), text);
}

/** The bytes of the file that `save` has the browser download. */
export async function downloaded(page, save) {
  const { downloadsPath: folder } = test.info().project.use.launchOptions;
  if (!folder) {
    const [download] = await Promise.all([page.waitForEvent("download"), save()]);
    return readFileSync(await download.path());
  }
  // Firefox gives a blob's download no id, so Playwright has no event for it. Its file is empty until it is whole.
  const savedFiles = () => readdirSync(folder).map((name) => join(folder, name));
  const isWhole = (path) => !path.endsWith(".part") && statSync(path).size > 0;
  mkdirSync(folder, { recursive: true });
  for (const earlier of savedFiles()) rmSync(earlier);
  await save();
  await expect.poll(() => savedFiles().find(isWhole), { timeout: 0 }).toBeDefined();
  return readFileSync(savedFiles().find(isWhole));
}

/** Within one document. In Firefox, `page.goBack` waits for a load that never comes. */
export function goBack(page) {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("popstate", () => resolve(), { once: true });
        history.back();
      }),
  );
}
