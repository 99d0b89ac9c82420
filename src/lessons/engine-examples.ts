/** One example for each of Druid's tricks, each of DataFusion's ways to evaluate a CASE, and DuckDB's main ideas. */
import type { ColumnInput } from "../table/build.ts";
import type { Example } from "./example.ts";

const N: ColumnInput = { name: "n", type: "BIGINT", values: [5, null, 7, 5, 9, null] };
const S: ColumnInput = { name: "s", type: "VARCHAR", values: ["a", "b", null, "b", "a", null] };
const TAGS: ColumnInput = {
  name: "tags",
  type: "VARCHAR[]",
  values: [["a", "b"], ["a"], [], ["b", null], ["c"], ["a", null]],
};
const FRUIT: ColumnInput = {
  name: "fruit",
  type: "VARCHAR",
  values: ["pear", "fig", "pear", "pear", "plum", "fig", null, "pear"],
};

const ORDERS: readonly ColumnInput[] = [
  { name: "id", type: "BIGINT", values: [1, 2, 3, 4, 5, 6] },
  { name: "status", type: "VARCHAR", values: ["O", "F", null, "P", "O", "X"] },
  { name: "qty", type: "BIGINT", values: [4, 12, null, 30, 7, 25] },
  { name: "price", type: "BIGINT", values: [10, 20, 30, 40, 50, 60] },
];

const WIDE: readonly ColumnInput[] = Array.from({ length: 50 }, (_, column) => ({
  name: `c${column}`,
  type: "BIGINT",
  values: Array.from({ length: 8 }, (_, row) => (row * 7 + column * 3) % 10),
}));

type Sketch = Omit<Example, "engine" | "group" | "columns" | "opensAt"> &
  Partial<Pick<Example, "columns" | "opensAt">>;

const DATAFUSION: readonly Sketch[] = [
  {
    title: "The example in DataFusion's documentation",
    summary: "A CASE that reads columns 1 and 3 is rewritten to read 0 and 1 of a narrower batch.",
    columns: [],
    sql: `SELECT CASE WHEN B > 10 THEN D
  ELSE NULL END
FROM (VALUES (1, 5, 100, 11),
  (2, 20, 200, 22), (3, NULL, 300, 33),
  (4, 15, 400, 44)) T(A, B, C, D)`,
    settings: { fastPaths: "off" },
  },
  {
    title: "Projection on a 50-column table",
    summary: "The CASE reads three columns. Without projection, every filter copies all fifty.",
    columns: WIDE,
    sql: "SELECT *,\n  CASE WHEN c7 < 3 THEN c21\n       WHEN c7 < 7 THEN c42\n       ELSE 0 END AS picked\nFROM t",
  },
  {
    title: "WithExprScalarLookupTable",
    summary: "With only literals after the base, the CASE is one lookup per row.",
    sql: "CASE status WHEN 'O' THEN 'open'\n  WHEN 'F' THEN 'filled'\n  WHEN 'P' THEN 'part' ELSE 'other' END",
  },
  {
    title: "WithExpression",
    summary: "Rows with a NULL base get their ELSE first, so ELSE runs twice.",
    sql: "CASE status WHEN 'O' THEN qty\n  WHEN 'F' THEN 0 ELSE id END",
    opensAt: { op: "merge_n" },
  },
  {
    title: "InfallibleExprOrNull",
    summary: "THEN is a bare column and there is no ELSE, so only the NULL marks are new.",
    sql: "CASE WHEN qty > 10 THEN price END",
  },
  {
    title: "ScalarOrScalar",
    summary: "Two literals need no filter, only a zip.",
    sql: "CASE WHEN qty > 10 THEN 'big' ELSE 'small' END",
  },
  {
    title: "ExpressionOrExpression",
    summary: "One WHEN splits the batch in two, and one merge joins the halves.",
    sql: "CASE WHEN qty > 10 THEN price - 5 ELSE price END",
    opensAt: { op: "merge" },
  },
  {
    title: "NoExpression",
    summary: "Each WHEN sees a smaller remainder, and merge_n puts the pieces back in row order.",
    sql: "CASE WHEN qty > 20 THEN price - 10\n     WHEN qty > 5 THEN price - 1\n     WHEN qty > 0 THEN price END",
    opensAt: { op: "merge_n" },
  },
  {
    title: "CASE in release 50",
    summary:
      "With every optimization off, each part filters every column and each branch rewrites the whole output.",
    sql: "CASE WHEN qty > 20 THEN price - 10\n     WHEN qty > 5 THEN price - 1\n     ELSE price END",
    settings: { earlyExit: "off", oneMerge: "off", projection: "off", fastPaths: "off", lookupTable: "off" },
  },
  {
    title: "A CASE inside a CASE",
    summary: "The inner CASE has a projection of its own, counted within the outer one's batch.",
    sql: "CASE WHEN id > 1 THEN\n  CASE WHEN qty > 10 THEN price ELSE 0 END\nEND",
    opensAt: { op: "project", nth: 2 },
  },
  {
    title: "COALESCE as CASE",
    summary: "The second argument runs only for the rows where the first is NULL.",
    sql: "COALESCE(qty, price / 10)",
    opensAt: { op: "create_physical_expr" },
  },
  {
    title: "Pre-selection in AND",
    summary: "When few rows pass the left side, AND filters the batch before it runs the right.",
    sql: "WHERE id = 4 AND price / qty > 0",
    opensAt: { op: "pre_selection" },
  },
];

const DRUID: readonly Sketch[] = [
  {
    title: "includeUnknown under NOT",
    summary: "NOT asks its child to match UNKNOWN rows too, so that it can drop them.",
    sql: "WHERE NOT (n = 5 OR s = 'b')",
  },
  {
    title: "One id lookup",
    summary: "The literal is looked up in the dictionary once, and rows compare integers.",
    columns: [FRUIT],
    sql: "WHERE fruit = 'fig'",
    opensAt: { op: "match" },
  },
  {
    title: "The per-id predicate cache",
    summary: "LIKE runs once for each id. The second batch finds the answers that the first one left.",
    columns: [FRUIT],
    sql: "WHERE fruit LIKE 'p%'",
    batchSize: 4,
    opensAt: { op: "match", batch: 1 },
  },
  {
    title: "The cardinality fold",
    summary: "A dictionary of one entry is tested in advance, and the matcher returns the mask itself.",
    columns: [N, { name: "country", type: "VARCHAR", values: ["nz", "nz", "nz", "nz", "nz", "nz"] }],
    sql: "WHERE country LIKE 'n%'",
    opensAt: { op: "match" },
  },
  {
    title: "A literal missing from the dictionary",
    summary: "No value can match, but under NOT the allFalse matcher must still find the NULLs.",
    sql: "WHERE s <> 'z' OR tags <> 'z'",
  },
  {
    title: "A long compared with 1.5",
    summary: "No whole number equals 1.5, so allFalseValueMatcher reads only the null vector.",
    sql: "WHERE n <> 1.5",
  },
  {
    title: "nullMatcher",
    summary: "IS NULL on a number is matchNulls, and is never UNKNOWN.",
    sql: "WHERE n IS NULL",
    opensAt: { op: "match" },
  },
  {
    title: "Multi-value columns",
    summary: "Each test picks its own element, so one row can equal both 'a' and 'b'.",
    sql: "WHERE tags = 'a' AND tags = 'b'",
    opensAt: { op: "match", nth: 3 },
  },
  {
    title: "The object selector",
    summary:
      "With no dictionary, every row's string is tested. Click the column's name to change its selector.",
    columns: [{ ...FRUIT, selector: "object" }],
    sql: "WHERE fruit LIKE 'p%'",
    opensAt: { op: "match" },
  },
  {
    title: "OR stops when it gets its mask back",
    summary: "A constant child returns the very mask it was given, which tells OR that no row is left.",
    sql: "WHERE n > 0 AND (s = 'a' OR TRUE OR s = 'b')",
    opensAt: { op: "stop early" },
  },
  {
    title: "IS NOT TRUE keeps the unknowns",
    summary: "IS TRUE ignores the flag that NOT hands it, so the NULL rows survive.",
    sql: "WHERE (n > 6) IS NOT TRUE",
    opensAt: { op: "removeAll" },
  },
  {
    title: "A NULL in an IN filter",
    summary:
      "Druid's in filter differs from SQL's, so the listed NULL becomes OR UNKNOWN, and no row passes.",
    sql: "WHERE n NOT IN (5, 7, NULL)",
  },
  {
    title: "A virtual column",
    summary: "The planner names n + 1 as a column, and gives it an ordinary range filter.",
    sql: "WHERE s IS NOT NULL AND n + 1 > 6",
    opensAt: { op: "evalVector" },
  },
  {
    title: "The expression matcher",
    summary:
      "No native filter compares two computed values, so this runs as an expression on the mask's rows.",
    sql: "WHERE s IS NOT NULL AND n % 5 < n - 5",
    opensAt: { op: "gather" },
  },
  {
    title: "The filtered aggregator",
    summary: "Each aggregate has a matcher of its own, and gets a range, a list of rows or no call.",
    sql: "SELECT sum(n) FILTER (WHERE s = 'a') AS some,\n  count(*) FILTER (WHERE TRUE) AS every,\n  sum(n) FILTER (WHERE s = 'z') AS nothing\nFROM t",
    opensAt: { op: "aggregate" },
  },
  {
    title: "CASE by gather and scatter",
    summary: "Each WHEN sees only the unclaimed rows, and each THEN only its hits.",
    sql: "CASE WHEN n > 6 THEN n WHEN s = 'b' THEN -1 END",
    opensAt: { op: "scatter" },
  },
];

const DUCKDB: readonly Sketch[] = [
  {
    title: "A filter that copies nothing",
    summary: "AND narrows a list of positions, and each column becomes a dictionary over its old values.",
    sql: "SELECT id, qty * price AS total\nFROM t\nWHERE qty > 5 AND price < 60",
    opensAt: { op: "Slice" },
  },
  {
    title: "CASE fills in its result",
    summary:
      "Each WHEN splits the rows into true_sel and false_sel. The COALESCE inside is sliced back to its own rows.",
    sql: "CASE WHEN qty > 20 THEN price\n     WHEN qty > 5 THEN\n       COALESCE(NULLIF(id, 2), 0)\n     ELSE -1 END",
    opensAt: { op: "FillSwitch" },
  },
  {
    title: "A function on a dictionary's entries",
    summary: "`upper` runs once for each distinct fruit, however many rows there are.",
    columns: [{ ...FRUIT, values: ["pear", "fig", "pear", "pear", "plum", "fig", "fig", "pear"] }],
    sql: "upper(fruit)",
    opensAt: { op: "dictionary" },
  },
  {
    title: "Inlined strings and prefixes",
    summary: "Most comparisons are settled by a string's length or its first four bytes.",
    columns: [
      {
        name: "city",
        type: "VARCHAR",
        encoding: "flat",
        values: ["Amsterdam", "San Francisco", "Santo Domingo", null, "San Sebastian", "Oslo"],
      },
    ],
    sql: "WHERE city = 'San Francisco'\n   OR city = 'Amsterdam'",
    opensAt: { op: "Select" },
  },
];

function filledIn(
  sketches: readonly Sketch[],
  usual: Pick<Example, "engine" | "group" | "columns">,
): Example[] {
  return sketches.map((sketch) => ({ ...usual, opensAt: "signature", ...sketch }));
}

export const ENGINE_EXAMPLES: Example[] = [
  ...filledIn(DRUID, { engine: "druid", group: "Druid's matchers", columns: [N, S, TAGS] }),
  ...filledIn(DATAFUSION, { engine: "datafusion", group: "DataFusion's CASE", columns: ORDERS }),
  ...filledIn(DUCKDB, { engine: "duckdb", group: "DuckDB's vectors", columns: ORDERS }),
];
