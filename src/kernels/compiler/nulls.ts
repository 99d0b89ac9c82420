/**
 * The pass that takes NULL away. Each SQL value becomes two nodes: its value, and a truth that says
 * whether it is NULL. A flag that cannot be set is FALSE, and whatever tests it then folds away.
 */

import { layoutOf } from "../../table/layout.ts";
import type { SqlType } from "../../values/types.ts";
import {
  and,
  choose,
  constant,
  FALSE,
  implies,
  type Node,
  type NodeType,
  not,
  or,
  resize,
  TRUE,
} from "./ir.ts";

export interface Nullable {
  /** Under a NULL it may be anything. */
  readonly value: Node;
  readonly isNull: Node;
  /** For an integer or a decimal: no value's digits are further from zero. */
  readonly magnitude?: number;
  /** For a condition: where it is FALSE, if `value` is where it is TRUE. That spares both a test of `isNull`. */
  readonly isFalse?: Node;
}

/** The node type that holds every value of the SQL type. */
export function nodeTypeOf(type: SqlType): NodeType {
  return type.kind === "BOOLEAN" ? "truth" : type.kind === "VARCHAR" ? "text" : layoutOf(type);
}

export function nullOf(type: NodeType): Nullable {
  return { value: type === "truth" ? FALSE : constant(type, 0), isNull: TRUE, magnitude: 0 };
}

export function known(value: Node): Nullable {
  return { value, isNull: FALSE };
}

/** A branch that a test guards need not ask again about the NULLs that the test ruled out. */
export function given(guard: Node, nullable: Nullable): Nullable {
  return implies(guard, nullable.isNull, false) ? { ...nullable, isNull: FALSE } : nullable;
}

export function whereTrue({ value, isNull, isFalse }: Nullable): Node {
  return isFalse ? value : and(value, not(isNull));
}

export function whereFalse({ value, isNull, isFalse }: Nullable): Node {
  return isFalse ?? and(not(value), not(isNull));
}

function condition(isTrue: Node, isFalse: Node, operands: readonly Nullable[]): Nullable {
  const isCertain = operands.every(({ isNull }) => isNull === FALSE);
  return isCertain ? known(isTrue) : { value: isTrue, isFalse, isNull: not(or(isTrue, isFalse)) };
}

export function conjunction(...operands: Nullable[]): Nullable {
  return condition(and(...operands.map(whereTrue)), or(...operands.map(whereFalse)), operands);
}

export function disjunction(...operands: Nullable[]): Nullable {
  return condition(or(...operands.map(whereTrue)), and(...operands.map(whereFalse)), operands);
}

function negation({ value, isNull, isFalse }: Nullable): Nullable {
  return isFalse ? { value: isFalse, isFalse: value, isNull } : { value: not(value), isNull };
}

function tests(
  word: string,
  where: (operand: Nullable) => Node,
): [string, (operand: Nullable) => Nullable][] {
  return [
    [`IS ${word}`, (operand) => known(where(operand))],
    [`IS NOT ${word}`, (operand) => known(not(where(operand)))],
  ];
}

/** The operations of three-valued logic, by id. */
export const LOGIC = new Map<string, (...operands: Nullable[]) => Nullable>([
  ["AND", conjunction],
  ["OR", disjunction],
  ["NOT", negation],
  ...tests("NULL", ({ isNull }) => isNull),
  ...tests("UNKNOWN", ({ isNull }) => isNull),
  ...tests("TRUE", whereTrue),
  ...tests("FALSE", whereFalse),
]);

/** One WHEN of a CASE, whose values are all held as `type`. */
export function branch(type: NodeType, test: Node, ifTrue: Nullable, otherwise: Nullable): Nullable {
  return {
    value: choose(test, resize(ifTrue.value, type), resize(otherwise.value, type)),
    isNull: choose(test, ifTrue.isNull, otherwise.isNull),
  };
}
