import { downloaded, fill } from "./any-browser.ts";
import { expectAccessibleDialog, pick } from "./files.ts";
import { expect, test } from "./playground.ts";

const CAPTION = "## <img src=x onerror=alert(1)> *stays* text";

test("make a talk, put it in order, and give it from its link without losing any work @firefox", async ({
  page,
  playground,
}) => {
  const heading = page.locator(".present-heading");
  const caption = (scene) => page.getByRole("dialog").getByLabel(`Caption of scene ${scene}`);
  await playground.goToStep("flatten rate");
  await playground.button("Share this step").click();
  await playground.button("Add to a talk").click();
  await fill(page.getByLabel("Caption of scene 1"), "Flatten");
  await playground.button("Vector lab").click();
  await playground.button("Add this step").click();
  await fill(page.getByLabel("Caption of scene 2"), CAPTION);

  await page.reload();
  await playground.button("Edit 2 scenes").click();
  await expectAccessibleDialog(page);
  await playground.button("Move scene 1 down").press("Enter");
  await expect(playground.button("Move scene 2 down")).toBeFocused();
  await playground.button("Remove scene 1").click();
  await expect(caption(1)).toHaveValue("Flatten");
  await page.keyboard.press("Enter");
  await expect(caption(1)).toHaveValue(CAPTION);
  await page.getByLabel("Length of scene 2").selectOption("end");
  const file = await downloaded(page, () => playground.button("Save as a file").click());
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await playground.button("Remove scene 1").click();
  await page.keyboard.press("Escape");
  await playground.button("Query").click();
  await expect(page.getByText("equals the row-by-row answer")).toBeVisible();
  await playground.typeSql("SELECT count(*) FROM t");
  await playground.expectResult(["8"]);

  await page.goto(link);
  await expect(heading).toHaveText(CAPTION);
  await expect(page.locator(".present-code")).toContainText("flatten(");
  await page.keyboard.press("PageDown");
  await expect(heading).toHaveText("Flatten");
  await expect(playground.sentence).toContainText("flatten");
  await page.keyboard.press("End");
  await page.keyboard.press("PageDown");
  await expect(page.getByRole("table", { name: "Result" })).toBeVisible();
  await page.reload();
  await expect(heading).toHaveText("Flatten");
  await expect(page.getByText("What is the result?")).toBeVisible();
  await page.keyboard.press("Escape");
  await playground.expectResult(["8"]);
  await expect(playground.button("Edit 1 scene")).toBeVisible();

  await pick(page, "talk.md", file);
  await expect(heading).toHaveText(CAPTION);
});

test("a lesson and the five-minute talk are presented from the Lessons tab @firefox", async ({
  page,
  playground,
}) => {
  await playground.button("Lessons").click();
  await playground.button("Play the five-minute talk").click();
  await expect(playground.sentence).toBeVisible();
  for (let press = 0; press < 20; press++) await page.keyboard.press("PageDown");
  await expect(playground.button("The end")).toBeDisabled();
  for (let press = 0; press < 2; press++) await page.keyboard.press("PageUp");
  await expect(page.locator(".present-heading")).toContainText("Is the division safe?");
  await expect(page.getByText("What is the result?")).toBeVisible();
  await page.keyboard.press("Escape");

  await playground.button("Start the first lesson").click();
  await playground.button("Present").click();
  await expect(page.locator(".present-vote li").first()).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(playground.sentence).toBeVisible();
  await expect(page.locator(".present-answer")).toHaveCount(0);
  await page.keyboard.press("r");
  await expect(page.locator(".present-answer")).toBeVisible();
});
