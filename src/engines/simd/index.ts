/** Our own engine: rows stay where they are, and a bitmap says which of them matter. */
import { Mask } from "../../kernels/mask.ts";
import { columnsOf, type Expr, literal } from "../../sql/expression.ts";
import { expressionsOf, type Output } from "../../sql/query.ts";
import { sliceVector, type Vector } from "../../table/vector.ts";
import type { Engine, Produced } from "../engine.ts";
import { lowerPass } from "../shared/rewrites.ts";
import { openColumns } from "../shared/scan.ts";
import { entryTablesOf } from "./entry-tables.ts";
import { Evaluator } from "./evaluator.ts";
import { lower } from "./lower.ts";

export const simd: Engine = {
  id: "simd",
  name: "SIMD",
  summary: "One instruction computes several rows, and a filter is a bitmap: 64 rows to a word.",
  defaultBatchSize: 16_384,
  settings: [],

  *run(pass, batches, { recorder }) {
    const lowered = lowerPass(pass, lower);
    const expressions = expressionsOf(lowered);
    const whole = openColumns(pass.table);
    const wanted = columnsOf(...expressions);
    const tables = entryTablesOf(expressions, whole, pass.table.rowCount);
    const evaluator = new Evaluator(tables, recorder);
    evaluator.tell?.planned(pass, lowered, tables);

    for (const range of batches) {
      const columns: Vector[] = [];
      for (const index of wanted)
        columns[index] = sliceVector(whole[index], range.start, range.start + range.rowCount);
      evaluator.load(columns, range.start, range.rowCount);
      const all = Mask.all(range.rowCount);
      evaluator.tell?.scanned(range, pass.table, columns, all);
      const kept = filter(evaluator, "WHERE", lowered.filter, all);
      yield lowered.outputs.map((output) => produce(evaluator, output, kept));
    }
  },
};

function filter(evaluator: Evaluator, clause: string, condition: Expr | undefined, mask: Mask): Mask {
  if (!condition || mask.count === 0) return mask;
  const kept = evaluator.select(condition, mask, true);
  evaluator.tell?.filtered(clause, condition, mask, kept);
  return kept;
}

function produce(evaluator: Evaluator, { expr, filter: condition }: Output, mask: Mask): Produced {
  const rows = filter(evaluator, "FILTER", condition, mask);
  return {
    vector: evaluator.evaluate(rows.count > 0 ? expr : literal(null, expr.type, expr.span), rows),
    rows,
  };
}
