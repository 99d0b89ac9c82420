import type { Accumulator } from "../../kernels/aggregate/fold.ts";
import { exactly } from "../../kernels/compiler/exact.ts";
import type { Loop } from "../../kernels/compiler/loop.ts";
import type { Hints } from "../../kernels/compute/apply.ts";
import { ranInBlocks } from "../../kernels/lanes.ts";
import type { Arena } from "../../kernels/memory/arena.ts";
import { countCopy, VectorBuilder } from "../../kernels/move/move.ts";
import type { Mask } from "../../kernels/select/mask.ts";
import {
  type Call,
  type Case,
  type Expr,
  type Literal,
  type Logical,
  operandOf,
} from "../../sql/expression.ts";
import type { Slots } from "../../table/layout.ts";
import { constantVector, firstRows, type Vector } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import type { RoutingLog } from "../../trace/routing/log.ts";
import { work } from "../../trace/work.ts";
import { memoized } from "../../values/memoized.ts";
import { applyCall, type Site } from "../shared/call.ts";
import { binaryCalls, notLowered } from "../shared/rewrites.ts";
import { planCase } from "./case-plan.ts";
import type { ColumnTable } from "./entry-tables.ts";
import { lookUpEntries, noteDecisions } from "./entry-tables.ts";
import type { Analysis } from "./facts.ts";
import { SimdNarrator } from "./narrator.ts";

const MAX_REMEMBERED = 64;

export interface Batch {
  readonly columns: readonly Vector[];
  /** For a stored dictionary column: each row's place among the entries, ready made. */
  readonly numbers: readonly Slots[];
  readonly start: number;
  readonly rowCount: number;
}

/**
 * Evaluates expressions over one batch at a time, with a loop for each operator. Every vector has a
 * slot for each of the batch's rows, wanted or not.
 */
export class Evaluator implements Site {
  readonly recorder?: Recorder;
  protected readonly planOf = memoized((expr: Case) => planCase(expr, this.analysis.layoutOf(expr)));
  protected batch: Batch = { columns: [], numbers: [], start: 0, rowCount: 0 };
  private readonly shared = new Map<number, Vector>();
  private readonly constants = new WeakMap<Literal, Vector>();
  private readonly binaryCalls = memoized(binaryCalls);
  private readonly hintsOf = memoized((expr: Call) => this.hintsFor(expr));
  /** This batch's calls so far. A rewrite may use one operand several times, as a simple CASE does its base. */
  private readonly computed = new Map<Call, { readonly result: Vector; readonly mask: Mask }>();
  private readonly narrator?: SimdNarrator;
  /** The loop that the latest call ran as, if it did. */
  private latest?: Loop;

  constructor(
    readonly arena: Arena,
    readonly analysis: Analysis,
    watch?: { readonly recorder: Recorder; readonly fusion: string },
  ) {
    this.recorder = watch?.recorder;
    this.narrator = watch && new SimdNarrator(watch.recorder, this.tableRow, watch.fusion === "auto");
  }

  readonly tableRow = (slot: number): number => this.batch.start + slot;

  get scanned(): number {
    return this.batch.rowCount;
  }

  /** The narrator, while this batch is being recorded. */
  get tell(): SimdNarrator | undefined {
    return this.recorder?.isOn ? this.narrator : undefined;
  }

  protected get routing(): RoutingLog | undefined {
    return this.recorder?.routing;
  }

  load(batch: Batch): void {
    this.batch = batch;
    this.computed.clear();
  }

  /** Only a compiled loop adds up what it computes. Here that is left to the aggregate. */
  fold(_expr: Expr, _mask: Mask, _accumulator: Accumulator): boolean {
    return false;
  }

  protected isLookedUp(expr: Expr): boolean {
    return this.analysis.tables.has(expr);
  }

  /** The expression's value, which means something only at the mask's rows. A call may write it straight into `output`. */
  evaluate(expr: Expr, mask: Mask, output?: VectorBuilder): Vector {
    const table = this.analysis.tables.get(expr);
    if (table) return this.lookUp(expr, table, mask);
    switch (expr.kind) {
      case "column":
        return this.batch.columns[expr.index];
      case "literal":
        return this.constant(expr);
      case "call":
        return this.callOnce(expr, mask, output);
      case "logical":
        return this.logical(expr, mask);
      case "case":
        return this.case(expr, mask);
      case "sequence":
        for (const step of expr.args) this.shared.set(expr.id, this.evaluate(step, mask));
        return this.shared.get(expr.id) as Vector;
      case "shared":
        return this.shared.get(expr.id) as Vector;
      default:
        throw notLowered(expr);
    }
  }

  /** The mask's rows where the condition is TRUE, or where it is FALSE. An UNKNOWN row is never among them. */
  select(condition: Expr, mask: Mask, wanted: boolean): Mask {
    const rows = this.narrow(condition, mask, wanted);
    if (wanted) this.routing?.selected(condition, mask, rows, this.tableRow);
    return rows;
  }

  protected narrow(condition: Expr, mask: Mask, wanted: boolean): Mask {
    const isLookedUp = this.isLookedUp(condition);
    if (condition.kind === "logical" && !isLookedUp) return this.connect(condition, mask, wanted);
    const negated = isLookedUp ? undefined : operandOf(condition, "NOT");
    if (negated) {
      this.tell?.enterNot(condition, mask, wanted);
      const rows = this.select(negated, mask, !wanted);
      this.tell?.leave(mask, rows);
      return rows;
    }
    return this.pack(condition, this.evaluate(condition, mask), mask, wanted);
  }

  protected pack(condition: Expr, truth: Vector, mask: Mask, wanted: boolean): Mask {
    this.routing?.computed(condition, truth, mask, this.tableRow);
    const rows = mask.where(truth, wanted);
    work.kernelCalls++;
    this.tell?.packed(condition, truth, mask, wanted, rows);
    return rows;
  }

  /** AND is TRUE, and OR is FALSE, only if every operand is. The other way round, one operand is enough. */
  private connect(expr: Logical, mask: Mask, wanted: boolean): Mask {
    const needsAll = wanted === (expr.operator === "AND");
    this.tell?.enterConnective(expr, mask, wanted, needsAll);
    let open = mask;
    for (const operand of expr.args) {
      if (open.count === 0) break;
      const found = this.select(operand, open, wanted);
      open = needsAll ? found : open.without(found);
    }
    const rows = needsAll ? open : mask.without(open);
    if (!needsAll) this.tell?.united(expr, mask, wanted, open, rows);
    this.tell?.leave(mask, rows);
    return rows;
  }

  private callOnce(expr: Call, mask: Mask, output?: VectorBuilder): Vector {
    const known = this.computed.get(expr);
    if (known && mask.without(known.mask).count === 0) return known.result;
    const args = expr.args.map((arg) => this.evaluate(arg, mask));
    const result = this.call(expr, args, mask, output);
    // Holding on to every result would keep a long expression's vectors from being collected.
    if (this.computed.size >= MAX_REMEMBERED) this.computed.delete(this.computed.keys().next().value as Call);
    this.computed.set(expr, { result, mask });
    return result;
  }

  private call(expr: Call, args: readonly Vector[], mask: Mask, output?: VectorBuilder): Vector {
    const operands = args.map((arg) => mask.simplify(arg));
    const into = output?.buffersFor(expr.operation, operands);
    this.latest = undefined;
    const result = applyCall(expr, operands, mask, this, into, this.hintsOf(expr));
    if (ranInBlocks(this.latest) && !result.isRepeating) countSpareLanes(operands, mask);
    this.tell?.called({ written: expr, args, result, mask }, this.latest);
    return result;
  }

  private hintsFor(expr: Call): Hints {
    const { ranges, layoutOf } = this.analysis;
    const proof = ranges && { magnitudes: expr.args.map(ranges), shortcut: exactly };
    const onLoop = (loop: Loop) => {
      this.latest = loop;
    };
    return { layout: layoutOf(expr), proof, onLoop };
  }

  /** As a value, AND or OR must tell UNKNOWN from the rest. A row that is decided skips the later operands. */
  private logical(expr: Logical, mask: Mask): Vector {
    let left = this.evaluate(expr.args[0], mask);
    for (const pair of this.binaryCalls(expr)) {
      const open = mask.without(mask.where(left, expr.operator === "OR"));
      if (open.count === 0) break;
      left = this.call(pair, [left, this.evaluate(pair.args[1], open)], mask);
    }
    return left;
  }

  private case(expr: Case, mask: Mask): Vector {
    const plan = this.planOf(expr);
    const { otherwise, constants, filler } = plan;
    const output = new VectorBuilder(this.arena, expr.type, mask.length, plan.layout);
    if (filler) output.copy(filler, firstRows(mask.length));
    let open = mask;
    const claim = (role: "THEN" | "ELSE", result: Expr, rows: Mask) => {
      const values = constants.get(result) ?? this.evaluate(result, rows, output);
      const isFilled = role === "ELSE" && filler !== undefined;
      if (!isFilled && !output.holds(values)) {
        output.claim(values, rows);
        countCopy(rows.count);
      }
      open = open.without(rows);
      this.tell?.claimed({ role, result, values, rows, isFilled }, output.finish(), mask, open);
    };

    this.tell?.enterCase(expr, mask);
    this.routing?.entered(expr, mask, this.tableRow);
    for (const { when, result } of expr.branches) {
      if (open.count === 0) break;
      const hits = this.select(when, open, true);
      if (hits.count > 0) claim("THEN", result, hits);
      else this.tell?.skipped(result, hits);
    }
    if (open.count > 0) claim("ELSE", otherwise, open);
    this.tell?.leaveCase();
    return output.finish();
  }

  private lookUp(expr: Expr, table: ColumnTable, mask: Mask): Vector {
    const { columns, numbers } = this.batch;
    const column = columns[table.column];
    const layout = this.analysis.layoutOf(expr);
    const result = lookUpEntries(this.arena, table, column, layout, mask, numbers[table.column]);
    if (this.routing) noteDecisions(this.routing, expr, column, mask, this.tableRow);
    this.tell?.lookedUp(expr, table, column, result, mask);
    return result;
  }

  private constant(expr: Literal): Vector {
    const constant = this.constants.get(expr) ?? constantVector(expr.type, expr.value);
    this.constants.set(expr, constant);
    return constant;
  }
}

/** A SIMD loop also computes the rows outside the mask. */
function countSpareLanes(operands: readonly Vector[], { length, count }: Mask): void {
  const spare = length - count;
  work.cellsRead += spare * operands.filter(({ isRepeating }) => !isRepeating).length;
  work.cellsWritten += spare;
  work.rowsSkipped -= spare;
}
