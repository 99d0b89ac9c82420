/** From a typed query to the plan that says the same, clause for clause. */

import type {
  Attribute,
  Query,
  Relation,
  Select,
  SetOperation as SetQuery,
  Statement,
} from "../sql/query.ts";
import type { Field } from "../table/table.ts";
import type { Span } from "../values/errors.ts";
import { QueryError } from "../values/errors.ts";
import { LIMITS } from "../values/limits.ts";
import { memoized } from "../values/memoized.ts";
import { formatCount } from "../values/wording.ts";
import { columnsOfNode, filter, inputsOf, join, type PlanNode, passing } from "./nodes.ts";

/** Operators recurse over their inputs. */
const MAX_HEIGHT = 1024;
/** Nested correlation can multiply a plan. This stops that while it is still quick. */
const MAX_NEW_COLUMNS = 200_000;

export class Planner {
  /** A WITH query has one plan, however often it is read. */
  private readonly sharedPlanOf = memoized((query: Query) => this.plan(query));
  private readonly heights = new Map<PlanNode, number>();
  private nextId: number;
  private depth = 0;

  constructor(readonly statement: Statement) {
    this.nextId = statement.idCount;
  }

  newColumn({ name, type }: Field): Attribute {
    if (this.nextId - this.statement.idCount > MAX_NEW_COLUMNS) throw this.tooLarge();
    return { id: this.nextId++, name, type };
  }

  plan(query: Query): PlanNode {
    if (++this.depth > LIMITS.nesting + 1) throw this.tooLarge();
    const node = query.kind === "select" ? this.select(query) : this.setOperation(query);
    this.depth--;
    return this.checked(node);
  }

  checked(node: PlanNode): PlanNode {
    if (this.heightOf(node) > MAX_HEIGHT) throw this.tooLarge();
    return node;
  }

  private heightOf(node: PlanNode): number {
    const known = this.heights.get(node);
    if (known !== undefined) return known;
    const below = node.kind === "reuse" ? [node.source] : inputsOf(node);
    const height = 1 + below.reduce((most, input) => Math.max(most, this.heightOf(input)), 0);
    this.heights.set(node, height);
    return height;
  }

  private tooLarge(): QueryError {
    const message = `queries may build on one another ${LIMITS.nesting} deep, with ${formatCount(MAX_HEIGHT)} operators in a line`;
    return new QueryError("limit", message, this.statement.query.span);
  }

  private select({
    from,
    where,
    grouping,
    having,
    items,
    distinct,
    orderBy,
    limit,
    columns,
    span,
  }: Select): PlanNode {
    let input = filter(this.relation(from), where ? [where] : [], "WHERE");
    if (grouping) input = { kind: "aggregate", input, ...grouping };
    input = { kind: "project", input: filter(input, having ? [having] : [], "HAVING"), items, span };
    if (distinct) input = withoutRepeats(input, distinct);
    if (orderBy) input = { kind: "sort", input, ...orderBy };
    if (items.length > columns.length)
      input = { kind: "project", input, items: passing(columns, span), span };
    return limit ? { kind: "limit", input, ...limit, per: [] } : input;
  }

  private setOperation({ operator, isAll, operands, columns, span }: SetQuery): PlanNode {
    const inputs = operands.map(({ query, items }): PlanNode => {
      const input = this.plan(query);
      return items.every(({ expr }) => expr.kind === "column")
        ? input
        : { kind: "project", input, items, span };
    });
    if (operator !== "UNION") return { kind: "set", operator, isAll, inputs, columns, span };
    const all: PlanNode = { kind: "set", operator, isAll: true, inputs, columns, span };
    return isAll ? all : withoutRepeats(all, span);
  }

  private relation(relation: Relation): PlanNode {
    const { span } = relation;
    switch (relation.kind) {
      case "table":
        return { ...relation, kind: "scan" };
      case "derived":
        return this.plan(relation.query);
      case "with": {
        const { name, columns, query } = relation;
        const reads = query.columns.map(({ id }) => id);
        return { kind: "reuse", name, source: this.sharedPlanOf(query), columns, reads, span };
      }
      case "join": {
        const { type, left, right, condition } = relation;
        return join(type, this.relation(left), this.relation(right), condition ? [condition] : [], span);
      }
    }
  }
}

/** DISTINCT is a GROUP BY on every column. */
function withoutRepeats(input: PlanNode, span: Span): PlanNode {
  return { kind: "aggregate", input, keys: passing(columnsOfNode(input), span), aggregates: [], span };
}
