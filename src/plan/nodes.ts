/** A plan is a tree of relational operators. Rows flow from its leaves to its root. */

import type { Call, ColumnRef, Expr } from "../sql/expression.ts";
import { conjunction, referencesIn } from "../sql/expression.ts";
import type { AggregateCall, Attribute, Item, SortKey } from "../sql/query.ts";
import { referenceTo } from "../sql/query.ts";
import type { JoinType, SetOperator } from "../sql/syntax.ts";
import type { Span } from "../values/errors.ts";

interface Node {
  /** The SQL that it stands for. */
  readonly span: Span;
}

export interface Scan extends Node {
  readonly kind: "scan";
  /** Its index among the statement's tables. */
  readonly table: number;
  readonly name: string;
  readonly columns: readonly Attribute[];
}

/** Reads rows that are computed once, for everything that has the same `source`. */
export interface Reuse extends Node {
  readonly kind: "reuse";
  readonly name: string;
  readonly source: PlanNode;
  readonly columns: readonly Attribute[];
  /** For each of its columns, the id of the source's. */
  readonly reads: readonly number[];
}

export interface Filter extends Node {
  readonly kind: "filter";
  readonly input: PlanNode;
  readonly condition: Expr;
  readonly clause: "WHERE" | "HAVING" | "ON";
}

export interface Project extends Node {
  readonly kind: "project";
  readonly input: PlanNode;
  readonly items: readonly Item[];
}

/** One row for each group, in order of first appearance. With no keys, exactly one row. */
export interface Aggregate extends Node {
  readonly kind: "aggregate";
  readonly input: PlanNode;
  readonly keys: readonly Item[];
  readonly aggregates: readonly AggregateCall[];
}

export interface JoinKey {
  readonly left: Expr;
  readonly right: Expr;
  /** As for IS NOT DISTINCT FROM. */
  readonly nullsMatch: boolean;
}

/**
 * Each left row meets the right rows whose keys equal its own and that pass the condition, in their
 * order. Two types stand for subqueries, and keep every left row once: `single` adds its one match's
 * value, and `mark` whether it has a match.
 */
export interface Join extends Node {
  readonly kind: "join";
  readonly type: JoinType | "single" | "mark";
  readonly left: PlanNode;
  readonly right: PlanNode;
  readonly keys: readonly JoinKey[];
  readonly condition?: Expr;
  /** The column that a `single` join takes from its right side, or that a `mark` join makes. */
  readonly result?: Attribute;
  /** For IN: the mark is the three-valued OR of this over the matches. */
  readonly test?: Call;
  /** For IN, once its test has become the only key: a NULL key on either side leaves a miss UNKNOWN. */
  readonly isNullAware?: boolean;
  /** The columns that it passes on, once the others are pruned. */
  readonly carries?: readonly Attribute[];
}

/** Stable: rows that tie keep their order. */
export interface Sort extends Node {
  readonly kind: "sort";
  readonly input: PlanNode;
  readonly keys: readonly SortKey[];
  /** Only this many of the first rows are wanted. */
  readonly top?: number;
}

export interface Limit extends Node {
  readonly kind: "limit";
  readonly input: PlanNode;
  readonly offset: number;
  readonly count: number;
  /** Rows are counted separately for each value of these, as a correlated subquery's are. */
  readonly per: readonly ColumnRef[];
}

/** Its inputs' columns are matched by position. A UNION here is always ALL; an Aggregate above it drops the repeats. */
export interface SetOperation extends Node {
  readonly kind: "set";
  readonly operator: SetOperator;
  readonly isAll: boolean;
  readonly inputs: readonly PlanNode[];
  readonly columns: readonly Attribute[];
}

export type PlanNode = Scan | Reuse | Filter | Project | Aggregate | Join | Sort | Limit | SetOperation;

export function columnsOfNode(node: PlanNode): readonly Attribute[] {
  switch (node.kind) {
    case "scan":
    case "reuse":
    case "set":
      return node.columns;
    case "project":
      return node.items.map(({ column }) => column);
    case "aggregate":
      return [...node.keys, ...node.aggregates].map(({ column }) => column);
    case "join":
      return (
        node.carries ?? [
          ...columnsOfNode(node.left),
          ...(node.result ? [node.result] : columnsOfNode(node.right)),
        ]
      );
    default:
      return columnsOfNode(node.input);
  }
}

export function idsOf(node: PlanNode): Set<number> {
  return new Set(columnsOfNode(node).map(({ id }) => id));
}

/** What is reused is no input: each such source is a tree of its own. */
export function inputsOf(node: PlanNode): readonly PlanNode[] {
  if (node.kind === "join") return [node.left, node.right];
  if (node.kind === "set") return node.inputs;
  return "input" in node ? [node.input] : [];
}

/** The very same node if no input changed, so that what is known about it still holds. */
export function mapInputs(node: PlanNode, change: (input: PlanNode) => PlanNode): PlanNode {
  const before = inputsOf(node);
  const inputs = before.map((input) => change(input));
  if (inputs.every((input, index) => input === before[index])) return node;
  if (node.kind === "join") return { ...node, left: inputs[0], right: inputs[1] };
  if (node.kind === "set") return { ...node, inputs };
  return "input" in node ? { ...node, input: inputs[0] } : node;
}

export function expressionsOfNode(node: PlanNode): Expr[] {
  switch (node.kind) {
    case "filter":
      return [node.condition];
    case "project":
      return node.items.map(({ expr }) => expr);
    case "aggregate":
      return [
        ...node.keys.map(({ expr }) => expr),
        ...node.aggregates.flatMap(({ expr, filter }) => (filter ? [filter, expr] : [expr])),
      ];
    case "join":
      return [
        ...node.keys.flatMap(({ left, right }) => [left, right]),
        node.condition ?? [],
        node.test ?? [],
      ].flat();
    case "sort":
      return node.keys.map(({ column }) => column);
    case "limit":
      return [...node.per];
    default:
      return [];
  }
}

/** Every node once, a reused source included, and each after all that it reads. */
export function nodesOfPlan(root: PlanNode): PlanNode[] {
  const seen = new Set<PlanNode>();
  const visit = (node: PlanNode) => {
    if (seen.has(node)) return;
    for (const input of node.kind === "reuse" ? [node.source] : inputsOf(node)) visit(input);
    seen.add(node);
  };
  visit(root);
  return [...seen];
}

export function filter(input: PlanNode, conjuncts: readonly Expr[], clause: Filter["clause"]): PlanNode {
  const condition = conjunction(conjuncts);
  return condition ? { kind: "filter", input, condition, clause, span: condition.span } : input;
}

export function join(
  type: Join["type"],
  left: PlanNode,
  right: PlanNode,
  conjuncts: readonly Expr[],
  span: Span,
): Join {
  return { kind: "join", type, left, right, keys: [], condition: conjunction(conjuncts), span };
}

/** Reads all the source's columns, under their own ids unless others are given. */
export function reuse(name: string, source: PlanNode, span: Span, columns = columnsOfNode(source)): Reuse {
  return { kind: "reuse", name, source, columns, reads: columnsOfNode(source).map(({ id }) => id), span };
}

/** The items that pass these columns on as they are. */
export function passing(columns: readonly Attribute[], span: Span): Item[] {
  return columns.map((column) => ({ column, expr: referenceTo(column, span) }));
}

/** Whether every column that the expression reads is one of these. */
export function readsOnly(expr: Expr, ids: ReadonlySet<number>): boolean {
  return referencesIn(expr).every(({ index }) => ids.has(index));
}

export function readsAny(expr: Expr, ids: ReadonlySet<number>): boolean {
  return referencesIn(expr).some(({ index }) => ids.has(index));
}
