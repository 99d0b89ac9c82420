/**
 * The domain is the distinct values of the outer columns that a subquery reads. Joined in at the
 * subquery's leaves and carried up through each operator, it makes the subquery answer for all at once.
 */

import type { ColumnRef, Expr } from "../../sql/expression.ts";
import { builtIn, conjunction, conjunctsOf, literal, mapColumns } from "../../sql/expression.ts";
import type { Attribute, Item } from "../../sql/query.ts";
import { referenceTo } from "../../sql/query.ts";
import type { Span } from "../../values/errors.ts";
import { memoized } from "../../values/memoized.ts";
import {
  type Aggregate,
  columnsOfNode,
  type Join,
  join,
  type PlanNode,
  passing,
  reuse,
  type SetOperation,
} from "../nodes.ts";
import type { Planner } from "../planner.ts";

/** A plan whose every row says which of the domain's values it is for. */
interface Dependent {
  readonly node: PlanNode;
  readonly carried: readonly Attribute[];
}

/** NULL is a value to ask about like any other. */
export function sameValues(left: readonly Attribute[], right: readonly Attribute[], span: Span): Expr[] {
  return left.map((column, index) =>
    builtIn("IS NOT DISTINCT FROM", [referenceTo(column, span), referenceTo(right[index], span)], span),
  );
}

export class DomainPusher {
  private readonly pushSource = memoized((source: PlanNode) => this.push(source));

  constructor(
    private readonly planner: Planner,
    private readonly domain: PlanNode,
    /** The outer columns, in the order of the domain's. */
    private readonly questions: readonly ColumnRef[],
    /** Whether the domain has to get inside the node, or can simply be joined to its rows. */
    private readonly needsDomain: (node: PlanNode) => boolean,
  ) {}

  push(node: PlanNode): Dependent {
    const { span } = node;
    if (!this.needsDomain(node) || node.kind === "scan") {
      const domain = this.readDomain(span);
      return { node: join("inner", node, domain.node, [], span), carried: domain.carried };
    }
    if (node.kind === "join") return this.join(node);
    if (node.kind === "set") return this.setOperation(node);
    if (node.kind === "reuse") {
      const source = this.pushSource(node.source);
      const carried = this.fresh(source.carried);
      const reads = [...node.reads, ...source.carried.map(({ id }) => id)];
      return {
        node: { ...node, source: source.node, columns: [...node.columns, ...carried], reads },
        carried,
      };
    }

    const { node: input, carried } = this.push(node.input);
    const answered = this.answering(carried);
    switch (node.kind) {
      case "filter":
        return { node: { ...node, input, condition: answered(node.condition) }, carried };
      case "project": {
        const items = node.items.map((item) => ({ ...item, expr: answered(item.expr) }));
        return { node: { ...node, input, items: [...items, ...passing(carried, span)] }, carried };
      }
      case "aggregate":
        return this.aggregate({ ...node, input }, carried);
      case "sort":
        return { node: { ...node, input }, carried };
      case "limit": {
        const per = [...node.per, ...carried.map((column) => referenceTo(column, span))];
        return { node: { ...node, input, per }, carried };
      }
    }
  }

  private fresh(columns: readonly Attribute[]): Attribute[] {
    return columns.map((column) => this.planner.newColumn(column));
  }

  private readDomain(span: Span): Dependent {
    const carried = this.fresh(columnsOfNode(this.domain));
    return { node: reuse("values asked about", this.domain, span, carried), carried };
  }

  /** Makes an expression read the carried columns in place of the outer ones. */
  private answering(carried: readonly Attribute[]): <T extends Expr>(expr: T) => T {
    const ids = new Map(this.questions.map(({ index }, place) => [index, carried[place].id]));
    return <T extends Expr>(expr: T) => mapColumns(expr, (index) => ids.get(index) ?? index) as T;
  }

  /** Without GROUP BY there is a row even for a value that no row has, where a count is 0. */
  private aggregate(node: Aggregate, carried: readonly Attribute[]): Dependent {
    const { span } = node;
    const answered = this.answering(carried);
    const keys = [
      ...node.keys.map((key) => ({ ...key, expr: answered(key.expr) })),
      ...passing(carried, span),
    ];
    const calls = node.aggregates.map((call) => ({
      ...call,
      expr: answered(call.expr),
      filter: call.filter && answered(call.filter),
    }));
    if (node.keys.length > 0) return { node: { ...node, keys, aggregates: calls }, carried };

    const aggregates = calls.map((call) => ({ ...call, column: this.planner.newColumn(call.column) }));
    const domain = this.readDomain(span);
    const input = join(
      "left",
      domain.node,
      { ...node, keys, aggregates },
      sameValues(domain.carried, carried, span),
      span,
    );
    const items = aggregates.map(({ column, aggregation }, index): Item => {
      const found: Expr = { ...referenceTo(column, span), isComputed: true };
      const forNone = aggregation.finish(null, 0);
      const args = [found, literal(forNone, column.type, span)];
      return {
        column: calls[index].column,
        expr: forNone === null ? found : { kind: "coalesce", args, type: column.type, span },
      };
    });
    return {
      node: { kind: "project", input, items: [...items, ...passing(domain.carried, span)], span },
      carried: domain.carried,
    };
  }

  private join(node: Join): Dependent {
    const { type, span } = node;
    const rejoined = (
      left: PlanNode,
      right: PlanNode,
      carried: readonly Attribute[],
      more: readonly Expr[] = [],
    ): Join => {
      const answered = this.answering(carried);
      const condition = conjunction([...conjunctsOf(node.condition).map(answered), ...more]);
      return { ...node, left, right, condition, test: node.test && answered(node.test) };
    };
    const { needsDomain } = this;
    if (!needsDomain(node.right) && type !== "right" && type !== "full") {
      const { node: left, carried } = this.push(node.left);
      return { node: rejoined(left, node.right, carried), carried };
    }
    if (!needsDomain(node.left) && (type === "inner" || type === "right")) {
      const { node: right, carried } = this.push(node.right);
      return { node: rejoined(node.left, right, carried), carried };
    }
    const [left, right] = [this.push(node.left), this.push(node.right)];
    const input = rejoined(
      left.node,
      right.node,
      left.carried,
      sameValues(left.carried, right.carried, span),
    );
    if (type !== "full") return { node: input, carried: type === "right" ? right.carried : left.carried };

    const carried = this.fresh(left.carried);
    const either = carried.map((column, index): Item => {
      const args = [left, right].map((side) => referenceTo(side.carried[index], span));
      return { column, expr: { kind: "coalesce", args, type: column.type, span } };
    });
    return {
      node: { kind: "project", input, items: [...passing(columnsOfNode(node), span), ...either], span },
      carried,
    };
  }

  private setOperation(node: SetOperation): Dependent {
    const { span } = node;
    const inputs = node.inputs.map((written): PlanNode => {
      const { node: input, carried } = this.push(written);
      return { kind: "project", input, items: passing([...columnsOfNode(written), ...carried], span), span };
    });
    const carried = this.fresh(columnsOfNode(this.domain));
    return { node: { ...node, inputs, columns: [...node.columns, ...carried] }, carried };
  }
}
