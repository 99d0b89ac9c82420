/**
 * Runs each expression as one compiled loop. What cannot be compiled is taken apart by the vectorized
 * evaluator, whose parts come back here. So are the few rows that a loop defers, such as one that fails.
 */

import { type Accumulator, FoldLoop } from "../../kernels/aggregate/fold.ts";
import type { Formula } from "../../kernels/compiler/calls.ts";
import { FALSE } from "../../kernels/compiler/ir.ts";
import { nullFlagsAt, ResultLoop } from "../../kernels/compiler/vector-loop.ts";
import { dirtySlots } from "../../kernels/memory/arena.ts";
import { VectorBuilder } from "../../kernels/move/move.ts";
import type { Mask } from "../../kernels/select/mask.ts";
import { canFail } from "../../sql/evaluate.ts";
import { builtIn, type Expr, type Logical, logical, operandOf } from "../../sql/expression.ts";
import { firstRows, sliceVector, type Vector } from "../../table/vector.ts";
import { countLoop } from "../../trace/work.ts";
import { memoized } from "../../values/memoized.ts";
import { type Compilation, compilationOf } from "./compilation.ts";
import { Evaluator } from "./evaluator.ts";

export class CompilingEvaluator extends Evaluator {
  private isDeciding = false;
  private readonly compilationOf = memoized((expr: Expr) =>
    compilationOf(expr, this.analysis, this.planOf, (input) => this.isLikelyNullable(input)),
  );
  private readonly regrouped = memoized((expr: Logical) => this.regroup(expr));
  /** A filter needs no NULL flags, only where its condition is TRUE. */
  private readonly testOf = memoized((condition: Expr) => builtIn("IS TRUE", [condition], condition.span));

  /** A compiled loop has no routes for rows to take. */
  protected override get routing(): undefined {
    return undefined;
  }

  override evaluate(expr: Expr, mask: Mask, output?: VectorBuilder): Vector {
    return this.run(expr, expr, mask) ?? super.evaluate(expr, mask, output);
  }

  protected override narrow(condition: Expr, mask: Mask, wanted: boolean): Mask {
    const test = this.isDeciding ? undefined : this.compilationOf(this.testOf(condition));
    if (!test || test.inputs.includes(condition)) return super.narrow(this.simplest(condition), mask, wanted);
    const isConnective = condition.kind === "logical" || operandOf(condition, "NOT") !== undefined;
    const isOneLoop = wanted && (!isConnective || this.isCheap(condition));
    const truth = isOneLoop ? this.run(this.testOf(condition), condition, mask) : undefined;
    return truth
      ? this.pack(condition, truth, mask, true)
      : super.narrow(this.simplest(condition), mask, wanted);
  }

  /** False, with nothing added, unless one loop can compute the expression and add it up. */
  override fold(expr: Expr, mask: Mask, accumulator: Accumulator): boolean {
    const { aggregation } = accumulator;
    const compilation = aggregation.param.kind === "NULL" ? undefined : this.compilationOf(expr);
    const inputs = compilation && !compilation.labels && this.inputsOf(compilation, mask);
    if (!inputs) return false;
    const { loop, translation } = compilation.loopFor(
      inputs,
      accumulator,
      (formula) => new FoldLoop(inputs.length, aggregation, formula),
    );
    const before = { count: accumulator.count, total: accumulator.total };
    const left = accumulator.addComputed(this.arena, loop, inputs, mask);
    if (!left) return false;
    if (left.count > 0) {
      const deferred = mask.only(left);
      accumulator.addVector(this.arena, this.decide(expr, deferred), deferred);
    }
    countLoop(inputs.length * mask.count, 0);
    this.tell?.folded({ written: expr, translation, inputs, loop: loop.loop, mask }, accumulator, before);
    return true;
  }

  /** `expr` computes what the user has `written`. */
  private run(expr: Expr, written: Expr, mask: Mask): Vector | undefined {
    const compilation = this.isDeciding ? undefined : this.compilationOf(expr);
    // Storing a choice among texts is left to masks, which move their codes and copy no bytes.
    const isChoice = expr.kind === "case" && expr.type.kind === "VARCHAR" && !compilation?.labels;
    const inputs = compilation && !isChoice && this.inputsOf(compilation, mask);
    if (!inputs) return undefined;
    const { arena } = this;
    const { type } = expr;
    const { loop, translation } = compilation.loopFor(inputs, "store", (formula) => {
      const hasFlags = flagsOf(formula, inputs) === "own";
      return new ResultLoop(inputs.length, type, formula, { isFresh: true, hasFlags });
    });
    const flags = flagsOf(translation, inputs);
    const layout = compilation.labels ? "i8" : this.analysis.layoutOf(expr);
    const values = dirtySlots(arena, layout, mask.length);
    const own = flags === "own" ? arena.allocate(Uint8Array, mask.length) : null;
    const ran = loop.store(arena, inputs, { values, isNull: own, isFresh: true, mayBorrow: true }, mask);
    if (!ran) return undefined;

    const dictionary = compilation.labels ?? ran.dictionary;
    const result: Vector = {
      type,
      values,
      isNull: flags === "own" ? own : flags,
      isRepeating: false,
      dictionary,
    };
    const deferred = ran.deferred.count > 0 ? mask.only(ran.deferred) : undefined;
    countLoop(inputs.length * mask.count, mask.count);
    this.tell?.compiled({ written, translation, inputs, loop: loop.loop, mask }, result, deferred);
    if (!deferred) return result;
    const decided = this.decide(expr, deferred);
    const merged = new VectorBuilder(arena, type, mask.length, layout).copy(result, firstRows(mask.length));
    return merged.copy(decided, deferred).finish();
  }

  private decide(expr: Expr, rows: Mask): Vector {
    this.isDeciding = true;
    try {
      return this.evaluate(expr, rows);
    } finally {
      this.isDeciding = false;
    }
  }

  /** Undefined if they all repeat: the vectorized evaluator then computes one row for all. */
  private inputsOf({ inputs }: Compilation, mask: Mask): Vector[] | undefined {
    const vectors = inputs.map((input) => mask.simplify(this.inputOf(input, mask)));
    return vectors.some(({ isRepeating }) => !isRepeating) ? vectors : undefined;
  }

  private isLikelyNullable(input: Expr): boolean {
    if (input.kind === "column") return this.batch.columns[input.index].isNull !== null;
    return this.analysis.tables.get(input)?.nulls !== "none";
  }

  private inputOf(expr: Expr, mask: Mask): Vector {
    const vector = super.evaluate(expr, mask);
    const shorter = expr.kind === "column" && this.analysis.shortened?.[expr.index];
    const { start, rowCount } = this.batch;
    return shorter ? { ...sliceVector(shorter, start, start + rowCount), isNull: vector.isNull } : vector;
  }

  /** Computing it for every row costs less than finding out which rows need it. */
  private isCheap(condition: Expr): boolean {
    const isAtHand = (expr: Expr) =>
      expr.kind === "column" || expr.kind === "shared" || this.isLookedUp(expr);
    const test = this.compilationOf(this.testOf(condition));
    return test?.hasLanes === true && test.inputs.every(isAtHand);
  }

  private simplest(condition: Expr): Expr {
    return condition.kind === "logical" && !this.isDeciding && !this.isLookedUp(condition)
      ? this.regrouped(condition)
      : condition;
  }

  /** The cheap operands go first, as one, and leave fewer rows for the others. None that can fail passes its guard. */
  private regroup(expr: Logical): Expr {
    const [cheap, others]: Expr[][] = [[], []];
    for (const operand of expr.args) {
      const mayGoFirst = this.isCheap(operand) && (others.length === 0 || !canFail(operand));
      (mayGoFirst ? cheap : others).push(operand);
    }
    if (cheap.length === 0 || others.length === 0) return expr;
    const span = { start: cheap[0].span.start, end: cheap[cheap.length - 1].span.end };
    return logical(expr.operator, [logical(expr.operator, cheap, span), ...others], expr.span);
  }
}

/** A result that is NULL just where one input is can share that input's flags. */
function flagsOf({ result: { isNull } }: Formula, inputs: readonly Vector[]): Uint8Array | null | "own" {
  if (isNull === FALSE) return null;
  return (isNull.kind === "input" && nullFlagsAt(inputs, isNull.operand)) || "own";
}
