/** The typed expression: what every engine starts from. It keeps the user's own constructs. */

import type { Span } from "../values/errors.ts";
import { operationFor } from "../values/functions/index.ts";
import type { Operation } from "../values/operation.ts";
import { BOOLEAN, type SqlType, type Value } from "../values/types.ts";
import type { Query } from "./query.ts";

interface Node {
  readonly type: SqlType;
  readonly span: Span;
}

export interface ColumnRef extends Node {
  readonly kind: "column";
  /** In a query or a plan, the column's id. In an engine's pass, its position in the batch. */
  readonly index: number;
  readonly name: string;
  /** The table's name, where the user wrote it. */
  readonly qualifier?: string;
  /** It reads what an earlier operator computed, such as an aggregate, and its name is the SQL of that. */
  readonly isComputed?: boolean;
  /** How tightly that SQL binds, so that it is printed in parentheses where it needs them. */
  readonly precedence?: number;
}

export interface Literal extends Node {
  readonly kind: "literal";
  readonly value: Value;
}

/** An operator, function or cast. All its arguments are evaluated. */
export interface Call extends Node {
  readonly kind: "call";
  readonly operation: Operation;
  readonly args: readonly Expr[];
  /** The binder inserted this cast; the user did not write it. */
  readonly implicit?: boolean;
  /** The members, when the operation is a lookup in a set of literals. */
  readonly set?: readonly Literal[];
}

export interface Logical extends Node {
  readonly kind: "logical";
  readonly operator: "AND" | "OR";
  readonly args: readonly Expr[];
  /** Where the first two operands are written, the first three, and so on. Absent if a rewrite made it. */
  readonly prefixes?: readonly Span[];
}

export interface Branch {
  readonly when: Expr;
  readonly result: Expr;
}

export interface Case extends Node {
  readonly kind: "case";
  /** What a simple CASE compares each WHEN with. */
  readonly base?: Expr;
  readonly branches: readonly Branch[];
  readonly otherwise?: Expr;
  /** It was written `if(p, a, b)`. */
  readonly isIf?: boolean;
}

export interface Coalesce extends Node {
  readonly kind: "coalesce";
  readonly args: readonly Expr[];
}

/** `args[0] IN (args[1], …)`, or `args[0] BETWEEN args[1] AND args[2]`. */
export interface Membership extends Node {
  readonly kind: "in" | "between";
  readonly args: readonly Expr[];
  readonly negated: boolean;
}

/**
 * Evaluates `args` in order and gives the last. Each can read the one before it as `shared`.
 * Nobody writes this. It keeps a long chain of operators shallow, and lets a rewrite use a large
 * operand twice without copying it.
 */
export interface Sequence extends Node {
  readonly kind: "sequence";
  readonly id: number;
  readonly args: readonly Expr[];
}

export interface Shared extends Node {
  readonly kind: "shared";
  readonly id: number;
}

/**
 * `scalar` is the query's one value, and `exists` whether it has a row. `any` is TRUE if `args[0]`
 * compares TRUE with some row's value, which is what IN means. Plans turn them all into joins.
 */
export interface Subquery extends Node {
  readonly kind: "subquery";
  readonly form: "scalar" | "exists" | "any";
  readonly query: Query;
  readonly args: readonly Expr[];
  /** What each of the query's rows gives: its one column, perhaps cast. */
  readonly value: Expr;
  readonly comparison?: Operation;
  /** The columns of enclosing queries that it reads. */
  readonly outerColumns: readonly ColumnRef[];
  /** How the query is written, for printing. */
  readonly text: string;
}

export type Expr =
  Subquery | ColumnRef | Literal | Call | Logical | Case | Coalesce | Membership | Sequence | Shared;

export function literal(value: Value, type: SqlType, span: Span): Literal {
  return { kind: "literal", value, type, span };
}

export function call(operation: Operation, args: readonly Expr[], span: Span): Call {
  return { kind: "call", operation, args, type: operation.returns, span };
}

/** A call of a built-in on arguments that already have the right types. */
export function builtIn(name: string, args: readonly Expr[], span: Span): Call {
  const types = args.map((arg) => arg.type);
  return call(operationFor(name, types), args, span);
}

export function logical(operator: Logical["operator"], args: readonly Expr[], span: Span): Expr {
  return args.length === 1 ? args[0] : { kind: "logical", operator, args, type: BOOLEAN, span };
}

/** The operand, if the expression is a call of the one-argument operation `id`. */
export function operandOf(expr: Expr, id: string): Expr | undefined {
  return expr.kind === "call" && expr.operation.id === id ? expr.args[0] : undefined;
}

/** A test of a list's elements, as the plain test that the user wrote. */
export function elementTest(expr: Call): Call | undefined {
  const { element } = expr.operation;
  const set = element?.members?.map((value) => literal(value, element.params[0], expr.span));
  return element && { ...expr, operation: element, set };
}

/** The expression as it was written, without the casts that the binder put around it. */
export function written(expr: Expr): Expr {
  return expr.kind === "call" && expr.implicit ? written(expr.args[0]) : expr;
}

/** The same node, or two mentions of one column. */
export function isSameOperand(a: Expr, b: Expr): boolean {
  return a === b || (a.kind === "column" && b.kind === "column" && a.index === b.index);
}

export function isNullLiteral(expr: Expr): boolean {
  return expr.kind === "literal" && expr.value === null;
}

export function childrenOf(expr: Expr): readonly Expr[] {
  if (expr.kind !== "case") return "args" in expr ? expr.args : [];
  const children = expr.base ? [expr.base] : [];
  for (const { when, result } of expr.branches) children.push(when, result);
  if (expr.otherwise) children.push(expr.otherwise);
  return children;
}

export function mapChildren(expr: Expr, change: (child: Expr) => Expr): Expr {
  if (expr.kind !== "case")
    return "args" in expr ? { ...expr, args: expr.args.map((arg) => change(arg)) } : expr;
  return {
    ...expr,
    base: expr.base && change(expr.base),
    branches: expr.branches.map(({ when, result }) => ({ when: change(when), result: change(result) })),
    otherwise: expr.otherwise && change(expr.otherwise),
  };
}

/** The expression with each column's index replaced. */
export function mapColumns(expr: Expr, change: (index: number) => number): Expr {
  if (expr.kind === "column") return { ...expr, index: change(expr.index) };
  return mapChildren(expr, (child) => mapColumns(child, change));
}

/** The expression with some of its columns replaced. */
export function substitute(expr: Expr, replace: (column: ColumnRef) => Expr | undefined): Expr {
  if (expr.kind === "column") return replace(expr) ?? expr;
  return mapChildren(expr, (child) => substitute(child, replace));
}

/** The operands of an AND, however it is nested. Any other condition is its own one. */
export function conjunctsOf(condition: Expr | undefined): Expr[] {
  if (condition?.kind === "logical" && condition.operator === "AND")
    return condition.args.flatMap(conjunctsOf);
  return condition ? [condition] : [];
}

export function conjunction(conjuncts: readonly Expr[]): Expr | undefined {
  if (conjuncts.length === 0) return undefined;
  const start = conjuncts.reduce((least, { span }) => Math.min(least, span.start), Infinity);
  const end = conjuncts.reduce((most, { span }) => Math.max(most, span.end), 0);
  return logical("AND", conjuncts, { start, end });
}

/** Every reference to a column, those that subqueries make to the queries around them included. */
export function referencesIn(...roots: readonly Expr[]): ColumnRef[] {
  const references: ColumnRef[] = [];
  for (const node of nodesOf(...roots)) {
    if (node.kind === "column") references.push(node);
    if (node.kind === "subquery") references.push(...node.outerColumns);
  }
  return references;
}

/** The expressions and everything under them, parents first. */
export function* nodesOf(...roots: readonly Expr[]): Generator<Expr> {
  const pending = roots.toReversed();
  for (let expr = pending.pop(); expr; expr = pending.pop()) {
    yield expr;
    const children = childrenOf(expr);
    for (let index = children.length - 1; index >= 0; index--) pending.push(children[index]);
  }
}

export function someNode(expr: Expr, test: (node: Expr) => boolean): boolean {
  for (const node of nodesOf(expr)) if (test(node)) return true;
  return false;
}

/** It stops counting there, so a huge expression costs no more than a small one. */
export function hasMoreNodesThan(most: number, expr: Expr): boolean {
  let count = 0;
  return someNode(expr, () => ++count > most);
}

/** The distinct column indices under the expressions, ascending. */
export function columnsOf(...roots: readonly Expr[]): number[] {
  const indices = new Set<number>();
  for (const node of nodesOf(...roots)) if (node.kind === "column") indices.add(node.index);
  return [...indices].sort((a, b) => a - b);
}
