import { childrenOf, type Expr } from "../../sql/expression.ts";
import { printSql } from "../../sql/print.ts";
import { expressionsOf, type Pass } from "../../sql/query.ts";
import { readAs } from "../../table/table.ts";
import { sliceVector, vectorOf } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { code, say, strong } from "../../trace/sentence.ts";
import { MARK, type Notice, type Panel } from "../../trace/step.ts";
import { stripOf } from "../../trace/strips.ts";
import { formatLiteral } from "../../values/text-form.ts";
import type { Value } from "../../values/types.ts";
import type { BatchRange } from "../engine.ts";
import { wrappedAt } from "../shared/call.ts";
import { batchLabel, clauseNames, MOST_SHOWN, nameRange } from "../shared/steps.ts";

const MOST_NODES = 24;

/** One step per row, showing the value of each subexpression that the row reached. */
export class RowNarrator {
  private values = new Map<Expr, Value>();

  constructor(
    private readonly recorder: Recorder,
    private readonly pass: Pass,
    batch: BatchRange,
  ) {
    const lines = pass.table.columns.slice(0, MOST_SHOWN).map((column) => {
      const vector = sliceVector(readAs(column), batch.start, batch.start + batch.rowCount);
      return stripOf(column.name, vector, MARK.idle.repeat(batch.rowCount));
    });
    recorder.enter({
      op: "scan",
      title: "Row evaluator",
      label: batchLabel(batch),
      sentence: say`This evaluator has no vectors. It takes ${nameRange(batch)} ${strong("one at a time")}, and walks the whole expression tree for each.`,
      panels: [{ title: "t", subtitle: "what each column reads as", focus: true, lines }],
    });
  }

  evaluated(expr: Expr, value: Value): void {
    this.values.set(expr, value);
  }

  finishedRow(row: number, isKept: boolean): void {
    if (this.recorder.isOn) this.recordRow(row, isKept);
    this.values = new Map();
  }

  private recordRow(row: number, isKept: boolean): void {
    const { filter, outputs } = this.pass;
    const names = clauseNames(this.pass);
    const trees = expressionsOf(this.pass).map((expr, index) => ({ expr, name: names[index] }));
    const reached = trees.filter(
      ({ expr }) => this.values.has(expr) && (expr.kind !== "column" || expr === filter),
    );
    const last = outputs[outputs.length - 1];
    const lastValue = this.values.get(last.expr);
    const gives =
      lastValue === undefined
        ? []
        : say` ${code(last.name)} is ${code(formatLiteral(lastValue, last.expr.type))}.`;
    const truth = filter && this.values.get(filter) === null ? "UNKNOWN" : "FALSE";
    this.recorder.step({
      op: "row",
      title: "Row evaluator",
      label: `row ${row}${isKept ? "" : "  dropped"}`,
      span: (isKept ? last.expr : filter)?.span,
      sentence: isKept
        ? say`Row ${row} is ${strong("kept")}${filter ? ": WHERE is TRUE" : ""}.${gives}`
        : say`Row ${row} is ${strong("dropped")}: WHERE is ${truth}, and only TRUE passes.`,
      panels: reached.slice(0, MOST_SHOWN).map(({ expr, name }) => this.treePanel(name, expr, row)),
      notice: this.wrapped(row),
    });
  }

  private treePanel(title: string, root: Expr, row: number): Panel {
    const lines = [];
    const pending = [{ expr: root, depth: 0 }];
    for (let next = pending.pop(); next && lines.length < MOST_NODES; next = pending.pop()) {
      const { expr, depth } = next;
      const value = this.values.get(expr);
      const mark = value === undefined ? MARK.skipped : expr.kind === "column" ? MARK.read : MARK.written;
      const label = "\u2003".repeat(depth) + printSql(expr, 44);
      lines.push({ ...stripOf(label, vectorOf(expr.type, [value ?? null]), mark), hidesSkipped: true });
      const children =
        value === undefined ? [] : childrenOf(expr).filter((child) => child.kind !== "literal");
      for (const child of children.slice(0, MOST_NODES).toReversed())
        pending.push({ expr: child, depth: depth + 1 });
    }
    return { title, focus: true, rows: [row], lines };
  }

  private wrapped(row: number): Notice | undefined {
    for (const expr of this.values.keys()) {
      if (expr.kind !== "call") continue;
      const args = expr.args.map((arg) => this.values.get(arg) ?? null);
      const notice = wrappedAt(expr, args, row);
      if (notice) return notice;
    }
    return undefined;
  }
}
