/** The one table of the tour, and what its figures run on it. */
import type { ColumnInput } from "../../table/build.ts";
import type { Sentence } from "../../trace/sentence.ts";
import type { Step } from "../../trace/step.ts";

export const ORDERS = {
  item: { name: "item", type: "VARCHAR", values: ["tea", "pie", "tea", "bun", "ice", "pie", "tea", "bun"] },
  price: { name: "price", type: "BIGINT", values: [3, 8, 3, 4, 6, 9, 5, 4] },
  qty: { name: "qty", type: "BIGINT", values: [2, 1, 5, 9, 3, 4, 1, 7] },
  tip: { name: "tip", type: "BIGINT", values: [2, null, 4, 3, null, 5, 0, 2] },
  deal: { name: "deal", type: "BIGINT", values: [2, 9, 4, 7, 1, 6, 3, 8], isRepeating: true },
} as const satisfies Record<string, ColumnInput>;

export const TOTAL_SQL = "SELECT price * qty AS total\nFROM orders";

/** A query to run, here or in the playground. */
export interface Setup {
  readonly columns: readonly ColumnInput[];
  readonly sql: string;
  readonly engine: string;
  readonly batchSize: number;
  readonly settings: Readonly<Record<string, string>>;
}

const { item, price, qty, tip } = ORDERS;

export function setupOf(engine: string, sql: string, changes: Partial<Setup> = {}): Setup {
  // Compiled, several of the SIMD engine's steps would be one.
  const settings = { ...(engine === "simd" && { fusion: "off" }), ...changes.settings };
  return { columns: [item, price, qty, tip], batchSize: 8, ...changes, engine, sql, settings };
}

/** What a figure shows at one position of its control. */
export interface Frame {
  /** That position's name. */
  readonly label: string;
  readonly setup: Setup;
  /** A recorded step, cut down to what the figure is about. */
  readonly step: Step;
  readonly caption: Sentence;
  /** Rows to ring, in every panel. */
  readonly ringed?: readonly number[];
  /** The values that the step works on, where its own picture does not show them. */
  readonly input?: Step;
}

const RACE_SQL = `SELECT item,
  sum(CASE WHEN qty >= 5 THEN price - 2
           ELSE price END * qty) AS sales
FROM orders
WHERE tip >= 0
GROUP BY item`;

/** The query has a filter, NULLs, a CASE and a hash table. Its rows are the eight orders, drawn at random. */
export const RACE = {
  setup: setupOf("simd", RACE_SQL),
  rowCount: 250_000,
  lanes: [
    { engine: "row" },
    { engine: "simd", batchSize: 128 },
    { engine: "simd", batchSize: 1024 },
    { engine: "simd", batchSize: 65_536 },
  ],
};
