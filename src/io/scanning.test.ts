/** The readers that work on bytes, held to the platform's own parsers. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { cellsOfTexts } from "../table/text-cells.ts";
import { valueReader } from "../table/vector.ts";
import { seeded } from "../testing/arbitraries.ts";
import { read } from "../testing/read-text.ts";
import { parseTimestamp } from "../values/time.ts";
import { splitRows } from "./csv/split-rows.ts";
import { readPlainDoubles, readPlainIntegers } from "./inference/plain-numbers.ts";
import { readPlainTimes } from "./inference/plain-times.ts";
import { survivesAsDouble } from "./inference/spellings.ts";
import { scanRecords } from "./json/scan-records.ts";
import { isDecodable } from "./utf8.ts";

const readOne = (reader, text) => reader(cellsOfTexts([text]), () => false);
const firstOf = (vector) => vector && valueReader(vector)(0);

test("UTF-8 is checked across the pieces that it is decoded in, and to its last byte", () => {
  const bytes = new TextEncoder().encode("€".repeat(50_000));
  expect([bytes, bytes.subarray(0, -1), bytes.with(100_000, 0xff)].map(isDecodable)).toEqual([
    true,
    false,
    false,
  ]);
});

test("an integer keeps all 64 bits", () => {
  const property = fc.property(fc.bigInt(-(2n ** 64n), 2n ** 64n), fc.nat(63), (wide, shift) => {
    const integer = wide >> BigInt(shift);
    const fits = integer < 2n ** 63n && integer > -(2n ** 63n);
    return firstOf(readOne(readPlainIntegers, String(integer))) === (fits ? integer : undefined);
  });
  fc.assert(property, seeded(2000));
});

test("a long fraction is a double only if it would print the same again", () => {
  const digits = fc.integer({ min: 15, max: 18 });
  const property = fc.property(fc.bigInt(1n, 2n ** 53n), fc.nat(14), digits, (bits, exponent, precision) => {
    const number = Number(bits) / 3 / 10 ** (exponent + 2);
    return [String(number), number.toPrecision(precision)]
      .filter((text) => /^\d+\.\d+$/.test(text))
      .every(
        (text) =>
          firstOf(readOne(readPlainDoubles, text)?.vector) ===
          (survivesAsDouble(text) ? Number(text) : undefined),
      );
  });
  fc.assert(property, seeded(5000));
});

test("an ISO time is read as CAST reads it, and anything else is left alone", () => {
  for (const time of ["T01:02", " 23:59:59", " 00:00:00.5", "T12:00:00.123456789"])
    for (const zone of ["", "Z", "+05:30", "-19:00"]) {
      const text = `1969-12-31${time}${zone}`;
      expect(firstOf(readOne(readPlainTimes, text)), text).toBe(parseTimestamp(text));
    }
  for (const time of [
    " 24:00",
    " 01:60",
    " 01:02:60",
    " 01:02:03.",
    " 01:02:03.1234567890",
    "+05:30",
    "Z",
    " 1:02",
  ])
    expect(readOne(readPlainTimes, `2024-02-29${time}`), time).toBeUndefined();
  expect(readOne(readPlainTimes, "2023-02-29")).toBeUndefined();
});

test("a delimiter need not be ASCII", () => {
  expect(splitRows('a¦§b¦"c¦"\n¦', "¦")).toEqual([
    ["a", "§b", "c¦"],
    [null, null],
  ]);
});

test("the JSON scanner accepts just what JSON.parse does", () => {
  const edit = fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom("", ...'{}[]",:\\\n\t0-+.eu'));
  const property = fc.property(fc.json({ maxDepth: 2 }), edit, (value, [at, cut, inserted]) => {
    const place = at % value.length;
    const text = `[{"a":${value.slice(0, place)}${inserted}${value.slice(place + cut)},"b":1}]`;
    const isScanned = scanRecords(new TextEncoder().encode(text), () => true) !== undefined;
    const parsed = (() => {
      try {
        return JSON.parse(text);
      } catch {}
    })();
    return isScanned ? parsed !== undefined : parsed === undefined || inserted !== "";
  });
  fc.assert(property, seeded(2000));
});

test("JSON strings lose their escapes, and records may differ in their keys", async () => {
  const written = String.raw`"\u00e9\u20ac\ud83d\ude00 \ud83d \"\\\/\b\f\n\r\t\u0041"`;
  const text = `{"a":${written},"b":1}\r\n\n{"b":2, "\\u0061":"é"}\n{}\n{"c":true,"c":false}`;
  expect((await read(text, "t.jsonl")).rows).toEqual([
    [JSON.parse(written).toWellFormed(), "1", null],
    ["é", "2", null],
    [null, null, null],
    [null, null, "false"],
  ]);
});
