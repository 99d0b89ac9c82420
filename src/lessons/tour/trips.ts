/** The first figure: each call that the engine makes, at several batch sizes. */
import { stepOf, stepsOf, stripOf } from "./excerpt.ts";
import { ORDERS, type Setup, setupOf, TOTAL_SQL } from "./orders.ts";

/** One call of the multiplication. */
export interface Trip {
  readonly rows: readonly { readonly row: number; readonly operands: string; readonly product: string }[];
}

export interface Machine {
  readonly setup: Setup;
  readonly stepId: string;
  readonly trips: readonly Trip[];
}

const { price, qty } = ORDERS;
const COLUMNS = [
  { ...price, values: [...price.values, ...price.values] },
  { ...qty, values: [...qty.values, ...qty.values.toReversed()] },
];
const BATCH_SIZES = [1, 2, 4, 8, 16];

function machineOf(batchSize: number): Machine {
  const setup = setupOf("hive", TOTAL_SQL, { columns: COLUMNS, batchSize });
  const calls = Array.from({ length: COLUMNS[0].values.length / batchSize }, (_, batch) =>
    stepOf(stepsOf(setup, batch), "LongColMultiplyLongColumn"),
  );
  const trips = calls.map((call) => {
    const [prices, quantities, totals] = ["price", "qty", "total"].map(
      (vector) => stripOf(call, "vector[]", vector).cells,
    );
    const rows = totals.map((total, slot) => ({
      row: call.firstRow + slot,
      operands: `${prices[slot]}×${quantities[slot]}`,
      product: String(total),
    }));
    return { rows };
  });
  return { setup, stepId: calls[0].id, trips };
}

/** The first takes one row a trip. */
export function machines(): Machine[] {
  return BATCH_SIZES.map(machineOf);
}
