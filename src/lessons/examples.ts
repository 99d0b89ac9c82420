/** The gallery, grouped by idea. Each replayed bug adds its own example. */

import { integers } from "../engines/replay.ts";
import { ENGINE_EXAMPLES } from "./engine-examples.ts";
import type { Example } from "./example.ts";
import { QUERY_EXAMPLES } from "./query-examples.ts";

const FRACTIONS = [integers("n", 10, 7, 9, 8), integers("d", 2, 0, 3, 4)];

const BASICS: readonly Omit<Example, "group">[] = [
  {
    title: "Where a CASE sends its rows",
    summary: "Each WHEN takes its rows out of the stream, and a NULL falls through to ELSE.",
    columns: [integers("score", 95, 70, null, 40, 88, 91)],
    sql: "SELECT score,\n  CASE WHEN score >= 90 THEN 'A'\n       WHEN score >= 60 THEN 'B'\n       ELSE 'C' END AS grade\nFROM t",
    engine: "duckdb",
    opensAt: { op: "flow" },
  },
  {
    title: "Four rows in one instruction",
    summary: "A register holds several values side by side, and the CPU adds them all at once.",
    columns: [integers("price", 10, 25, 40, 15, 30, 55, 20, 35), integers("tax", 1, 3, 4, 2, 3, 6, 2, 4)],
    sql: "SELECT price + tax AS total FROM t",
    engine: "simd",
    opensAt: { op: "lanes" },
  },
  {
    title: "A CASE compiled into one loop",
    summary: "The vectors in between vanish, and the real WebAssembly is a click away.",
    columns: [integers("total", 120, 75, 0, 300, 48, 90, 10, 64), integers("qty", 4, 5, 0, 6, 0, 3, 1, 8)],
    sql: "SELECT CASE WHEN qty = 0 THEN 0\n  ELSE total * 2 + qty END AS points\nFROM t",
    engine: "simd",
    settings: { fusion: "on" },
    opensAt: { op: "compiled" },
  },
];

const NULLS: readonly Omit<Example, "group">[] = [
  {
    title: "A row on neither side",
    summary: "`x = 1` and `x <> 1` are both UNKNOWN for a NULL, so even their OR drops it.",
    columns: [integers("x", 1, null, 3)],
    sql: "SELECT * FROM t\nWHERE x = 1 OR x <> 1",
    engine: "row",
    opensAt: { op: "row", nth: 2 },
  },
  {
    title: "NOT IN with a NULL",
    summary: "One NULL in the list and no row comes back. Click a row number to ask why.",
    columns: [integers("x", 1, null, 3)],
    sql: "SELECT * FROM t\nWHERE x NOT IN (1, NULL)",
    engine: "druid",
    opensAt: { op: "removeAll" },
  },
  {
    title: "WHEN NULL never matches",
    summary: "A simple CASE compares with `=`, so the NULL row falls through to ELSE.",
    columns: [integers("x", 1, null, 3)],
    sql: "SELECT x,\n  CASE x WHEN NULL THEN 'missing'\n         ELSE 'present' END AS state\nFROM t",
    engine: "datafusion",
    opensAt: { op: "flow" },
  },
];

const GUARDS: readonly Omit<Example, "group">[] = [
  {
    title: "AND is no guard",
    summary:
      "DataFusion runs the division on every row and fails. Hive and Druid happen to get away with it.",
    columns: FRACTIONS,
    sql: "SELECT * FROM t\nWHERE d <> 0 AND n / d > 2",
    engine: "datafusion",
    opensAt: { op: "error" },
  },
  {
    title: "CASE is a guard",
    summary: "The division runs under a temporary selection that leaves the zero out.",
    columns: FRACTIONS,
    sql: "SELECT *,\n  CASE WHEN d <> 0 THEN n / d END AS q\nFROM t",
    engine: "hive",
    opensAt: { op: "split" },
  },
  {
    title: "Unless it is eager",
    summary: "In IF mode `good`, Hive computes both branches for every row before it picks.",
    columns: FRACTIONS,
    sql: "SELECT *,\n  CASE WHEN d <> 0 THEN n / d END AS q\nFROM t",
    engine: "hive",
    settings: { ifMode: "good" },
    opensAt: { op: "error" },
  },
];

const FLAGS: readonly Omit<Example, "group">[] = [
  {
    title: "One addition for four rows",
    summary: "A repeating input gives a repeating output, computed once in slot 0.",
    columns: [{ ...integers("a", 7, 3, 9, 1), isRepeating: true }],
    sql: "SELECT a + 1 AS b FROM t",
    engine: "hive",
    opensAt: { op: "LongColAddLongScalar" },
  },
  {
    title: "One value, spread over a column",
    summary: "A constant is stored once, until a loop wants it in every row. Then `flatten` copies it out.",
    columns: [
      integers("qty", 4, 12, 30, 7, 18, 25, 2, 11),
      { ...integers("rate", 5, 9, 2, 8, 1, 6, 3, 4), isRepeating: true },
    ],
    sql: "SELECT IF(qty > 10, rate, qty) AS fee\nFROM t",
    engine: "hive",
    opensAt: "signature",
  },
  {
    title: "A flag that hides a NULL",
    summary: "With `noNulls` on, the NULL bit is never read and the value under it shows.",
    columns: [{ ...integers("a", 1, 2, 3), isNull: [0, 1, 0], noNulls: true }],
    sql: "SELECT a, a IS NULL AS missing FROM t",
    engine: "hive",
    opensAt: { op: "IsNull" },
  },
  {
    title: "Filtering moves nothing",
    summary: "A filter only shortens a list of live rows, and later loops visit just those.",
    columns: [integers("a", 5, 1, 8, 3, 9, 6, 2, 7), integers("b", 1, 1, 0, 1, 1, 0, 1, 1)],
    sql: "SELECT a * 2 AS twice FROM t\nWHERE a > 4 AND b = 1",
    engine: "hive",
    opensAt: { op: "FilterLongColGreaterLongScalar" },
  },
];

const TYPES: readonly Omit<Example, "group">[] = [
  {
    title: "An integer wraps around",
    summary: "BIGINT arithmetic never fails on overflow. The step says which row wrapped.",
    columns: [{ name: "k", type: "BIGINT", values: ["1", "9223372036854775807"] }],
    sql: "SELECT k, k + 1 AS next FROM t",
    engine: "datafusion",
    opensAt: { op: "BinaryExpr" },
  },
  {
    title: "Casts that you did not write",
    summary: "A decimal times an integer stays exact; times `1.1` it becomes a DOUBLE.",
    columns: [{ name: "price", type: "DECIMAL(6,2)", values: ["10.25", "0.05", null] }],
    sql: "SELECT price * 3 AS exact,\n       price * 1.1 AS inexact\nFROM t",
    engine: "datafusion",
    opensAt: { op: "coerce" },
  },
];

function grouped(group: string, examples: readonly Omit<Example, "group">[]): Example[] {
  return examples.map((example) => ({ ...example, group }));
}

export const EXAMPLES: readonly Example[] = [
  ...grouped("To begin with", BASICS),
  ...grouped("NULL and UNKNOWN", NULLS),
  ...grouped("Guards and errors", GUARDS),
  ...grouped("Hive's flags and selection", FLAGS),
  ...ENGINE_EXAMPLES,
  ...QUERY_EXAMPLES,
  ...grouped("Types", TYPES),
];

/** The gallery leads with these, each with its picture. A replayed bug is named by its ticket, and any other by its title. */
const FEATURED = [
  "Filtering moves nothing",
  "Where a CASE sends its rows",
  "Four rows in one instruction",
  "One value, spread over a column",
  "A function on a dictionary's entries",
  "GROUP BY in a hash table",
  "A hash join",
  "HIVE-17682",
];

export function featuredAmong(examples: readonly Example[]): Example[] {
  return FEATURED.flatMap((name) => examples.filter(({ title, replay }) => (replay?.[0] ?? title) === name));
}
