import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { query } from "../../index.ts";
import { encodingOf, tableOf } from "../../table/table.ts";
import { textRows } from "../../table/text.ts";
import { generateTable } from "../generate.ts";
import { isScenarioFile } from "./detect.ts";
import { fragmentOf, LINK_PREFIX, textOfFragment } from "./link.ts";
import { namedTables } from "./named-tables.ts";
import { oneBatch } from "./one-batch.ts";
import { parseScenario, scenarioFrom } from "./read.ts";
import { allColumnsOf, tableOfSheet, withoutPasted } from "./scenario.ts";
import { cellsOf, fromStored } from "./stored.ts";
import { tablesOfScenario } from "./tables.ts";
import { outlineOf, scenarioChunks } from "./write.ts";

// These two are what users hold. They must never be edited; a later version adds its own.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const FILE = fixture("version-1.json");
const LINK = fixture("version-1.link.txt").trim();

const written = (saved) => JSON.parse([...scenarioChunks(saved)].join(""));
const readsAs = ({ scenario }) => textRows(tableOf(scenario.sheets[0].columns.map(({ column }) => column)));

describe("version 1", () => {
  test("the file means what it meant", () => {
    const saved = parseScenario(FILE);
    expect(readsAs(saved)).toEqual([
      [
        "1",
        "4",
        "5",
        "é",
        '["a",null]',
        "0",
        "1234567890123456789012345678.90",
        "true",
        "2024-02-29",
        "1969-12-31 23:59:59.999999999",
      ],
      ["9007199254740993", "1", "5", null, "[]", "NaN", "-0.01", "false", null, null],
      ["-3", "30", "5", "", null, "1e-7", null, null, "0001-01-01", null],
      ["4", "7", "5", "NULL", null, null, "0.00", null, null, "2024-01-01 00:00:00"],
    ]);
    // Its dialect is Hive's, which is now written as version 3.
    expect(written(saved)).toEqual({ ...JSON.parse(FILE), version: 3 });
  });

  test("the link holds the same", async () => {
    expect(written(parseScenario(await textOfFragment(LINK)))).toEqual(written(parseScenario(FILE)));
  });

  test("nothing is lost in a new link, or in storage", async () => {
    const saved = parseScenario(FILE);
    expect(parseScenario(await textOfFragment(await fragmentOf(saved)))).toEqual(saved);
    const [outline, cells] = structuredClone([
      outlineOf(saved),
      saved.scenario.sheets[0].columns.map(cellsOf),
    ]);
    expect(await fromStored(outline, cells)).toEqual(saved);
  });

  test("what is left out has a default, and long numbers may be written bare", () => {
    const saved = parseScenario(`{"columns": [{"name": "a", "type": "long", "values": [9007199254740993]},
      {"name": "s", "type": "string", "values": ["x"]}]}`);
    expect(saved).toMatchObject({
      batch: 0,
      scenario: {
        tab: "query",
        sql: "SELECT * FROM t",
        dialect: "datafusion",
        engine: "hive",
        batchSize: 8,
        settings: {},
        replay: [],
      },
    });
    expect(readsAs(saved)).toEqual([["9007199254740993", "x"]]);
    expect(encodingOf(saved.scenario.sheets[0].columns[1].column)).toBe("dictionary");
  });
});

test.each([
  [{ version: 5, novelty: true }, "made by a newer Vectorscope"],
  [[], "the scenario is not valid"],
  [{ batchsize: 4 }, "no field `batchsize` here; did you mean `batchSize`?"],
  [{ batchSize: 0 }, "`batchSize` is not valid"],
  [{ columns: [{ name: "a", type: "INT" }] }, "`columns[0].values` is not valid"],
  [{ columns: [{ name: "a", type: "INT", values: [1, "x"] }] }, 'column `a`, row 1: "x" does not fit INT'],
  [{ columns: [{ name: "a", type: "INT", values: [{}] }] }, "column `a`, row 0: a cell is"],
  [
    {
      columns: [
        { name: "a", type: "INT", values: [1] },
        { name: "b", type: "INT", values: [] },
      ],
    },
    "column `b` has 0 values",
  ],
])("%j is refused with its cause", (document, message) => {
  expect(() => scenarioFrom(document)).toThrow(message);
});

describe("links", () => {
  test("one cut short anywhere is refused", async () => {
    for (let length = LINK_PREFIX.length; length < LINK.length; length += 7)
      await expect(textOfFragment(LINK.slice(0, length))).rejects.toThrow("cut short or damaged");
    await expect(textOfFragment(LINK.slice(0, -1))).rejects.toThrow("cut short or damaged");
  });

  test("a bomb is refused", async () => {
    const bomb = LINK_PREFIX + deflateSync(Buffer.alloc(50e6, " ")).toString("base64url");
    await expect(textOfFragment(bomb)).rejects.toThrow("4 MB once decompressed");
  });

  test("none is made that could not be opened", async () => {
    const { columns, rowCount } = generateTable({
      rows: 500_000,
      columns: [{ name: "d", type: "DATE", cardinality: 1 }],
    });
    const sheet = { rowCount, columns: [{ column: columns[0], bad: new Map() }] };
    await expect(fragmentOf({ scenario: { ...scenarioFrom({}).scenario, sheets: [sheet] } })).rejects.toThrow(
      "4 MB",
    );
  });
});

test("a batch alone reads as it did in the table, and carries no other row's text", () => {
  const saved = parseScenario(FILE);
  const alone = oneBatch(saved, { table: "t", batch: saved.batch });
  expect(readsAs(alone)).toEqual(readsAs(saved).slice(2));
  expect(readsAs(scenarioFrom(written(alone)))).toEqual(readsAs(alone));
  expect(alone).toMatchObject({ batch: 0, step: 3 });
  expect(JSON.stringify(written(alone).columns)).not.toContain("é");
});

test.each([
  [FILE, true],
  ['{"columns":[{"name":"a","type":"INT","values":[1]}],"sql":"a"}', true],
  ['{"version":9,"sql":"1"}', true],
  ['{"version":1,"sql":"a"}\n{"version":1,"sql":"b"}', false],
  ['{"columns":["a"],"data":[[1]]}', false],
  ['[{"version":1,"sql":"a"}]', false],
])("a scenario is told from data: %#", (text, expected) => {
  expect(isScenarioFile(new TextEncoder().encode(text), "renamed.json")).toBe(expected);
});

test("several tables outlive a file and the browser's storage, and one named t is still version 1", async () => {
  const column = (name, values) => ({ name, type: "VARCHAR", values });
  const tables = [
    { name: "orders", columns: [column("a", ["x", null]), column("b", ["", "y"])] },
    { name: 'odd "one"', columns: [] },
    { name: "people", columns: [column("a", ["z"])] },
  ];
  const saved = scenarioFrom({ tables, pipeline: 2 });
  const contents = ({ pipeline, scenario }) => [
    pipeline,
    scenario.sheets.map((sheet) => [sheet.name, textRows(tableOfSheet(sheet))]),
  ];
  const text = [...scenarioChunks(saved)].join("");
  expect(JSON.parse(text).version).toBe(2);
  expect(contents(parseScenario(text))).toEqual(contents(saved));
  expect(contents(await fromStored(outlineOf(saved), allColumnsOf(saved.scenario).map(cellsOf)))).toEqual(
    contents(saved),
  );

  expect(outlineOf(scenarioFrom({ tables: [{ ...tables[0], name: "t" }] }))).toMatchObject({
    version: 1,
    columns: [{}, {}],
  });
  expect(() => scenarioFrom({ tables: [tables[0], { ...tables[2], name: "ORDERS" }] })).toThrow(
    "two tables are named",
  );
});

test("the version 2 file opens whole", () => {
  const { pipeline, scenario } = parseScenario(
    readFileSync(new URL("./fixtures/version-2.json", import.meta.url), "utf8"),
  );
  expect(pipeline).toBe(1);
  expect(query(tablesOfScenario(scenario), scenario.sql).toText()).toEqual([
    ["Bo", "5"],
    ["Bo", "7"],
  ]);
});

test("version 3 keeps its clock and both dialects", () => {
  const saved = parseScenario(readFileSync("src/io/scenario/fixtures/version-3.json", "utf8"));
  const { scenario } = parseScenario([...scenarioChunks(saved)].join(""));
  expect(scenario.compare.dialect).toBe("postgres");
  expect(query(tablesOfScenario(scenario), scenario.sql, scenario).toText()).toEqual([
    ["2.5", "text", "2024-02-29"],
  ]);
});

test("earlier Hive SQL keeps its names and its text, and is respelled only once", () => {
  const columns = [{ name: "unit price", type: "INT", values: [5] }];
  const sql = `SELECT "unit price", 'it''s a \\' FROM t`;
  const saved = parseScenario(JSON.stringify({ version: 1, dialect: "hive", columns, sql }));
  const { scenario } = parseScenario([...scenarioChunks(saved)].join(""));
  expect(query(tablesOfScenario(scenario), scenario.sql, scenario).toText()).toEqual([["5", "it's a \\"]]);
});

test("version 4 keeps the pasted text, and drops a source map that does not give its SQL", () => {
  const document = JSON.parse(fixture("version-4.json"));
  const saved = parseScenario(JSON.stringify(document));
  expect(written(saved)).toMatchObject(document);
  expect(JSON.stringify(written(withoutPasted(saved, ["t"])))).not.toMatch(/DELETE|isMade/);
  expect(written(withoutPasted(saved, [])).columns).toEqual([]);
  expect(parseScenario(JSON.stringify({ ...document, sql: "1" })).scenario.pasted.sourceMap).toBeUndefined();
});

test("a table is named by a whole name in any case, and not by a text, a comment or a part of a name", () => {
  const tables = ["Orders", "order", "line items", "secrets"].map((name) => ({ name, columns: [] }));
  const sql = `SELECT 'secrets' FROM orders, "line items" -- secrets`;
  expect(namedTables(scenarioFrom({ tables, sql }).scenario)).toEqual(["Orders", "line items"]);
});
