/** Our own engine: rows stay where they are, and a bitmap says which of them matter. */

import type { Accumulator } from "../../kernels/aggregate/fold.ts";
import { Mask } from "../../kernels/select/mask.ts";
import type { Produced } from "../../operators/operator.ts";
import { clauseOf, type Output } from "../../plan/pass.ts";
import { type Expr, literal } from "../../sql/expression.ts";
import type { VectorEngine } from "../engine.ts";
import { lowerPass } from "../shared/rewrites.ts";
import { about } from "./about.ts";
import type { Evaluator } from "./evaluator.ts";
import { lower } from "./lower.ts";
import { Scan } from "./scan.ts";

export const simd: VectorEngine = {
  kind: "vector",
  ...about,

  prepare(written, context) {
    const pass = lowerPass(written, lower);
    const scan = new Scan(written, pass, context);
    return (batch) => {
      const all = Mask.all(context.arena, batch.rowCount);
      const evaluator = scan.load(batch, all);
      const kept = filter(evaluator, clauseOf(pass), pass.filter, all);
      return pass.outputs.map((output, index) => {
        const { expr } = output;
        // The result can share the table's own array, which it could not a narrow copy.
        const passesThrough = context.sharesColumns && expr.kind === "column" && !pass.filter;
        return passesThrough
          ? { vector: batch.column(expr.index), rows: all }
          : produce(evaluator, output, kept, batch.accumulators?.[index]);
      });
    };
  },
};

function filter(evaluator: Evaluator, clause: string, condition: Expr | undefined, mask: Mask): Mask {
  if (!condition || mask.count === 0) return mask;
  const kept = evaluator.select(condition, mask, true);
  evaluator.tell?.filtered(clause, condition, mask, kept);
  return kept;
}

function produce(
  evaluator: Evaluator,
  { expr, filter: condition }: Output,
  mask: Mask,
  accumulator?: Accumulator,
): Produced {
  const rows = filter(evaluator, "FILTER", condition, mask);
  const isFolded = rows.count > 0 && accumulator !== undefined && evaluator.fold(expr, rows, accumulator);
  // With no rows, nothing is evaluated: a constant that fails must not.
  const needed = rows.count > 0 && !isFolded ? expr : literal(null, expr.type, expr.span);
  return { vector: evaluator.evaluate(needed, rows), rows, isFolded };
}
