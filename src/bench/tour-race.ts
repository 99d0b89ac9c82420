/** The race that ends the tour. */
import { query } from "../index.ts";
import { RACE } from "../lessons/tour/orders.ts";
import { buildTable } from "../table/build.ts";
import { resample } from "./data.ts";
import { measure } from "./measure.ts";

export interface Standings {
  /** From 0 to 1. */
  readonly progress: number;
  /** For each lane, the median so far. */
  readonly rowsPerSecond: readonly number[];
}

const SCHEDULE = { warmUps: 1, rounds: 15, budgetMs: 2000 };

/** Throws unless every lane gives the same answer. */
export function runTourRace(rowCount: number, onChange: (standings: Standings) => void): Standings {
  const { setup, lanes } = RACE;
  const table = resample(buildTable(setup.columns), rowCount);
  // With the settings fixed, the engine does not choose other loops for a larger batch.
  const runs = lanes.map((lane) => () => query(table, setup.sql, { ...lane, settings: setup.settings }));
  if (new Set(runs.map((run) => JSON.stringify(run().toText()))).size > 1)
    throw new Error("the engines gave different answers");
  const rowsPerSecond = lanes.map(() => 0);
  measure(runs, SCHEDULE, (lane, { median }, progress) => {
    rowsPerSecond[lane] = (1000 * rowCount) / median;
    onChange({ progress, rowsPerSecond });
  });
  return { progress: 1, rowsPerSecond };
}
