import { conjunctsOf, type Expr, operandOf } from "../../sql/expression.ts";
import { idsOf, type Join, mapInputs, type PlanNode } from "../nodes.ts";
import { MANY_ROWS, sizerOf } from "../sizes.ts";
import { inEachTree, type Rewrite } from "./rewrite.ts";

export const outerToInner: Rewrite = {
  id: "outerToInner",
  label: "stop padding",
  explanation:
    "A later condition drops every row that this outer join pads with NULLs, so the join need not make them. Conditions can then move past it.",
  apply(root, { statement }) {
    const size = sizerOf(statement);
    /** A row of the node counts only if all of `later` are TRUE for it. */
    const visit = (node: PlanNode, later: readonly Expr[]): PlanNode => {
      if (node.kind === "filter")
        return { ...node, input: visit(node.input, [...later, ...conjunctsOf(node.condition)]) };
      if (node.kind !== "join") return mapInputs(node, (input) => visit(input, []));
      const type = size(node).stored < MANY_ROWS ? node.type : narrowedType(node, later);
      const all = type === "inner" ? [...later, ...conjunctsOf(node.condition)] : later;
      const left = visit(node.left, type === "right" || type === "full" ? [] : all);
      const right = visit(node.right, type === "right" || type === "inner" ? all : []);
      return { ...node, type, left, right };
    };
    return inEachTree(root, (tree) => visit(tree, []));
  },
};

function narrowedType({ type, left, right }: Join, later: readonly Expr[]): Join["type"] {
  if (type !== "left" && type !== "right" && type !== "full") return type;
  const survivesPadding = (side: PlanNode) => {
    const ids = idsOf(side);
    return !later.some((condition) => rejectsNulls(condition, ids));
  };
  const keepsLeft = type !== "right" && survivesPadding(right);
  const keepsRight = type !== "left" && survivesPadding(left);
  if (keepsLeft) return keepsRight ? "full" : "left";
  return keepsRight ? "right" : "inner";
}

/** Whether the condition cannot be TRUE when all these columns are NULL. */
function rejectsNulls(condition: Expr, ids: ReadonlySet<number>): boolean {
  if (condition.kind !== "logical") return isNullWith(operandOf(condition, "IS NOT NULL") ?? condition, ids);
  return condition.args[condition.operator === "AND" ? "some" : "every"]((arg) => rejectsNulls(arg, ids));
}

function isNullWith(expr: Expr, ids: ReadonlySet<number>): boolean {
  if (expr.kind === "column") return ids.has(expr.index);
  if (expr.kind === "between" || expr.kind === "in") return isNullWith(expr.args[0], ids);
  if (expr.kind !== "call" || expr.operation.seesNulls || expr.operation.element) return false;
  return expr.args.some((arg) => isNullWith(arg, ids));
}
