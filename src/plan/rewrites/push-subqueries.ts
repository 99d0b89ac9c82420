import { canFail } from "../../sql/evaluate.ts";
import { columnsOf, conjunctsOf } from "../../sql/expression.ts";
import { expressionsOfNode, filter, idsOf, type PlanNode } from "../nodes.ts";
import { MANY_ROWS, sizerOf } from "../sizes.ts";
import { bottomUp, type Rewrite } from "./rewrite.ts";

export const pushSubqueries: Rewrite = {
  id: "pushSubqueries",
  label: "push subqueries down",
  explanation:
    "An IN or EXISTS that asks about one table, and has fewer rows than it, should drop many of them. So it is asked before the joins.",
  apply(root, { statement }) {
    const size = sizerOf(statement);
    return bottomUp(root, (node) => {
      if (node.kind !== "filter" || node.input.kind !== "join" || node.input.type !== "mark") return node;
      const mark = node.input;
      const conjuncts = conjunctsOf(node.condition);
      const isMarked = conjuncts.find(
        (conjunct) => conjunct.kind === "column" && conjunct.index === mark.result?.id,
      );
      const tests = expressionsOfNode(mark);
      if (!isMarked || size(mark).stored < MANY_ROWS || tests.some(canFail)) return node;

      const outerIds = idsOf(mark.left);
      const asked = columnsOf(...tests).filter((id) => outerIds.has(id));
      const moved = atOwner(mark.left, asked, (table) =>
        size(mark.right).rows < size(table).stored
          ? filter({ ...mark, left: table }, [isMarked], node.clause)
          : undefined,
      );
      const others = conjuncts.filter((conjunct) => conjunct !== isMarked);
      return moved ? filter(moved, others, node.clause) : node;
    });
  },
};

/** Changes the lowest input of an inner join that has all these columns. Undefined if there is none, or `change` declines. */
function atOwner(
  node: PlanNode,
  ids: readonly number[],
  change: (table: PlanNode) => PlanNode | undefined,
): PlanNode | undefined {
  if (node.kind === "filter") {
    const input = atOwner(node.input, ids, change);
    return input && { ...node, input };
  }
  if (node.kind !== "join" || !(node.type === "inner" || node.result)) return undefined;
  for (const side of node.result ? (["left"] as const) : (["left", "right"] as const)) {
    const own = idsOf(node[side]);
    if (!ids.every((id) => own.has(id))) continue;
    const changed = atOwner(node[side], ids, change) ?? (node.result ? undefined : change(node[side]));
    return changed && { ...node, [side]: changed };
  }
  return undefined;
}
