import { readFileSync } from "node:fs";
import * as fl from "@uwdata/flechette";
import { Table, tableToIPC, Utf8View, vectorFromArray } from "apache-arrow";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { buildTable } from "../table/build.ts";
import { encodingOf } from "../table/table.ts";
import { textRows } from "../table/text.ts";
import { storedReader } from "../table/vector.ts";
import { QueryError } from "../values/errors.ts";
import { typeName } from "../values/types.ts";
import { decodeLz4Frame } from "./arrow/lz4.ts";
import { arrowBytes } from "./arrow/write-arrow.ts";
import { readTable } from "./read.ts";

/** Each column as its type and then its values. */
function columnsOf(table) {
  const rows = textRows(table);
  return table.columns.map(({ type }, index) => [typeName(type), ...rows.map((row) => row[index])]);
}

function arrowFile(columns, options = {}) {
  const built = Object.entries(columns).map(([name, [type, values]]) => [
    name,
    fl.columnFromArray(values, type, { maxBatchRows: 2 }),
  ]);
  return fl.tableToIPC(fl.tableFromColumns(built), { format: "file", ...options });
}

const littleEndian = (number) => [...new Uint8Array(Uint32Array.of(number).buffer)];
const lz4Frame = (...blocks) =>
  Uint8Array.of(
    4,
    0x22,
    0x4d,
    0x18,
    0x40,
    0x40,
    0xc0,
    ...blocks.flatMap((block) => [...littleEndian(block.length), ...block]),
    0,
    0,
    0,
    0,
  );

describe("Arrow", () => {
  test.each([
    [fl.int8(), [-128, null, 127], ["INT", "-128", null, "127"]],
    [fl.uint16(), [65535, 0, null], ["INT", "65535", "0", null]],
    [fl.uint32(), [4294967295, null, 0], ["BIGINT", "4294967295", null, "0"]],
    [fl.int64(), [2n ** 63n - 1n, null, -1n], ["BIGINT", "9223372036854775807", null, "-1"]],
    [fl.uint64(), [2n ** 64n - 1n, null, 0n], ["DECIMAL(20,0)", "18446744073709551615", null, "0"]],
    [fl.float16(), [1.5, null, -2], ["DOUBLE", "1.5", null, "-2"]],
    [fl.float32(), [0.25, null, Number.NaN], ["DOUBLE", "0.25", null, "NaN"]],
    [
      fl.decimal(30, 2),
      [-(10n ** 29n) - 1n, null],
      ["DECIMAL(30,2)", "-1000000000000000000000000000.01", null],
    ],
    [fl.bool(), [true, null, false], ["BOOLEAN", "true", null, "false"]],
    [fl.utf8(), ["é", "", null, "xyz", "q"], ["VARCHAR", "é", "", null, "xyz", "q"]],
    [fl.largeUtf8(), ["a", null, ""], ["VARCHAR", "a", null, ""]],
    [fl.dictionary(fl.utf8()), ["a", null, "a"], ["VARCHAR", "a", null, "a"]],
    [fl.runEndEncoded(fl.int32(), fl.int32()), [7, 7, null, 8], ["INT", "7", "7", null, "8"]],
    [fl.list(fl.utf8()), [["a", null], null, []], ["VARCHAR[]", '["a",null]', null, "[]"]],
    [fl.dateDay(), [new Date("1969-12-31"), null], ["DATE", "1969-12-31", null]],
    [fl.dateMillisecond(), [new Date("2024-02-29"), null], ["DATE", "2024-02-29", null]],
    [
      fl.timestamp(fl.TimeUnit.MILLISECOND),
      [new Date(-1), null],
      ["TIMESTAMP", "1969-12-31 23:59:59.999", null],
    ],
  ])("type %# maps without loss, from a file and from a stream", async (type, values, expected) => {
    for (const format of ["file", "stream"]) {
      const table = await readTable(arrowFile({ x: [type, values] }, { format }), "no extension");
      expect(columnsOf(table)).toEqual([expected]);
    }
  });

  test("views map to text", async () => {
    const values = ["longer than twelve bytes", null, "a"];
    const file = tableToIPC(new Table({ x: vectorFromArray(values, new Utf8View()) }));
    expect(columnsOf(await readTable(file, "t.arrow"))).toEqual([["VARCHAR", ...values]]);
  });

  test("text that repeats is a dictionary however it was written, and Hive's sentinel lies under a NULL", async () => {
    const file = arrowFile({
      n: [fl.int32(), [5, null]],
      flat: [fl.utf8(), ["a", "a"]],
      coded: [fl.dictionary(fl.utf8()), ["a", "a"]],
    });
    const { columns } = await readTable(file, "t.arrow");
    expect(columns.map(encodingOf)).toEqual(["flat", "dictionary", "dictionary"]);
    expect(storedReader(columns[0])(1)).toBe(1);
  });

  test("a column that SQL cannot use is named, and the others load", async () => {
    const file = arrowFile({
      blob: [fl.binary(), [Uint8Array.of(1)]],
      id: [fl.int32(), [1]],
      far: [fl.timestamp(fl.TimeUnit.SECOND), [new Date("+010000-01-01")]],
    });
    const { columns, skipped } = await readTable(file, "t.arrow", { types: { id: "VARCHAR" } });
    expect(columns.map(({ name, type }) => `${name} ${type.kind}`)).toEqual(["id VARCHAR"]);
    expect(skipped).toEqual([
      { name: "blob", reason: expect.stringContaining("Binary") },
      { name: "far", reason: expect.stringContaining("0 to 9999") },
    ]);
  });

  /** Encoders for a buffer of one repeated byte: a literal and a match in LZ4, and a run-length block in ZSTD. */
  const CODECS = {
    LZ4_FRAME: (bytes) => lz4Frame([0x1f, bytes[0], 1, 0, bytes.length - 1 - 19]),
    ZSTD: (bytes) =>
      Uint8Array.of(
        0x28,
        0xb5,
        0x2f,
        0xfd,
        0x20,
        bytes.length,
        ...littleEndian((bytes.length << 3) | 3).slice(0, 3),
        bytes[0],
      ),
  };
  function compressedFile(codec) {
    const encode = (bytes) => (bytes.length === 200 ? CODECS[codec](bytes) : bytes);
    fl.setCompressionCodec(fl.CompressionType[codec], { encode, decode: (bytes) => bytes });
    const table = fl.tableFromArrays({ x: new Int8Array(200).fill(9) });
    return Buffer.from(fl.tableToIPC(table, { codec: fl.CompressionType[codec] }));
  }

  test.each(Object.keys(CODECS))("%s buffers are expanded, and a bomb is refused", async (codec) => {
    const file = compressedFile(codec);
    expect(columnsOf(await readTable(file, "t.arrow"))).toEqual([["INT", ...Array(200).fill("9")]]);
    file.writeBigInt64LE(2n ** 33n, file.indexOf(CODECS[codec](new Uint8Array(200).fill(9))) - 8);
    await expect(readTable(file, "t.arrow")).rejects.toThrow("1.5 GB once decoded");
  });

  test("an LZ4 block may copy from the block before it", () => {
    const frame = lz4Frame([0x40, 1, 2, 3, 4], [0x00, 4, 0, 0x10, 5]);
    expect([...decodeLz4Frame(frame, 9)]).toEqual([1, 2, 3, 4, 1, 2, 3, 4, 5]);
  });

  test("a result written as Arrow reads back the same", async () => {
    const table = buildTable(
      Object.entries({
        BOOLEAN: true,
        INT: -1,
        BIGINT: "-9223372036854775808",
        DOUBLE: "-Infinity",
        "DECIMAL(5,2)": "-1.50",
        "DECIMAL(38,0)": "9".repeat(38),
        DATE: "0001-01-01",
        TIMESTAMP: "2024-01-01 00:00:00.000000001",
        VARCHAR: "é",
        "VARCHAR[]": ["a", null, ""],
      }).map(([type, value]) => ({ name: type, type, values: [null, value] })),
    );
    expect(columnsOf(await readTable(arrowBytes(table), "t.arrow"))).toEqual(columnsOf(table));
  });
});

function parquetFile(fields, options = {}) {
  const elements = fields.flatMap(({ data: _, children = [], ...element }) => [
    { repetition_type: "OPTIONAL", ...element },
    ...children,
  ]);
  return new Uint8Array(
    parquetWriteBuffer({
      schema: [{ name: "root", num_children: fields.length }, ...elements],
      columnData: fields.map(({ name, data }) => ({ name, data })),
      rowGroupSize: 2,
      ...options,
    }),
  );
}

describe("Parquet", () => {
  const list = (type, converted_type) => ({
    converted_type: "LIST",
    num_children: 1,
    children: [
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      { name: "element", repetition_type: "OPTIONAL", type, converted_type },
    ],
  });

  test.each([
    [{ type: "INT64" }, [2n ** 63n - 1n, null, 1n], ["BIGINT", "9223372036854775807", null, "1"]],
    [
      { type: "INT32", converted_type: "UINT_32" },
      [4294967295, null, 1],
      ["BIGINT", "4294967295", null, "1"],
    ],
    [
      { type: "INT64", converted_type: "DECIMAL", precision: 18, scale: 2 },
      [999999999999999999n, null, -1n],
      ["DECIMAL(18,2)", "9999999999999999.99", null, "-0.01"],
    ],
    [
      { type: "FIXED_LEN_BYTE_ARRAY", type_length: 16, converted_type: "DECIMAL", precision: 38, scale: 1 },
      [-(10n ** 30n) - 1n, null],
      ["DECIMAL(38,1)", "-100000000000000000000000000000.1", null],
    ],
    [{ type: "INT32", converted_type: "DATE" }, [new Date("1969-12-31"), null], ["DATE", "1969-12-31", null]],
    [
      { type: "INT64", logical_type: { type: "TIMESTAMP", unit: "NANOS", isAdjustedToUTC: true } },
      [1n, null],
      ["TIMESTAMP", "1970-01-01 00:00:00.000000001", null],
    ],
    [
      { type: "INT64", converted_type: "TIMESTAMP_MICROS" },
      [-1n, null],
      ["TIMESTAMP", "1969-12-31 23:59:59.999999", null],
    ],
    [
      { type: "BYTE_ARRAY", converted_type: "UTF8" },
      ["é", "", null, "é", "é"],
      ["VARCHAR", "é", "", null, "é", "é"],
    ],
    [list("BYTE_ARRAY", "UTF8"), [["a", null], null, []], ["VARCHAR[]", '["a",null]', null, "[]"]],
  ])("type %# maps without loss", async (element, data, expected) => {
    expect(columnsOf(await readTable(parquetFile([{ name: "x", data, ...element }]), "t.parquet"))).toEqual([
      expected,
    ]);
  });

  const numbers = Array.from({ length: 700 }, (_, row) =>
    row % 7 === 3 ? null : ((row * row * 7919) % 100_003) - 50_000,
  );
  const each = (convert) => numbers.map((number) => (number === null ? null : convert(number)));
  const wide = (number) => BigInt(number) * 123_456_789_012_345n;
  const decimal = (precision, type_length) => ({
    converted_type: "DECIMAL",
    precision,
    scale: 0,
    type_length,
  });

  test.each([
    ["INT32", {}, each(Number), ["DELTA_BINARY_PACKED", "BYTE_STREAM_SPLIT"]],
    ["INT64", {}, each(wide), ["DELTA_BINARY_PACKED", "BYTE_STREAM_SPLIT"]],
    ["FLOAT", {}, each((number) => number / 4), ["BYTE_STREAM_SPLIT"]],
    ["INT32", decimal(9), each(BigInt), []],
    ["FIXED_LEN_BYTE_ARRAY", decimal(7, 3), each(BigInt), []],
    ["FIXED_LEN_BYTE_ARRAY", decimal(24, 11), each(wide), []],
    [
      "BYTE_ARRAY",
      { converted_type: "UTF8" },
      each((number) => `é${number}`),
      ["DELTA_LENGTH_BYTE_ARRAY", "DELTA_BYTE_ARRAY"],
    ],
  ])(
    "%s %j reads the same in every encoding, over several pages and groups",
    async (type, element, data, encodings) => {
      for (const encoding of ["PLAIN", "RLE_DICTIONARY", ...encodings]) {
        const options = { columnData: [{ name: "x", data, encoding }], rowGroupSize: 400, pageSize: 1000 };
        const table = await readTable(parquetFile([{ name: "x", type, ...element }], options), "t.parquet");
        expect(textRows(table).flat(), encoding).toEqual(
          data.map((value) => (value === null ? null : String(value))),
        );
      }
    },
  );

  test("ZSTD pages are expanded", async () => {
    const file = readFileSync("node_modules/vega-datasets/data/flights-3m.parquet");
    const table = await readTable(file, "t.parquet", { columns: ["date", "origin"] });
    expect(textRows(table, 0, 2)).toEqual([
      ["2001-01-01 00:01:00", "LAS"],
      ["2001-01-01 00:01:00", "ATL"],
    ]);
  });

  test("a column that SQL cannot use is named, and the others load", async () => {
    const file = parquetFile([
      { name: "blob", type: "BYTE_ARRAY", data: [Uint8Array.of(255)] },
      { name: "numbers", data: [[1]], ...list("INT32") },
      { name: "id", type: "INT32", data: [1] },
    ]);
    const table = await readTable(file, "no extension");
    expect(columnsOf(table)).toEqual([["INT", "1"]]);
    expect(table.skipped.map(({ name }) => name)).toEqual(["blob", "numbers"]);
  });
});

describe("damaged files", () => {
  const columns = { n: [fl.int64(), [1n, null, 3n]], s: [fl.utf8(), ["ab", null, "c"]] };
  const FILES = {
    "t.arrow": arrowFile(columns),
    "t.arrows": arrowFile(columns, { format: "stream" }),
    "t.parquet": parquetFile([
      { name: "s", type: "BYTE_ARRAY", converted_type: "UTF8", data: ["ab", null, "c"] },
    ]),
  };

  test.each(Object.keys(FILES))(
    "%s, cut anywhere, is refused or says that rows may be missing",
    async (name) => {
      for (let length = 0; length < FILES[name].length; length++) {
        const outcome = await readTable(FILES[name].slice(0, length), name).catch((error) => error);
        if (!(outcome instanceof QueryError))
          expect(outcome.notes, `cut at ${length}`).toEqual([expect.stringContaining("cut short")]);
      }
    },
  );

  test.each(Object.keys(FILES))("%s, with any byte changed, gives a table or a QueryError", async (name) => {
    for (let at = 0; at < FILES[name].length; at++) {
      const outcome = await readTable(FILES[name].with(at, FILES[name][at] ^ 0x55), name).catch(
        (error) => error,
      );
      if (outcome instanceof Error) expect(outcome, `byte ${at}`).toBeInstanceOf(QueryError);
      else expect(textRows(outcome, 0, 3).length).toBe(Math.min(3, outcome.rowCount));
    }
  });
});

test("Parquet columns of one name each keep their own type and values", async () => {
  const written = parquetWriteBuffer({
    columnData: [
      { name: "dupA", data: [1n, 2n], type: "INT64" },
      { name: "dupB", data: ["x", null], type: "STRING" },
    ],
  });
  const bytes = Buffer.from(Buffer.from(written).toString("latin1").replaceAll("dupB", "dupA"), "latin1");
  const table = await readTable(bytes, "t.parquet");
  expect(table.columns.map(({ name }) => name)).toEqual(["dupA", "dupA_2"]);
  expect(columnsOf(table)).toEqual([
    ["BIGINT", "1", "2"],
    ["VARCHAR", "x", null],
  ]);
});

test("big-endian Arrow is refused by name, as a stream and as a file", async () => {
  const shorts = (...numbers) => [...new Uint8Array(Int16Array.from(numbers).buffer)];
  /** A FlatBuffers table whose only field, of this number, is a schema that says no more than "big-endian". */
  const holdingSchema = (field) => [
    ...littleEndian(16),
    ...shorts(12, 8, ...[0, 1, 2, 3].map((slot) => (slot === field ? 4 : 0))),
    ...littleEndian(12),
    ...littleEndian(12),
    ...shorts(8, 8, 4, 0),
    ...littleEndian(8),
    ...shorts(1, 0),
  ];
  const magic = [...Buffer.from("ARROW1")];
  const stream = [...littleEndian(0xffffffff), ...littleEndian(40), ...holdingSchema(2)];
  const file = [...magic, 0, 0, ...holdingSchema(1), ...littleEndian(40), ...magic];
  for (const bytes of [stream, file])
    await expect(readTable(Uint8Array.from(bytes), "t.arrow")).rejects.toThrow("byte order is big-endian");
});
