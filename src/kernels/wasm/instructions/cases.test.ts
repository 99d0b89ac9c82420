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
