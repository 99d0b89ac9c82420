/** What the expression at a place in the SQL is, and what it gives for some rows. */

import { optimize } from "../plan/optimize.ts";
import { type Expr, nodesOf, written } from "../sql/expression.ts";
import type { Statement } from "../sql/query.ts";
import type { Span } from "../values/errors.ts";
import { spanLength } from "../values/span.ts";
import { typeName } from "../values/types.ts";
import { type Outcome, outcomeOf, rowRunner } from "./row-run.ts";
import { nameSpanOf } from "./sql-edits.ts";
import { expressionsOfStretch, stretchesOf } from "./stretch.ts";

export interface Inspection {
  readonly span: Span;
  readonly type: string;
  /** The type that an inserted cast turns it into. */
  readonly castTo?: string;
  /** Empty for a literal, and for anything computed after a join or from groups. */
  readonly rows: readonly { readonly row: number; readonly outcome: Outcome }[];
}

export function inspect(
  statement: Statement,
  offset: number,
  firstRow: number,
  most: number,
): Inspection | undefined {
  const plan = optimize(statement);
  const found = stretchesOf(plan.root).flatMap((stretch) =>
    [...nodesOf(...expressionsOfStretch(stretch))]
      .filter(({ span }) => span.start <= offset && offset < span.end)
      .map((node) => ({ node, stretch })),
  );
  // The plan adds columns that nobody wrote, and every column of a `*` has the star as its span.
  const isWritten = (node: Expr) =>
    node.kind !== "column" || node.isComputed || nameSpanOf(statement.sql, node);
  const candidates = found.filter(
    ({ node }) => node.kind !== "shared" && written(node) === node && isWritten(node),
  );
  const target = candidates
    .reverse()
    .sort((a, b) => spanLength(a.node.span) - spanLength(b.node.span))
    .at(0);
  if (!target) return undefined;

  const { node, stretch } = target;
  const cast = found.find((other) => other.node !== node && written(other.node) === node)?.node;
  const described = { span: node.span, type: typeName(node.type), castTo: cast && typeName(cast.type) };
  if (node.kind === "literal" || stretch.source.kind !== "scan") return { ...described, rows: [] };
  const { table } = plan.tables[stretch.source.table];
  const start = firstRow < table.rowCount ? firstRow : 0;
  const run = rowRunner(stretch, table);
  const rows = Array.from({ length: Math.min(most, table.rowCount - start) }, (_, place) => {
    return { row: start + place, outcome: outcomeOf(node, run(start + place)) };
  });
  return { ...described, rows };
}
