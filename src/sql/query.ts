import type { Table } from "../table/table.ts";
import type { Aggregation } from "../values/aggregates.ts";
import type { Span } from "../values/errors.ts";
import type { Expr } from "./expression.ts";

export interface Output {
  readonly name: string;
  readonly expr: Expr;
  /** An aggregate's FILTER: `expr` is evaluated only for the rows that pass. */
  readonly filter?: Expr;
  /** What the values go into, if not the result. */
  readonly aggregation?: Aggregation;
}

/** An engine's job: evaluate the outputs for the rows of a table that pass the filter. */
export interface Pass {
  readonly table: Table;
  readonly filter?: Expr;
  readonly outputs: readonly Output[];
}

/** `expr` is its argument. */
export interface Aggregate extends Output {
  readonly aggregation: Aggregation;
  readonly span: Span;
}

export interface Query extends Pass {
  /** When there are any, the outputs read one row that holds their results. */
  readonly aggregates: readonly Aggregate[];
  readonly offset: number;
  readonly limit: number;
}

/** The query's pass over its table. */
export function scanPass(query: Query): Pass {
  return {
    table: query.table,
    filter: query.filter,
    outputs: query.aggregates.length > 0 ? query.aggregates : query.outputs,
  };
}

export function expressionsOf(pass: Pass): Expr[] {
  const outputs = pass.outputs.flatMap(({ expr, filter }) => [filter, expr]);
  return [pass.filter, ...outputs].filter((expr) => expr !== undefined);
}

export function mapPass(pass: Pass, change: (expr: Expr) => Expr): Pass {
  return {
    table: pass.table,
    filter: pass.filter && change(pass.filter),
    outputs: pass.outputs.map((output) => ({
      ...output,
      expr: change(output.expr),
      filter: output.filter && change(output.filter),
    })),
  };
}
