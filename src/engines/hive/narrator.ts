/** Puts what the Hive engine just did into words. It only reads the batch. */
import { copyRows, difference, union } from "../../kernels/row-sets.ts";
import { IS_UNKNOWN, selectWhere } from "../../kernels/select.ts";
import { type Call, type Case, type Expr, literal } from "../../sql/expression.ts";
import { type Layout, printSql } from "../../sql/print.ts";
import type { Pass } from "../../sql/query.ts";
import { firstRows, type Rows, type Vector } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { allRows, code, nameRows, type Sentence, say, strong } from "../../trace/sentence.ts";
import { type Flow, MARK, type StepDraft } from "../../trace/step.ts";
import { flowOf, maskStrip } from "../../trace/strips.ts";
import { listOf, plural } from "../../values/wording.ts";
import type { BatchRange } from "../engine.ts";
import { wrapNotice } from "../shared/call.ts";
import {
  batchLabel,
  codeLine,
  describeResult,
  MOST_SHOWN,
  nameRange,
  planPanels,
  quote,
  tableRowsOf,
} from "../shared/steps.ts";
import { callClass, ifClass, lazyIfClass } from "./class-names.ts";
import { columnsToFlatten } from "./conditionals.ts";
import { loopNote, nullsNote, withFooter } from "./loop-notes.ts";
import { Pictures, stripId, type Use } from "./pictures.ts";
import type {
  ColumnInput,
  EagerIf,
  Filter,
  Input,
  Instruction,
  LazyLevel,
  Plan,
  SelectTest,
} from "./plan.ts";
import type { Runtime } from "./runtime.ts";

const NO_ROWS = firstRows(0);

/** CASE as nested IFs. */
function ifNotation(expr: Expr): Layout | undefined {
  if (expr.kind !== "case") return undefined;
  const [{ when, result }, ...rest] = expr.branches;
  const otherwise =
    rest.length > 0 ? { ...expr, branches: rest } : (expr.otherwise ?? literal(null, expr.type, expr.span));
  return [{ kind: "marked", text: "IF" }, "(", when, ", ", result, ", ", otherwise, ")"];
}

export function planStep(pass: Pass, { lowered, scratchTypes }: Plan): StepDraft {
  const scratch = plural(scratchTypes.length, "scratch column");
  return {
    op: "vectorize",
    title: "VectorizationContext",
    label: "plan",
    sentence:
      scratchTypes.length === 0
        ? say`Hive turns each operator into a loop over columns. This query computes no column, so it needs ${strong("no scratch column")}.`
        : say`Hive turns each operator into a loop that writes one column. This query needs ${strong(scratch)}, which every batch reuses.`,
    panels: planPanels(pass, lowered, "Hive", ifNotation),
  };
}

const KEPT: Readonly<Record<SelectTest, string>> = {
  IsTrue: "TRUE",
  IsFalse: "FALSE",
  IsNull: "NULL",
  IsNotNull: "not NULL",
};

export class HiveNarrator {
  private readonly pictures: Pictures;
  /** The rows written so far, for outputs that are filled in parts. */
  private readonly filled = new Map<ColumnInput, Rows>();

  constructor(
    private readonly recorder: Recorder,
    private readonly runtime: Runtime,
    pass: Pass,
    plan: Plan,
    range: BatchRange,
  ) {
    const computed = plan.outputs.map(({ result }, index) => [result, pass.outputs[index].name] as const);
    this.pictures = new Pictures(runtime, new Map(computed.filter(([{ expr }]) => expr.kind !== "column")));
    this.scanned(range);
  }

  leave(): void {
    this.recorder.leave();
  }

  copyLive(): Rows {
    const { live } = this.runtime;
    return live.selection ? copyRows(live) : live;
  }

  private scanned(range: BatchRange): void {
    const { table, included } = this.runtime;
    const span = { start: 0, end: 0 };
    const inputs = included.slice(0, MOST_SHOWN).map((index): ColumnInput => {
      const { name, type } = table.columns[index];
      return { kind: "column", index, expr: { kind: "column", index, name, type, span } };
    });
    const repeating = inputs.filter((input) => this.runtime.column(input).isRepeating);
    const aside =
      repeating.length > 0
        ? say` ${this.names(repeating)} ${repeating.length === 1 ? "repeats" : "repeat"}, so every row reads slot 0.`
        : [];
    this.recorder.enter({
      op: "nextBatch",
      title: "VectorizedRowBatch",
      label: batchLabel(range),
      sentence: say`Hive loads ${nameRange(range)} into one ${strong("ColumnVector")} per column.${aside}`,
      panels: [this.pictures.batch(), ...this.pictures.columns(inputs, () => ({}))],
    });
  }

  enterWhere({ expr }: Filter): void {
    this.recorder.enter({
      op: "filter",
      title: "VectorFilterOperator",
      label: "WHERE",
      span: expr.span,
      sentence: say`WHERE never moves a value. It drops rows by shortening the batch's ${strong("selected")} array, and later loops visit only what is left.`,
      panels: [
        { title: "WHERE", focus: true, lines: [codeLine("condition", expr, MARK.idle, ifNotation)] },
        this.pictures.batch(),
      ],
    });
  }

  leaveWhere(): void {
    this.recorder.leave(`${this.runtime.scanned} → ${plural(this.runtime.batch.size, "row")}`);
  }

  enterConnective({ kind, expr }: Filter): void {
    this.recorder.enter({
      op: kind === "AND" ? "FilterExprAndExpr" : "FilterExprOrExpr",
      title: kind === "AND" ? "FilterExprAndExpr" : "FilterExprOrExpr",
      label: kind,
      span: expr.span,
      sentence:
        kind === "AND"
          ? say`AND runs its children in turn. Each sees ${strong("only the rows that passed")} the ones before it.`
          : say`OR gives each child ${strong("only the rows still rejected")}, and stops when there are none.`,
      panels: [this.pictures.batch()],
    });
  }

  merged({ expr }: Filter, before: Rows): void {
    this.recorder.step({
      op: "merge",
      title: "FilterExprOrExpr",
      label: `merge  ${before.count} → ${this.runtime.batch.size}`,
      span: expr.span,
      sentence: say`OR merges what its children accepted back into row order: ${strong(this.rows(this.runtime.live))}.`,
      panels: [this.pictures.batch(before)],
    });
  }

  filtered(
    filter: Extract<Filter, { kind: "compare" | "select" }>,
    inputs: readonly Input[],
    truth: Vector,
    before: Rows,
  ): void {
    const { live } = this.runtime;
    const className =
      filter.kind === "select"
        ? `SelectColumn${filter.test}`
        : `Filter${callClass(filter.expr, inputs) ?? "Expression"}`;
    const subject = filter.kind === "select" ? filter.operand.result.expr : filter.expr;
    const wanted = filter.kind === "select" ? KEPT[filter.test] : "TRUE";
    const dropped = difference(before, live);
    const testsTruth = wanted === "TRUE" || wanted === "FALSE";
    const unknown = testsTruth ? selectWhere(truth, IS_UNKNOWN, before) : NO_ROWS;
    const unknownNote =
      unknown.count > 0 ? ` It is UNKNOWN for ${this.rows(unknown)}, which is not ${wanted} either.` : "";
    const why = truth.isRepeating ? " Slot 0 decides for every row." : unknownNote;
    this.recorder.step({
      op: className,
      title: className,
      label: `${filter.kind === "select" ? `keep ${wanted}` : printSql(filter.expr)}  ${before.count} → ${live.count}`,
      span: filter.expr.span,
      sentence:
        dropped.count === 0
          ? say`${quote(subject)} is ${wanted} for ${strong("every live row")}, so the selection stays as it is.${why}`
          : say`${quote(subject)} is ${wanted} for ${strong(this.rows(live))}, so ${code("selected")} shrinks from ${before.count} to ${live.count}.${why}`,
      panels: [
        this.pictures.batch(before),
        ...withFooter(
          this.pictures.columns(inputs, () => ({ read: before, holds: before })),
          [loopNote(this.runtime, inputs, before)],
        ),
      ],
    });
  }

  constant(output: ColumnInput): void {
    this.recorder.step({
      op: "fill",
      title: "ConstantVectorExpression",
      label: `constant ${printSql(output.expr)}`,
      span: output.expr.span,
      sentence: say`The constant ${quote(output.expr)} is written ${strong("once")}, to slot 0, and the column is marked as repeating.`,
      panels: this.picture([], output),
    });
  }

  call(expr: Call, inputs: readonly Input[], args: readonly Vector[], output: ColumnInput): void {
    const { live, tableRow } = this.runtime;
    const className = callClass(expr, inputs);
    this.recorder.step({
      op: className ?? "evaluate",
      title: className ?? "VectorExpression.evaluate",
      label: printSql(expr),
      span: expr.span,
      sentence: say`${this.whichLoop(expr, inputs, output)}${describeResult(this.runtime.view(output), live, tableRow)}`,
      panels: withFooter(this.picture(inputs, output), [
        loopNote(this.runtime, inputs, live),
        nullsNote(this.runtime, expr, inputs, output),
      ]),
      notice: wrapNotice(expr, args, live, tableRow),
    });
  }

  /** The loop that the inputs' flags chose. */
  private whichLoop(expr: Call, inputs: readonly Input[], output: ColumnInput): Sentence {
    const { batch } = this.runtime;
    const columns = inputs.filter((input) => input.kind === "column");
    const repeating = columns.filter((input) => this.runtime.column(input).isRepeating);
    if (this.runtime.column(output).isRepeating) {
      const why = repeating.length === columns.length ? "No input varies" : "One input is a repeating NULL";
      return say`${why}, so ${quote(expr)} is computed ${strong("once")}, in slot 0, and the output repeats too.`;
    }
    const loop = allRows(batch.size, batch.selectedInUse ? "selected row" : "row");
    const reads = repeating.length > 0 ? say`, reading only slot 0 of ${this.names(repeating)}` : [];
    const noNulls =
      columns.every((input) => this.runtime.column(input).noNulls) && !expr.operation.makesNulls;
    const nulls = noNulls ? say`, and ${code("noNulls")} lets it skip every NULL check` : [];
    return say`${quote(expr)} loops over ${strong(loop)} into scratch column ${output.index}${reads}${nulls}.`;
  }

  enterCase(expr: Case, body: readonly Instruction[]): void {
    const ifs = expr.branches.length === 1 ? "an IF" : `${expr.branches.length} nested IFs`;
    const how = body.some(({ kind }) => kind === "lazyIf")
      ? say`A branch has to be computed, so the IF is ${strong("lazy")}: each branch runs only on the rows that take it.`
      : say`It is ${strong("eager")}: every branch is ready for all live rows, and then each row picks one.`;
    this.recorder.enter({
      op: "IF",
      title: "CASE as IF",
      label: "CASE as IF(…)",
      span: expr.span,
      sentence: say`Hive runs this CASE as ${ifs}. ${how}`,
      panels: [
        {
          title: "CASE",
          focus: true,
          lines: [codeLine("SQL", expr, MARK.idle), codeLine("Hive", expr, MARK.written, ifNotation)],
        },
        this.pictures.batch(),
      ],
    });
  }

  flattened(instruction: EagerIf, branch: ColumnInput): void {
    const { live } = this.runtime;
    const {
      className,
      preFlattenIsRepeating: repeated,
      preFlattenNoNulls: hadNoNulls,
    } = this.runtime.column(branch);
    const name = this.names([branch]);
    const flatten = strong("flatten");
    const targets = difference(live, firstRows(1));
    const rows = `${plural(live.count, this.runtime.batch.selectedInUse ? "selected row" : "row")}`;
    let sentence = say`${name} is already flat: it does not repeat, and its ${code("isNull")} is in use. ${flatten} only saves the two flags.`;
    let use: Use = {};
    if (repeated) {
      sentence = say`${name} repeats, but the IF loop reads one slot per row. ${flatten} saves both flags, then copies slot 0 to the ${rows}.`;
      use = { read: firstRows(1), written: targets, nullsWritten: live };
    } else if (hadNoNulls) {
      sentence = say`${name} has ${code("noNulls")}, but the IF loop reads ${code("isNull")} regardless. ${flatten} saves both flags, then clears the bits of the ${rows}.`;
      use = { nullsWritten: live };
    }
    this.recorder.step({
      op: "flatten",
      isSignature: repeated,
      title: `${className}.flatten`,
      label: `flatten ${this.pictures.nameOf(branch)}`,
      span: branch.expr.span,
      sentence,
      panels: this.ifPicture(instruction, (input) => {
        if (input === instruction.output) return { holds: NO_ROWS };
        return input.index === branch.index ? { ...use, focus: true, saved: true } : {};
      }),
      flows: repeated ? [flowOf(stripId(branch), 0, stripId(branch), targets)] : [],
    });
  }

  picked(instruction: EagerIf, sides: readonly Rows[]): void {
    const { condition, branches, output } = instruction;
    const { live } = this.runtime;
    const [thenText, elseText] = branches.map(
      (branch, side) => say`${this.names([branch])} for ${strong(this.rows(sides[side]))}`,
    );
    const readOf = ({ index }: ColumnInput) => {
      const taken = sides.filter(
        (_, side) => branches[side].kind === "column" && branches[side].index === index,
      );
      return index === condition.index ? live : taken.reduce((all, rows) => union(all, rows), NO_ROWS);
    };
    const skipsFlatten = columnsToFlatten(instruction).length === 0 ? " Nothing had to be flattened." : "";
    this.recorder.step({
      op: ifClass(instruction),
      title: ifClass(instruction),
      label: "pick per row",
      span: output.expr.span,
      sentence: say`One loop picks ${thenText}, where the condition is TRUE, and ${elseText}.${skipsFlatten}`,
      panels: this.ifPicture(instruction, (input) =>
        input === output ? { focus: true, written: live } : { read: readOf(input) },
      ),
      flows: branches.flatMap((branch, side) => this.flows(branch, sides[side], output)),
    });
  }

  unFlattened(instruction: EagerIf, branch: ColumnInput): void {
    const { className, isRepeating, noNulls } = this.runtime.column(branch);
    const leftovers = isRepeating ? " The copies stay behind in its slots, stale." : "";
    this.recorder.step({
      op: "unFlatten",
      title: `${className}.unFlatten`,
      label: `unFlatten ${this.pictures.nameOf(branch)}`,
      span: branch.expr.span,
      sentence: say`${strong("unFlatten")} puts back the flags saved for ${this.names([branch])}: ${code(`isRepeating = ${isRepeating}`)} and ${code(`noNulls = ${noNulls}`)}.${leftovers}`,
      panels: this.ifPicture(instruction, ({ index }) =>
        index === branch.index ? { focus: true, saved: true } : {},
      ),
    });
  }

  split(level: LazyLevel, thenRows: Rows, elseRows: Rows): void {
    const { condition, output } = level;
    const { live, scanned } = this.runtime;
    const lines = [
      maskStrip("THEN rows", thenRows, scanned, MARK.written),
      maskStrip("ELSE rows", elseRows, scanned, MARK.written),
    ];
    const unused =
      thenRows.count === 0
        ? " THEN never runs."
        : elseRows.count === 0
          ? " ELSE never runs."
          : " Each side runs under its own selection.";
    this.filled.delete(output);
    this.recorder.step({
      op: "split",
      title: lazyIfClass(level),
      label: `split  ${thenRows.count} | ${elseRows.count}`,
      span: condition.result.expr.span,
      sentence: say`${quote(condition.result.expr)} sends ${strong(this.rows(thenRows))} to THEN and ${strong(this.rows(elseRows))} to ELSE.${unused}`,
      panels: [
        this.pictures.batch(),
        this.pictures.column(condition.result, { read: live }),
        { title: "IF", subtitle: "temporary selections", focus: true, lines },
      ],
    });
  }

  setElements(role: string, source: Input, rows: Rows, output: ColumnInput): void {
    const holds = union(this.filled.get(output) ?? NO_ROWS, rows);
    this.filled.set(output, holds);
    this.recorder.step({
      op: "setElement",
      title: `${this.runtime.column(output).className}.setElement`,
      label: `setElement from ${role}`,
      span: source.expr.span,
      sentence: say`${strong("setElement")} copies ${this.names([source])} (${role}) into scratch column ${output.index} for ${strong(this.rows(rows))}.`,
      panels: [
        this.pictures.batch(),
        ...this.pictures.columns([source], () => ({
          read: rows,
          holds: source.expr.kind === "column" ? undefined : rows,
        })),
        this.pictures.column(output, { focus: true, written: rows, holds }),
      ],
      flows: this.flows(source, rows, output),
    });
  }

  copiedWinner(condition: ColumnInput, winner: Input, output: ColumnInput): void {
    const target = this.runtime.column(output);
    const why = this.runtime.column(condition).isRepeating ? "The condition repeats, so every" : "Every";
    const op = winner.kind === "scalar" ? "fill" : "copySelected";
    this.recorder.step({
      op,
      title: `${target.className}.${op}`,
      label: `${op} ${this.pictures.nameOf(winner)}`,
      span: winner.expr.span,
      sentence: say`${why} live row takes ${this.names([winner])}. ${strong(op)} hands it over${target.isRepeating ? " as one repeating slot" : ""}, with no test per row.`,
      panels: this.picture([winner], output),
      flows: this.flows(winner, target.isRepeating ? firstRows(1) : this.runtime.live, output),
    });
  }

  enterCoalesce(output: ColumnInput): void {
    this.recorder.enter({
      op: "VectorCoalesce",
      title: "VectorCoalesce",
      label: "COALESCE",
      span: output.expr.span,
      sentence: say`COALESCE tries its arguments in order. Each runs ${strong("only on the rows that are still NULL")}.`,
      panels: [this.pictures.batch(), this.pictures.column(output, { holds: NO_ROWS })],
    });
  }

  adaptor(output: ColumnInput): void {
    this.recorder.step({
      op: "VectorUDFAdaptor",
      title: "VectorUDFAdaptor",
      label: "CASE row by row",
      span: output.expr.span,
      sentence: say`The adaptor leaves vectors behind: it calls the row-mode CASE ${strong(plural(this.runtime.batch.size, "time"))}, once for each live row.`,
      panels: this.picture([], output),
    });
  }

  /** The batch, the inputs as read, and the output as written. */
  private picture(inputs: readonly Input[], output: ColumnInput) {
    const { live } = this.runtime;
    const read = this.pictures.columns(inputs.slice(0, MOST_SHOWN), () => ({ read: live }));
    return [this.pictures.batch(), ...read, this.pictures.column(output, { focus: true, written: live })];
  }

  private ifPicture({ condition, branches, output }: EagerIf, useOf: (input: ColumnInput) => Use) {
    return [this.pictures.batch(), ...this.pictures.columns([...branches, condition, output], useOf)];
  }

  private flows(source: Input, rows: Rows, output: ColumnInput): Flow[] {
    if (source.kind === "scalar") return [];
    return [
      flowOf(stripId(source), this.runtime.column(source).isRepeating ? 0 : rows, stripId(output), rows),
    ];
  }

  private rows(rows: Rows): string {
    return nameRows(tableRowsOf(rows, this.runtime.tableRow));
  }

  private names(inputs: readonly Input[]): Sentence {
    return code(
      listOf(
        inputs.map((input) => this.pictures.nameOf(input)),
        4,
      ),
    );
  }
}
