/** Finds the largest subexpressions that read one column of few values alone. Each is computed once per entry, before any row is read. */

import {
  type Domain,
  type EntryTable,
  entryNumbers,
  lookUpAnswers,
  tabulate,
} from "../../kernels/compute/per-entry.ts";
import { type Arena, dirtySlots } from "../../kernels/memory/arena.ts";
import type { Memory } from "../../kernels/memory/memory.ts";
import type { Mask } from "../../kernels/select/mask.ts";
import { evaluate } from "../../sql/evaluate.ts";
import { childrenOf, type Expr } from "../../sql/expression.ts";
import { dictionarySize } from "../../table/dictionary.ts";
import type { Layout, Slots } from "../../table/layout.ts";
import type { Rows } from "../../table/vector.ts";
import { firstRows, listRows, type Vector, valueReader, vectorOf } from "../../table/vector.ts";
import type { RoutingLog } from "../../trace/routing/log.ts";
import { countLoop, work } from "../../trace/work.ts";
import type { Value } from "../../values/types.ts";

export interface ColumnTable extends EntryTable {
  readonly column: number;
}

export type EntryTables = ReadonlyMap<Expr, ColumnTable>;

/** The one column that an expression reads, if there is just one. */
type Reads = number | "nothing" | "more";

/** So few are done sooner than a loop is set up. */
const FEW_ENTRIES = 64;

interface Tabulating {
  readonly memory: Memory;
  /** The column's, if the expression is worth computing for all of it. */
  readonly domainFor: (expr: Expr, column: number) => Domain | undefined;
  /** Computes the expression with kernels, over a column that holds the entries. */
  readonly compute: (expr: Expr, column: number, entries: Vector) => Vector;
}

export function entryTablesOf(
  expressions: readonly Expr[],
  { memory, domainFor, compute }: Tabulating,
): EntryTables {
  const tables = new Map<Expr, ColumnTable>();
  const add = (expr: Expr, column: Reads) => {
    if (typeof column !== "number" || expr.kind === "column" || tables.has(expr)) return;
    const domain = domainFor(expr, column);
    const table =
      domain &&
      tabulate(memory, domain, (entries) =>
        entries.values.length > FEW_ENTRIES
          ? compute(expr, column, entries)
          : byDefinition(memory, expr, entries),
      );
    if (!table) return;
    tables.set(expr, { ...table, column });
    work.cellsRead += table.entries.values.length;
    work.cellsWritten += table.entries.values.length;
  };
  const visit = (expr: Expr): Reads => {
    if (expr.kind === "column") return expr.index;
    if (expr.kind === "shared") return "more";
    const children = childrenOf(expr);
    const each = children.map(visit);
    const reads = each.reduce(both, "nothing");
    if (reads === "more") for (const [index, child] of children.entries()) add(child, each[index]);
    return reads;
  };
  for (const expr of expressions) add(expr, visit(expr));
  return tables;
}

function byDefinition(memory: Memory, expr: Expr, entries: Vector): Vector {
  const read = valueReader(entries);
  const answers = Array.from(entries.values as Int32Array, (_, entry) => {
    const answer = evaluate(expr, { column: () => read(entry), shared: new Map() });
    if (typeof answer === "string") memory.countText(answer.length);
    return answer;
  });
  return vectorOf(expr.type, answers);
}

function both(a: Reads, b: Reads): Reads {
  if (a === "nothing" || a === b) return b;
  return b === "nothing" ? a : "more";
}

const MIN_SKIPPED = 1024;
const SPARSE = 1 / 8;

/** A lookup cannot fail, so it runs for every row, which is cheaper than walking any but a long and sparse mask. */
export function looksUpEveryRow({ count, length }: Mask): boolean {
  return length - count < MIN_SKIPPED || count > SPARSE * length;
}

export function lookUpEntries(
  arena: Arena,
  table: EntryTable,
  column: Vector,
  layout: Layout,
  mask: Mask,
  known?: Slots,
): Vector {
  const { domain, answers, nulls } = table;
  const { type, dictionary } = answers;
  const { length } = mask;
  const rows = looksUpEveryRow(mask) ? firstRows(length) : mask;
  const hasFewCodes = type.kind === "VARCHAR" && dictionarySize(dictionary) <= 2 ** 8;
  const values = dirtySlots(arena, hasFewCodes ? "i8" : layout, length);
  const flags = nulls === "others" ? arena.allocate(Uint8Array, length) : null;
  lookUpAnswers(arena, table, known ?? entryNumbers(arena, column, domain, rows), rows, {
    values,
    isNull: flags,
    isFresh: true,
  });
  countLoop(rows.count, rows.count);
  return {
    type,
    values,
    isNull: nulls === "only for NULL" ? column.isNull : flags,
    isRepeating: false,
    dictionary,
  };
}

/** A table keeps only its answers, so for the picture of a CASE's routes the definition says how each came about. */
export function noteDecisions(
  routing: RoutingLog,
  expr: Expr,
  column: Vector,
  rows: Rows,
  tableRow: (slot: number) => number,
): void {
  const read = valueReader(column);
  for (const slot of listRows(rows)) {
    const observe = (node: Expr, value: Value) => routing.computedOne(node, value, tableRow(slot));
    evaluate(expr, { column: () => read(slot), shared: new Map(), observe });
  }
}
