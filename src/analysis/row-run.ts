/** One row through the row evaluator, with the value of everything that it reached. The analyses all start here. */

import { columnsOfNode } from "../plan/nodes.ts";
import { evaluate, type RowScope } from "../sql/evaluate.ts";
import { childrenOf, type Expr } from "../sql/expression.ts";
import { readAs, type Table } from "../table/table.ts";
import { valueReader } from "../table/vector.ts";
import { attempt, QueryError } from "../values/errors.ts";
import { contains } from "../values/span.ts";
import { formatLiteral } from "../values/text-form.ts";
import type { Value } from "../values/types.ts";
import type { Clause, Stretch } from "./stretch.ts";

export interface RowRun {
  readonly row: number;
  readonly values: ReadonlyMap<Expr, Value>;
  readonly column: (id: number) => Value;
  /** The filter that it did not pass. */
  readonly droppedBy?: Clause;
  /** The first failure. Other outputs are still evaluated after it. */
  readonly error?: QueryError;
}

export type Outcome =
  | { readonly kind: "TRUE" | "FALSE" | "UNKNOWN" | "NULL" | "error" }
  /** A filter, a CASE, or an operand that already decided an AND or OR kept the row from it. */
  | { readonly kind: "not evaluated" }
  | { readonly kind: "value"; readonly text: string };

/** Reads a column's value in a row. */
export function cellReader(table: Table): (column: number, row: number) => Value {
  const readers: ((row: number) => Value)[] = [];
  return (column, row) => {
    readers[column] ??= valueReader(readAs(table.columns[column]));
    return readers[column](row);
  };
}

/** Reads a stretch's columns by id. `table` has the rows of its source. */
function columnReader({ source }: Stretch, table: Table): (id: number, row: number) => Value {
  const cell = cellReader(table);
  const positions = new Map(columnsOfNode(source).map(({ id }, position) => [id, position]));
  return (id, row) => {
    const position = positions.get(id);
    return position === undefined ? null : cell(position, row);
  };
}

export function rowRunner(stretch: Stretch, table: Table): (row: number) => RowRun {
  const stored = columnReader(stretch, table);
  return (row) => {
    const values = new Map<Expr, Value>();
    const computed = new Map<number, Value>();
    const column = (id: number) => (computed.has(id) ? (computed.get(id) as Value) : stored(id, row));
    const observe = (expr: Expr, value: Value) => void values.set(expr, value);
    const scope: RowScope = { row, column, shared: new Map(), observe };
    let error: QueryError | undefined;
    const resultOf = (expr: Expr): Value => {
      const value = attempt(() => evaluate(expr, scope));
      if (!(value instanceof QueryError)) return value;
      error ??= value;
      return null;
    };
    for (const clause of stretch.clauses) {
      if (clause.kind === "aggregated" && clause.filter && resultOf(clause.filter) !== true) continue;
      const value = resultOf(clause.expr);
      if (clause.kind === "column") computed.set(clause.id, value);
      if (clause.kind === "filter" && value !== true)
        return { row, values, column, droppedBy: clause, error };
    }
    return { row, values, column, error };
  };
}

export function outcomeOfValue(value: Value, { type }: Expr): Outcome {
  if (type.kind === "BOOLEAN") return { kind: value === null ? "UNKNOWN" : value ? "TRUE" : "FALSE" };
  return value === null ? { kind: "NULL" } : { kind: "value", text: formatLiteral(value, type) };
}

export function outcomeOf(expr: Expr, { values, error }: RowRun): Outcome {
  const value = values.get(expr);
  if (value !== undefined) return outcomeOfValue(value, expr);
  const holdsError = error?.span && contains(expr.span, error.span);
  return { kind: holdsError && childrenOf(expr).length > 0 ? "error" : "not evaluated" };
}

export function outcomeText(outcome: Outcome): string {
  return outcome.kind === "value" ? outcome.text : outcome.kind;
}
