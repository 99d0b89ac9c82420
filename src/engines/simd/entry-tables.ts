/** Whatever depends on one dictionary column alone is computed once per entry, before any row is read. */
import { Mask } from "../../kernels/mask.ts";
import { expand } from "../../kernels/move.ts";
import { canTabulate } from "../../kernels/per-entry.ts";
import { childrenOf, type Expr } from "../../sql/expression.ts";
import { dictionarySize } from "../../table/dictionary.ts";
import { entryNumbersOf } from "../../table/narrow.ts";
import type { Vector } from "../../table/vector.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { Evaluator } from "./evaluator.ts";
import type { EntryTable } from "./look-up.ts";

/** Larger dictionaries are left to the kernels, which compute an entry when a row first shows it. */
const MOST_ENTRIES = 8192;

/** The one column that an expression reads, if there is just one. */
type Reads = number | "nothing" | "more";

export function entryTablesOf(
  expressions: readonly Expr[],
  columns: readonly Vector[],
  rowCount: number,
): Map<Expr, EntryTable> {
  const tables = new Map<Expr, EntryTable>();
  const isSmallDictionary = ({ dictionary, isRepeating }: Vector) =>
    !isRepeating && canTabulate(dictionary) && dictionarySize(dictionary) <= Math.min(rowCount, MOST_ENTRIES);
  const tabulate = (expr: Expr, reads: Reads) => {
    if (typeof reads !== "number" || expr.kind === "column" || !isSmallDictionary(columns[reads])) return;
    // An entry that fails may be one that a CASE or a filter keeps away. Then the rows decide, as usual.
    const table = attempt(() => entryTable(expr, reads, columns[reads]));
    if (!(table instanceof QueryError)) tables.set(expr, table);
  };

  /** Only the largest such subexpressions get a table. */
  const visit = (expr: Expr): Reads => {
    if (expr.kind === "column") return expr.index;
    if (expr.kind === "shared") return "more";
    const children = childrenOf(expr);
    const each = children.map(visit);
    const reads = each.reduce(both, "nothing");
    if (reads === "more") for (const [index, child] of children.entries()) tabulate(child, each[index]);
    return reads;
  };
  for (const expr of expressions) tabulate(expr, visit(expr));
  return tables;
}

function both(a: Reads, b: Reads): Reads {
  if (a === "nothing" || a === b) return b;
  return b === "nothing" ? a : "more";
}

function entryTable(expr: Expr, column: number, text: Vector): EntryTable {
  const length = dictionarySize(text.dictionary) + 1;
  const values = Int32Array.from({ length }, (_, slot) => Math.max(0, slot - 1));
  const entries = { ...text, values, isNull: new Uint8Array(length).fill(1, 0, 1) };
  const columns: Vector[] = [];
  columns[column] = entries;
  const evaluator = new Evaluator(new Map());
  evaluator.load(columns, 0, length);
  const answers = expand(evaluator.evaluate(expr, Mask.all(length)), length);
  const lastNull = answers.isNull?.lastIndexOf(1) ?? -1;
  return {
    column,
    entries,
    answers,
    numbers: entryNumbersOf(text),
    nulls: lastNull < 0 ? "none" : lastNull === 0 ? "only for NULL" : "others",
  };
}
