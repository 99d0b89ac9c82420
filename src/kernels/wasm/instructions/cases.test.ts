import { expect, test } from "vitest";
import { query } from "../../../index.ts";
import { buildTable } from "../../../table/build.ts";
import { casedCharacters } from "../routines/cases.ts";
import { foldCase } from "./cases.ts";

const cased = casedCharacters();

test("two characters fold alike just where ILIKE takes one for the other", () => {
  const folded = cased.filter((character) => foldCase(character) !== undefined);
  const text = folded.join("");
  const classes = new Map();
  for (const character of folded)
    classes.set(foldCase(character), (classes.get(foldCase(character)) ?? "") + character);
  for (const members of classes.values())
    expect(text.match(new RegExp(members[0], "giu")).join("")).toBe(members);
});

test.each(["datafusion", "duckdb", "postgres"])("every letter changes its case as %s defines", (dialect) => {
  const values = cased.map((character) => `a${character}`);
  const table = buildTable([{ name: "s", type: "VARCHAR", values }]);
  const [compiled, defined] = ["simd", "row"].map((engine) =>
    query(table, "SELECT upper(s), lower(s) FROM t", { engine, dialect }).toText(),
  );
  expect(compiled).toEqual(defined);
});

test.each([
  ["%k", "a long text that ends in the Kelvin sign \u212a"],
  ["%sks", "a long text \u017f\u212a\u017f"],
  ["ks_%", "\u212a\u017f😀 and a long text"],
  ["%ås", "a long text \u212b\u017f"],
])("ILIKE '%s' takes a letter whose other case is longer", (pattern, text) => {
  const table = buildTable([{ name: "s", type: "VARCHAR", values: ["none", text] }]);
  expect(query(table, `SELECT s FROM t WHERE s ILIKE '${pattern}'`).toText()).toEqual([[text]]);
});
