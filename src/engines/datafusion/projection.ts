import { type Case, columnsOf, type Expr, mapChildren } from "../../sql/expression.ts";
import type { Batch } from "../shared/batch.ts";

/** A CASE that can run on a batch of only the columns it reads, so that its filters copy no others. */
export interface ProjectedCaseBody {
  /** The columns it reads, ascending. */
  readonly projection: readonly number[];
  /** The CASE with each column index replaced by its position in `projection`. */
  readonly body: Case;
}

export function projectCase(expr: Case): ProjectedCaseBody {
  const projection = columnsOf(expr);
  return { projection, body: renumber(expr, projection) as Case };
}

export function renumber(root: Expr, projection: readonly number[]): Expr {
  const positions = new Map(projection.map((index, position) => [index, position]));
  const visit = (expr: Expr): Expr => {
    return expr.kind === "column"
      ? { ...expr, index: positions.get(expr.index) ?? expr.index }
      : mapChildren(expr, visit);
  };
  return visit(root);
}

/** Picks columns and copies nothing. With no columns, the batch still has its row count. */
export function project(batch: Batch, projection: readonly number[]): Batch {
  return {
    ...batch,
    columns: projection.map((index) => batch.columns[index]),
    names: projection.map((index) => batch.names[index]),
  };
}
