import { canFail } from "../../sql/evaluate.ts";
import type { Expr } from "../../sql/expression.ts";
import { columnsOf, conjunction, conjunctsOf } from "../../sql/expression.ts";
import { idsOf, type Join, join, mapInputs, type PlanNode } from "../nodes.ts";
import { type Size, type Sizer, sizerOf } from "../sizes.ts";
import { sidesOfEquality } from "./hash-joins.ts";
import type { Rewrite } from "./rewrite.ts";
import { inEachTree } from "./rewrite.ts";

/** Past this, choosing would take longer than most joins do. */
const MAX_TABLES = 32;

export const orderJoins: Rewrite = {
  id: "orderJoins",
  label: "order the joins",
  explanation:
    "The two inputs whose join should give the fewest rows are joined first, and so on. In each join, the larger streams past the smaller, which is stored.",
  apply(root, { statement }) {
    const size = sizerOf(statement);
    const visit = (node: PlanNode): PlanNode => {
      if (!isInner(node)) return mapInputs(node, visit);
      const { tables, conjuncts } = flatten(node);
      const isFree = tables.length <= MAX_TABLES && (tables.length === 2 || !conjuncts.some(canFail));
      return isFree ? greedily(tables.map(visit), conjuncts, size, node) : mapInputs(node, visit);
    };
    return inEachTree(root, visit);
  },
};

export function isInner(node: PlanNode): node is Join {
  return node.kind === "join" && node.type === "inner";
}

/** The inputs and the conditions of a tree of inner joins. */
export function flatten(node: PlanNode): { tables: PlanNode[]; conjuncts: Expr[] } {
  if (!isInner(node)) return { tables: [node], conjuncts: [] };
  const [left, right] = [flatten(node.left), flatten(node.right)];
  return {
    tables: [...left.tables, ...right.tables],
    conjuncts: [...left.conjuncts, ...right.conjuncts, ...conjunctsOf(node.condition)],
  };
}

/** Some of the tables, joined. */
interface Part extends Size {
  readonly node: PlanNode;
  readonly ids: ReadonlySet<number>;
}

function greedily(
  tables: readonly PlanNode[],
  conjuncts: readonly Expr[],
  size: Sizer,
  { span }: Join,
): PlanNode {
  const keyCount = keyCounts(tables, conjuncts, size);
  let parts: Part[] = tables.map((node) => ({ node, ids: idsOf(node), ...size(node) }));
  let open = conjuncts.map((expr) => ({ expr, reads: columnsOf(expr), keyCount: keyCount(expr) }));

  const pair = (first: Part, second: Part) => {
    const [left, right] = second.rows > first.rows ? [second, first] : [first, second];
    const ready = open.filter(({ reads }) => reads.every((id) => left.ids.has(id) || right.ids.has(id)));
    const keys = ready.reduce((product, { keyCount }) => product * keyCount, 1);
    const rows = (left.rows * right.rows) / Math.max(1, Math.min(keys, left.stored, right.stored));
    // A join with a key comes before one that tries every pair, and that before one that keeps every pair.
    const rank = ready.some(({ expr }) => sidesOfEquality(expr)) ? 0 : ready.length > 0 ? 1 : 2;
    return { left, right, ready, rows, rank };
  };

  while (parts.length > 1) {
    const pairs = parts.flatMap((first, index) =>
      parts.slice(index + 1).map((second) => pair(first, second)),
    );
    const [{ left, right, ready, rows }] = pairs.sort((a, b) => a.rank - b.rank || a.rows - b.rows);
    const conditions = ready.map(({ expr }) => expr);
    const node = join("inner", left.node, right.node, conditions, conjunction(conditions)?.span ?? span);
    const joined = {
      node,
      ids: new Set([...left.ids, ...right.ids]),
      rows,
      stored: Math.max(left.stored, right.stored),
    };
    parts = [joined, ...parts.filter((part) => part !== left && part !== right)];
    open = open.filter((conjunct) => !ready.includes(conjunct));
  }
  return parts[0].node;
}

/**
 * How many values an equality's key is guessed to take: as many as the smallest table has rows, among
 * those whose columns are all equal to it. That table is probably the one that the others refer to.
 */
function keyCounts(
  tables: readonly PlanNode[],
  conjuncts: readonly Expr[],
  size: Sizer,
): (conjunct: Expr) => number {
  const counts = new Map(tables.flatMap((table) => [...idsOf(table)].map((id) => [id, size(table).stored])));
  const leastOf = (equality: Expr) =>
    Math.min(...columnsOf(equality).map((id) => counts.get(id) ?? Infinity));
  const equalities = conjuncts.filter((conjunct) => sidesOfEquality(conjunct));
  // Each pass carries the counts at least one table further.
  for (let pass = 0; pass < tables.length; pass++) {
    for (const equality of equalities) {
      const least = leastOf(equality);
      for (const id of columnsOf(equality)) counts.set(id, least);
    }
  }
  return (conjunct) => (sidesOfEquality(conjunct) ? leastOf(conjunct) : 1);
}
