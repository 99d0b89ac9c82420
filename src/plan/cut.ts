/** Cuts a plan into pipelines, at every operator that needs all its input before it can give any output. */

import type { Expr } from "../sql/expression.ts";
import { columnsOf } from "../sql/expression.ts";
import { printWritten } from "../sql/print.ts";
import type { Attribute, NamedTable } from "../sql/query.ts";
import { attributeOf } from "../sql/query.ts";
import { cover } from "../sql/syntax.ts";
import { INT } from "../values/types.ts";
import { byPosition, Flow, outputsOf, resolve } from "./flow.ts";
import type { Aggregate, Join, Limit, PlanNode, Reuse, Scan, SetOperation } from "./nodes.ts";
import { columnsOfNode, idsOf, nodesOfPlan } from "./nodes.ts";
import type { Input, Output, Pass } from "./pass.ts";
import type { Pipeline, Probe, Sink } from "./pipeline.ts";

/** In the order that they run. The last one collects the result. */
export function cutIntoPipelines(root: PlanNode, tables: readonly NamedTable[]): readonly Pipeline[] {
  const cutter = new Cutter(root, tables);
  if (root.kind === "limit") cutter.collect(root.input, root);
  else cutter.collect(root);
  return cutter.pipelines;
}

class Cutter {
  readonly pipelines: Pipeline[] = [];
  private readonly stored = new Map<PlanNode, { pipeline: number; columns: readonly Attribute[] }>();

  constructor(
    private readonly root: PlanNode,
    private readonly tables: readonly NamedTable[],
  ) {}

  collect(input: PlanNode, node?: Limit | SetOperation | Reuse, columns = columnsOfNode(input)): number {
    const { offset = 0, count = Infinity } = node?.kind === "limit" ? node : {};
    return this.add(input, outputsOf(columns, input.span), { kind: "collect", node, offset, count });
  }

  private add(input: PlanNode, outputs: readonly Output[], sink: Sink): number {
    const pipeline = this.flow(input).into(outputs, sink);
    return this.pipelines.push(pipeline) - 1;
  }

  private reading(
    node: PlanNode,
    name: string,
    from: readonly number[],
    columns = columnsOfNode(node),
  ): Flow {
    return new Flow({ node, input: { name, fields: columns }, from }, columns);
  }

  private flow(node: PlanNode): Flow {
    const { span } = node;
    switch (node.kind) {
      case "scan":
        return this.scan(node);
      case "filter":
        return this.flow(node.input).filter(node);
      case "project":
        return this.flow(node.input).project(node);
      case "join":
        return this.join(node);
      case "reuse":
        return this.reuse(node);
      case "aggregate": {
        const built = this.add(node.input, aggregateInputs(node), { kind: "aggregate", node });
        return this.reading(node, node.keys.length > 0 ? "the groups" : "the aggregates", [built]);
      }
      case "sort": {
        const columns = columnsOfNode(node);
        const positions = node.keys.map(({ column }) => columns.findIndex(({ id }) => id === column.index));
        return this.reading(node, "the sorted rows", [
          this.add(node.input, outputsOf(columns, span), { kind: "sort", node, positions }),
        ]);
      }
      case "limit": {
        if (node.per.length === 0)
          return this.reading(node, "the rows within LIMIT", [this.collect(node.input, node)]);
        const columns = columnsOfNode(node);
        const outputs = outputsOf([...node.per.map(attributeOf), ...columns], span);
        return this.flow(node.input).through(
          outputs,
          { kind: "limit per", node },
          "the rows within LIMIT",
          columns,
        );
      }
      case "set":
        return this.setOperation(node);
    }
  }

  private scan(node: Scan): Flow {
    const { table } = this.tables[node.table];
    const columns = table.columns.map((column, index) => {
      const { name } = node.columns[index];
      return name === column.name ? column : { ...column, name };
    });
    const input: Input = { name: `\`${node.name}\``, fields: node.columns, stored: { ...table, columns } };
    return new Flow({ node, input, from: [] }, node.columns);
  }

  /** The first reader has the source computed, with every column that any reader wants. */
  private reuse(node: Reuse): Flow {
    const { source } = node;
    let stored = this.stored.get(source);
    if (!stored) {
      const readers = nodesOfPlan(this.root).filter(
        (other) => other.kind === "reuse" && other.source === source,
      );
      const read = new Set(readers.flatMap((reader) => (reader as Reuse).reads));
      const columns = columnsOfNode(source).filter(({ id }) => read.has(id));
      stored = { pipeline: this.collect(source, node, columns), columns };
      this.stored.set(source, stored);
    }
    return this.reading(node, `\`${node.name}\``, [stored.pipeline], stored.columns).rename(
      node.columns,
      node.reads,
    );
  }

  private setOperation(node: SetOperation): Flow {
    const { inputs, columns, span } = node;
    if (node.operator === "UNION")
      return this.reading(
        node,
        "the UNION",
        inputs.map((input) => this.collect(input, node)),
      );
    const [left, right] = inputs.map((input) => outputsOf(columnsOfNode(input), span));
    const build = this.add(inputs[1], right, { kind: "count", node });
    return this.flow(inputs[0]).through(left, { kind: "set", node, build }, `the ${node.operator}`, columns);
  }

  private join(node: Join): Flow {
    const { span } = node;
    const checks = [node.condition ?? [], node.test ?? []].flat();
    const needed = new Set([...idsOf(node), ...columnsOf(...checks)]);
    const [left, right] = [node.left, node.right].map((side) =>
      columnsOfNode(side).filter(({ id }) => needed.has(id)),
    );
    const inputsFor = (side: "left" | "right", columns: readonly Attribute[]): Output[] => [
      ...node.keys.map((key) => ({ name: printWritten(key[side], 40), expr: key[side] })),
      ...outputsOf(columns, span),
    ];
    const build = this.add(node.right, inputsFor("right", right), { kind: "build", node });
    const fields = [...left, ...right, ...(node.type === "mark" && node.result ? [node.result] : [])];
    const check = checks.length > 0 ? pairCheck(node, [...left, ...right]) : undefined;
    const probe: Probe = { kind: "probe", node, build, fields, leftCount: left.length, check };
    return this.flow(node.left).through(inputsFor("left", left), probe, "the join", fields);
  }
}

function pairCheck({ condition, test, span }: Join, columns: readonly Attribute[]): Pass {
  const pair = { name: "pair number", type: INT };
  const input = { name: "the candidate pairs", fields: [...columns, { ...pair, isInternal: true }] };
  const meanings = byPosition(columns, input, span);
  const number: Output = { name: pair.name, expr: { kind: "column", index: columns.length, ...pair, span } };
  const tests = test ? [{ name: printWritten(test, 40), expr: resolve(test, meanings) }] : [];
  return {
    input,
    filter: condition && resolve(condition, meanings),
    filterClause: "ON",
    outputs: [number, ...tests],
  };
}

/** Whether all the rows go into the same few running values, with no hash table. */
export function isUngrouped({ keys, aggregates }: Aggregate): boolean {
  return keys.length === 0 && aggregates.every(({ isDistinct }) => !isDistinct);
}

/** A BIGINT has the digits of the DECIMAL that it is cast to for an exact sum, in half the bytes. */
function withoutWidening(expr: Expr): Expr {
  if (expr.kind !== "call" || expr.operation.id !== "cast" || expr.args[0].type.kind !== "BIGINT")
    return expr;
  const { type } = expr;
  return type.kind === "DECIMAL" && type.scale === 0 && type.precision >= BIGINT_DIGITS ? expr.args[0] : expr;
}

const BIGINT_DIGITS = 19;

function aggregateInputs(node: Aggregate): Output[] {
  const keys = node.keys.map(({ column, expr }) => ({ name: column.name, expr }));
  const args = node.aggregates.map(({ column: { name }, expr: given, filter, aggregation }): Output => {
    if (isUngrouped(node)) return { name, expr: given, filter, aggregation };
    const expr = aggregation.combine?.id === "sum" ? withoutWidening(given) : given;
    // A row must stay beside its keys, so one that FILTER drops gives NULL, which every aggregate skips.
    const branches = filter && [{ when: filter, result: expr }];
    const guarded: Expr = branches
      ? { kind: "case", branches, type: expr.type, span: cover(expr.span, filter.span) }
      : expr;
    return { name: printWritten(guarded, 40), expr: guarded };
  });
  return [...keys, ...args];
}
