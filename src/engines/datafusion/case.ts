/** CaseExpr. A branch runs on a filtered copy of the batch that holds only its rows, which is what makes CASE a guard. */
import { apply } from "../../kernels/apply.ts";
import { countCopy, merge, pick, take, VectorBuilder } from "../../kernels/move.ts";
import { IS_KNOWN, IS_NOT_TRUE, IS_TRUE, IS_UNKNOWN, selectWhere } from "../../kernels/select.ts";
import { builtIn, type Call, type Case, type Expr } from "../../sql/expression.ts";
import {
  constantVector,
  firstRows,
  listRows,
  type Rows,
  selectedRows,
  type Vector,
} from "../../table/vector.ts";
import { type Batch, takeRows, withOrigin } from "../shared/batch.ts";
import type { NamedPart } from "../shared/batch-pictures.ts";
import { type EvalMethod, evalMethodOf, type LookupTable } from "./eval-method.ts";
import type { Evaluator } from "./evaluator.ts";
import { type ProjectedCaseBody, project } from "./projection.ts";
import { ResultBuilder } from "./result-builder.ts";

/** The rows that no branch has claimed yet. */
interface Remainder {
  readonly batch: Batch;
  /** Their positions in the CASE's own batch. */
  readonly rows: Rows;
  /** A simple CASE's base, for the same rows. */
  readonly base?: Vector;
}

export class CaseEvaluation {
  constructor(
    private readonly evaluator: Evaluator,
    private readonly expr: Case,
    private readonly batch: Batch,
  ) {}

  private get tell() {
    return this.evaluator.tell?.cases;
  }

  run(): Vector {
    const method = evalMethodOf(this.expr);
    this.tell?.enter(this.expr, method, this.batch);
    const result = this.byMethod(method);
    this.tell?.leave();
    return result;
  }

  private byMethod(method: EvalMethod): Vector {
    switch (method.kind) {
      case "WithExprScalarLookupTable":
        return this.lookUp(method.base, method.table);
      case "InfallibleExprOrNull":
      case "ScalarOrScalar":
        return this.zip(method.kind);
      case "ExpressionOrExpression":
        return this.twoBranches(method);
      case "WithExpression":
      case "NoExpression":
        return this.loop(...this.projected(method));
    }
  }

  /** Projecting pays only if it leaves a column out. */
  private projected({ projection, body }: ProjectedCaseBody): [Case, Batch] {
    const { expr, batch } = this;
    if (projection.length === batch.columns.length) {
      this.tell?.skippedProjection(expr, batch);
      return [expr, batch];
    }
    const narrow = project(batch, projection);
    this.tell?.projected(expr, body, projection, batch, narrow);
    return [body, narrow];
  }

  private lookUp(baseExpr: Expr, table: LookupTable): Vector {
    const base = this.evaluator.evaluate(baseExpr, this.batch);
    const all = firstRows(base.isRepeating ? 1 : this.batch.rowCount);
    const found = apply(table.slotOf, [base], all);
    const slots = (found.values as Int32Array).subarray(0, all.count);
    for (const row of found.isNull ? listRows(selectWhere(found, IS_UNKNOWN, all)) : [])
      slots[row] = table.keys.length;
    const result = { ...take(table.values, selectedRows(slots)), isRepeating: base.isRepeating };
    this.tell?.lookedUp(this.expr, baseExpr, base, table, slots, result, this.batch);
    return result;
  }

  /** Neither side can fail or costs anything, so nothing is filtered. */
  private zip(kind: "InfallibleExprOrNull" | "ScalarOrScalar"): Vector {
    const { expr, batch, evaluator } = this;
    const [{ when, result }] = expr.branches;
    const all = firstRows(batch.rowCount);
    const mask = evaluator.evaluate(when, batch);
    const hits = selectWhere(mask, IS_TRUE, all);
    const ifTrue = evaluator.evaluate(result, batch);
    const ifNot = this.otherwise(expr, batch);

    let zipped = hits.count > 0 ? ifTrue : ifNot;
    if (kind === "ScalarOrScalar" || !mask.isRepeating) {
      zipped = new VectorBuilder(expr.type, all.count).copy(ifNot, all).copy(ifTrue, hits).finish();
      countCopy(all.count);
    }
    this.tell?.zipped(expr, kind, mask, ifTrue, hits, zipped, batch);
    return zipped;
  }

  private otherwise({ otherwise, type }: Case, batch: Batch): Vector {
    return otherwise ? this.evaluator.evaluate(otherwise, batch) : constantVector(type, null);
  }

  private twoBranches(method: ProjectedCaseBody): Vector {
    const { expr, batch } = this;
    const all = firstRows(batch.rowCount);
    const mask = this.evaluator.evaluate(expr.branches[0].when, batch);
    const hits = selectWhere(mask, IS_TRUE, all);
    if (hits.count === all.count || hits.count === 0) {
      this.tell?.unanimous(expr.branches[0].when, mask, hits, batch);
      if (hits.count > 0) return this.branch("THEN", expr.branches[0].result, batch);
      return expr.otherwise ? this.branch("ELSE", expr.otherwise, batch) : this.otherwise(expr, batch);
    }

    const [body, narrow] = this.projected(method);
    const side = (name: string, result: Expr, rows: Rows): NamedPart => {
      return { name, rows, values: this.branch(name, result, this.filter(name, result, narrow, mask, rows)) };
    };
    const parts = [side("THEN", body.branches[0].result, hits)];
    if (body.otherwise) parts.push(side("ELSE", body.otherwise, selectWhere(mask, IS_NOT_TRUE, all)));
    const merged = merge(expr.type, all.count, parts);
    this.tell?.merged(body.otherwise ? "merge" : "scatter", expr, parts, merged, batch);
    return merged;
  }

  private loop(body: Case, batch: Batch): Vector {
    const builder = new ResultBuilder(body.type, batch.rowCount);
    const claim = (name: string, result: Expr, from: Remainder, mask?: Vector, picked?: Rows): void => {
      const isAll = !mask || !picked || picked.count === from.rows.count;
      const input = isAll ? from.batch : this.filter(name, result, from.batch, mask, picked);
      builder.add({
        name,
        values: this.branch(name, result, input),
        rows: isAll ? from.rows : pick(from.rows, picked),
      });
    };
    const narrow = (from: Remainder, at: Expr, mask: Vector, kept: Rows): Remainder => {
      const rows = pick(from.rows, kept);
      const rest = withOrigin(takeRows(from.batch, kept), batch, rows);
      this.tell?.shrank(at, from.batch, mask, kept, rest);
      return { batch: rest, rows, base: from.base && take(from.base, kept) };
    };

    let remainder: Remainder | undefined = { batch, rows: firstRows(batch.rowCount) };
    if (body.base) {
      const base = this.evaluator.evaluate(body.base, batch);
      const nulls = selectWhere(base, IS_UNKNOWN, remainder.rows);
      remainder = { ...remainder, base };
      // A NULL base matches no WHEN, so those rows get their ELSE first.
      if (nulls.count > 0 && body.otherwise) claim("ELSE", body.otherwise, remainder, base, nulls);
      if (nulls.count === batch.rowCount) remainder = undefined;
      else if (nulls.count > 0)
        remainder = narrow(remainder, body.base, base, selectWhere(base, IS_KNOWN, remainder.rows));
    }
    for (let index = 0; remainder && index < body.branches.length; index++) {
      const { when, result } = body.branches[index];
      const open = firstRows(remainder.rows.count);
      const mask = this.mask(body, when, remainder);
      const hits = selectWhere(mask, IS_TRUE, open);
      if (hits.count === 0 || hits.count === open.count)
        this.tell?.unanimous(when, mask, hits, remainder.batch);
      if (hits.count === 0) continue;
      claim(`THEN ${index + 1}`, result, remainder, mask, hits);
      const isDone: boolean =
        hits.count === open.count || (index === body.branches.length - 1 && !body.otherwise);
      remainder = isDone ? undefined : narrow(remainder, when, mask, selectWhere(mask, IS_NOT_TRUE, open));
    }
    if (remainder && body.otherwise) claim("ELSE", body.otherwise, remainder);

    const result = builder.finish();
    this.tell?.finished(this.expr, builder, result, batch);
    return result;
  }

  private mask(body: Case, when: Expr, { batch, base }: Remainder): Vector {
    const value = this.evaluator.evaluate(when, batch);
    if (!body.base || !base) return value;
    const equals = equalities.get(when) ?? builtIn("=", [body.base, when], when.span);
    equalities.set(when, equals);
    return this.evaluator.call(equals, [base, value], batch);
  }

  private filter(role: string, user: Expr, batch: Batch, mask: Vector, rows: Rows): Batch {
    const filtered = takeRows(batch, rows);
    this.tell?.filtered(role, user, batch, mask, rows, filtered);
    return filtered;
  }

  private branch(role: string, expr: Expr, batch: Batch): Vector {
    const values = this.evaluator.evaluate(expr, batch);
    this.tell?.branched(role, expr, values, batch);
    return values;
  }
}

/** A simple CASE's `base = when`, built once for each WHEN. */
const equalities = new WeakMap<Expr, Call>();
