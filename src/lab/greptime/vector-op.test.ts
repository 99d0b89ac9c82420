import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  ConstantVector,
  cast,
  DictionaryVector,
  FlatVector,
  filter,
  findUnique,
  NullVector,
  replicate,
  take,
  VectorOpFailure,
} from "../exports.ts";

const N = null;
const [T, F] = [true, false];
const IMPLEMENTED = { asImplemented: true };

const longs = (...cells) => FlatVector.of("BIGINT", cells);
const doubles = (...cells) => FlatVector.of("DOUBLE", cells);
const texts = (...cells) => FlatVector.of("VARCHAR", cells);
const constant = (cell, length, type = "BIGINT") => ConstantVector.of(type, cell, length);
const dictionary = () => DictionaryVector.of("VARCHAR", [0, 0, 1], ["1", "x"]);

/** The rows as text, or how the call failed. */
function outcome(action) {
  try {
    const result = action();
    return typeof result === "string"
      ? result
      : result
          .toText()
          .map((cell) => cell ?? "∅")
          .join(" ");
  } catch (error) {
    if (error instanceof VectorOpFailure) return error.name;
    throw error;
  }
}

function unique(vector, prev, bits, options) {
  const selected = [...bits].map((bit) => bit === "1");
  findUnique(vector, selected, prev, options);
  return selected.map(Number).join("");
}

/** Each row is a call, its result, and its result as implemented where that differs. */
function check(rows) {
  test.each(rows.map(([call, documented, implemented]) => ({ call, documented, implemented })))(
    "%# gives $documented",
    ({ call, documented, implemented }) => {
      const quirks = [];
      expect(outcome(() => call({ onQuirk: (quirk) => quirks.push(quirk) }))).toBe(documented);
      expect(outcome(() => call(IMPLEMENTED))).toBe(implemented ?? documented);
      expect(quirks.length > 0).toBe(implemented !== undefined);
    },
  );
}

describe("replicate", () =>
  check([
    [(o) => replicate(longs(7, N, 9), [2, 2, 5], o), "7 7 9 9 9"],
    [(o) => replicate(longs(7, N, 9), [1, 3, 3], o), "7 ∅ ∅"],
    [(o) => replicate(longs(7, N, 9), [1, 2], o), "panic"],
    [(o) => replicate(longs(), [], o), ""],
    [(o) => replicate(longs(1, 2, 3), [3, 1, 2], o), "panic"],
    [(o) => replicate(texts("a", "b", "c"), [3, 1, 2], o), "a a a c"],
    [(o) => replicate(FlatVector.of("DECIMAL(30,2)", ["1.50"]), [2], o), "1.50 1.50"],
    [(o) => replicate(constant(8, 2), [1, 3], o), "8 8 8"],
    [(o) => replicate(constant(8, 2), [3, 1], o), "panic", "8"],
    [(o) => replicate(new NullVector(2), [0, 1], o), "∅"],
    [(o) => replicate(dictionary(), [1, 1, 2, 4], o), "panic", "1 x ∅ ∅"],
    [(o) => replicate(dictionary(), [2], o), "panic", "1 1"],
    [(o) => replicate(dictionary(), [2, 1, 2], o), "1 1 x", "panic"],
  ]));

describe("find_unique", () => {
  check([
    [(o) => unique(longs(4, 4, 6, N, N), null, "00000", o), "10110"],
    [(o) => unique(longs(4, 4, 6), longs(1, 4), "000", o), "001"],
    [(o) => unique(longs(4, 4, 6), longs(1, 4), "110", o), "111"],
    [(o) => unique(longs(4, 6, 4), null, "000", o), "111"],
    [(o) => unique(doubles(NaN, NaN), null, "00", o), "11"],
    [(o) => unique(doubles(0, -0), doubles(), "00", o), "10"],
    [(o) => unique(longs(N), longs(N), "0", o), "0"],
    [(o) => unique(longs(), longs(1), "1", o), "1"],
    [(o) => unique(constant(4, 3), constant(4, 1), "000", o), "000"],
    [(o) => unique(constant(4, 3), longs(4), "000", o), "000", "100"],
    [(o) => unique(constant(NaN, 2, "DOUBLE"), constant(NaN, 1, "DOUBLE"), "00", o), "11", "00"],
    [(o) => unique(new NullVector(2), new NullVector(1), "00", o), "00"],
    [(o) => unique(new NullVector(2), new NullVector(0), "00", o), "10"],
    [(o) => unique(dictionary(), null, "000", o), "101", "000"],
    [(o) => unique(longs(4), doubles(4), "0", o), "panic", "1"],
    [(o) => unique(texts("4"), longs(4), "0", o), "panic"],
    [(o) => unique(texts("a"), constant("a", 1, "VARCHAR"), "0", o), "0", "panic"],
    [(o) => unique(longs(4), null, "00", o), "panic", "10"],
    [(o) => unique(longs(4, 5), null, "0", o), "panic"],
    [(o) => unique(constant(4, 3), null, "0", o), "panic", "1"],
  ]);

  /** A row is its host's letter and its time's digit. */
  function deduplicate(batches, options) {
    let prev = [null, null];
    return batches.flatMap((batch) => {
      const rows = batch.split(" ");
      const keys = [texts(...rows.map(([host]) => host)), longs(...rows.map(([, ts]) => ts))];
      const selected = rows.map(() => false);
      for (const [index, key] of keys.entries()) findUnique(key, selected, prev[index], options);
      prev = keys;
      const [hosts, times] = keys.map((key) => filter(key, selected).toText());
      return hosts.map((host, row) => host + times[row]);
    });
  }

  test("two key columns deduplicate across batches", () => {
    expect(deduplicate(["a1 a1 a2", "a2 b2"], {})).toEqual(["a1", "a2", "b2"]);
  });

  test("greptimedb#484 loses a row, and only when replayed", () => {
    expect(deduplicate(["a2", "b2"], IMPLEMENTED)).toEqual(["a2", "b2"]);
    expect(deduplicate(["a2", "b2"], { replay: ["greptimedb#484"] })).toEqual(["a2"]);
  });
});

describe("filter", () =>
  check([
    [(o) => filter(longs(1, 2, 3, 4), [T, N, F, T], o), "1 4"],
    [(o) => filter(longs(8, 8, 8, 8), [T, N, F, T], o), "8 8"],
    [(o) => filter(constant(8, 4), [T, N, F, T], o), "8 8", "8 8 8"],
    [(o) => filter(longs(1, 2, 3), [F, T], o), "2"],
    [(o) => filter(longs(1), [T, T], o), "error"],
    [(o) => filter(constant(8, 1), [T, T], o), "error", "8"],
    [(o) => filter(new NullVector(2), [T, N], o), "∅"],
    [(o) => filter(dictionary(), [F, F, T], o), "x"],
  ]));

describe("take", () =>
  check([
    [(o) => take(longs(10, N, 30), [2, N, 1, 2], o), "30 ∅ ∅ 30"],
    [(o) => take(longs(10, N, 30), [3], o), "panic"],
    [(o) => take(longs(10), [-1], o), "panic"],
    [(o) => take(texts(), [N], o), "∅"],
    [(o) => take(new NullVector(2), [9], o), "panic", "∅"],
    [(o) => take(constant(8, 2), [1, N], o), "8 ∅", "error"],
    [(o) => take(constant(8, 2), [5, N], o), "panic", "error"],
    [(o) => take(dictionary(), [2, N, 0], o), "x ∅ 1"],
  ]));

describe("cast", () => {
  const millis = (...cells) => FlatVector.of("TIMESTAMP(ms)", cells);
  check([
    [(o) => cast(doubles(2.9, -2.9, NaN, 3e9), "INT", o), "2 -2 ∅ ∅"],
    [(o) => cast(texts("42", "-7", " 1", "4.0", ""), "INT", o), "42 -7 ∅ ∅ ∅"],
    [(o) => cast(texts(" Yes ", "of", "o", "2"), "BOOLEAN", o), "true false ∅ ∅"],
    [(o) => cast(doubles(1.25, -1.25, 100), "DECIMAL(3,1)", o), "1.3 -1.3 ∅"],
    [(o) => cast(cast(millis(-1500), "TIMESTAMP(s)", o), "BIGINT", o), "-1"],
    [(o) => cast(millis(-1500), "DATE", o), "1969-12-31"],
    [(o) => cast(FlatVector.of("BOOLEAN", [T]), "DATE", o), "error"],
    [(o) => cast(doubles(NaN, 0), "BOOLEAN", o), "true false"],
    [(o) => cast(doubles(3, 0.1), "VARCHAR", o), "3.0 0.1"],
    [(o) => cast(millis(1500, 0), "VARCHAR", o), "1970-01-01T00:00:01.500 1970-01-01T00:00:00"],
    [(o) => cast(millis(2n ** 62n), "TIMESTAMP", o), "∅"],
    [(o) => cast(millis(2n ** 62n), "DATE", o), "error"],
    [(o) => cast(texts("2024-01-02T03:04:05+01:00"), "TIMESTAMP(s)", o), "2024-01-02 02:04:05"],
    [(o) => cast(texts("2024-1-2", "20240102"), "DATE", o), "2024-01-02 2024-01-02"],
    [(o) => cast(FlatVector.of("DATE", [1]), "TIMESTAMP(ms)", o), "1970-01-02 00:00:00"],
    [(o) => cast(constant("7", 2, "VARCHAR"), "INT", o), "7 7"],
    [(o) => cast(new NullVector(1), "INT", o), "∅", "error"],
    [(o) => cast(dictionary(), "INT", o), "1 1 ∅", "1 1 x"],
  ]);

  test("the pairs of types that have a cast", () => {
    const types = ["BOOLEAN", "BIGINT", "DOUBLE", "VARCHAR", "DATE", "TIMESTAMP", "DECIMAL(9,2)"];
    const row = (from) =>
      [...types, "NULL"]
        .map((to) => (outcome(() => cast(FlatVector.of(from, [N]), to)) === "error" ? "-" : "y"))
        .join("");
    expect(types.map(row)).toEqual([
      "yyyy----",
      "yyyyyyy-",
      "yyyy-yy-",
      "yyyyyyy-",
      "-y-yyy--",
      "-yyyyyy-",
      "-yyy-yyy",
    ]);
  });
});

const SAMPLES = Object.entries({
  BOOLEAN: [T, F],
  INT: [1, -2],
  BIGINT: [3, "9007199254740993"],
  DOUBLE: [0.5, NaN],
  "DECIMAL(5,2)": ["1.25", "-3"],
  "DECIMAL(30,2)": ["100000000000000000000.25", "-3"],
  VARCHAR: ["", "12"],
  "VARCHAR[]": [["a"], ["a", N]],
  DATE: ["2024-02-29", "1969-12-31"],
  TIMESTAMP: ["2024-02-29 01:02:03.5", "1970-01-01"],
});

test("by default every kind of vector, of every type, behaves like its flat equivalent", () => {
  const cases = fc.record({
    sample: fc.constantFrom(...SAMPLES),
    target: fc.constantFrom(...SAMPLES.map(([type]) => type)),
    keys: fc.array(fc.option(fc.nat(1)), { maxLength: 4 }),
    numbers: fc.array(fc.option(fc.nat(4)), { maxLength: 4 }),
    booleans: fc.array(fc.option(fc.boolean()), { maxLength: 4 }),
  });
  const property = fc.property(cases, ({ sample: [type, cells], target, keys, numbers, booleans }) => {
    const flat = (picked) =>
      FlatVector.of(
        type,
        picked.map((key) => cells[key]),
      );
    const pairs = [
      [DictionaryVector.of(type, keys, cells), flat(keys)],
      [constant(cells[keys[0]], keys.length, type), flat(keys.map(() => keys[0]))],
    ];
    const operations = [
      (vector) => replicate(vector, numbers.map(Number)),
      (vector) => filter(vector, booleans),
      (vector) => take(vector, numbers),
      (vector) => cast(vector, target),
      (vector) => unique(vector, flat([0]), "0".repeat(keys.length), {}),
      (vector) => unique(flat([0]), vector, "0", {}),
    ];
    for (const [encoded, equivalent] of pairs) {
      for (const operation of operations)
        expect(outcome(() => operation(encoded))).toBe(outcome(() => operation(equivalent)));
    }
    const rows = flat(keys).toText();
    if (numbers.every((index) => index === null || index < keys.length))
      expect(take(flat(keys), numbers).toText()).toEqual(numbers.map((index) => rows[index] ?? null));
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
});
