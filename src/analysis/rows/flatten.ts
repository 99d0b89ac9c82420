/**
 * A query as conditions and outputs over one wide row, which has a row of every table that it reads.
 * It pretends that each group and each subquery has that one row. That is only a guide to making
 * rows: what they really reach is found by running them.
 */

import {
  builtIn,
  call,
  childrenOf,
  conjunction,
  conjunctsOf,
  type Expr,
  literal,
  mapChildren,
  written,
} from "../../sql/expression.ts";
import type { AggregateCall, Attribute, Item, Query, Relation, Statement } from "../../sql/query.ts";
import type { Field } from "../../table/table.ts";
import { castOperation } from "../../values/cast.ts";
import { QueryError } from "../../values/errors.ts";
import { memoized } from "../../values/memoized.ts";
import { BIGINT, BOOLEAN, isNumeric } from "../../values/types.ts";

interface WideColumn extends Field {
  /** Its table among the statement's, and its place there. Absent for the count of a group's rows. */
  readonly origin?: { readonly table: number; readonly column: number };
}

export interface FlatQuery {
  readonly columns: readonly WideColumn[];
  /** For each place that reads a table, where its columns start. */
  readonly reads: readonly { readonly table: number; readonly start: number }[];
  readonly filters: readonly Expr[];
  readonly outputs: readonly Expr[];
  readonly groupKeys: readonly Expr[];
  /** The column that says how many times to repeat the row, if the query groups. */
  readonly copies?: number;
}

const MAX_READS = 40;
/** An expression that reads another twice is twice its size, and so on for each WITH query. */
const MAX_SUBSTITUTED_NODES = 2_000;

export function flatten(statement: Statement): FlatQuery {
  const flattener = new Flattener(statement);
  flattener.query(statement.query);
  const { columns, reads, filters, optional, outputs, groupKeys, copies } = flattener;
  return { columns, reads, filters: [...filters, ...optional], outputs, groupKeys, copies };
}

class Flattener {
  readonly columns: WideColumn[] = [];
  readonly reads: FlatQuery["reads"][number][] = [];
  readonly filters: Expr[] = [];
  /** The conditions of outer joins. A row is kept without them, so they give way to the others. */
  readonly optional: Expr[] = [];
  readonly outputs: Expr[] = [];
  readonly groupKeys: Expr[] = [];
  copies?: number;
  private readonly definitions = new Map<number, Expr>();
  private readonly sizeOf: (expr: Expr) => number = memoized((expr) =>
    childrenOf(expr).reduce((total, child) => total + this.sizeOf(child), 1),
  );

  constructor(private readonly statement: Statement) {}

  query(query: Query, filters = this.filters): void {
    if (query.kind === "set") {
      for (const [index, operand] of query.operands.entries()) {
        this.query(operand.query, index === 0 || query.operator === "UNION" ? filters : this.optional);
        if (index === 0)
          this.alias(
            query.columns,
            operand.items.map(({ expr }) => this.rewrite(expr)),
          );
      }
      return;
    }
    this.relation(query.from, filters);
    this.require(query.where, filters);
    for (const key of query.grouping?.keys ?? []) this.groupKeys.push(this.define(key));
    for (const aggregate of query.grouping?.aggregates ?? []) this.aggregate(aggregate);
    this.require(query.having, filters);
    for (const item of query.items) this.define(item);
  }

  private relation(relation: Relation, filters: Expr[]): void {
    switch (relation.kind) {
      case "table": {
        const { table, columns, span } = relation;
        if (this.reads.push({ table, start: this.columns.length }) > MAX_READS)
          throw new QueryError(
            "limit",
            `rows are made for a query that reads up to ${MAX_READS} tables`,
            span,
          );
        for (const [column, { id, name, type }] of columns.entries()) {
          const index = this.columns.push({ name, type, origin: { table, column } }) - 1;
          this.definitions.set(id, { kind: "column", index, name, type, span });
        }
        return;
      }
      case "derived":
        this.query(relation.query, filters);
        return;
      case "with":
        this.query(relation.query, filters);
        this.alias(
          relation.columns,
          relation.query.columns.map(({ id }) => this.definitions.get(id) as Expr),
        );
        return;
      case "join":
        this.relation(relation.left, filters);
        this.relation(relation.right, filters);
        this.require(relation.condition, relation.type === "inner" ? filters : this.optional);
    }
  }

  private alias(columns: readonly Attribute[], exprs: readonly Expr[]): void {
    for (const [index, { id }] of columns.entries()) this.definitions.set(id, exprs[index]);
  }

  private require(condition: Expr | undefined, filters: Expr[]): void {
    filters.push(...conjunctsOf(condition).map((conjunct) => this.rewrite(conjunct)));
  }

  private define({ column, expr }: Item): Expr {
    const flat = this.rewrite(expr);
    if (expr.kind !== "column") this.outputs.push(flat);
    const isSmall = this.sizeOf(flat) <= MAX_SUBSTITUTED_NODES;
    this.definitions.set(column.id, isSmall ? flat : literal(null, flat.type, flat.span));
    return flat;
  }

  private aggregate({ column, expr, filter, span }: AggregateCall): void {
    this.copies ??= this.columns.push({ name: "count(*)", type: BIGINT }) - 1;
    const count: Expr = { kind: "column", index: this.copies, name: "count(*)", type: BIGINT, span };
    const isCount = /^count/i.test(column.name) && isNumeric(column.type);
    const flat = this.rewrite(expr);
    this.outputs.push(flat, ...(filter ? [this.rewrite(filter)] : []));
    const value = isCount ? count : flat;
    const cast = castOperation(value.type, column.type, this.statement.rulesAt(span));
    this.definitions.set(column.id, call(cast, [value], span));
  }

  private rewrite(expr: Expr): Expr {
    if (expr.kind === "column")
      return this.definitions.get(expr.index) ?? literal(null, expr.type, expr.span);
    if (expr.kind !== "subquery") return mapChildren(expr, (child) => this.rewrite(child));

    const { form, query, comparison, span } = expr;
    const conditions: Expr[] = [];
    this.query(query, form === "scalar" ? this.filters : conditions);
    const value = this.rewrite(expr.value);
    if (form === "scalar") return value;
    const test = comparison ? [call(comparison, [this.rewrite(expr.args[0]), value], span)] : [];
    return builtIn("IS TRUE", [conjunction([...test, ...conditions]) ?? literal(true, BOOLEAN, span)], span);
  }
}

/** The two columns that a condition equates, as a join's does. */
export function equatedBy(condition: Expr): readonly [number, number] | undefined {
  const [a, b] =
    condition.kind === "call" && condition.operation.name === "=" ? condition.args.map(written) : [];
  return a?.kind === "column" && b?.kind === "column" ? [a.index, b.index] : undefined;
}
