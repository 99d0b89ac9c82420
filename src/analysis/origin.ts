/** Follows table rows through a plan, by giving them one more column that every operator passes on. */
import { DEFAULT_DIALECT } from "../dialects/index.ts";
import { planFor } from "../engines/execute.ts";
import type { Configuration } from "../engines/options.ts";
import type { Join, PlanNode, Scan, SetOperation } from "../plan/nodes.ts";
import { columnsOfNode, filter, inputsOf, join, mapInputs, passing } from "../plan/nodes.ts";
import type { PreparedPlan } from "../plan/prepare.ts";
import { pruneColumns } from "../plan/rewrites/prune-columns.ts";
import { builtIn, type Expr, literal } from "../sql/expression.ts";
import { type AggregateCall, type Attribute, referenceTo, type Statement } from "../sql/query.ts";
import { countUp } from "../table/layout.ts";
import { columnOf, type Table } from "../table/table.ts";
import { vectorOf } from "../table/vector.ts";
import { AGGREGATES, type Aggregation } from "../values/aggregates.ts";
import type { Execution } from "../values/execution.ts";
import { memoized } from "../values/memoized.ts";
import { INT } from "../values/types.ts";
import { cellReader } from "./row-run.ts";
import { isRowWise, rowsOfNode } from "./stretch.ts";

/** A scan, then each node's reader, up to the root or to the join that a subquery has become. */
export type Route = readonly [Scan, ...PlanNode[]];

const MAX_ROUTES = 8;
const MIN = AGGREGATES.find(({ name }) => name === "min")?.resolve(INT, DEFAULT_DIALECT.rules) as Aggregation;

export function isSubquery({ type }: Join): boolean {
  return type === "mark" || type === "single";
}

/** The ways from the scans of a table, or of any, to the result. Only a table that has none gets those within subqueries. */
export function routesOf(root: PlanNode, table?: number): Route[] {
  const direct = findRoutes(root, table, false);
  return direct.length > 0 ? direct : findRoutes(root, table, true).map(upToSubquery);
}

/** A route within a subquery ends with the last node that belongs to the subquery. */
export function everyRouteOf(root: PlanNode, table: number): Route[] {
  return findRoutes(root, table, true).map((route) => {
    const [scan, ...rest] = upToSubquery(route);
    return rest.length > 0 ? [scan, ...rest.slice(0, -1)] : route;
  });
}

function findRoutes(root: PlanNode, table: number | undefined, entersSubqueries: boolean): Route[] {
  const routesTo: (node: PlanNode) => Route[] = memoized((node) => {
    if (node.kind === "scan") return (table ?? node.table) === node.table ? [[node] as Route] : [];
    const skipsRight = node.kind === "join" && isSubquery(node) && !entersSubqueries;
    const inputs =
      node.kind === "reuse" ? [node.source] : inputsOf(node).slice(0, skipsRight ? 1 : undefined);
    return inputs
      .flatMap((input) => routesTo(input))
      .slice(0, MAX_ROUTES)
      .map((route): Route => [...route, node]);
  });
  return routesTo(root);
}

function upToSubquery([scan, ...rest]: Route): Route {
  const end = rest.findIndex(
    (node, index) => node.kind === "join" && isSubquery(node) && node.right === (rest[index - 1] ?? scan),
  );
  return [scan, ...rest.slice(0, end + 1)];
}

/** A route's nodes once more, each with the origin as its last column. A group takes the least of its rows'. */
export class Thread {
  readonly nodes: PlanNode[];
  private readonly plan: PreparedPlan;
  private readonly origin: Attribute;

  /** The origin is each row's number. With `only`, it is NULL for every other row. */
  constructor(
    plan: PreparedPlan,
    route: Route,
    private readonly configuration: Configuration,
    only?: number,
  ) {
    const [scan] = route;
    const { columns, rowCount } = plan.tables[scan.table].table;
    const values = countUp(rowCount);
    const isNull = only === undefined ? null : new Uint8Array(rowCount).fill(1).fill(0, only, only + 1);
    const numbers = columnOf("origin", { ...vectorOf(INT, []), values, isNull });
    this.origin = plan.planner.newColumn(numbers);
    this.plan = {
      ...plan,
      tables: [...plan.tables, { table: { columns: [...columns, numbers], rowCount } }],
    };
    this.nodes = [{ ...scan, table: plan.tables.length, columns: [...scan.columns, this.origin] }];
    for (let index = 1; index < route.length; index++)
      this.nodes.push(this.threaded(route[index], route[index - 1], this.nodes[index - 1]));
  }

  /** Only those of the node's rows that come from the row that is followed. */
  followed(node: PlanNode): PlanNode {
    return filter(node, [builtIn("IS NOT NULL", [referenceTo(this.origin, node.span)], node.span)], "WHERE");
  }

  rowsOf(node: PlanNode, count?: number): Execution<Table> {
    return rowsOfNode(this.plan, node, this.configuration, count);
  }

  /** Computes nothing that the origins do not depend on, so that no other column can fail it. */
  originsOf(input: PlanNode, count?: number): Execution<Table> {
    const { span } = input;
    const root: PlanNode = { kind: "project", input, items: passing([this.origin], span), span };
    return this.rowsOf(pruneColumns.apply(root, this.plan.planner), count);
  }

  private threaded(node: PlanNode, old: PlanNode, input: PlanNode): PlanNode {
    const { origin } = this;
    const { span } = node;
    const next = mapInputs(node, (each) => (each === old ? input : each));
    switch (next.kind) {
      case "project":
        return { ...next, items: [...next.items, ...passing([origin], span)] };
      case "aggregate":
        return { ...next, aggregates: [...next.aggregates, this.least(input)] };
      case "join":
        return { ...next, carries: [...columnsOfNode(node), origin] };
      case "sort":
        return { ...next, top: undefined };
      case "reuse": {
        const items = next.columns.map((column, index) => ({
          column,
          expr: referenceTo({ ...column, id: next.reads[index] }, span),
        }));
        return { kind: "project", input, items: [...items, ...passing([origin], span)], span };
      }
      case "set":
        return next.operator === "UNION"
          ? this.union(next, input)
          : this.matched(node as SetOperation, input);
      default:
        return next;
    }
  }

  private least({ span }: PlanNode): AggregateCall {
    return {
      column: this.origin,
      expr: referenceTo(this.origin, span),
      aggregation: MIN,
      isDistinct: false,
      span,
    };
  }

  private union(node: SetOperation, followed: PlanNode): PlanNode {
    const { origin } = this;
    const { span } = node;
    const inputs = node.inputs.map((input): PlanNode => {
      const items = [
        ...passing(columnsOfNode(input), span),
        { column: origin, expr: literal(null, INT, span) },
      ];
      return input === followed ? input : { kind: "project", input, items, span };
    });
    return { ...node, inputs, columns: [...node.columns, origin] };
  }

  /** INTERSECT and EXCEPT compare whole rows, so the origin is put back afterwards, by value. */
  private matched(node: SetOperation, input: PlanNode): PlanNode {
    const { span } = node;
    const values: Expr[] = columnsOfNode(input)
      .slice(0, -1)
      .map((column) => referenceTo(column, span));
    const items = values.map((expr, index) => ({
      column: this.plan.planner.newColumn(node.columns[index]),
      expr,
    }));
    const origins: PlanNode = {
      kind: "aggregate",
      input,
      keys: items,
      aggregates: [this.least(input)],
      span,
    };
    const keys = items.map(({ column }, index) => ({
      left: referenceTo(node.columns[index], span),
      right: referenceTo(column, span),
      nullsMatch: true,
    }));
    return { ...join("left", node, origins, [], span), keys, carries: [...node.columns, this.origin] };
  }
}

/** The rows that have an origin. */
export function placesIn(origins: Table): number[] {
  const cell = cellReader(origins);
  const places: number[] = [];
  for (let row = 0; row < origins.rowCount; row++) if (cell(0, row) !== null) places.push(row);
  return places;
}

/** A row of one of a statement's tables. */
export interface TableRow {
  readonly table: number;
  readonly row: number;
}

/** A table row that a result row came from. Of several, it is the first. It is the engine that says which. */
export function* sourceOfResultRow(
  statement: Statement,
  configuration: Configuration,
  resultRow: number,
): Execution<TableRow> {
  const plan = planFor(statement, configuration);
  for (const route of routesOf(plan.root)) {
    const thread = new Thread(plan, route, configuration);
    const origins = yield* thread.originsOf(thread.nodes[route.length - 1], resultRow + 1);
    const row = resultRow < origins.rowCount ? cellReader(origins)(0, resultRow) : null;
    if (row !== null) return { table: route[0].table, row: Number(row) };
  }
  return { table: 0, row: 0 };
}

/** The numbers of the first table's rows that its filters keep. */
export function keptRows(statement: Statement, configuration: Configuration): Execution<Table> {
  const plan = planFor(statement, configuration);
  const [route] = routesOf(plan.root);
  const thread = new Thread(plan, route, configuration);
  const end = route.findIndex((node, index) => index > 0 && !isRowWise(node));
  return thread.originsOf(thread.nodes[(end < 0 ? route.length : end) - 1]);
}
