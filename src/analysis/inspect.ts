/** What the expression at a place in the SQL is, and what it gives for some rows. */
import { evaluate } from "../sql/evaluate.ts";
import { type Expr, nodesOf } from "../sql/expression.ts";
import { expressionsOf, type Query, scanPass } from "../sql/query.ts";
import { readAs } from "../table/table.ts";
import { valueReader } from "../table/vector.ts";
import { attempt, QueryError, type Span } from "../values/errors.ts";
import { formatLiteral } from "../values/text-form.ts";
import { typeName, type Value } from "../values/types.ts";

export type RowOutcome =
  | { readonly kind: "value"; readonly text: string }
  /** A filter or a CASE kept the row from it. */
  | { readonly kind: "not evaluated" }
  | { readonly kind: "error" };

export interface Inspection {
  readonly span: Span;
  readonly type: string;
  /** The type that an inserted cast turns it into. */
  readonly castTo?: string;
  /** Empty for a literal, and for anything computed from aggregates. */
  readonly rows: readonly { readonly row: number; readonly outcome: RowOutcome }[];
}

export function inspect(
  query: Query,
  offset: number,
  firstRow: number,
  rowCount: number,
): Inspection | undefined {
  const perRow = [...nodesOf(...expressionsOf(scanPass(query)))];
  const afterAggregates =
    query.aggregates.length > 0 ? [...nodesOf(...query.outputs.map(({ expr }) => expr))] : [];
  const nodes = [...perRow, ...afterAggregates].filter(
    ({ span }) => span.start <= offset && offset < span.end,
  );
  const width = ({ span }: Expr) => span.end - span.start;
  const isWritten = (node: Expr) => node.kind !== "shared" && !(node.kind === "call" && node.implicit);
  const [target, twin] = nodes
    .filter(isWritten)
    .reverse()
    .sort((a, b) => width(a) - width(b));
  // Every column of a `*` has the star as its span.
  if (
    !target ||
    (target.kind === "column" && !target.isAggregate && twin?.kind === "column" && twin.span === target.span)
  )
    return undefined;

  const cast = nodes.find((node) => node.kind === "call" && node.implicit && node.args[0] === target);
  const hasRows = target.kind !== "literal" && perRow.includes(target);
  const rows = Array.from(
    { length: hasRows ? Math.min(rowCount, query.table.rowCount - firstRow) : 0 },
    (_, index) => firstRow + index,
  );
  return {
    span: target.span,
    type: typeName(target.type),
    castTo: cast && typeName(cast.type),
    rows: rows.map((row) => ({ row, outcome: outcomeAt(query, target, row) })),
  };
}

function outcomeAt(query: Query, target: Expr, row: number): RowOutcome {
  let outcome: RowOutcome = { kind: "not evaluated" };
  const observe = (expr: Expr, value: Value) => {
    if (expr !== target) return;
    const isUnknown = value === null && expr.type.kind === "BOOLEAN";
    outcome = { kind: "value", text: isUnknown ? "UNKNOWN" : formatLiteral(value, expr.type) };
  };
  const scope = {
    row,
    column: (index: number) => valueReader(readAs(query.table.columns[index]))(row),
    shared: new Map(),
    observe,
  };
  const errors: QueryError[] = [];
  const run = (expr: Expr) => {
    const value = attempt(() => evaluate(expr, scope));
    if (value instanceof QueryError) errors.push(value);
    return value;
  };

  const { filter, outputs } = scanPass(query);
  for (const output of !filter || run(filter) === true ? outputs : []) {
    if (!output.filter || run(output.filter) === true) run(output.expr);
  }
  const failsInside = errors.some(
    ({ span }) => span && span.start >= target.span.start && span.end <= target.span.end,
  );
  return failsInside ? { kind: "error" } : outcome;
}
