/** One row through the row evaluator, with the value of everything that it reached. The analyses all start here. */
import { evaluate, type RowScope } from "../sql/evaluate.ts";
import { childrenOf, type Expr } from "../sql/expression.ts";
import type { Pass } from "../sql/query.ts";
import { readAs, type Table } from "../table/table.ts";
import { valueReader } from "../table/vector.ts";
import { attempt, QueryError } from "../values/errors.ts";
import { formatLiteral } from "../values/text-form.ts";
import type { Value } from "../values/types.ts";

export interface RowRun {
  readonly row: number;
  readonly values: ReadonlyMap<Expr, Value>;
  readonly isKept: boolean;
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

export function rowRunner({ table, filter, outputs }: Pass): (row: number) => RowRun {
  const cell = cellReader(table);
  return (row) => {
    const values = new Map<Expr, Value>();
    const observe = (expr: Expr, value: Value) => void values.set(expr, value);
    const scope: RowScope = { row, column: (index) => cell(index, row), shared: new Map(), observe };
    let error: QueryError | undefined;
    const isTrue = (expr: Expr) => {
      const value = attempt(() => evaluate(expr, scope));
      if (value instanceof QueryError) error ??= value;
      return value === true;
    };
    const isKept = !filter || isTrue(filter);
    for (const output of isKept ? outputs : []) {
      if (!output.filter || isTrue(output.filter)) isTrue(output.expr);
    }
    return { row, values, isKept, error };
  };
}

export function outcomeOfValue(value: Value, { type }: Expr): Outcome {
  if (type.kind === "BOOLEAN") return { kind: value === null ? "UNKNOWN" : value ? "TRUE" : "FALSE" };
  return value === null ? { kind: "NULL" } : { kind: "value", text: formatLiteral(value, type) };
}

export function outcomeOf(expr: Expr, { values, error }: RowRun): Outcome {
  const value = values.get(expr);
  if (value !== undefined) return outcomeOfValue(value, expr);
  const holdsError = error?.span && error.span.start >= expr.span.start && error.span.end <= expr.span.end;
  return { kind: holdsError && childrenOf(expr).length > 0 ? "error" : "not evaluated" };
}

export function outcomeText(outcome: Outcome): string {
  return outcome.kind === "value" ? outcome.text : outcome.kind;
}

/** The expression as it was written, without the casts that the binder put around it. */
export function written(expr: Expr): Expr {
  return expr.kind === "call" && expr.implicit ? written(expr.args[0]) : expr;
}
