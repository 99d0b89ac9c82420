import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { tableFromArrays, tableToIPC } from "@uwdata/flechette";
import { parquetWriteBuffer } from "hyparquet-writer";
import {
  expectAccessibleDialog,
  exported,
  FIRST_RESULT,
  openOtherWay,
  openTable,
  paste,
  pick,
  pickPath,
} from "./files.ts";
import { expect, test } from "./playground.ts";

const DATA = "node_modules/vega-datasets/data";

test("a spreadsheet's CSV is previewed, asked about and corrected before it opens @firefox", async ({
  playground,
  page,
}) => {
  await pick(
    page,
    "sales.csv",
    '\ufeffReport\r\n\r\nday;price;zip;note\r\n01/02/2024;1.234,50;007;""\r\n03/04/2024;NA;120;\r\n',
  );
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText('"01/02/2024" could mean');
  await playground.button("It means 2024-02-01").click();
  await expect(dialog).toContainText("The table starts at row 3");
  await expect(dialog.getByLabel("Type of zip")).toHaveValue("VARCHAR");

  await dialog.getByLabel("Type of price").selectOption("BIGINT");
  await expect(dialog.getByRole("alert")).toContainText('"1.234,50" does not fit BIGINT');
  await expect(playground.button("Open table")).toBeDisabled();
  await dialog.getByLabel("Type of price").selectOption("DECIMAL");
  await expect(dialog.getByRole("cell", { name: "1234.50" })).toBeVisible();
  await expectAccessibleDialog(page);
  await playground.button("Open table").click();
  await expect(page.getByText("Opened sales.csv: 2 rows and 4 columns")).toBeVisible();

  await playground.button("Bring back what I had").click();
  await playground.expectResult(FIRST_RESULT);
  await openOtherWay(page, "Recent work");
  await page.getByRole("button", { name: /^sales.csv/ }).click();
  await expect(playground.cell(0, 2)).toHaveText("007");
  await playground.typeSql("SELECT day, price, zip, note IS NULL FROM t");
  await playground.expectResult(["2024-02-01 1234.50 007 false", "2024-04-03 NULL 120 true"]);
});

test("every format opens, picked or dropped @firefox", async ({ playground, page }) => {
  const numbers = BigInt64Array.of(9007199254740993n);
  const files = {
    "t.tsv": "n\tk\n9007199254740993\t1\n",
    "t.json": '[{"n": 9007199254740993, "k": 2}]',
    "t.jsonl": '{"n": 9007199254740993, "k": 3}\n',
    "t.arrow": tableToIPC(tableFromArrays({ n: numbers, k: [4] }), { format: "file" }),
    "t.arrows": tableToIPC(tableFromArrays({ n: numbers, k: [5] }), { format: "stream" }),
    "t.parquet": parquetWriteBuffer({
      columnData: [
        { name: "n", data: numbers },
        { name: "k", data: [6] },
      ],
    }),
  };
  for (const [index, [name, content]] of Object.entries(files).entries()) {
    await openTable(playground, name, content);
    await playground.expectResult([`9007199254740993 ${index + 1}`]);
  }
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['[{"<img src=x>": "<b>1</b>", "deep": {}}]'], "dropped.json"));
    return transfer;
  });
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect(page.getByRole("dialog")).toContainText("deep is left out: it holds nested objects");
  await playground.button("Open table").click();
  await playground.expectResult(["<b>1</b>"]);
});

test("a table is pasted from a SQL client or a spreadsheet", async ({ playground, page }) => {
  await openOtherWay(page, "Paste a table");
  await expectAccessibleDialog(page);
  await paste(page, "+---+------+\n| a | b    |\n+---+------+\n| 1 | NULL |\n+---+------+\n1 row in set");
  await playground.button("Open table").click();
  await playground.expectResult(["1 NULL"]);

  await page.getByRole("heading", { name: "Vectorscope" }).click();
  await paste(page, "city\tsize\nOslo\t7\n");
  await playground.button("Open table").click();
  await playground.expectResult(["Oslo 7"]);
});

test("cells copied from Excel and Google Sheets keep their tabs, line breaks and quotes", async ({
  playground,
  page,
}) => {
  const cells = ['"two\nlines"\t10.50', '"a\ttab"\t9.25', '5" disk\t100.00', '"say ""hi""\nagain"\t'];
  const expectCells = async (text, price) => {
    const exact = `${text} IN ('two\nlines', 'a\ttab', '5" disk', 'say "hi"\nagain')`;
    await playground.typeSql(`SELECT count(*), max(${price}), sum(${price}) FROM t WHERE ${exact}`);
    await playground.expectResult(["4 100 119.75"]);
  };

  await test.step("Excel ends each row with CRLF, the last one too", async () => {
    await page.getByRole("heading", { name: "Vectorscope" }).click();
    await paste(page, `${["note\tprice", ...cells].join("\r\n")}\r\n`);
    await playground.button("Open table").click();
    await expect(page.getByText("4 rows and 2 columns")).toBeVisible();
    await expectCells("note", "price");
  });

  await test.step("Google Sheets puts LF between rows, and new grid columns take their types", async () => {
    await playground.button("+ column").click();
    await paste(page, cells.join("\n"));
    await expect(playground.cell(1, 3)).toHaveText("9.25");
    await expectCells("c3", "c4");
  });
});

test("a gzipped file in another encoding opens as the user says, and exports exactly", async ({
  playground,
  page,
}) => {
  const text = 'name,ids,price\nZo\xeb,"101,102",\x805.50\n=1+1,"103,104",\x807.00\n';
  await pick(page, "old.csv.gz", gzipSync(Buffer.from(text, "latin1")));
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText("not UTF-8");
  await dialog.getByLabel("Encoding").selectOption("windows-1252");
  await expect(dialog).toContainText('"101,102" was read as 101102');
  await playground.button("Keep it as text").click();
  await expect(dialog.getByLabel("Type of ids")).toHaveValue("VARCHAR");
  await playground.button("Read it as numbers").click();
  await expect(dialog).toContainText('"€5.50" was read as 5.50');
  await playground.button("Open table").click();
  await playground.typeSql("SELECT name, price FROM t WHERE ids LIKE '%,%'");
  await playground.expectResult(["Zoë 5.50", "=1+1 7.00"]);

  expect(String(await exported(page, "Result as CSV"))).toContain("\n'=1+1,7.00");
  await expect(page.getByText("1 cell got an apostrophe")).toBeVisible();
  const [exact] = await Promise.all([
    page.waitForEvent("download"),
    playground.button("Save the exact text").click(),
  ]);
  expect(await readFile(await exact.path(), "utf8")).toContain("\n=1+1,7.00");
});

test("columns are generated from a seed, and the sample is credited", async ({ playground, page }) => {
  await openOtherWay(page, "Generate columns");
  await expectAccessibleDialog(page);
  await page.getByLabel("Rows", { exact: true }).fill("30000000");
  await playground.button("Generate").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("20,000,000 rows");
  await page.getByLabel("Put them in").selectOption("the current table");
  await page.getByLabel("Distribution of column 1").selectOption("cycle");
  await page.getByLabel("NULL % of column 1").fill("0");
  await page.getByLabel("Run length of column 1").fill("2");
  await playground.button("Generate").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await playground.typeSql("SELECT id, x FROM t WHERE id BETWEEN 2 AND 5");
  await playground.expectResult(["2 0", "3 1", "4 1", "5 2"]);

  await openOtherWay(page, "penguins");
  await expect(page.getByRole("dialog")).toContainText("Kristen Gorman");
  await playground.button("Open table").click();
  await expect(page.getByText("344 rows and 7 columns")).toBeVisible();
});

test("a damaged file or a cancelled read leaves the work as it was", async ({ playground, page }) => {
  await pick(page, "broken.parquet", "PAR1 and no more");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("broken.parquet: it is damaged");
  await playground.button("Cancel").click();
  await pickPath(page, `${DATA}/flights-3m.parquet`);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await playground.button("Cancel").click();
  await expect
    .poll(() => page.workers().filter((worker) => worker.url().includes("file-worker")))
    .toEqual([]);
  await playground.expectResult(FIRST_RESULT);
});

test("200,000 rows of Arrow open and can be queried", async ({ playground, page }) => {
  await pickPath(page, `${DATA}/flights-200k.arrow`);
  await playground.button("Open table").click();
  await expect(page.getByText("Opened flights-200k.arrow")).toBeVisible();
  await playground.typeSql("SELECT count(*), max(delay) FROM t");
  await playground.expectResult(["200000 1444"]);
});
