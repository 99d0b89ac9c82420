import { expect, test } from "./playground.ts";

const JOB = `-- owner: team-secret
SET hive.exec.parallel = true;
INSERT OVERWRITE TABLE \${target}
SELECT o.id,
  CASE WHEN o.total > 100 THEN 'large'
       WHEN o.total > 500 THEN 'huge'
       WHEN util.is_vip(o.buyer) THEN 'vip'
       ELSE 'plain' END AS kind
FROM shop.orders o
LATERAL VIEW explode(o.items) x AS item
WHERE o.state = NULL;`;

async function pasteOver({ page, editor }, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await editor.click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
}

test("paste a job, go through its parts, edit the rows, and share one part @firefox", async ({
  page,
  playground,
}) => {
  const sql = page.getByRole("region", { name: "Pasted SQL" });
  const chosen = sql.getByRole("button", { pressed: true });
  await pasteOver(playground, JOB);
  await expect(chosen).toHaveText("CASE … AS kind line 5");
  await expect(sql).toContainText("No row could be made for WHEN o.total > 500");
  await expect(page.getByText(/It is read as Hive, because of SET hive/)).toBeVisible();
  await expect(playground.editor).toContainText(/'huge'\s*no\srows/);
  await expect(page.getByRole("grid").locator(".stand-in")).toHaveText("is_vip(buyer)");

  await playground.cell(0, 0).click();
  await page.keyboard.type("7\n");
  await expect(playground.editor).toContainText(/'large'\s*no\srows/);

  await playground.editor.getByText("state").click();
  await expect(chosen).toHaveText("WHERE line 11");
  await playground.button("Preview a fix").click();
  await page.locator(".fix").getByRole("button").click();
  await expect(playground.editor).toContainText("WHERE o.state IS NULL;");
  await sql.getByRole("button", { name: /^Whole query/ }).click();
  await expect(page.locator(".note[role=alert]")).toHaveText("LATERAL is not supported");
  await expect(playground.button("Go to line 10")).toBeVisible();

  await page.reload();
  await expect(page.locator(".note[role=alert]")).toHaveText("LATERAL is not supported");
  await sql.getByRole("button", { name: /^CASE/ }).click();
  await expect(page.getByText("It runs on your table t.")).toBeVisible();
  await expect(playground.cell(0, 0)).toHaveText("7");

  await playground.button("Share this step").click();
  await expect(page.getByRole("dialog")).toContainText("The link holds the whole pasted text: 11 lines");
  await playground.button("Share this part alone").click();
  await expect(page.getByRole("dialog")).not.toContainText("The link holds the whole pasted text");
  await page.goto(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue());
  await expect(playground.editor).toContainText("is_vip(buyer)");
  await expect(playground.editor).not.toContainText("team-secret");
});

test("a missing column has two ways forward, and the earlier work is kept", async ({ page, playground }) => {
  await pasteOver(playground, "SELECT id, region FROM t WHERE qty > 20 AND paid");
  await expect(page.locator(".note[role=alert]")).toContainText("no column paid");
  await playground.button("Make rows for this query").click();
  await playground.expectResult(["1 other"]);

  await playground.button("Bring back what I had").click();
  await playground.button("Add what is missing").click();
  await expect(page.getByRole("grid")).toContainText("paid");
  await expect(page.locator(".note[role=alert]")).toHaveCount(0);
  await expect(playground.cell(3, 1)).toHaveText("30");

  const whens = [1, 2, 3, 4, 5, 6, 7].map((id) => `WHEN id = ${id} THEN ${10 * id}`);
  await playground.typeSql(`CASE ${whens.join("\n")} END`);
  await playground.button("Why this row?").click();
  await playground.button("6 later WHENs were never tried").click();
  await expect(page.getByRole("rowheader", { name: "WHEN id = 7" })).toBeVisible();
});
