/** The step of a compiled loop: what it reads, the vectors that it never stores, and its code. */

import type { Accumulator } from "../../kernels/aggregate/fold.ts";
import type { Translation } from "../../kernels/compiler/expression.ts";
import type { Loop } from "../../kernels/compiler/loop.ts";
import { simdLoopOf } from "../../kernels/lanes.ts";
import type { Mask } from "../../kernels/select/mask.ts";
import { type Expr, mapChildren } from "../../sql/expression.ts";
import { printSql, printWritten } from "../../sql/print.ts";
import { listRows, type Vector } from "../../table/vector.ts";
import { arrayOf, type LoopArray, shown, vectorArray } from "../../trace/loops/arrays.ts";
import { arrayNameOf } from "../../trace/loops/formula.ts";
import { act, type Program, type Statement, type TurnRun } from "../../trace/loops/program.ts";
import { eachOf, inGroups, rowName } from "../../trace/loops/walks.ts";
import { stateStrips, type Totals } from "../../trace/result-steps.ts";
import { type Sentence, say, strong } from "../../trace/sentence.ts";
import { MARK, type Panel, type StepDraft, type Strip } from "../../trace/step.ts";
import { computing, describeResult, nameOf, quote } from "../../trace/steps.ts";
import { formatValue } from "../../values/text-form.ts";
import { plural } from "../../values/wording.ts";
import { listingOf } from "./compiled-listing.ts";
import { bitStrip, maskedStrip, operandStrips } from "./pictures.ts";
import { Registers } from "./registers.ts";

export interface CompiledRun {
  readonly written: Expr;
  readonly translation: Translation;
  readonly inputs: readonly Vector[];
  readonly loop: Loop;
  readonly mask: Mask;
}

const MAX_GHOSTS = 3;
const MAX_CODE = 70;

export class CompiledStep {
  private readonly registers: Registers;
  private readonly named: readonly Expr[];
  private readonly lanes?: number;
  private readonly bits: Strip;
  private readonly strips: readonly (Strip | undefined)[];
  private readonly arrays: readonly LoopArray[];

  constructor(
    private readonly run: CompiledRun,
    private readonly tableRow: (slot: number) => number,
  ) {
    const { written, translation, inputs, loop, mask } = run;
    this.registers = new Registers(written, translation, inputs);
    this.named = this.registers.named;
    this.lanes = simdLoopOf(loop)?.lanes;
    this.bits = bitStrip("mask in", mask, MARK.idle);
    this.strips = operandStrips(translation.inputs, inputs, mask, this.lanes);
    this.arrays = inputs.map((vector, index) => ({
      ...vectorArray(arrayNameOf(translation.inputs[index]), vector),
      strip: this.strips[index],
    }));
  }

  /** `deferred` names the rows that it left undecided, which are not among `decided`. */
  storing(result: Vector, decided: Mask, deferred?: Sentence | string): StepDraft {
    const strip = maskedStrip(
      "result",
      result,
      decided,
      MARK.written,
      this.lanes ? MARK.stale : MARK.skipped,
    );
    const out = arrayOf(strip, "out");
    const store = act(`out${this.index} = ${this.codeOf(this.registers.root)}`, (turn) =>
      this.inLanes(turn, (slot) => shown(turn.write(out, slot), out)),
    );
    const left = deferred
      ? say` It sets ${deferred} aside as risky, to be computed next, one operator at a time.`
      : [];
    const ending = say`${left}${describeResult(result, decided, this.tableRow)}`;
    return this.step(
      this.registers.between.length,
      ending,
      { title: "written", focus: true, lines: [strip] },
      [store],
    );
  }

  folding(after: Accumulator, before: Totals): StepDraft {
    const { root, between } = this.registers;
    const state = stateStrips(after.aggregation, after, before);
    const add = act(`add ${this.codeOf(root)} to the totals`, (turn) => this.valuesOf(root, turn));
    const save = act("store the totals", (turn) =>
      state.map((strip) => shown(turn.write(arrayOf(strip), 0))).join(", "),
    );
    const totals: Panel = { title: "totals", focus: true, rows: [], lines: state };
    return this.step(
      between.length + 1,
      say` Each value goes straight into the aggregate's totals.`,
      totals,
      [add],
      [save],
    );
  }

  private step(
    vanished: number,
    ending: Sentence,
    output: Panel,
    last: Statement[],
    after?: Statement[],
  ): StepDraft {
    const { written, translation, loop, mask } = this.run;
    const saving =
      vanished === 0
        ? ""
        : say`, so ${strong(plural(vanished, "vector"))} in between ${vanished === 1 ? "is" : "are"} never stored`;
    // A CASE seldom fits in a sentence, and the panel's title has its text.
    const subject = written.kind === "case" && !written.isIf ? "This CASE" : quote(written);
    const read: Panel = {
      title: nameOf(written, 60),
      badges: [{ text: this.lanes ? `${this.lanes} rows per instruction` : "row by row" }],
      lines: [this.bits, ...this.strips.filter((strip) => strip !== undefined)],
    };
    return {
      op: "compiled",
      title: "Generated WebAssembly",
      ...computing(written),
      sentence: say`${subject} is ${strong("compiled into one loop")}${saving}.${ending}`,
      panels: [read, ...this.ghosts(), output],
      loop: this.program(last, after),
      listing: listingOf(written, translation, loop),
      notice: this.registers.wrapNotice(listRows(mask), this.tableRow),
      isSignature: vanished > 0,
    };
  }

  /** The vectors that the vectorized evaluator would write, with nothing in them. */
  private ghosts(): Panel[] {
    const { length } = this.run.mask;
    const { between } = this.registers;
    const lines = this.named.slice(-MAX_GHOSTS).map((expr): Strip => {
      const cells = new Array<string>(length).fill("");
      return {
        kind: "values",
        label: printWritten(expr, 40),
        cells,
        marks: MARK.skipped.repeat(length),
        hidesSkipped: true,
      };
    });
    const more = between.length > lines.length ? `, as are ${between.length - lines.length} more` : "";
    return lines.length === 0
      ? []
      : [{ title: "never stored", subtitle: `held in registers${more}`, isContext: true, lines }];
  }

  private program(last: Statement[], after?: Statement[]): Program {
    const { lanes, tableRow } = this;
    const { mask } = this.run;
    const lines = this.named.map((expr, index) =>
      act(`t${index + 1} = ${this.codeOf(expr)}`, (turn) => this.valuesOf(expr, turn)),
    );
    const walk = lanes
      ? inGroups(mask.length, lanes, tableRow)
      : eachOf("set bit i of mask", mask, rowName(tableRow), arrayOf(this.bits));
    const onTurn = (turn: TurnRun) => {
      walk.onTurn?.(turn);
      for (const array of this.arrays) for (const slot of this.slotsOf(turn)) turn.read(array, slot);
    };
    return { walk: { ...walk, onTurn }, body: [...lines, ...last], after };
  }

  private get index(): string {
    return this.lanes ? `[i .. i+${this.lanes}]` : "[i]";
  }

  /** One operator, over arrays and the registers before it. */
  private codeOf(expr: Expr): string {
    const asName = (node: Expr): Expr => {
      const register = this.named.indexOf(node);
      const array = node.kind === "column" ? this.arrays[node.index] : undefined;
      if (register < 0 && !array) return mapChildren(node, asName);
      const name = array
        ? array.name + (array.isRepeating ? "[0]" : this.lanes ? "[i..]" : "[i]")
        : `t${register + 1}`;
      return { kind: "column", index: 0, name, isComputed: true, type: node.type, span: node.span };
    };
    const code = printSql(mapChildren(expr, asName), MAX_CODE);
    return expr.type.kind === "BOOLEAN" ? `(${code})` : code;
  }

  private slotsOf({ i }: TurnRun): number[] {
    return Array.from({ length: Math.min(this.lanes ?? 1, this.run.mask.length - i) }, (_, lane) => i + lane);
  }

  private inLanes(turn: TurnRun, textAt: (slot: number) => string): string {
    const texts = this.slotsOf(turn).map(textAt);
    return this.lanes ? `⟨${texts.join(" ")}⟩` : texts[0];
  }

  /** A dot stands for a value that nothing uses. */
  private valuesOf(expr: Expr, turn: TurnRun): string {
    return this.inLanes(turn, (slot) => {
      const value = this.bits.cells[slot] === "1" ? this.registers.valuesAt(slot).get(expr) : undefined;
      if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
      return value === undefined
        ? "·"
        : shown(formatValue(value, expr.type), { isText: expr.type.kind === "VARCHAR" });
    });
  }
}
