/** What the journeys share. Every one of them also fails on a console error or a request to another origin. */
import { test as base, expect } from "@playwright/test";

/** A negation over two columns with NULLs, which is where engines and their bugs differ most. */
export const NEGATED = `SELECT *, CASE WHEN qty > 10 THEN rate ELSE qty END AS fee
FROM t WHERE NOT (region = 'ap' OR qty = 0)`;

/** Journeys are of someone who has unfolded everything, unless they use this. */
export const FIRST_VISIT = { isUnfolded: false };

export class Playground {
  constructor(
    readonly page,
    readonly hasMonaco = true,
  ) {}

  get sentence() {
    return this.page.locator(".caption-sentence").first();
  }

  get stepCount() {
    return this.page.locator(".step-count");
  }

  get editor() {
    return this.page.locator(this.hasMonaco ? ".monaco-editor" : ".editor > textarea").first();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  replaySwitch(ticket) {
    return this.page.getByRole("switch", { name: `(${ticket})` });
  }

  async typeSql(sql) {
    await this.editor.click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(sql);
    await this.page.keyboard.press("Escape");
    await this.stepsArrive();
  }

  async stepsArrive() {
    await expect(this.page.locator(".stage[aria-busy=true]")).toHaveCount(0);
  }

  async choose(picker, option) {
    await this.page.getByRole("button", { name: new RegExp(`^${picker}:`) }).click();
    await this.page
      .getByRole("menuitemradio")
      .filter({ has: this.page.getByText(option, { exact: true }) })
      .click();
  }

  async goToStep(label) {
    await this.stepsArrive();
    await this.page.getByRole("treeitem").filter({ hasText: label }).first().click();
  }

  async shareLink() {
    await this.button("Share this step").click();
    const link = await this.page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }

  /** `row` and `column` count from 0. */
  cell(row, column) {
    return this.page
      .getByRole("grid")
      .locator(`[aria-rowindex="${row + 4}"] [aria-colindex="${column + 2}"]`);
  }

  /** The result's rows in view, each as its cells joined by spaces. */
  async expectResult(rows) {
    const body = this.page.getByRole("table", { name: "Result" }).locator(".table-body-row");
    const read = () =>
      body.evaluateAll((all) =>
        all.map((row) => [...row.children].map((cell) => cell.textContent).join(" ")),
      );
    await expect.poll(read).toEqual(rows);
  }

  /** A strip's cells in the picture, by its panel's title and its own label. */
  strip(title, label) {
    const { page } = this;
    const panel = page.locator(".panel", {
      has: page.locator(".panel-title").getByText(title, { exact: true }),
    });
    return panel.locator(".line", { has: page.getByText(label, { exact: true }) }).locator(".slot");
  }
}

function unfold() {
  try {
    localStorage["vectorscope.unfolded"] ??= "options work debug";
  } catch {
    // A blank page has no storage.
  }
}

export const test = base.extend({
  isUnfolded: [true, { option: true }],
  /** Without it, Monaco's code never arrives, and the SQL is typed into the plain editor that stands in for it. */
  hasMonaco: [true, { option: true }],
  context: async ({ context, isUnfolded }, use) => {
    if (isUnfolded) await context.addInitScript(unfold);
    await use(context);
  },
  playground: async ({ page, context, baseURL, hasMonaco }, use) => {
    const faults = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      if (/^(http|ws)/.test(request.url()) && !request.url().startsWith(baseURL))
        faults.push(`request to ${request.url()}`);
    });
    if (!hasMonaco) {
      // A route would put every request through the test.
      const session = await context.newCDPSession(page);
      await session.send("Fetch.enable", { patterns: [{ urlPattern: "*/CodeEditor-*.js" }] });
    }
    await page.goto("./");
    const playground = new Playground(page, hasMonaco);
    await expect(
      hasMonaco ? playground.editor : page.getByText("equals the row-by-row answer"),
    ).toBeVisible();
    await use(playground);
    expect(faults).toEqual([]);
  },
});

export { expect };
