/** How long each kind of edit to three million rows holds up the page, from the input until it is saved. */
import { markdownTable, ms, verdict } from "./markdown.js";

const FILE = "node_modules/vega-datasets/data/flights-3m.parquet";
const MOST_MS = 100;
const ROUNDS = 3;
const PASTED_ROWS = 100_000;

/** By name, what to do. It leaves the table with its first five columns. */
function editsOn(page) {
  const button = (name) => page.getByRole("button", { name, exact: true }).click();
  const cell = (column) => page.locator(`[role=grid] [aria-rowindex="5"] [aria-colindex="${column + 2}"]`);
  const title = (place) => page.locator("button.column-title").nth(place);
  const type = async (column, text) => {
    await cell(column).click();
    await page.keyboard.type(`${text}\n`);
  };
  const fromMenu = async (name) => {
    await cell(0).click({ button: "right" });
    await page.getByRole("menuitem", { name }).click();
  };
  const paste = async (column, text) => {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await cell(column).click();
    await page.keyboard.press("ControlOrMeta+v");
    await cell(column).getByText(text.slice(0, 3), { exact: true }).waitFor();
  };
  return {
    "Type a timestamp": () => type(0, "2024-02-29 13:45"),
    "Type a text": (round) => type(3, `Zürich ${round}`),
    "Paste 200,000 cells": (round) => paste(1, `77${round}\t42\n`.repeat(PASTED_ROWS)),
    "Insert a row": () => fromMenu("Insert a row above"),
    Undo: () => button("Undo"),
    Redo: () => button("Redo"),
    "Delete a row": () => fromMenu("Delete the selected rows"),
    "Toggle a flag": () => page.getByRole("switch", { name: "date noNulls" }).click(),
    "Change a type": async (round) => {
      const name = round % 2 === 0 ? "DOUBLE" : "BIGINT";
      await title(2).click();
      await page.getByRole("dialog").getByLabel("Type").selectOption(name);
      await button("Apply");
      await title(2).getByText(name).waitFor();
    },
    "Add a column": () => button("+ column"),
    "Delete a column": async () => {
      await title(5).click();
      await button("Delete column");
    },
  };
}

/** Runs in the page. A transaction waits for those before it. */
function storageIsIdle() {
  return new Promise((resolve) => {
    indexedDB.open("vectorscope").onsuccess = ({ target: { result: database } }) => {
      database.transaction("work").objectStore("work").count().onsuccess = () => resolve(database.close());
    };
  });
}

async function settle(page) {
  for (let pause = 0; pause < 2; pause++) {
    await page.waitForTimeout(400);
    await page.locator(".stage[aria-busy=true]").waitFor({ state: "detached" });
    await page.evaluate(storageIsIdle);
  }
}

/** The main thread's longest task, by the clock and by its own CPU time, which other programs do not add to. */
async function longestTask(browser, page, act) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await act();
  await settle(page);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const main = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(threadOf));
  const tasks = traceEvents.filter((event) => event.name === "RunTask" && main.has(threadOf(event)));
  if (tasks.length === 0) throw new Error("the trace has no task of the main thread");
  const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
  return { clock: longest("dur"), cpu: longest("tdur") };
}

export async function largeEditTimings(browser, url) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(url);
    await page.locator(".monaco-editor .view-line").first().waitFor();
    await page.locator(".top-bar input[type=file]").setInputFiles(FILE);
    await page.getByRole("button", { name: "Open table", exact: true }).click();
    await page.getByText("3,000,000 rows and 5 columns").waitFor();
    await page.locator(".monaco-editor").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText("SELECT delay FROM t LIMIT 5");
    await settle(page);

    const edits = Object.entries(editsOn(page)).map(([name, edit]) => ({ name, edit, tasks: [] }));
    for (let round = 0; round < ROUNDS; round++)
      for (const { edit, tasks } of edits) tasks.push(await longestTask(browser, page, () => edit(round)));
    const rows = edits.map(({ name, tasks }) => {
      const [clock, cpu] = ["clock", "cpu"].map((kind) => tasks.map((task) => task[kind]));
      const range = (times) => `${ms(Math.min(...times))}–${ms(Math.max(...times))}`;
      return [name, range(cpu), range(clock), verdict(Math.max(...clock) <= MOST_MS)];
    });
    return markdownTable(["Longest task, 3M rows", "CPU ms", `ms, at most ${MOST_MS}`, ""], rows);
  } finally {
    await context.close();
  }
}
