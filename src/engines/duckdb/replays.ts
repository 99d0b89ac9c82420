/** Real DuckDB bugs. Nothing here runs unless its switch is on. */
import { type Fault, integers } from "../replay.ts";
import type { Parts } from "./conjunction.ts";

/** The first swap is tried on the 26th chunk. */
const ALTERNATING = Array.from({ length: 26 }, (_, row) => (row % 2 === 0 ? "1" : "x"));

export const FAULTS: readonly Fault<Parts>[] = [
  {
    id: "duckdb#17170",
    title: "OR gives its rows out of order",
    story:
      "OR listed the rows that its first operand passed, then those of the second, and did not sort the list. A WHERE, which DuckDB promises keeps the table's order, gave its rows grouped by the operand that matched.",
    url: "https://github.com/duckdb/duckdb/issues/17170",
    example: {
      columns: [
        integers("id", 0, 1, 2, 3, 4, 5),
        { name: "s", type: "VARCHAR", values: ["a", "b", null, "b", "a", null] },
      ],
      sql: "SELECT id FROM t WHERE s = 'b' OR s = 'a'",
    },
    inject: () => ({ sort: (_, rows) => rows }),
  },
  {
    id: "duckdb#14672",
    title: "A cast runs before its guard",
    story:
      "AdaptiveFilter tried the operands of an AND in another order even when one of them could fail. A query that worked on 25 chunks failed on the 26th, where the cast ran before the test that guarded it.",
    url: "https://github.com/duckdb/duckdb/issues/14672",
    example: {
      columns: [{ name: "s", type: "VARCHAR", values: ALTERNATING }],
      sql: "SELECT count(*) FROM t WHERE s <> 'x' AND s::INT > 0",
      batchSize: 1,
    },
    inject: () => ({ mayReorder: () => true }),
  },
];
