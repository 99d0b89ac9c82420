/** Finds the expressions that can run as one loop. */
import { blending, canFuse, type Formula, fuse, isAlike } from "../../kernels/fuse.ts";
import { LANE_BYTES, laneOf } from "../../kernels/wasm/memory.ts";
import { type Call, type Case, call, type Expr, someNode } from "../../sql/expression.ts";
import type { Vector } from "../../table/vector.ts";
import { BOOLEAN, isNarrow, type SqlType } from "../../values/types.ts";
import { COMPARISONS } from "../shared/rewrites.ts";

/** Each operand needs a register, and a place in the kernel's signature. */
const MOST_OPERANDS = 8;

/** The arguments of a fused call. A column is one of them however often it is read. */
class Operands {
  readonly exprs: Expr[] = [];
  readonly types: SqlType[] = [];

  indexOf(expr: Expr, type: SqlType): number {
    const isSame = (other: Expr, index: number) =>
      expr.kind === "column" &&
      other.kind === "column" &&
      other.index === expr.index &&
      isAlike(this.types[index], type);
    const known = this.exprs.findIndex(isSame);
    if (known >= 0) return known;
    this.types.push(type);
    return this.exprs.push(expr) - 1;
  }

  callOf(formula: Formula, written: Expr): Call | undefined {
    if (typeof formula === "number" || this.exprs.length > MOST_OPERANDS) return undefined;
    return call(fuse(formula, this.types), this.exprs, written.span);
  }
}

/**
 * `expr` and the arithmetic under it as one call, whose arguments are the operands at the edge of
 * it. Undefined if there is nothing to fuse. `staysWhole` marks subexpressions to keep out.
 */
export function fusedCall(expr: Call, staysWhole: (expr: Expr) => boolean): Call | undefined {
  const operands = new Operands();
  let operators = 0;
  const formulaOf = (node: Expr, type: SqlType): Formula => {
    const mayJoin = operators < MOST_OPERANDS - 1 && isAlike(node.type, expr.type) && !staysWhole(node);
    if (!mayJoin || node.kind !== "call" || !canFuse(node.operation)) return operands.indexOf(node, type);
    operators++;
    return { operation: node.operation, operands: node.args.map((arg) => formulaOf(arg, node.type)) };
  };
  const formula = formulaOf(expr, expr.type);
  return operators > 1 ? operands.callOf(formula, expr) : undefined;
}

/**
 * A CASE of comparisons, columns, literals and arithmetic as one call, if no value in it is NULL.
 * Nothing in it can fail, so it needs no masks: each comparison's lanes choose between its two branches.
 */
export function blendedCase(expr: Case, columns: readonly Vector[]): Call | undefined {
  const { branches, otherwise, type } = expr;
  const width = LANE_BYTES[laneOf(type)];
  const fillsLanes = (other: SqlType) => other.kind !== "VARCHAR" && LANE_BYTES[laneOf(other)] === width;
  const isPlain = (node: Expr): boolean => {
    if (node.kind === "column") return !columns[node.index].isNull;
    if (node.kind === "literal") return node.value !== null;
    // A step reports arithmetic that wraps around, which it could not do for a branch that is blended away.
    const cannotWrap = isNarrow(node.type) || node.type.kind === "DOUBLE";
    return (
      node.kind === "call" &&
      cannotWrap &&
      fillsLanes(node.type) &&
      canFuse(node.operation) &&
      node.args.every(isPlain)
    );
  };
  const isComparison = (node: Expr) =>
    node.kind === "call" &&
    COMPARISONS.has(node.operation.name) &&
    node.operation.params.every(fillsLanes) &&
    node.args.every(isPlain);
  if ((width !== 4 && width !== 8) || !fillsLanes(type) || !otherwise || !isSmall(expr)) return undefined;
  if (!isPlain(otherwise) || !branches.every(({ when, result }) => isComparison(when) && isPlain(result)))
    return undefined;

  const operands = new Operands();
  const formulaOf = (node: Expr, as: SqlType): Formula => {
    if (node.kind !== "call") return operands.indexOf(node, as);
    const { operation, args } = node;
    return { operation, operands: args.map((arg, index) => formulaOf(arg, operation.params[index])) };
  };
  const choices = branches.map(({ when, result }) => [formulaOf(when, BOOLEAN), formulaOf(result, type)]);
  const blend = (rest: Formula, choice: Formula[]) => ({
    operation: blending(type),
    operands: [...choice, rest],
  });
  return operands.callOf(choices.reduceRight<Formula>(blend, formulaOf(otherwise, type)), expr);
}

/** Every branch is computed for every row, which only pays while there is little to compute. */
function isSmall(expr: Expr): boolean {
  let nodes = 0;
  return !someNode(expr, () => ++nodes > 3 * MOST_OPERANDS);
}
