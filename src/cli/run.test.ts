import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { afterAll, expect, test, vi } from "vitest";
import { readTable } from "../io/read.ts";
import { textRows } from "../table/text.ts";
import { run } from "./run.ts";

const folder = mkdtempSync(join(tmpdir(), "vectorscope-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function command(flags, input = []) {
  vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from(input, { objectMode: false }));
  const chunks = [];
  const messages = [];
  vi.spyOn(process.stdout, "write").mockImplementation((chunk) => chunks.push(Buffer.from(chunk)) > 0);
  vi.spyOn(console, "error").mockImplementation((message) =>
    messages.push(message.replace(`${folder}/`, "")),
  );
  await run({ ...flags, data: flags.data && [flags.data].flat() }).finally(() => vi.restoreAllMocks());
  const hasFailed = process.exitCode === 1;
  process.exitCode = undefined;
  return { bytes: Buffer.concat(chunks), out: Buffer.concat(chunks).toString(), messages, hasFailed };
}

test("the result goes to standard output, and what the reader decided to standard error", async () => {
  const flags = { data: file("t.csv", 'n,s\nNA,""\n9007199254740993,=1+1\n'), sql: "SELECT * FROM t" };
  expect(await command(flags)).toMatchObject({
    out: `n,s\n,""\n9007199254740993,'=1+1\n`,
    messages: [
      'vectorscope: t.csv: In `n`, "NA" became NULL.',
      expect.stringMatching(/1 cell got an apostrophe.* add --verbatim/),
    ],
    hasFailed: false,
  });
  expect((await command({ ...flags, verbatim: true, type: { n: "VARCHAR" } })).out).toBe(
    'n,s\nNA,""\n9007199254740993,=1+1\n',
  );
  const { bytes } = await command({ ...flags, format: "arrow" });
  expect(textRows(await readTable(bytes, "result.arrow"))[1]).toEqual(["9007199254740993", "=1+1"]);
});

test("each of several files is a table, named after the file or as it is told", async () => {
  const data = [
    file("Order items.csv", "buyer,n\n007,2\n8,3"),
    `people=${file("export.csv", "id,name\n007,Ada")}`,
  ];
  const sql = "SELECT name, n FROM order_items JOIN people ON id = buyer";
  const type = { "Order_items.buyer": "VARCHAR", "people.id": "VARCHAR" };
  expect((await command({ data, sql, type })).out).toBe("name,n\nAda,2\n");
  expect((await command({ data, sql, type, trace: true, pipeline: 1 })).out).toContain("follow chains");
  expect((await command({ data, sql, type: { id: "INT" } })).messages.at(-1)).toContain("say whose column");
  expect((await command({ data: [data[0], data[0]], sql })).messages[0]).toContain("two tables are named");
});

test("a scenario gives the defaults, and flags override them", async () => {
  const columns = [{ name: "a", type: "INT", values: [7] }];
  const scenario = file(
    "s.json",
    JSON.stringify({ columns, sql: "SELECT a / 2 AS h FROM t", dialect: "hive" }),
  );
  expect((await command({ scenario })).out).toBe("h\n3.5\n");
  expect((await command({ scenario, dialect: "datafusion" })).out).toBe("h\n3\n");
  expect((await command({ scenario, trace: true, format: "markdown" })).out).toContain("VectorizedRowBatch");
});

test.each([
  [{ sql: "1", data: join(folder, "none.csv") }, "cannot read none.csv: no such file or directory"],
  [{ sql: "d", data: file("d.csv", "d\n01/02/2024") }, "choose with --date-order"],
  [{ sql: "SELECT 1", format: "json" }, "a result can be printed as csv or arrow"],
  [{ sql: "SELECT count(*) FROM t" }, "give one with --data, or pipe it in"],
  [{ sql: "a", data: file("e.csv", Buffer.from("a\n\xe9", "latin1")) }, "name its encoding with --encoding"],
  [{}, "give the query with --sql"],
])("a failure is one message and a non-zero exit: %#", async (flags, message) => {
  expect(await command(flags)).toMatchObject({
    out: "",
    messages: [expect.stringContaining(message)],
    hasFailed: true,
  });
});

test("piped data is the table, and is left alone by a query that needs none", async () => {
  expect((await command({ sql: "SELECT count(*) AS n FROM t" }, ["a\n1\n", "2\n"])).out).toBe("n\n2\n");
  expect((await command({ sql: "SELECT 1 AS n" }, ['"never closed'])).out).toBe("n\n1\n");
});

test("standard input is refused at the limit, though it never ends", async () => {
  const piece = Buffer.alloc(2 ** 24);
  function* endless() {
    for (;;) yield piece;
  }
  const { messages } = await command({ sql: "a", data: "-" }, endless());
  expect(messages).toEqual([expect.stringContaining("standard input: a file may be 500 MB")]);
});

test("an open reading comes with the flags for the others, safe to paste into a shell", async () => {
  const { messages } = await command({ sql: "1", data: file("o.csv", `id,it's $(x)\n1,"101,102"\n`) });
  expect(messages).toEqual([
    'vectorscope: o.csv: In `it\'s $(x)`, "101,102" was read as 101102. ' +
      "To read it as 101.102, add --decimal-mark comma. " +
      "To keep it as text, add --type 'it'\\''s $(x)=VARCHAR'.",
  ]);
});

test("only the columns that the query needs are read, but a complaint knows them all", async () => {
  const data = [
    file("a.csv", "id,price,day\n1,5,01/02/2024\n2,NA,03/04/2024"),
    file("b.jsonl", '{"id":2,"tags":{}}\n{"id":3}'),
  ];
  const sql = "SELECT count(*) AS n FROM a JOIN b USING (ID)";
  expect(await command({ data, sql })).toMatchObject({ out: "n\n1\n", messages: [] });
  for (const engine of ["row", "hive", "druid", "datafusion", "duckdb", "simd"])
    expect((await command({ data, engine, sql: "SELECT count(*) AS n FROM a, b" })).out).toBe("n\n4\n");
  const misspelt = await command({ data, dateOrder: "day-first", sql: "SELECT prize FROM a" });
  expect(misspelt.messages.at(-1)).toContain("no column `prize`; did you mean `price`?");
  const nested = await command({ data: data[1], sql: "SELECT tags FROM b" });
  expect(nested.messages).toEqual([
    expect.stringContaining("`tags` was left out"),
    expect.stringContaining("no column `tags`"),
  ]);
});
