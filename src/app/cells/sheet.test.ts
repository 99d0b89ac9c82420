import { describe, expect, test } from "vitest";
import { oneBatch } from "../../io/scenario/one-batch.ts";
import { parseScenario } from "../../io/scenario/read.ts";
import { cellsOf, fromStored } from "../../io/scenario/stored.ts";
import { outlineOf, scenarioChunks } from "../../io/scenario/write.ts";
import { buildTable } from "../../table/build.ts";
import { drain } from "../../values/execution.ts";
import { parseType } from "../../values/parse-type.ts";
import { FIRST_SCENARIO } from "../scenario.ts";
import { cellAt, followData, insertRows, NULL_CELL, retypeColumn, setCells, setFlag } from "./sheet.ts";
import { sheetOf } from "./sheet-of.ts";

const sheetWith = (type, values) => sheetOf(buildTable([{ name: "x", type, values }]));
const savedWith = (sheet) => ({ scenario: { ...FIRST_SCENARIO, sheets: [{ name: "t", ...sheet }] } });

/** Every way that a sheet is kept and brought back. */
const TRIPS = {
  memory: (saved) => saved,
  "a file or a link": (saved) => parseScenario([...scenarioChunks(saved)].join("")),
  "the browser's storage": (saved) =>
    fromStored(outlineOf(saved), structuredClone(saved.scenario.sheets[0].columns.map(cellsOf))),
  "a link to one batch": (saved) => oneBatch(saved, { table: "t", batch: 0 }),
};

describe.each(Object.entries(TRIPS))("through %s", (_, trip) => {
  const kept = async (sheet) => (await trip(savedWith(sheet))).scenario.sheets[0];

  test.each([
    ["VARCHAR", "abc", "BIGINT"],
    ["VARCHAR", "", "DATE"],
    ["DOUBLE", "2.5", "INT"],
    ["BIGINT", "12", "VARCHAR"],
    // Each of these is the sentinel of one of its two types.
    ["BIGINT", "1", "DOUBLE"],
    ["VARCHAR", "1", "BIGINT"],
    ["BOOLEAN", "true", "VARCHAR"],
  ])("the %s `%s` under a NULL outlives a change to %s", async (type, text, other) => {
    const hidden = drain(setCells(sheetWith(type, [null]), 0, 0, [{ text, isNull: true }]));
    const changed = await kept(
      drain(insertRows(retypeColumn(await kept(hidden), 0, parseType(other)), 0, 1)),
    );
    expect(changed.columns[0].bad.size).toBe(0);
    const [back] = retypeColumn(changed, 0, parseType(type)).columns;
    expect([cellAt(back, 0), cellAt(back, 1)]).toEqual([NULL_CELL, { text, isNull: true }]);
  });

  test("noNulls stays as the user set it, though the data agreed at the time", async () => {
    const noNulls = ({ columns }) => columns[0].column.noNulls;
    const on = await kept(setFlag(setFlag(sheetWith("INT", [4]), 0, "noNulls", false), 0, "noNulls", true));
    const withNull = drain(setCells(on, 0, 0, [NULL_CELL]));
    expect([withNull, followData(withNull, 0)].map(noNulls)).toEqual([true, false]);

    const off = await kept(setFlag(withNull, 0, "noNulls", false));
    expect(noNulls(drain(setCells(off, 0, 0, [{ text: "4", isNull: false }])))).toBe(false);
  });
});
