import { whyNot } from "../../table/cell.ts";
import type { Table } from "../../table/table.ts";
import { QueryError } from "../../values/errors.ts";
import { allColumnsOf, type Scenario, tablesOfSheets } from "./scenario.ts";

/** A cell that was typed wrongly has no value, so a scenario with one has no tables to query. */
export function tablesOfScenario(scenario: Scenario): Record<string, Table> {
  for (const { column, bad } of allColumnsOf(scenario)) {
    const [first] = bad;
    if (first)
      throw new QueryError(
        "cast",
        `column \`${column.name}\`, row ${first[0]}: ${whyNot(first[1], column.type)}`,
      );
  }
  return tablesOfSheets(scenario.sheets);
}
