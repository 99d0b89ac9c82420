/**
 * A subquery that reads the row around it, as a plain join. If only its WHERE reads that row, the WHERE
 * becomes the join's condition. Otherwise it is answered once for each distinct question, by the
 * method of Neumann and Kemper's "Unnesting Arbitrary Queries".
 */

import { canFail } from "../../sql/evaluate.ts";
import type { ColumnRef, Expr } from "../../sql/expression.ts";
import { columnsOf, conjunctsOf, literal } from "../../sql/expression.ts";
import type { Attribute, Item } from "../../sql/query.ts";
import { attributeOf } from "../../sql/query.ts";
import type { Span } from "../../values/errors.ts";
import { BOOLEAN } from "../../values/types.ts";
import {
  columnsOfNode,
  expressionsOfNode,
  filter,
  idsOf,
  type Join,
  join,
  nodesOfPlan,
  type PlanNode,
  passing,
  readsAny,
  reuse,
} from "../nodes.ts";
import { outerColumnFinder } from "../outer-columns.ts";
import type { Planner } from "../planner.ts";
import { DomainPusher, sameValues } from "./push-domain.ts";

export class Decorrelator {
  private readonly outerColumnsOf = outerColumnFinder();

  constructor(private readonly planner: Planner) {}

  /** Joins each outer row to what `inner` gives for it. `reached` says which outer rows a CASE lets ask at all. */
  dependentJoin(
    type: Join["type"],
    outer: PlanNode,
    inner: PlanNode,
    reached: Expr | undefined,
    span: Span,
  ): Join {
    const outerIds = idsOf(outer);
    const asked = (node: PlanNode) => this.outerColumnsOf(node).filter(({ index }) => outerIds.has(index));
    const mayFail = canAnyFail(inner) || (type === "single" && !givesOneRowAtMost(inner));
    const guard = mayFail ? reached : undefined;
    if (!guard && asked(inner).length === 0) return join(type, outer, inner, [], span);

    const pulled = guard ? undefined : pullUp(inner, outerIds);
    if (pulled && asked(pulled.node).length === 0)
      return join(type, outer, pulled.node, pulled.conjuncts, span);

    const reread = (): PlanNode => (outer.kind === "scan" ? { ...outer } : reuse("outer rows", outer, span));
    const questions = asked(inner);
    const domain = this.domain(filter(reread(), guard ? [guard] : [], "WHERE"), questions, span);
    // Where no row gets past the guard, the domain is empty, and what could fail must see no rows.
    const needsDomain = (node: PlanNode) =>
      asked(node).length > 0 || (guard !== undefined && canAnyFail(node));
    const pusher = new DomainPusher(this.planner, domain, questions, needsDomain);
    const answers = pusher.push(inner);
    return join(
      type,
      reread(),
      answers.node,
      sameValues(questions.map(attributeOf), answers.carried, span),
      span,
    );
  }

  /** The distinct values that the subquery is asked about. With no columns, one row if it is asked at all. */
  private domain(input: PlanNode, questions: readonly ColumnRef[], span: Span): PlanNode {
    const keys: Item[] = questions.map((expr) => ({ column: this.planner.newColumn(expr), expr }));
    if (keys.length === 0)
      keys.push({
        column: this.planner.newColumn({ name: "asked", type: BOOLEAN }),
        expr: literal(true, BOOLEAN, span),
      });
    return { kind: "aggregate", input, keys, aggregates: [], span };
  }
}

/** Scalar subqueries that are joins by now can fail too, on a second row. */
function canAnyFail(root: PlanNode): boolean {
  return nodesOfPlan(root).some((node) => {
    if (node.kind === "join" && node.type === "single" && !givesOneRowAtMost(node.right)) return true;
    const canOverflow =
      node.kind === "aggregate" && node.aggregates.some(({ column }) => column.type.kind === "DECIMAL");
    return canOverflow || expressionsOfNode(node).some(canFail);
  });
}

function givesOneRowAtMost(node: PlanNode): boolean {
  if (node.kind === "aggregate") return node.keys.length === 0;
  if (node.kind === "limit" && node.count <= 1 && node.per.length === 0) return true;
  return "input" in node && givesOneRowAtMost(node.input);
}

/** The subquery without the parts of its WHERE that read the outer row, and those parts. */
function pullUp(
  node: PlanNode,
  outerIds: ReadonlySet<number>,
): { node: PlanNode; conjuncts: Expr[] } | undefined {
  if (node.kind === "filter") {
    const all = conjunctsOf(node.condition);
    const conjuncts = all.filter((conjunct) => readsAny(conjunct, outerIds));
    const own = all.filter((conjunct) => !conjuncts.includes(conjunct));
    return conjuncts.some(canFail) ? undefined : { node: filter(node.input, own, node.clause), conjuncts };
  }
  if (node.kind !== "project" || node.items.some(({ expr }) => canFail(expr))) return undefined;
  const below = pullUp(node.input, outerIds);
  if (!below) return undefined;
  const [read, passed] = [new Set(columnsOf(...below.conjuncts)), idsOf(node)];
  const extra: Attribute[] = columnsOfNode(below.node).filter(({ id }) => read.has(id) && !passed.has(id));
  return {
    ...below,
    node: { ...node, input: below.node, items: [...node.items, ...passing(extra, node.span)] },
  };
}
