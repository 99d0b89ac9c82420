/** An expression as a loop's body: once with its operands' names, and again with each turn's values. */

import { type Expr, isSameOperand, mapChildren, written } from "../../sql/expression.ts";
import { printSql, printWritten } from "../../sql/print.ts";
import type { Vector } from "../../table/vector.ts";
import type { Strip } from "../step.ts";
import { arrayName, type LoopArray, shown, vectorArray } from "./arrays.ts";
import type { TurnRun } from "./program.ts";

const MAX_CODE = 60;
/** Unicode keeps this one out of text, for a program's own use. */
const HOLE = "\uffff";

export interface Formula {
  readonly operands: readonly LoopArray[];
  /** Its text, with each operand written as given. */
  readonly print: (operands: readonly string[]) => string;
  /** It compares, so after an `=` it needs parentheses. */
  readonly isTest?: boolean;
}

export interface Operand {
  readonly expr: Expr;
  readonly array: LoopArray;
}

/** A vector that an expression gave, and the strip that shows it. */
export function operandOf(expr: Expr, vector: Vector, strip?: Strip): Operand {
  return { expr, array: { ...vectorArray(arrayNameOf(expr), vector), strip } };
}

export function arrayNameOf(expr: Expr): string {
  const bare = written(expr);
  return arrayName(bare.kind === "column" ? bare.name : printWritten(bare));
}

/** `operands` are the nodes under `root` that are read from arrays. */
export function formulaOf(root: Expr, operands: readonly Operand[]): Formula {
  const fill = (node: Expr): Expr => {
    const index = operands.findIndex(({ expr }) => isSameOperand(expr, node));
    if (index < 0) return mapChildren(node, fill);
    return {
      kind: "column",
      index,
      name: `${HOLE}${index}${HOLE}`,
      isComputed: true,
      type: node.type,
      span: node.span,
    };
  };
  // Printed once, and cut at the holes: every other piece is then an operand's index.
  const pieces = printSql(fill(root), MAX_CODE).split(HOLE);
  const print = (texts: readonly string[]) =>
    pieces.map((piece, place) => (place % 2 === 0 ? piece : (texts[Number(piece)] ?? "…"))).join("");
  return { operands: operands.map(({ array }) => array), print, isTest: root.type.kind === "BOOLEAN" };
}

/** The one array's value, and then `suffix`. */
export function formulaOn(array: LoopArray, suffix = ""): Formula {
  return { operands: [array], print: ([text]) => text + suffix };
}

export function slotOf({ name, isRepeating }: LoopArray, index = "i"): string {
  return `${name}[${isRepeating ? 0 : index}]`;
}

export function codeOf({ operands, print }: Formula): string {
  return print(operands.map((operand) => slotOf(operand)));
}

/** `target = code`. */
export function assignment(target: string, code: string, { isTest }: Formula): string {
  return `${target} = ${isTest ? `(${code})` : code}`;
}

/** Reads the turn's operands, and writes the formula out with them. */
export function valuesOf({ operands, print }: Formula, turn: TurnRun): string {
  return print(operands.map((operand) => shown(turn.read(operand), operand)));
}
