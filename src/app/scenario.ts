import { buildTable } from "../table/build.ts";
import type { Dialect } from "../values/operation.ts";
import { type Sheet, sheetOf } from "./sheet/sheet.ts";

/** Everything that the user has set. What is on screen follows from this and the step cursor. */
export interface Scenario {
  readonly tab: "query" | "lab" | "lessons" | "experiments";
  readonly sheet: Sheet;
  readonly sql: string;
  readonly dialect: Dialect;
  readonly engine: string;
  readonly batchSize: number;
  readonly settings: Readonly<Record<string, string>>;
  /** The real bugs that are switched on, by id. */
  readonly replay: readonly string[];
  /** A second run to step through beside the first. */
  readonly compare?: Side;
  /** The Vector lab's vectors and script, as text. Until it is edited, the lab shows its first example. */
  readonly lab?: { readonly vectors: string; readonly script: string };
  /** The text of the open lesson. */
  readonly lesson?: string;
}

export type Side = Pick<Scenario, "engine" | "settings" | "replay">;

/** It shows flatten in Hive, includeUnknown in Druid and projection in DataFusion. */
export const FIRST_SCENARIO: Scenario = {
  tab: "query",
  sheet: sheetOf(
    buildTable([
      { name: "id", type: "BIGINT", values: [1, 2, 3, 4, 5, 6, 7, 8] },
      { name: "qty", type: "BIGINT", values: [4, 12, null, 30, 7, 0, 18, 25] },
      { name: "region", type: "VARCHAR", values: ["eu", "us", "eu", null, "us", "eu", "ap", "us"] },
      { name: "rate", type: "BIGINT", values: [5, 9, 2, 8, 1, 6, 3, 4], isRepeating: true },
    ]),
  ),
  sql: `SELECT *,
  CASE WHEN qty > 10 THEN rate
       ELSE qty END AS fee
FROM t
WHERE NOT (region = 'ap' OR qty = 0)`,
  dialect: "datafusion",
  engine: "hive",
  batchSize: 8,
  settings: {},
  replay: [],
};
