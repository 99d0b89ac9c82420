/** What the Experiments tab offers. It holds no measuring code, so the page can import it. */

export interface ExperimentInfo {
  readonly title: string;
  readonly question: string;
  /** What is varied and what is timed. It promises no outcome. */
  readonly method: string;
  /** What a trial's `x` is. Numbers lie along an axis, and names get a bar each. */
  readonly xLabel: string;
  readonly xScale: "log" | "linear" | "names";
  /** The workloads that suit it. The first is the default. */
  readonly presets: readonly string[];
  /** The one query that it runs, on tables of its own, if it takes no other. */
  readonly sql?: string;
}

export const EXPERIMENTS = {
  batchSize: {
    title: "Batch size",
    question: "How many rows should a batch have?",
    method:
      "Every kernel call has a fixed cost, which a batch's rows share, and every vector needs room in the cache. Each engine runs the query at batch sizes from 1 to all rows. Small sizes run on the first 2,048 batches only.",
    xLabel: "rows per batch",
    xScale: "log",
    presets: ["b", "a", "c", "d", "e", "f", "g", "h"],
  },
  compiled: {
    title: "Compiling",
    question: "Row at a time, vectorized or compiled?",
    method:
      "Row at a time walks the expression for every row. Vectorized runs one loop for each operator, and stores each result. Compiled makes one loop for the whole expression, which has to be paid for first. Change the number of rows to see when that is repaid.",
    xLabel: "way of running",
    xScale: "names",
    presets: ["c", "a", "b", "d", "e", "f", "g", "h"],
  },
  selectivity: {
    title: "Selectivity",
    question: "How should a filter remember its rows?",
    method:
      "Rows that pass and rows that fail the WHERE are mixed at random, in each proportion. The condition is computed the same way each time. Then the passing rows are noted in one of three ways, and the first column that it reads is copied out.",
    xLabel: "% of rows that pass",
    xScale: "linear",
    presets: ["a", "e", "f"],
  },
  flags: {
    title: "Flags",
    question: "What do isRepeating and noNulls save?",
    method:
      "One row is repeated down the whole table, and stored in three ways that read the same: flat with an isNull array to check, flat with noNulls, and as a single repeating value. The Druid and DataFusion engines read a repeating column row by row. Each engine still builds the whole result.",
    xLabel: "storage",
    xScale: "names",
    presets: ["b", "a", "c", "e", "g", "h"],
  },
  width: {
    title: "Table width",
    question: "What do the columns that a CASE never reads cost?",
    method:
      "DataFusion's CASE copies the remaining rows at each WHEN. Columns that the query does not read are added to the table, and it runs with projection on and off.",
    xLabel: "unread columns added",
    xScale: "linear",
    presets: ["c", "g", "h"],
  },
  groups: {
    title: "Groups",
    question: "What does the number of groups cost?",
    method:
      "Every row looks up its group and adds to it, so the work is the same each time. But more groups take more memory, and fit the cache less well. The SIMD engine groups by three kinds of key, each drawn at random from more and more values.",
    xLabel: "possible keys",
    xScale: "log",
    presets: [],
    sql: "SELECT id, count(*), sum(z) FROM t GROUP BY id",
  },
  race: {
    title: "Race",
    question: "Which is fastest on this machine?",
    method:
      "Our six engines, DuckDB-WASM and Arquero each build the full result, and their answers are compared. Ours parse and plan on every run. The first race fetches DuckDB-WASM, about 35 MB, from this site.",
    xLabel: "contender",
    xScale: "names",
    presets: ["c", "a", "b", "d", "e", "f", "g", "h"],
  },
} as const satisfies Record<string, ExperimentInfo>;

export type ExperimentId = keyof typeof EXPERIMENTS;
