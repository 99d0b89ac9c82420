/** Finds the picture that a goal names in a query that spells its expression, or names its result, another way. */

import { record, START } from "../engines/trace.ts";
import type { Scenario } from "../io/scenario/scenario.ts";
import { expressionsOfNode } from "../plan/nodes.ts";
import { writtenNodes } from "../plan/prepare.ts";
import { childrenOf, type Expr, nodesOf, written } from "../sql/expression.ts";
import { printWritten } from "../sql/print.ts";
import type { Statement } from "../sql/query.ts";
import type { Panel } from "../trace/step.ts";
import { attempt, QueryError, type Span } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import type { Goal } from "./lesson.ts";
import { findStep, prepare } from "./measure.ts";

const COMMUTATIVE = ["+", "*", "=", "<>"];

/** Equal for expressions that differ only in layout, in qualifiers, or as `a * 2` and `2 * a` do. */
function shapeOf(node: Expr): string {
  const expr = written(node);
  if (expr.kind !== "call") return printWritten(expr, Infinity);
  const args = childrenOf(expr).map(shapeOf);
  const { name } = expr.operation;
  return `${name}(${COMMUTATIVE.includes(name) ? args.toSorted() : args})`;
}

function isAt(span: Span | undefined, { span: { start, end } }: Expr): boolean {
  return span?.start === start && span.end === end;
}

function clausesOf(statement: Statement, areFilters: boolean): Expr[] {
  const nodes = writtenNodes(statement).filter(({ kind }) => (kind === "filter") === areFilters);
  return [...nodesOf(...nodes.flatMap(expressionsOfNode))];
}

/** Every node, with those of filters before or after the others. */
function nodesIn(statement: Statement, isFilterFirst: boolean): Expr[] {
  return [...clausesOf(statement, isFilterFirst), ...clausesOf(statement, !isFilterFirst)];
}

function* runOf(scenario: Scenario, { batch = 0 }: Goal) {
  const { statement, configuration } = prepare(scenario);
  return { statement, ...(yield* record(statement, configuration, { ...START, batch })) };
}

/** The panel, or why the learner's run has none. Undefined if the goal's step is about no expression. */
export function* counterpartOf(
  goal: Goal,
  tried: Scenario,
  model: Scenario,
): Execution<Panel | string | undefined> {
  const theirs = yield* runOf(model, goal);
  const step = attempt(() => findStep(goal, theirs.steps));
  if (step instanceof QueryError) return undefined;
  const expr = nodesIn(theirs.statement, false).find((node) => isAt(step.span, node));
  const place = step.panels.findIndex(({ title }) => title === goal.panel);
  if (!expr || place < 0) return undefined;

  const { statement, steps, error } = yield* runOf(tried, goal);
  const isInFilter = clausesOf(theirs.statement, true).includes(expr);
  const shape = shapeOf(expr);
  const twin = nodesIn(statement, isInFilter).find(
    (node) => written(node) === node && shapeOf(node) === shape,
  );
  const name = `\`${printWritten(expr)}\``;
  if (!twin) return `the goal looks at ${name}, which your query no longer computes`;

  const candidates = steps.filter(({ span }) => isAt(span, twin));
  const found = candidates.find(({ op }) => op === step.op) ?? candidates.at(0);
  if (!found) return error?.message ?? `no row gets as far as ${name}, so it never runs`;
  return found.panels.find(({ title }) => title === goal.panel) ?? found.panels.at(place);
}
