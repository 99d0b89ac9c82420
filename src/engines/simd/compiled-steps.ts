/** What a compiled loop's step says beyond its picture. */

import type { Accumulator } from "../../kernels/aggregate/fold.ts";
import type { Translation } from "../../kernels/compiler/expression.ts";
import type { Loop } from "../../kernels/compiler/loop.ts";
import type { Mask } from "../../kernels/select/mask.ts";
import { evaluate } from "../../sql/evaluate.ts";
import type { Call, Expr } from "../../sql/expression.ts";
import { isSameOperand, mapChildren, someNode } from "../../sql/expression.ts";
import { printWritten } from "../../sql/print.ts";
import type { Vector } from "../../table/vector.ts";
import { listRows, valueReader } from "../../table/vector.ts";
import { arrayOf } from "../../trace/loops/arrays.ts";
import { codeOf, formulaOf, operandOf, valuesOf } from "../../trace/loops/formula.ts";
import { act } from "../../trace/loops/program.ts";
import { eachOf, rowName } from "../../trace/loops/walks.ts";
import type { Totals } from "../../trace/result-steps.ts";
import { stateStrips } from "../../trace/result-steps.ts";
import { say, strong } from "../../trace/sentence.ts";
import type { Notice, StepDraft } from "../../trace/step.ts";
import { MARK } from "../../trace/step.ts";
import { computing, nameOf, quote, wrappedAt } from "../../trace/steps.ts";
import { attempt } from "../../values/errors.ts";
import { unwrappedResult } from "../../values/operation.ts";
import type { Value } from "../../values/types.ts";
import { bitStrip, operandStrips } from "./pictures.ts";

export interface CompiledRun {
  readonly written: Expr;
  readonly translation: Translation;
  readonly inputs: readonly Vector[];
  readonly loop: Loop;
  readonly mask: Mask;
}

/** The loop keeps nothing in between, so the definition is asked which of its operators wrapped around. */
export function wrapNoticeWithin(
  { written, translation, inputs, mask }: CompiledRun,
  tableRow: (slot: number) => number,
): Notice | undefined {
  const asInput = (node: Expr): Expr => {
    const index = translation.inputs.findIndex((input) => isSameOperand(input, node));
    return index < 0
      ? mapChildren(node, asInput)
      : {
          kind: "column",
          index,
          name: printWritten(node),
          isComputed: true,
          type: node.type,
          span: node.span,
        };
  };
  if (!someNode(written, (node) => node.kind === "call" && node.operation.exact !== undefined))
    return undefined;
  const expr = asInput(written);
  const readers = inputs.map(valueReader);
  const wraps = listRows(mask).flatMap((slot) => {
    const values = new Map<Expr, Value>();
    const observe = (node: Expr, value: Value) => void values.set(node, value);
    attempt(() => evaluate(expr, { column: (index) => readers[index](slot), shared: new Map(), observe }));
    const calls = [...values.keys()].filter((node) => node.kind === "call");
    const argsOf = ({ args }: Call) => args.map((arg) => values.get(arg) ?? null);
    const wrapped = calls.find((node) => unwrappedResult(node.operation, argsOf(node)) !== undefined);
    return wrapped ? [{ wrapped, args: argsOf(wrapped), row: tableRow(slot) }] : [];
  });
  return wraps[0] && wrappedAt(wraps[0].wrapped, wraps[0].args, wraps[0].row, wraps.length - 1);
}

export function foldStep(
  run: CompiledRun,
  after: Accumulator,
  before: Totals,
  tableRow: (slot: number) => number,
): StepDraft {
  const { written, translation, inputs, mask } = run;
  const { aggregation } = after;
  const drawn = operandStrips({ written, operands: translation.inputs, args: inputs, mask });
  const bits = bitStrip("mask in", mask, MARK.idle);
  const state = stateStrips(aggregation, after, before);
  const formula = formulaOf(
    written,
    translation.inputs.map((input, index) => operandOf(input, inputs[index], drawn[index])),
  );
  const add = act(`add ${codeOf(formula)} to the totals`, (turn) => valuesOf(formula, turn));
  const save = act("store the totals", (turn) =>
    state.map((strip) => turn.write(arrayOf(strip), 0)).join(", "),
  );
  return {
    op: "compiled",
    title: "One compiled loop",
    ...computing(written),
    sentence: say`${quote(written)} and its aggregate are ${strong("compiled into one loop")}. Each value goes straight into the running totals, and is never stored.`,
    panels: [
      { title: nameOf(written, 60), lines: [bits, ...drawn.filter((strip) => strip !== undefined)] },
      { title: "aggregate", subtitle: "state", focus: true, rows: [], lines: state },
    ],
    loop: {
      walk: eachOf("set bit i of mask", mask, rowName(tableRow), arrayOf(bits)),
      body: [add],
      after: [save],
    },
    notice: wrapNoticeWithin(run, tableRow),
    isSignature: true,
  };
}
