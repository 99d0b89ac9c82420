import { expect, test } from "vitest";
import { drain } from "../../values/execution.ts";
import { insertRows } from "../cells/sheet.ts";
import { editSheet, update } from "../store.ts";
import { OWN_QUERY, useExperiments } from "./state.ts";

const run = { state: "finished", findings: { status: "", progress: 1, points: [], notes: [] } };

test.each([
  ["the table", () => editSheet((sheet) => drain(insertRows(sheet, 0, 1))), undefined],
  ["the SQL", () => update({ sql: "qty + 1" }), undefined],
  ["the dialect", () => update({ dialect: "hive" }), undefined],
  ["the tab", () => update({ tab: "lab" }), run],
])("findings last as long as what they measured, when %s changes", (_, change, own) => {
  useExperiments.setState({ queries: { race: OWN_QUERY }, runs: { race: run, width: run } });
  change();
  expect(useExperiments.getState().runs).toEqual({ race: own, width: run });
});
