import { query } from "../../index.ts";
import { resample } from "../data.ts";
import { type Experiment, quadruplingTo, VECTOR_ENGINES } from "./trial.ts";

/** More tiny batches would only take longer to say the same. */
const MAX_BATCHES = 2048;

export const batchSize: Experiment = ({ table, sql, dialect }) => {
  return quadruplingTo(table.rowCount).flatMap((size) => {
    const rowCount = Math.min(table.rowCount, size * MAX_BATCHES);
    const rows = rowCount < table.rowCount ? resample(table, rowCount) : table;
    return VECTOR_ENGINES.map(({ id, name }) => {
      return {
        series: name,
        x: size,
        rowCount,
        run: () => query(rows, sql, { engine: id, batchSize: size, dialect }),
      };
    });
  });
};
