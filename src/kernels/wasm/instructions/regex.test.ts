import "../../../values/regex-engine.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { buildTable } from "../../../index.ts";
import { seeded } from "../../../testing/arbitraries.ts";
import { outcome } from "../../../testing/outcome.ts";

const { pattern } = fc.letrec((again) => ({
  atom: fc.constantFrom(
    "a",
    "b",
    "ab",
    "é",
    "😀",
    ".",
    "[ab]",
    "[^a]",
    "\\d",
    "\\s",
    "^",
    "$",
    "\\b",
    "(?m:^)",
    "(?i:A)",
  ),
  pattern: fc.oneof(
    { maxDepth: 3 },
    again("atom"),
    fc.tuple(again("pattern"), fc.constantFrom("", "", "|"), again("pattern")).map((parts) => parts.join("")),
    fc
      .tuple(
        fc.constantFrom("(", "(", "(?:"),
        again("pattern"),
        fc.constantFrom("", "*", "+", "?", "*?", "+?", "{2}"),
      )
      .map(([open, inner, times]) => `${open}${inner})${times}`),
  ),
}));

const text = fc.string({ unit: fc.constantFrom(..."aabbAé😀🙂1 \n"), maxLength: 12 });

const CALLS = [
  ["duckdb", "regexp_extract(s, @)"],
  ["duckdb", "regexp_extract(s, @, n)"],
  ["duckdb", "regexp_replace(s, @, r)"],
  ["postgres", "regexp_replace(s, @, r, f)"],
  ["spark", "regexp_extract(s, @, 0) || regexp_replace(s, @, r)"],
];

test("groups and replacements are RE2's, whatever the pattern", () => {
  const row = fc.record({
    s: text,
    n: fc.integer({ min: 0, max: 2 }),
    r: fc.constantFrom("", "x", "<\\0>", "\\1é", "$0$0", "a\\\\b", "\\&"),
    f: fc.constantFrom("", "g", "g", "i"),
  });
  const property = fc.property(
    pattern,
    fc.array(row, { minLength: 12 }),
    fc.constantFrom(...CALLS),
    (regex, rows, [dialect, call]) => {
      const table = buildTable(
        [..."snrf"].map((name) => ({
          name,
          type: name === "n" ? "BIGINT" : "VARCHAR",
          encoding: "flat",
          values: rows.map((each) => each[name]),
        })),
      );
      const literal = `'${dialect === "spark" ? regex.replaceAll("\\", "\\\\") : regex}'`;
      const sql = `SELECT ${call.split("@").join(literal)} FROM t`;
      const [actual, expected] = ["simd", "row"].map((engine) =>
        outcome(table, sql, { engine, dialect, settings: engine === "simd" ? { fusion: "on" } : {} }),
      );
      expect(actual).toEqual(expected);
    },
  );
  fc.assert(property, seeded(150));
});

test("a pattern that would backtrack for ever is left to RE2", () => {
  const table = buildTable([
    {
      name: "s",
      type: "VARCHAR",
      encoding: "flat",
      values: [`${"a".repeat(60)}cab`, "a".repeat(20_000), "ab"],
    },
  ]);
  const { rows } = outcome(table, "SELECT length(regexp_extract(s, '(a|aa)+(b|$)', 0)) FROM t", {
    engine: "simd",
  });
  expect(rows.flat().map(Number)).toEqual([2, 20_000, 2]);
});
