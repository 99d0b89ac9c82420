import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { downloaded } from "./any-browser.ts";
import { expectAccessibleDialog, exported, FIRST_RESULT, openTable, pick } from "./files.ts";
import { expect, Playground, test } from "./playground.ts";

const FIXTURES = "src/io/scenario/fixtures";

function fragment(json) {
  return `#scenario=${deflateSync(json).toString("base64url")}`;
}

async function copied(playground, label) {
  await playground.button(label).click();
  await expect(playground.button("Copied")).toBeVisible();
  return playground.page.evaluate(() => navigator.clipboard.readText());
}

test("a link reopens the same step for someone else, and says that it holds the data @firefox", async ({
  playground,
  page,
  browser,
}) => {
  await playground.button("Druid").click();
  await playground.typeSql("WHERE NOT (region = 'eu' OR qty > 20)");
  await playground.expectResult(["2 12 us 5", "5 7 us 5", "7 18 ap 5"]);
  await page.getByRole("treeitem").nth(3).click();
  const [sentence, count] = [
    await playground.sentence.textContent(),
    await playground.stepCount.textContent(),
  ];
  await playground.button("Share this step").click();
  await expect(page.getByRole("dialog")).toContainText("The link contains the data");
  await expectAccessibleDialog(page);
  const link = await copied(playground, "Copy link");

  const other = new Playground(await browser.newPage());
  await other.page.goto(link);
  await expect(other.sentence).toHaveText(sentence);
  await expect(other.stepCount).toHaveText(count);
  await expect(other.button("Druid")).toHaveAttribute("aria-pressed", "true");
  await other.page.close();
});

test("a table too large for a link is shared as one batch", async ({ playground, page }) => {
  const rows = Array.from({ length: 12_000 }, (_, row) => `${row},${"x".repeat(400)}`);
  await openTable(playground, "wide.csv", ["n,text", ...rows].join("\n"));
  await playground.typeSql("SELECT min(n), count(*) FROM t");
  await playground.expectResult(["0 12000"]);
  await page.getByRole("textbox", { name: "Batch", exact: true }).fill("3");
  await playground.button("Share this step").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("too large for a link");
  await playground.button("Share this batch alone").click();
  await page.goto(await copied(playground, "Copy link"));
  await playground.expectResult(["16 8"]);
});

test("version 1 links and files open, and a saved file holds the same @firefox", async ({
  playground,
  page,
}) => {
  const file = readFileSync(`${FIXTURES}/version-1.json`);
  await page.goto(`./${readFileSync(`${FIXTURES}/version-1.link.txt`, "utf8").trim()}`);
  await expect(playground.cell(1, 0)).toHaveText("9007199254740993");
  const saved = await exported(page, "Scenario file");
  // Its dialect is Hive's, which is now written as version 3.
  expect(JSON.parse(saved)).toEqual({ ...JSON.parse(file), version: 3 });

  await pick(page, "renamed.json", saved);
  await expect(page.getByText("Opened renamed.json: 4 rows and 10 columns")).toBeVisible();
  await page.reload();
  // Its dialect is Hive's, which is now written as version 3.
  expect(JSON.parse(await exported(page, "Scenario file"))).toEqual({ ...JSON.parse(file), version: 3 });
});

test("a link that cannot be opened says why, and the work stays", async ({ playground, page }) => {
  for (const [hash, message] of [
    [fragment('{"sql": "SELECT 1"}').slice(0, -6), "cut short or damaged"],
    [fragment('{"version": 99}'), "newer Vectorscope"],
    [fragment('{"replay": ["HIVE-0"]}'), "no replay"],
    [fragment(" ".repeat(50e6)), "4 MB once decompressed"],
  ]) {
    await page.goto(`./${hash}`);
    await expect(page.getByRole("alert").filter({ hasText: "This link" })).toContainText(message);
    await playground.expectResult(FIRST_RESULT);
  }
});

test("results and repros come back in @firefox", async ({ playground, page }) => {
  await playground.expectResult(FIRST_RESULT);
  const [csv, arrow, sql, logicTest] = [
    await exported(page, "Result as CSV"),
    await exported(page, "Result as Arrow"),
    await exported(page, "Repro as SQL with"),
    await exported(page, "Repro as sqllogictest"),
  ];
  expect(String(csv)).toBe(`id,qty,region,rate,fee\n${FIRST_RESULT.join("\n").replaceAll(" ", ",")}\n`);
  expect(String(logicTest)).toContain(`----\n${FIRST_RESULT.join("\n")}\n`);

  await playground.typeSql("SELECT sum(fee), max(region) FROM t");
  await openTable(playground, "result.arrow", arrow);
  await playground.expectResult(["21 us"]);
  await playground.typeSql(String(sql));
  await playground.expectResult(FIRST_RESULT);
});

test("steps are saved as a GIF and as a video that the browser plays, and that can be cancelled @firefox", async ({
  playground,
  page,
  browser,
}) => {
  const start = async (format, first, last) => {
    await playground.button("Share this step").click();
    await playground.button("GIF or video…").click();
    await page.getByLabel("Format").selectOption(format);
    await page.getByLabel("First step").selectOption({ index: first });
    await page.getByLabel("Last step").selectOption({ index: last });
    await playground.button("Save").click();
  };
  const saved = async (format) => {
    const file = await downloaded(page, () => start(format, 2, 2));
    return file.toString("base64");
  };
  await start("video", 0, 12);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await playground.button("Cancel").click();

  const films = [await saved("gif"), await saved("video")];
  // The site's own policy lets no video play.
  const viewer = await browser.newPage();
  await viewer.goto(new URL("icon.svg", page.url()).href);
  const seen = await viewer.evaluate(async ([gif, video]) => {
    const bytes = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    const decoder = new ImageDecoder({ data: bytes(gif), type: "image/gif" });
    const { image } = await decoder.decode();
    await decoder.completed;
    const player = document.createElementNS("http://www.w3.org/1999/xhtml", "video");
    player.muted = true;
    player.src = URL.createObjectURL(new Blob([bytes(video)]));
    await player.play();
    return [decoder.tracks[0].frameCount, image.displayWidth, player.videoWidth, player.duration > 2];
  }, films);
  expect(seen).toEqual([23, 880, 1760, true]);
  await viewer.close();
});

test("the step is saved for slides, and the trace for notes @firefox", async ({ playground, page }) => {
  const sentence = await playground.sentence.textContent();
  const picture = await page.evaluate(
    (svg) => {
      const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
      return { root: parsed.documentElement.localName, title: parsed.querySelector("title").textContent };
    },
    String(await exported(page, "Step as SVG")),
  );
  expect(picture).toEqual({ root: "svg", title: sentence });
  const png = await exported(page, "Step as PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1920]);
  expect(String(await exported(page, "Trace as Markdown"))).toMatch(/^#+ \d+\. flatten rate$/m);
  expect(JSON.parse(await exported(page, "Trace as JSON")).steps.map(({ text }) => text)).toContain(sentence);
});
