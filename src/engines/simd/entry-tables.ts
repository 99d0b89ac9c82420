/** Finds the largest subexpressions that read one dictionary column alone. Each is computed once per entry, before any row is read. */

import { type EntryTable, entryNumbers, lookUpAnswers, tabulate } from "../../kernels/compute/per-entry.ts";
import { type Arena, dirtySlots } from "../../kernels/memory/arena.ts";
import type { Memory } from "../../kernels/memory/memory.ts";
import { evaluate } from "../../sql/evaluate.ts";
import { childrenOf, type Expr } from "../../sql/expression.ts";
import { type Dictionary, dictionarySize } from "../../table/dictionary.ts";
import type { Layout, Slots } from "../../table/layout.ts";
import type { Field } from "../../table/table.ts";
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
  readonly fields: readonly Field[];
  /** Of each column that is worth it. */
  readonly dictionaryOf: (column: number) => Dictionary | undefined;
  /** Computes the expression with kernels, over a column that holds the entries. */
  readonly compute: (expr: Expr, column: number, entries: Vector) => Vector;
}

export function entryTablesOf(
  expressions: readonly Expr[],
  { memory, fields, dictionaryOf, compute }: Tabulating,
): EntryTables {
  const tables = new Map<Expr, ColumnTable>();
  const add = (expr: Expr, column: Reads) => {
    if (typeof column !== "number" || expr.kind === "column" || tables.has(expr)) return;
    const dictionary = dictionaryOf(column);
    const table =
      dictionary &&
      tabulate(memory, { type: fields[column].type, dictionary }, (entries) =>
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

/** A lookup cannot fail, so it runs for every row, which is cheaper than walking the mask. */
export function lookUpEntries(
  arena: Arena,
  table: EntryTable,
  text: Vector,
  layout: Layout,
  length: number,
  known?: Slots,
): Vector {
  const { answers, nulls } = table;
  const { type, dictionary } = answers;
  const rows = firstRows(length);
  const hasFewCodes = type.kind === "VARCHAR" && dictionarySize(dictionary) <= 2 ** 8;
  const values = dirtySlots(arena, hasFewCodes ? "i8" : layout, length);
  const flags = nulls === "others" ? arena.allocate(Uint8Array, length) : null;
  lookUpAnswers(arena, table, known ?? entryNumbers(arena, text, rows), rows, {
    values,
    isNull: flags,
    isFresh: true,
  });
  countLoop(length, length);
  return {
    type,
    values,
    isNull: nulls === "only for NULL" ? text.isNull : flags,
    isRepeating: false,
    dictionary,
  };
}

/** A table keeps only its answers, so for the picture of a CASE's routes the definition says how each came about. */
export function noteDecisions(
  routing: RoutingLog,
  expr: Expr,
  text: Vector,
  rows: Rows,
  tableRow: (slot: number) => number,
): void {
  const read = valueReader(text);
  for (const slot of listRows(rows)) {
    const observe = (node: Expr, value: Value) => routing.computedOne(node, value, tableRow(slot));
    evaluate(expr, { column: () => read(slot), shared: new Map(), observe });
  }
}
