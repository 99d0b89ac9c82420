/** What the expression at a place in the SQL is, and what it gives for some rows. */
import { type Expr, nodesOf } from "../sql/expression.ts";
import { expressionsOf, type Query, scanPass } from "../sql/query.ts";
import type { Span } from "../values/errors.ts";
import { typeName } from "../values/types.ts";
import { type Outcome, outcomeOf, rowRunner, written } from "./row-run.ts";

export interface Inspection {
  readonly span: Span;
  readonly type: string;
  /** The type that an inserted cast turns it into. */
  readonly castTo?: string;
  /** Empty for a literal, and for anything computed from aggregates. */
  readonly rows: readonly { readonly row: number; readonly outcome: Outcome }[];
}

function width({ span }: Expr): number {
  return span.end - span.start;
}

export function inspect(
  query: Query,
  offset: number,
  firstRow: number,
  most: number,
): Inspection | undefined {
  const pass = scanPass(query);
  const perRow = [...nodesOf(...expressionsOf(pass))];
  const afterAggregates = query.aggregates.length > 0 ? query.outputs.map(({ expr }) => expr) : [];
  const nodes = [...perRow, ...nodesOf(...afterAggregates)].filter(
    ({ span }) => span.start <= offset && offset < span.end,
  );
  const candidates = nodes.filter((node) => node.kind !== "shared" && written(node) === node);
  const [target, next] = candidates.reverse().sort((a, b) => width(a) - width(b));
  // Every column of a `*` has the star as its span.
  const isStar = target?.kind === "column" && next?.kind === "column" && next.span === target.span;
  if (!target || isStar) return undefined;

  const cast = nodes.find((node) => node !== target && written(node) === target);
  const hasRows = target.kind !== "literal" && perRow.includes(target);
  const count = hasRows ? Math.max(0, Math.min(most, query.table.rowCount - firstRow)) : 0;
  const run = rowRunner(pass);
  const rows = Array.from({ length: count }, (_, place) => {
    return { row: firstRow + place, outcome: outcomeOf(target, run(firstRow + place)) };
  });
  return { span: target.span, type: typeName(target.type), castTo: cast && typeName(cast.type), rows };
}
