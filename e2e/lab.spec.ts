import { violationsIn } from "./axe.ts";
import { test as base, expect } from "./playground.ts";

class Lab {
  constructor(readonly playground) {}

  get page() {
    return this.playground.page;
  }

  get script() {
    return this.page.getByRole("region", { name: "Script" }).locator(".view-lines");
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  async fromMenu(menu, item) {
    await this.playground.button(menu).click();
    await this.page.getByRole("menuitem", { name: item, exact: true }).click();
  }

  /** An example's vectors, with no script. */
  async startFrom(example) {
    await this.fromMenu("Lab examples", example);
    await this.playground.button("clear").click();
  }

  /** Clicks an operation, then the rows in `picks`, types the arguments in `typed`, and adds the line. */
  async apply(operation, picks = [], typed = {}) {
    await this.playground.button(operation).click();
    for (const pick of picks) await this.playground.button(pick).click();
    for (const [name, text] of Object.entries(typed)) await this.field(name).fill(text);
    await this.playground.button("Add line").click();
  }

  async expectStrip(title, label, cells) {
    const read = () =>
      this.playground
        .strip(title, label)
        .evaluateAll((slots) => slots.map((slot) => slot.lastChild?.textContent).join(" "));
    await expect.poll(read).toBe(cells);
  }

  async expectAccessible() {
    expect(await violationsIn(this.page)).toEqual([]);
  }
}

const test = base.extend({
  lab: async ({ playground }, use) => {
    await playground.button("Vector lab").click();
    const lab = new Lab(playground);
    await expect(lab.script).toBeVisible();
    await use(lab);
  },
});

test("flatten on clicked rows, its sub-steps, and unFlatten", async ({ lab, playground, page }) => {
  await playground.button("clear").click();
  await playground.button("flatten").click();
  await playground.button("sel: row 3").click();
  await playground.strip("a", "vector[]").nth(1).click();
  await lab.expectAccessible();
  await playground.button("Add line").click();
  await expect(lab.script).toHaveText("a.flatten(true, [1, 3], 2)");
  await lab.expectStrip("a", "vector[]", "5 5 2 5 1 6");
  await expect(page.getByRole("treeitem", { level: 2 })).toHaveText([
    "save the flags of a",
    "copy slot 0 of a",
    "copy the NULL mark of a",
    "clear the NULL marks of a",
  ]);
  await playground.button("unFlatten").click();
  await lab.expectStrip("a", "reads as", "5 5 5 5 5 5");
});

test("Hive's methods on two vectors", async ({ lab, playground, page }) => {
  await lab.startFrom("copySelected");
  await lab.apply("copySelected", ["sel: row 1", "sel: row 3"]);
  await lab.expectStrip("b", "reads as", "0 NULL 0 40");
  await playground.choose("Apply to", "b");
  await lab.apply("writeIsNull", ["slot: row 1"]);
  await lab.apply("setElement", ["outputRow: row 1", "inputRow: row 2"]);
  await lab.expectStrip("b", "reads as", "0 30 0 40");
  await expect(page.locator(".flow")).toHaveCount(1);
  await lab.apply("shallowCopyTo");
  await expect(page.locator(".shared").first()).toContainText("a");
  await lab.apply("ensureSize", [], { size: "5" });
  await lab.expectStrip("b", "reads as", "0 30 0 40 0");
  await expect(page.locator(".shared")).toHaveCount(0);
});

test("Hive's methods on one vector", async ({ lab, playground }) => {
  await lab.startFrom("fill, fillWithNulls and setRepeating");
  await lab.apply("setRepeating");
  await lab.expectStrip("a", "reads as", "4 4 4 4");
  await lab.apply("fill", [], { value: "9" });
  await lab.apply("stringifyValue", ["row: row 3"]);
  await expect(playground.sentence).toContainText("prints as 9");
  await playground.button("fillWithNulls").click();
  await lab.expectStrip("a", "reads as", "NULL NULL NULL NULL");
  await playground.button("reset").click();
  await lab.expectStrip("a", "reads as", "1 12 1 30");
  for (const [operation, text] of [
    ["incRef", "now 1"],
    ["getRef", "is 1"],
    ["decRef", "now 0"],
  ]) {
    await playground.button(operation).click();
    await expect(playground.sentence).toContainText(text);
  }

  await lab.startFrom("setVal, setRef and init");
  await lab.apply("setVal", [], { source: '"one"' });
  await playground.button("init").click();
  await lab.apply("setVal", ["slot: row 1"], { source: '"ab"' });
  await playground.button("initBuffer").click();
  await lab.apply("setRef", ["slot: row 2"], { length: "4" });
  await lab.expectStrip("a", "reads as", '"abe" "ab" "hell" ""');
});

test("GreptimeDB's five operations, and a panic", async ({ lab, playground, page }) => {
  await lab.startFrom("find_unique");
  await lab.apply("replicate", ["offsets: row 2"]);
  await lab.expectStrip("b", "values", "4 4 6 6 NULL NULL");
  await expect(page.locator(".flow")).toHaveCount(6);
  await lab.apply("take", ["indices: row 2", "indices: row 0", "indices: row 2"]);
  await lab.expectStrip("c", "values", "6 4 6");
  await lab.apply("filter", ["filter: row 1", "filter: row 3"]);
  await lab.expectStrip("d", "values", "4 NULL");
  await lab.apply("cast", [], { type: '"DECIMAL(3,1)"' });
  await lab.expectStrip("e", "values", "4.0 4.0 6.0 NULL NULL");
  await lab.apply("find_unique");
  await lab.expectStrip("first", "bits", "1 0 1 1 0");
  await lab.apply("take", [], { indices: "[9]" });
  await expect(playground.sentence).toContainText("panics: every index must be below the length 5");
});

test("as implemented, and a replayed bug, which leaves the Query tab alone", async ({
  lab,
  playground,
  page,
}) => {
  await lab.fromMenu("Lab examples", "filter");
  await playground.goToStep("d = c.filter");
  await lab.expectStrip("d", "reads as", "8 8");
  await playground.button("Show it as implemented").click();
  await lab.expectStrip("d", "reads as", "8 8 8");
  await expect(page.getByRole("switch", { name: "as implemented" })).toBeChecked();

  await lab.fromMenu("Lab examples", "Deduplicate two batches");
  await playground.goToStep("times2 =");
  await lab.expectStrip("times2", "values", "2 3");
  await playground.replaySwitch("greptimedb#484").click();
  await lab.expectStrip("times2", "values", "3");
  await expect(page.getByText(/Replaying a real bug: Dedup.*greptimedb#484/)).toBeVisible();
  await playground.button("Go to the first wrong step").click();
  await expect(playground.sentence).toContainText("clears the bit that was set");
  await page.getByRole("button", { name: "HIVE-27293" }).click();
  await playground.button("Open its example").click();
  await expect(page.locator(".lab-replay")).toContainText(/HIVE-27293.*This is the first wrong step/);
  await playground.button("Query").click();
  await playground.expectResult(["1 4 eu 5 4", "2 12 us 5 5", "5 7 us 5 7", "8 25 us 5 5"]);
});

test("building a nested vector in the forms, and a column's Arrow buffers", async ({
  lab,
  playground,
  page,
}) => {
  await playground.button("clear").click();
  await playground.button("Remove a").click();
  await lab.fromMenu("+ vector", "ListColumnVector");
  await lab.field("a.child.vector[1]").fill("null");
  await lab.field("a.offsets[2]").fill("1");
  await lab.field("a.isNull[1]").click();
  await expect(page.locator(".entry")).toHaveText(["0 [1, null]", "1 NULL", "2 [null, 3, 4]"]);
  await lab.expectAccessible();

  await lab.field("a.lengths[0]").fill("two");
  await page.keyboard.press("Enter");
  await expect(page.locator(".note[role=alert]")).toContainText("lengths takes a whole number");
  await playground.button("Undo").click();
  await expect(page.locator(".range")).toHaveText(["row 0", "row 2"]);

  await lab.fromMenu("+ vector", "BytesColumnVector");
  await lab.field("b.vector[0]").fill("007");
  await lab.field("b.vector[1]").fill("42");
  await page.keyboard.press("Enter");
  await lab.expectStrip("b", "reads as", '"007" "42" NULL "four"');

  await lab.fromMenu("+ vector", "qty as Arrow buffers");
  await lab.expectStrip("Arrow buffers", "validity", "1 1 0 1 1 1 1 1");
});

test("the script has completion, hover docs and errors in place", async ({ lab, playground, page }) => {
  await playground.button("clear").click();
  await lab.script.click();
  await page.keyboard.type("a.unF");
  await expect(page.locator(".suggest-widget")).toContainText("unFlatten");
  await page.keyboard.press("Tab");
  await expect(lab.script).toHaveText("a.unFlatten()");
  await lab.script.getByText("unFlatten").hover();
  await expect(page.locator(".monaco-hover:visible")).toContainText("Puts back the two flags");
  await page.keyboard.insertText("\na.flaten()");
  await expect(page.getByRole("region", { name: "Script" }).locator(".note")).toContainText(
    "did you mean flatten?",
  );
  await expect(page.getByRole("treeitem")).toHaveText(["the vectors", "a.unFlatten()", "stopped"]);
});

test("the overview of 2,048 rows moves the window by dragging, or to a typed row", async ({
  lab,
  playground,
  page,
}) => {
  await playground.typeSql("a.ensureSize(2048, true)\na.flatten(true, [1500], 1)");
  await playground.goToStep("ensureSize");
  await playground.goToStep("copy slot 0");
  await expect(page.locator('.overview path[data-lane="written"]')).toHaveAttribute("d", "M375,2.5H376");
  await lab.field("Go to row").fill("1500");
  await expect(playground.strip("a", "vector[]").first()).toHaveAttribute("data-mark", "written");

  const track = await lab.field("Rows in view").boundingBox();
  await page.mouse.move(track.x + track.width * 0.73, track.y + 10);
  await page.mouse.down();
  await page.mouse.move(track.x + track.width + 20, track.y + 10);
  await page.mouse.up();
  await expect(page.locator(".row-number").last()).toHaveText("2047");
});

test("a shared link reopens the lab at the same step", async ({ lab, playground, context }) => {
  await lab.fromMenu("Lab examples", "take");
  await playground.goToStep("e = d.take");
  await playground.button("Share this step").click();
  const link = await lab.field("Link").inputValue();
  const other = await context.newPage();
  await other.goto(link);
  await expect(other.getByRole("treeitem", { selected: true })).toHaveText("e = d.take([1, 1, 0])");
});
