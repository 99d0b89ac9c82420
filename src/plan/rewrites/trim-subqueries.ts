import { canFail } from "../../sql/evaluate.ts";
import { mapColumns } from "../../sql/expression.ts";
import { referenceTo } from "../../sql/query.ts";
import { BOOLEAN } from "../../values/types.ts";
import { columnsOfNode, filter, type Join, join, type PlanNode, reuse } from "../nodes.ts";
import type { Planner } from "../planner.ts";
import { MANY_ROWS, sizerOf } from "../sizes.ts";
import { bottomUp, type Rewrite } from "./rewrite.ts";

/** The outer rows are stored and hashed once more, which pays only against a subquery this many times larger. */
const MIN_RATIO = 8;

export const trimSubqueries: Rewrite = {
  id: "trimSubqueries",
  label: "store only what is asked about",
  explanation:
    "A few rows ask about a large subquery. Their keys are collected first, and the subquery stores only its rows that have one of them.",
  apply(root, planner) {
    const size = sizerOf(planner.statement);
    return bottomUp(root, (node) => {
      // For IN, a row with another key can still make the answer UNKNOWN.
      if (node.kind !== "join" || !node.result || node.isNullAware || node.keys.length === 0) return node;
      const isLopsided = size(node.right).rows >= Math.max(MANY_ROWS, MIN_RATIO * size(node.left).rows);
      return isLopsided && !node.keys.some(({ left }) => canFail(left)) ? trimmed(node, planner) : node;
    });
  },
};

/** The stored side becomes a semi join of itself with the outer rows. */
function trimmed(node: Join, planner: Planner): PlanNode {
  const { left, right, span } = node;
  const columns = columnsOfNode(left);
  const copies = columns.map((column) => planner.newColumn(column));
  const copyOf = new Map(columns.map(({ id }, index) => [id, copies[index].id]));
  const keys = node.keys.map((key) => ({
    ...key,
    left: key.right,
    right: mapColumns(key.left, (id) => copyOf.get(id) ?? id),
  }));
  const result = planner.newColumn({ name: "is asked about", type: BOOLEAN });
  const marked: Join = {
    ...join("mark", right, reuse("outer rows", left, span, copies), [], span),
    keys,
    result,
  };
  const isAsked = { ...referenceTo(result, span), isComputed: true };
  return { ...node, left: reuse("outer rows", left, span), right: filter(marked, [isAsked], "WHERE") };
}
