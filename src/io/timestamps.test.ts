import { tableToIPC } from "apache-arrow";
import { parquetMetadata } from "hyparquet";
import { ByteWriter, parquetWriteBuffer } from "hyparquet-writer";
import { writeMetadata } from "hyparquet-writer/src/metadata.js";
import { expect, test } from "vitest";
import { buildTable, query, readTable } from "../index.ts";
import { cellsOf, fromStored } from "./scenario/stored.ts";

const all = (table) => query(table, "SELECT * FROM t");
const timesOf = (table) => [...all(table).types, ...all(table).toText().flat()];
const tableOf = (values) => buildTable([{ name: "at", type: "TIMESTAMP", values }]);

const FAR = ["0001-01-01 00:00:00.000001", null, "9999-12-31 23:59:59.999999"];
const FINE = ["1677-09-21 00:12:43.145224192", null, "2262-04-11 23:47:16.854775807"];

test.each([
  ["Timestamp<MICROSECOND>", FAR],
  ["Timestamp<NANOSECOND>", FINE],
])("times go through Arrow as %s", async (type, values) => {
  const arrow = all(tableOf(values)).toArrow();
  expect(String(arrow.schema.fields[0].type)).toBe(type);
  expect(timesOf(await readTable(tableToIPC(arrow), "t.arrow"))).toEqual(["TIMESTAMP", ...values]);
});

test("a column that no Arrow unit holds is refused, and never rounded", () => {
  expect(() => all(tableOf([...FAR, ...FINE])).toArrow()).toThrow("`at` has nanoseconds");
});

test("CSV holds the year 9999 beside nanoseconds", async () => {
  const values = [FAR[0], FAR[2], FINE[0], "9999-12-31 23:59:59.999999999"];
  const bytes = new TextEncoder().encode(["at", ...values].join("\n"));
  expect(timesOf(await readTable(bytes, "t.csv"))).toEqual(["TIMESTAMP", ...values]);
});

test("Parquet holds a time with no end", async () => {
  const columnData = [{ name: "at", type: "TIMESTAMP", data: [new Date("9999-12-31")] }];
  const bytes = new Uint8Array(parquetWriteBuffer({ columnData }));
  expect(timesOf(await readTable(bytes, "t.parquet"))).toEqual(["TIMESTAMP", "9999-12-31 00:00:00"]);
});

/** The writer has no INT96. So it is given the same 12 bytes as a fixed array, and its footer is written again. */
function int96File(times, encoding) {
  const data = times.map((time) => time && new Uint8Array(BigInt64Array.from(time).buffer, 0, 12));
  const schema = [
    { name: "root", num_children: 1 },
    { name: "at", type: "FIXED_LEN_BYTE_ARRAY", type_length: 12, repetition_type: "OPTIONAL" },
  ];
  const file = parquetWriteBuffer({
    schema,
    columnData: [{ name: "at", data, encoding }],
    statistics: false,
  });
  const metadata = parquetMetadata(file);
  metadata.schema[1] = { name: "at", type: "INT96", repetition_type: "OPTIONAL" };
  metadata.row_groups[0].columns[0].meta_data.type = "INT96";
  const writer = new ByteWriter();
  writer.appendBytes(new Uint8Array(file, 0, file.byteLength - metadata.metadata_length - 8));
  writeMetadata(writer, metadata);
  writer.appendBytes(new TextEncoder().encode("PAR1"));
  return writer.getBuffer();
}

test.each(["PLAIN", "RLE_DICTIONARY"])(
  "INT96 is a nanosecond and a Julian day, in %s pages",
  async (encoding) => {
    const read = (times) => readTable(int96File(times, encoding), "t.parquet");
    const times = [[1n, 2_451_545n], null, [86_399_999_999_999n, 2_440_587n], [0n, 5_373_484n]];
    expect(timesOf(await read(times))).toEqual([
      "TIMESTAMP",
      "2000-01-01 00:00:00.000000001",
      null,
      "1969-12-31 23:59:59.999999999",
      "9999-12-31 00:00:00",
    ]);
    // Nanoseconds past the day take the general way.
    expect(timesOf(await read([[86_400_000_000_001n, 2_440_588n]]))).toEqual([
      "TIMESTAMP",
      "1970-01-02 00:00:00.000000001",
    ]);
    await expect(read([[0n, 5_373_485n]])).rejects.toThrow("outside the years 0 to 9999");
  },
);

test("saved work with 64 bits of nanoseconds opens, and opens again once it is rewritten", async () => {
  const outline = { version: 1, columns: [{ name: "at", type: "TIMESTAMP" }] };
  const old = { values: BigInt64Array.of(-1n, 1_709_214_300_000_000_001n), isNull: null, invalid: new Map() };
  const opened = async (cells) => (await fromStored(outline, [cells])).scenario.sheets[0].columns[0];
  const first = await opened(old);
  for (const { column } of [first, await opened(cellsOf(first))]) {
    expect(timesOf({ columns: [column], rowCount: 2 })).toEqual([
      "TIMESTAMP",
      "1969-12-31 23:59:59.999999999",
      "2024-02-29 13:45:00.000000001",
    ]);
  }
});
