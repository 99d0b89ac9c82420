import type { Scenario as SavedScenario } from "../io/scenario/scenario.ts";
import { totalRowsOf } from "../io/scenario/scenario.ts";
import { buildVector } from "../table/builder.ts";
import { type Column, columnOf, tableOf } from "../table/table.ts";
import { BIGINT, type SqlType, VARCHAR, type Value } from "../values/types.ts";
import { plural } from "../values/wording.ts";
import type { NamedSheet } from "./cells/sheet.ts";
import { sheetsOf } from "./cells/sheet-of.ts";

export type { Side } from "../io/scenario/scenario.ts";

/** Its fields are those of the saved form, so that nothing the user sets can be left out of a save. */
export interface Scenario extends SavedScenario {
  readonly sheets: readonly NamedSheet[];
}

/** The values of `lessonStep`, which links hold. */
export const LESSON_PAGE = { question: 0, explanation: 1, challenge: 2, source: 3 } as const;

/** The fields that say how a query is run, and not what it is. */
const CONTROLS = ["engine", "settings", "replay", "batchSize", "compare"] as const;

/** `scenario`, run as `model` is. It is the same object if it already is. */
export function withControlsOf(model: Scenario, scenario: Scenario): Scenario {
  if (CONTROLS.every((key) => model[key] === scenario[key])) return scenario;
  return { ...scenario, ...Object.fromEntries(CONTROLS.map((key) => [key, model[key]])) };
}

/** `buildTable` would make the first step wait for the code that parses every type. */
function firstColumn(name: string, type: SqlType, values: readonly Value[]): Column {
  return columnOf(
    name,
    buildVector(type, values.length, (row) => values[row]),
  );
}

/** Made rows are meant to be seen together. */
export const PASTED_BATCH_SIZE = 64;

/** Plain SQL, which still shows flatten in Hive, masks in Druid and projection in DataFusion. */
export const FIRST_SCENARIO: Scenario = {
  tab: "query",
  sheets: sheetsOf({
    t: tableOf([
      firstColumn("id", BIGINT, [1n, 2n, 3n, 4n, 5n, 6n, 7n, 8n]),
      firstColumn("qty", BIGINT, [4n, 12n, null, 30n, 7n, 0n, 18n, 25n]),
      firstColumn("region", VARCHAR, ["eu", "us", "eu", null, "us", "eu", "ap", "us"]),
      { ...firstColumn("rate", BIGINT, [5n, 9n, 2n, 8n, 1n, 6n, 3n, 4n]), isRepeating: true },
    ]),
  }),
  sql: `SELECT *,
  CASE WHEN qty > 10
    THEN rate
    ELSE qty END AS fee
FROM t
WHERE qty > 0
  AND region IN ('eu', 'us')`,
  dialect: "datafusion",
  engine: "hive",
  batchSize: 8,
  settings: {},
  replay: [],
};

/** The `op` of the step where the first scenario's table becomes vectors. */
export const FIRST_STEP = "nextBatch";

/** Such as "8 rows and 4 columns". */
export function sizeOf(scenario: SavedScenario): string {
  const { sheets } = scenario;
  const parts =
    sheets.length > 1
      ? `in ${plural(sheets.length, "table")}`
      : `and ${plural(sheets[0].columns.length, "column")}`;
  return `${plural(totalRowsOf(scenario), "row")} ${parts}`;
}
