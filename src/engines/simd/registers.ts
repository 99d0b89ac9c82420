/** What a compiled loop holds in its registers. It keeps none of that, so for the picture the definition works it out. */

import type { Translation } from "../../kernels/compiler/expression.ts";
import { evaluate } from "../../sql/evaluate.ts";
import { type Call, childrenOf, type Expr, isSameOperand, mapChildren } from "../../sql/expression.ts";
import { printWritten } from "../../sql/print.ts";
import { type Vector, valueReader } from "../../table/vector.ts";
import type { Notice } from "../../trace/step.ts";
import { wrappedAt } from "../../trace/steps.ts";
import { attempt } from "../../values/errors.ts";
import { memoized } from "../../values/memoized.ts";
import { unwrappedResult } from "../../values/operation.ts";
import type { Value } from "../../values/types.ts";

/** The loop's pseudo-code has a line for at most this many. Deeper ones are written inside those lines. */
const MAX_REGISTERS = 6;

export class Registers {
  /** The expression, where each input is a column whose index is its place among them. */
  readonly root: Expr;
  /** The values in between that the vectorized evaluator would store, in the order that they are computed. */
  readonly between: readonly Expr[];

  /** What each operator gave for a slot. One that the row did not need is missing. */
  readonly valuesAt: (slot: number) => ReadonlyMap<Expr, Value>;

  constructor(written: Expr, { inputs }: Translation, vectors: readonly Vector[]) {
    const asInput: (node: Expr) => Expr = memoized((node: Expr) => {
      const index = inputs.findIndex((input) => isSameOperand(input, node));
      if (index < 0) return mapChildren(node, asInput);
      return {
        kind: "column",
        index,
        name: printWritten(node),
        isComputed: true,
        type: node.type,
        span: node.span,
      };
    });
    this.root = asInput(written);
    const readers = vectors.map(valueReader);
    this.valuesAt = memoized((slot: number) => {
      const values = new Map<Expr, Value>();
      const observe = (node: Expr, value: Value) => void values.set(node, value);
      attempt(() =>
        evaluate(this.root, { column: (index) => readers[index](slot), shared: new Map(), observe }),
      );
      return values;
    });
    this.between = operatorsUnder(this.root);
  }

  /** For the first of the slots where integer arithmetic wrapped around. */
  wrapNotice(slots: readonly number[], tableRow: (slot: number) => number): Notice | undefined {
    const wraps = slots.flatMap((slot) => {
      const values = this.valuesAt(slot);
      const argsOf = ({ args }: Call) => args.map((arg) => values.get(arg) ?? null);
      const calls = [...values.keys()].filter((node) => node.kind === "call");
      const call = calls.find((node) => unwrappedResult(node.operation, argsOf(node)) !== undefined);
      return call ? [{ call, args: argsOf(call), row: tableRow(slot) }] : [];
    });
    const [first] = wraps;
    return first && wrappedAt(first.call, first.args, first.row, wraps.length - 1);
  }

  /** The outermost of those in between, still in order. */
  get named(): Expr[] {
    const outermost = new Set<Expr>([this.root]);
    for (const node of outermost)
      for (const child of childrenOf(node))
        if (outermost.size <= MAX_REGISTERS && isOperator(child)) outermost.add(child);
    return this.between.filter((node) => outermost.has(node));
  }
}

function isOperator(expr: Expr): boolean {
  return childrenOf(expr).length > 0;
}

function operatorsUnder(root: Expr): Expr[] {
  const found = new Set<Expr>();
  const visit = (expr: Expr) => {
    if (found.has(expr) || !isOperator(expr)) return;
    childrenOf(expr).forEach(visit);
    found.add(expr);
  };
  childrenOf(root).forEach(visit);
  return [...found];
}
