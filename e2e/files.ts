/** What the journeys in and out share. */
import { downloaded } from "./any-browser.ts";
import { violationsIn } from "./axe.ts";
import { expect } from "./playground.ts";

/** The first screen's result. */
export const FIRST_RESULT = ["1 4 eu 5 4", "2 12 us 5 5", "5 7 us 5 7", "8 25 us 5 5"];

export function pick(page, name, content) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
  return page.locator(".top-bar input[type=file]").setInputFiles(file);
}

export function pickPath(page, path) {
  return page.locator(".top-bar input[type=file]").setInputFiles(path);
}

export async function openTable(playground, name, content) {
  await pick(playground.page, name, content);
  await playground.button("Open table").click();
  await expect(playground.page.getByText(`Opened ${name}`)).toBeVisible();
}

export async function chooseFromMenu(page, menu, item) {
  await page.getByRole("button", { name: menu, exact: true }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

export function openOtherWay(page, item) {
  return chooseFromMenu(page, "File", item);
}

export function exported(page, item) {
  return downloaded(page, () => chooseFromMenu(page, "File", item));
}

export async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

export async function expectAccessibleDialog(page) {
  await expect(page.getByRole("dialog")).toBeVisible();
  expect(await violationsIn(page, "dialog")).toEqual([]);
}
