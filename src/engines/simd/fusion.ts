/** Finds the arithmetic that can run as one loop. */
import { canFuse, type Formula, fuse } from "../../kernels/fuse.ts";
import { type Call, call, type Expr } from "../../sql/expression.ts";

/** Each operand needs a register, and a place in the kernel's signature. */
const MOST_OPERATORS = 7;

/**
 * `expr` and the arithmetic under it as one call, whose arguments are the operands at the edge of
 * it. Just `expr`, if there is nothing to fuse. `staysWhole` marks subexpressions to keep out.
 */
export function fusedCall(expr: Call, staysWhole: (expr: Expr) => boolean): Call {
  const operands: Expr[] = [];
  let operators = 0;
  const formulaOf = (node: Expr): Formula => {
    const joins =
      node.kind === "call" && operators < MOST_OPERATORS && canFuse(node.operation) && !staysWhole(node);
    if (!joins) return operands.push(node) - 1;
    operators++;
    return { operation: node.operation, operands: node.args.map(formulaOf) };
  };
  const formula = formulaOf(expr);
  return operators < 2 ? expr : call(fuse(formula, expr.type, operands.length), operands, expr.span);
}
