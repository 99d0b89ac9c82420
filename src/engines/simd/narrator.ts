/** Puts the SIMD engine's masks, lanes and branches into words. */

import type { Accumulator } from "../../kernels/aggregate/fold.ts";
import type { Loop } from "../../kernels/compiler/loop.ts";
import { simdLoopOf } from "../../kernels/lanes.ts";
import type { Mask } from "../../kernels/select/mask.ts";
import type { Pass } from "../../plan/pass.ts";
import { expressionsOf } from "../../plan/pass.ts";
import type { Case, Expr, Logical } from "../../sql/expression.ts";
import { printSql, printWritten } from "../../sql/print.ts";
import type { Field } from "../../table/table.ts";
import type { Vector } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import type { Totals } from "../../trace/result-steps.ts";
import { allRows, code, nameRows, type Sentence, say, strong } from "../../trace/sentence.ts";
import { MARK, type Panel } from "../../trace/step.ts";
import type { BatchRange } from "../../trace/steps.ts";
import {
  codeLine,
  computing,
  describeResult,
  MAX_SHOWN,
  nameOf,
  nameRange,
  planPanels,
  quote,
  tableRowsOf,
} from "../../trace/steps.ts";
import { atRest, flowOf, marksOf, stripOf } from "../../trace/strips.ts";
import { INT } from "../../values/types.ts";
import { plural } from "../../values/wording.ts";
import { wrapNotice } from "../shared/call.ts";
import type { CompiledRun } from "./compiled-steps.ts";
import { CompiledStep } from "./compiled-steps.ts";
import type { ColumnTable, EntryTables } from "./entry-tables.ts";
import { SimdLoops } from "./loops.ts";
import { innerArithmetic } from "./numbering.ts";
import {
  type Application,
  bitStrip,
  callPanel,
  entryLines,
  maskedStrip,
  maskPanel,
  operandStrips,
} from "./pictures.ts";

const MAX_ENCLOSING = 2;

/** One branch of a CASE, and the rows that it won. */
export interface Claim {
  readonly role: "THEN" | "ELSE";
  readonly result: Expr;
  readonly values: Vector;
  readonly rows: Mask;
  /** Every slot started as this value, so nothing was stored. */
  readonly isFilled: boolean;
}

function truthName(truth: boolean): string {
  return truth ? "TRUE" : "FALSE";
}

export class SimdNarrator {
  /** The NOTs, ANDs, ORs and CASEs that the current step is inside, outermost first. */
  private readonly enclosing: Panel[] = [];
  /** The latest SIMD loop, which the step that packs its result shows again. */
  private latest?: { readonly expr: Expr; readonly panel: Panel };

  private readonly loops: SimdLoops;
  private unnumbered: ReadonlySet<Expr> = new Set();

  constructor(
    private readonly recorder: Recorder,
    private readonly tableRow: (slot: number) => number,
    private readonly isAutomatic: boolean,
  ) {
    this.loops = new SimdLoops(tableRow);
  }

  private name(rows: Mask): Sentence | string {
    const isWhole = rows.count === rows.length && rows.count > 2;
    return isWhole ? allRows(rows.count) : nameRows(tableRowsOf(rows, this.tableRow));
  }

  planned(written: Pass, planned: Pass, isCompiled: boolean, scanned?: readonly Vector[]): void {
    const narrow = written.input.fields.filter(
      ({ type }, index) => type.kind === "BIGINT" && scanned?.[index].values instanceof Int32Array,
    );
    const narrowing =
      narrow.length === 0
        ? []
        : say` Every value of ${code(narrow[0].name)}${narrow.length > 1 ? ` and of ${plural(narrow.length - 1, "other BIGINT column")}` : ""} fits ${strong("32 bits")}, so twice as many fit in one instruction.`;
    if (this.isAutomatic && !isCompiled) this.unnumbered = innerArithmetic(expressionsOf(planned));
    const compiling = isCompiled ? say` Each expression is ${strong("compiled")} into one loop.` : [];
    this.recorder.step({
      op: "plan",
      title: "SIMD plan",
      label: "plan",
      sentence: say`This engine never moves a row. A ${strong("mask")} of one bit per row says which still count, and each calculation runs over whole columns, several rows to an instruction, in its ${strong("lanes")}.${compiling}${narrowing}`,
      panels: planPanels(written, planned, "SIMD"),
    });
  }

  tabulated({ input }: Pass, tables: EntryTables): void {
    for (const [expr, table] of [...tables].slice(0, MAX_SHOWN)) {
      const { name } = input.fields[table.column];
      const { type, size } = table.domain;
      const isDays = type.kind === "DATE";
      const why = isDays
        ? say`whose dates all lie within ${plural(size, "day")}. So it is computed ${strong("once for each day")}`
        : say`whose different values are listed in a dictionary of ${plural(size, "entry", "entries")}. So it is computed ${strong("once for each entry")}`;
      this.recorder.step({
        op: "tabulate",
        title: isDays ? "Once per day" : "Once per dictionary entry",
        label: `prepare ${nameOf(expr)}`,
        alias: `tabulate ${printSql(expr)}`,
        span: expr.span,
        sentence: say`${quote(expr)} reads only ${code(name)}, ${why}, and once for NULL, however many rows there are.`,
        panels: [{ title: nameOf(expr), focus: true, lines: entryLines(table, MARK.written) }],
        loop: this.loops.tabulate(expr, table),
      });
    }
  }

  scanned(range: BatchRange, fields: readonly Field[], columns: readonly Vector[], all: Mask): void {
    const read = [...columns.keys()]
      .filter((index) => columns[index] && !fields[index].isInternal)
      .slice(0, MAX_SHOWN);
    const lines = read.map((index) =>
      stripOf(fields[index].name, columns[index], MARK.idle.repeat(all.length)),
    );
    this.recorder.enter({
      op: "scan",
      title: "A batch, and its mask",
      label: range.label(),
      sentence: say`The batch is ${nameRange(range)}, read where they lie. Every row still counts, so its mask starts with ${strong("a 1 for each")}.`,
      ...range.purpose,
      panels: [
        { title: "batch", subtitle: "views of the columns", isContext: true, lines },
        { ...maskPanel("mask", all, MARK.idle), focus: true },
      ],
    });
  }

  enterNot(expr: Expr, mask: Mask, wanted: boolean): void {
    const other = truthName(!wanted);
    const sentence = say`NOT is ${truthName(wanted)} where its condition is ${other}, so from here on we ${strong(`look for ${other} rows`)}. Finding the ${truthName(wanted)} rows and taking all the others would wrongly let UNKNOWN rows in.`;
    this.enter("NOT", `asks its condition for ${other} rows`, expr, mask, sentence);
  }

  enterConnective(expr: Logical, mask: Mask, wanted: boolean, needsAll: boolean): void {
    const truth = truthName(wanted);
    const sentence = needsAll
      ? say`${expr.operator} is ${truth} only where ${strong("every condition")} is ${truth}. So each clears some rows from the mask, and hands it to the next.`
      : say`${expr.operator} is ${truth} where ${strong("any condition")} is ${truth}. So each gets the rows that no earlier one took.`;
    this.enter(
      expr.operator,
      `${truth} where ${needsAll ? "every" : "any"} condition is`,
      expr,
      mask,
      sentence,
    );
  }

  enterCase(expr: Case, mask: Mask): void {
    const sentence = say`Each WHEN takes its rows out of the mask, and its THEN is computed ${strong("for just those rows")}. A branch that could fail never sees another's rows.`;
    this.enter("CASE", "each WHEN takes its rows", expr, mask, sentence);
  }

  private enter(op: string, subtitle: string, expr: Expr, mask: Mask, sentence: Sentence): void {
    const opened = maskPanel(op, mask, MARK.read);
    this.recorder.enter({
      op,
      title: `${op} under a mask`,
      label: op,
      span: expr.span,
      sentence,
      panels: this.inContext({
        ...opened,
        subtitle,
        focus: true,
        lines: [codeLine("SQL", expr, MARK.read), ...opened.lines],
      }),
    });
    this.enclosing.push({ title: op, subtitle, lines: [bitStrip("mask in", mask, MARK.idle)] });
  }

  /** The panels, under the nearest enclosing ones. */
  private inContext(...panels: Panel[]): Panel[] {
    const above = this.enclosing.slice(-MAX_ENCLOSING);
    return [...above, ...panels].map((panel, index) => ({ ...panel, indent: Math.min(index, above.length) }));
  }

  leave(before: Mask, after: Mask): void {
    this.enclosing.pop();
    this.recorder.leave(`${before.count} → ${after.count}`);
  }

  leaveCase(): void {
    this.enclosing.pop();
    this.recorder.leave();
  }

  called(application: Application, ran?: Loop): void {
    const { written: expr, args, result, mask } = application;
    const simd = ran && !result.isRepeating ? simdLoopOf(ran) : undefined;
    const once = result.isRepeating ? "Once for all rows" : "One row at a time";
    const operands = operandStrips(expr.args, args, mask, simd?.lanes);
    const panel = callPanel(application, operands, simd?.lanes);
    this.latest = simd && { expr, panel: atRest(panel) };
    const written = maskedStrip("result", result, mask, MARK.written, simd ? MARK.stale : MARK.skipped);
    const whole = {
      ...panel,
      focus: true,
      lines: [bitStrip("mask in", mask, MARK.idle), ...panel.lines, written],
    };
    this.recorder.step({
      op: simd ? "lanes" : "walk",
      title: simd ? simd.instructions.join(", ") : once,
      ...computing(expr),
      sentence: say`${quote(expr)} ${describeLoop(result, mask, simd?.lanes)}${describeResult(result, mask, this.tableRow)}`,
      panels: this.inContext(whole),
      loop: this.loops.call(application, whole, operands, simd?.lanes),
      notice: wrapNotice(expr, args, mask, this.tableRow),
      ...(this.unnumbered.has(expr) && { numbering: { count: 0 } }),
    });
  }

  compiled(run: CompiledRun, result: Vector, deferred?: Mask): void {
    const decided = deferred ? run.mask.without(deferred) : run.mask;
    const step = new CompiledStep(run, this.tableRow).storing(
      result,
      decided,
      deferred && this.name(deferred),
    );
    this.latest = undefined;
    this.recorder.step(step);
  }

  folded(run: CompiledRun, after: Accumulator, before: Totals): void {
    this.recorder.step(new CompiledStep(run, this.tableRow).folding(after, before));
  }

  lookedUp(expr: Expr, table: ColumnTable, column: Vector, result: Vector, mask: Mask): void {
    const isDays = table.domain.type.kind === "DATE";
    const how = isDays
      ? say`No calendar is needed for ${quote(expr)}. Each row's code is its number of days after the column's first, and it ${strong("looks up the answer")} prepared for that.`
      : say`No text is read for ${quote(expr)}. Each row stores a code, its value's number in the dictionary, and ${strong("looks up the answer")} prepared for that.`;
    const values = (column.values as Int32Array).map((value) => value - table.domain.first);
    const codes = maskedStrip("codes", { ...column, type: INT, values }, mask, MARK.read, MARK.stale);
    const answers = maskedStrip("result", result, mask, MARK.written, MARK.stale);
    const lines = [...entryLines(table, MARK.read), codes, answers];
    this.recorder.step({
      op: "lookUp",
      title: isDays ? "Day lookup" : "Dictionary lookup",
      ...computing(expr),
      sentence: say`${how}${describeResult(result, mask, this.tableRow)}`,
      panels: this.inContext({ title: nameOf(expr), focus: true, lines }),
      loop: this.loops.lookUp(codes, answers, mask),
    });
  }

  packed(expr: Expr, truth: Vector, mask: Mask, wanted: boolean, rows: Mask): void {
    const lanes = this.latest?.expr === expr ? [this.latest.panel] : [];
    const before = [
      bitStrip("mask in", mask, MARK.read),
      maskedStrip("truth", truth, mask, MARK.read, MARK.stale),
    ];
    const how = truth.isRepeating
      ? say`${quote(expr)} is the same for every row, so ${strong("one test")} keeps or clears the whole mask.`
      : say`Keep the rows where ${quote(expr)} is ${truthName(wanted)}. Each answer becomes ${strong("one bit")}, and many bits at once are ANDed with the mask.`;
    const panel = {
      ...maskPanel("mask", rows, MARK.written, before),
      subtitle: `keeps ${truthName(wanted)} rows`,
    };
    this.recorder.step({
      op: "bitmask",
      title: truth.isRepeating ? "One test" : "i8x16.eq, i64.and",
      label: `keep ${truthName(wanted)}`,
      outcome: `${mask.count} → ${rows.count}`,
      span: expr.span,
      sentence: say`${how} That leaves ${strong(this.name(rows))}.`,
      panels: this.inContext(...lanes, panel),
      loop: this.loops.pack(panel, wanted, truth.isRepeating),
      isSignature: lanes.length > 0,
    });
  }

  united(expr: Logical, mask: Mask, wanted: boolean, open: Mask, rows: Mask): void {
    const before = [bitStrip("mask in", mask, MARK.read), bitStrip("not taken", open, MARK.read)];
    const panel = maskPanel("mask", rows, MARK.written, before);
    this.recorder.step({
      op: "unite",
      title: "i64.xor, i64.and",
      label: "put them together",
      outcome: plural(rows.count, "row"),
      span: expr.span,
      sentence: say`Clearing the rows that no condition took leaves those where ${expr.operator} is ${truthName(wanted)}: ${strong(this.name(rows))}.`,
      panels: [panel],
      loop: this.loops.clear(panel),
    });
  }

  filtered(clause: string, condition: Expr, mask: Mask, kept: Mask): void {
    this.recorder.step({
      op: "filter",
      title: clause,
      label: clause,
      outcome: `${mask.count} → ${plural(kept.count, "row")}`,
      span: condition.span,
      sentence: say`${clause} keeps ${this.name(kept)}. ${strong("Nothing is copied")}: the mask alone says which rows matter from here on.`,
      panels: [maskPanel("mask", kept, MARK.written, [bitStrip("mask in", mask, MARK.read)])],
    });
  }

  skipped(result: Expr, hits: Mask): void {
    this.recorder.step({
      op: "skip",
      title: "Lazy branch",
      label: `skip THEN ${nameOf(result)}`,
      alias: `skip THEN ${printSql(result)}`,
      minor: "no change",
      span: result.span,
      sentence: say`This WHEN took no row, so ${quote(result)} is ${strong("not computed")} for this batch.`,
      panels: [{ ...maskPanel("THEN's mask", hits, MARK.read), focus: true }],
    });
  }

  claimed({ role, result, values, rows, isFilled }: Claim, output: Vector, mask: Mask, open: Mask): void {
    const marks = marksOf(
      mask.length,
      MARK.skipped,
      [mask, MARK.idle],
      [open, MARK.skipped],
      [rows, MARK.written],
    );
    const branch: Panel = {
      title: `${role} ${printWritten(result, 40)}`,
      lines: [
        bitStrip("mask", rows, MARK.idle),
        maskedStrip("values", values, rows, MARK.read, MARK.skipped, "branch"),
      ],
    };
    const written = { ...stripOf("values", output, marks, "case"), hidesSkipped: true };
    const left =
      open.count === 0
        ? "Every row now has its value."
        : say`That leaves ${this.name(open)} without a value.`;
    this.recorder.step({
      op: "store",
      title: isFilled ? "Filled in advance" : "Masked store",
      label: `${role} ${printWritten(result, 60)}`,
      alias: `${role} ${printSql(result)}`,
      span: result.span,
      sentence: isFilled
        ? say`Every row's answer ${strong("started as")} ${quote(result)}, and no branch wrote over it in ${this.name(rows)}. ${left}`
        : say`${quote(result)} is stored ${strong("only where its mask has a 1")}: ${this.name(rows)}. ${left}`,
      panels: [branch, { title: "CASE", focus: true, lines: [written] }],
      flows: [flowOf("branch", rows, "case", rows)],
      loop: this.loops.claim(branch, written, rows),
    });
  }
}

function describeLoop(result: Vector, mask: Mask, lanes?: number): Sentence {
  if (result.isRepeating) return say`is the same for every row, so it is ${strong("computed once")}.`;
  if (lanes === undefined) {
    return mask.isFull
      ? say`cannot do several rows at once here, so it takes the rows ${strong("one at a time")}.`
      : say`visits ${strong("only the rows in the mask")}, one at a time, so it sees ${plural(mask.count, "row")} of ${mask.length}.`;
  }
  const spare = mask.isFull ? "" : " It cannot fail, so rows outside the mask are computed too, and ignored.";
  return say`is computed for ${strong(`${lanes} rows per instruction`)}, one in each lane.${spare}`;
}
