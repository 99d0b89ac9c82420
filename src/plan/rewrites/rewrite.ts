import { memoized } from "../../values/memoized.ts";
import type { PlanNode } from "../nodes.ts";
import { mapInputs } from "../nodes.ts";
import type { Planner } from "../planner.ts";

/** A change to the plan that keeps its answer. It never moves an expression that can fail past its guard. */
export interface Rewrite {
  readonly id: string;
  readonly label: string;
  /** What it does and why, for someone who has not met it. */
  readonly explanation: string;
  readonly apply: (root: PlanNode, planner: Planner) => PlanNode;
}

/** Applies `change` to the root's tree, and once to that of each reused source. */
export function inEachTree(root: PlanNode, change: (tree: PlanNode) => PlanNode): PlanNode {
  const relink = (node: PlanNode): PlanNode => {
    if (node.kind !== "reuse") return mapInputs(node, relink);
    const source = changed(node.source);
    return source === node.source ? node : { ...node, source };
  };
  const changed = memoized((tree: PlanNode) => change(relink(tree)));
  return changed(root);
}

/** Applies `change` to every node, inputs first. */
export function bottomUp(root: PlanNode, change: (node: PlanNode) => PlanNode): PlanNode {
  const visit = (node: PlanNode): PlanNode => change(mapInputs(node, visit));
  return inEachTree(root, visit);
}
