/** For operations that are made of other operators. Their parts are nodes, which the compiler can share or drop. */
import { call, FALSE, type Node, type NodeType } from "../../compiler/ir.ts";
import type { Operator } from "./entry.ts";

/** What a call gives for arguments that are not NULL. */
export interface Computed {
  readonly value: Node;
  /** The rows that only the scalar definition can decide. */
  readonly isDeferred: Node;
  /** The rows that are NULL all the same. */
  readonly isNull?: Node;
  readonly magnitude?: number;
}

export interface Composition {
  /** `guard` is TRUE for the rows whose value is used. */
  readonly compose: (args: readonly Node[], guard: Node) => Computed;
}

/** One that decides every row. */
export function formula(make: (...args: Node[]) => Node): Composition {
  return { compose: (args) => ({ value: make(...args), isDeferred: FALSE }) };
}

export function invoke(type: NodeType, operator: Operator, args: readonly Node[], guard: Node): Computed {
  const { table, defers } = operator;
  const value = call(
    type,
    operator,
    table ? [...args, { kind: "data", type: "i32", array: table }] : args,
    guard,
  );
  return { value, isDeferred: defers ? { kind: "deferred", type: "truth", args: [value] } : FALSE };
}
