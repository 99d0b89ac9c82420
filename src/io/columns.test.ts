import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { buildTable } from "../table/build.ts";
import { read } from "../testing/read-text.ts";
import { arrowBytes } from "./arrow/write-arrow.ts";

const COLUMNS = { a: [1, 2], price: [3, 4], c: [5, 6] };
const entries = Object.entries(COLUMNS);
const FILES = {
  "t.csv": "a,price,c\n1,3,5\n2,4,6",
  "t.jsonl": '{"a":1,"price":3,"c":5}\n{"a":2,"price":4,"c":6}',
  "t.json": JSON.stringify(COLUMNS),
  "t.txt": "| a | price | c |\n|---|---|---|\n| 1 | 3 | 5 |\n| 2 | 4 | 6 |",
  "t.arrow": arrowBytes(buildTable(entries.map(([name, values]) => ({ name, type: "INT", values })))),
  "t.parquet": parquetWriteBuffer({ columnData: entries.map(([name, data]) => ({ name, data })) }),
};

describe.each(Object.entries(FILES))("%s", (name, file) => {
  test("gives only the columns that are asked for, in its own order", async () => {
    expect((await read(file, name, { columns: ["c", "a"] })).rows).toEqual([
      ["1", "5"],
      ["2", "6"],
    ]);
    expect((await read(file, name, { columns: (column) => column.length > 1 })).rows).toEqual([["3"], ["4"]]);
    expect(await read(file, name, { columns: [], types: { a: "DATE" } })).toMatchObject({
      columns: [],
      rowCount: 2,
    });
  });

  test("names a column that it lacks", async () => {
    await expect(read(file, name, { columns: ["prize"] })).rejects.toThrow(
      `${name}: no column \`prize\` to read; did you mean \`price\`?`,
    );
  });
});

test.each([
  ["t.csv", "day,other\n01/02/2024,31/01/2024\n01/02/2024,NA"],
  ["t.jsonl", '{"day":"01/02/2024","other":"31/01/2024"}\n{"day":"01/02/2024"}'],
])("in %s a column that is not read still settles a doubt, and leaves no note", async (name, text) => {
  const { rows, notes } = await read(text, name, { columns: ["day"] });
  expect(rows[0]).toEqual(["2024-02-01"]);
  expect(notes).toEqual(['In `day`, "01/02/2024" was read as 2024-02-01.']);
});

test("a column is asked for by the name that it gets", async () => {
  expect((await read('{" a":1}\n{" a":2}', "t.jsonl", { columns: ["a"] })).rows).toEqual([["1"], ["2"]]);
  expect((await read("a,a\n1,2", "t.csv", { columns: ["a_2"] })).rows).toEqual([["2"]]);
});
