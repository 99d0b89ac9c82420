import { merge } from "../../kernels/move.ts";
import { IS_FALSE, IS_TRUE, selectWhere } from "../../kernels/select.ts";
import type { Call, Case, Logical } from "../../sql/expression.ts";
import { constantVector, firstRows, type Vector } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { BOOLEAN } from "../../values/types.ts";
import { type Batch, BatchEvaluator, takeRows } from "../shared/batch.ts";
import { binaryCalls } from "../shared/rewrites.ts";
import { CaseEvaluation } from "./case.ts";
import { DataFusionNarrator } from "./narrator.ts";

/** DataFusion's PRE_SELECTION_THRESHOLD: AND filters the batch when no more than this share of its left side is TRUE. */
const PRE_SELECTION_THRESHOLD = 0.2;

export class Evaluator extends BatchEvaluator {
  private readonly narrator?: DataFusionNarrator;

  constructor(private readonly recorder?: Recorder) {
    super();
    this.narrator = recorder && new DataFusionNarrator(recorder);
  }

  /** The narrator, while this batch is being recorded. */
  get tell(): DataFusionNarrator | undefined {
    return this.recorder?.isOn ? this.narrator : undefined;
  }

  protected called(expr: Call, args: readonly Vector[], result: Vector, batch: Batch): void {
    this.tell?.called(expr, args, result, batch);
  }

  protected case(expr: Case, batch: Batch): Vector {
    return new CaseEvaluation(this, expr, batch).run();
  }

  protected logical(expr: Logical, batch: Batch): Vector {
    let left = this.evaluate(expr.args[0], batch);
    for (const pair of binaryCalls(expr)) left = this.connective(pair, left, batch);
    return left;
  }

  /** BinaryExpr's AND and OR. One NULL on the left rules out every shortcut. */
  private connective(pair: Call, left: Vector, batch: Batch): Vector {
    const isAnd = pair.operation.name === "AND";
    const all = firstRows(batch.rowCount);
    const open = selectWhere(left, isAnd ? IS_TRUE : IS_FALSE, all);
    const decided = selectWhere(left, isAnd ? IS_FALSE : IS_TRUE, all);
    const hasNull = open.count + decided.count < all.count;

    if (!hasNull && (open.count === 0 || decided.count === 0)) {
      this.tell?.shortCircuited(pair, left, open.count === 0, batch);
      return open.count === 0 ? left : this.evaluate(pair.args[1], batch);
    }
    if (hasNull || !isAnd || open.count / all.count > PRE_SELECTION_THRESHOLD) {
      return this.call(pair, [left, this.evaluate(pair.args[1], batch)], batch);
    }
    const few = takeRows(batch, open);
    this.tell?.preSelected(pair, batch, left, open, few);
    const parts = [
      { name: "right side", values: this.evaluate(pair.args[1], few), rows: open },
      { name: "the gaps", values: constantVector(BOOLEAN, false), rows: decided },
    ];
    const result = merge(BOOLEAN, all.count, parts);
    this.tell?.scattered(pair, parts, result, batch);
    return result;
  }
}
