import { canFail } from "../../sql/evaluate.ts";
import { conjunction, conjunctsOf, type Expr, logical } from "../../sql/expression.ts";
import { idsOf, type PlanNode, readsAny, readsOnly } from "../nodes.ts";
import { MANY_ROWS, sizerOf } from "../sizes.ts";
import { flatten, isInner } from "./order-joins.ts";
import { pushFilters } from "./push-filters.ts";
import { bottomUp, type Rewrite } from "./rewrite.ts";

export const implyFilters: Rewrite = {
  id: "implyFilters",
  label: "add implied filters",
  explanation:
    "An OR that reads several tables has to wait for their join. But if each of its branches asks something of one table, a row of that table that meets none of them can go at once.",
  apply(root, planner) {
    const size = sizerOf(planner.statement);
    let hasAdded = false;
    const withImplied = bottomUp(root, (node) => {
      if (!isInner(node) || size(node).stored < MANY_ROWS) return node;
      const conjuncts = conjunctsOf(node.condition);
      const implied = conjuncts.flatMap((conjunct) =>
        conjunct.kind === "logical"
          ? flatten(node).tables.flatMap((table) => impliedFor(table, conjunct.args))
          : [],
      );
      hasAdded ||= implied.length > 0;
      return implied.length > 0 ? { ...node, condition: conjunction([...conjuncts, ...implied]) } : node;
    });
    return hasAdded ? pushFilters.apply(withImplied, planner) : root;
  },
};

/** `(a1 AND b1) OR (a2 AND b2)` implies `a1 OR a2`. */
function impliedFor(table: PlanNode, branches: readonly Expr[]): Expr[] {
  const ids = idsOf(table);
  const isOwn = (part: Expr) => readsOnly(part, ids) && readsAny(part, ids) && !canFail(part);
  const parts = branches.map((branch) => conjunction(conjunctsOf(branch).filter(isOwn)));
  return parts.every((part) => part !== undefined) ? [logical("OR", parts, parts[0].span)] : [];
}
