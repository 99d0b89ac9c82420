/** From truth values to the rows that have them. */

import { type Rows, selectedRows, type Vector } from "../../table/vector.ts";
import { memoized } from "../../values/memoized.ts";
import { choose, FALSE, input, type Node, not, TRUE } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { type Operand, operand } from "../compiler/operand.ts";
import { nullsOf, valuesOf } from "../compiler/vector-loop.ts";
import type { Arena } from "../memory/arena.ts";

/** Sets of truth values, which combine with `|`. */
export const IS_FALSE = 0b001;
export const IS_TRUE = 0b010;
export const IS_UNKNOWN = 0b100;
export const IS_NOT_TRUE = IS_FALSE | IS_UNKNOWN;
export const IS_KNOWN = IS_FALSE | IS_TRUE;

/** How a loop lists the rows. Only the experiment that compares them wants any but the first. */
export type Style = "in blocks" | "branch-free" | "branching";

const [VALUES, NULLS, KEPT, REST] = [0, 1, 2, 3];
const ALL_FALSE: Operand = operand(Uint8Array.of(0), "repeating");

/** Set beside the accepted truths for a vector that has no NULL flags to read. */
const HAS_NO_NULLS = 0b1000;

function isAmong(accepted: number): Node {
  const [value, isNull] = [input("truth", VALUES), accepted & HAS_NO_NULLS ? FALSE : input("truth", NULLS)];
  const accepts = (truth: number) => (accepted & truth ? TRUE : FALSE);
  return choose(isNull, accepts(IS_UNKNOWN), choose(value, accepts(IS_TRUE), accepts(IS_FALSE)));
}

const selecting = memoized((style: Style) =>
  memoized((accepted: number) => {
    const list = {
      kind: "list",
      operand: KEPT,
      value: isAmong(accepted),
      branches: style === "branching",
    } as const;
    return new Loop([list], { usesLanes: style === "in blocks" });
  }),
);

const PARTITION = new Loop([
  { kind: "list", operand: KEPT, value: isAmong(IS_TRUE) },
  { kind: "list", operand: REST, value: not(isAmong(IS_TRUE)) },
]);

function operandsOf(truth: Vector, access: "row" | "position", ...lists: Int32Array[]): Operand[] {
  const values = truth.type.kind === "BOOLEAN" ? valuesOf(truth, access) : ALL_FALSE;
  return [values, nullsOf(truth, access), ...lists.map((array) => operand(array, access))];
}

/**
 * The rows whose truth is in `accepted`, in order. `into` may be the rows' own selection. A vector
 * of another type counts as FALSE where it is not NULL.
 */
export function selectWhere(
  arena: Arena,
  truth: Vector,
  accepted: number,
  rows: Rows,
  into: Int32Array = arena.allocate(Int32Array, rows.count),
  style: Style = "in blocks",
): Rows {
  const loop = selecting(style)(truth.isNull ? accepted : accepted | HAS_NO_NULLS);
  return selectedRows(into, loop.run(arena, operandsOf(truth, "row", into), rows));
}

/** The rows that are TRUE, and the rest. A compact `truth` has one slot for each of the rows, by position. */
export function partition(arena: Arena, truth: Vector, access: "row" | "position", rows: Rows): [Rows, Rows] {
  const hits = arena.allocate(Int32Array, rows.count);
  const rest = arena.allocate(Int32Array, rows.count);
  const count = PARTITION.run(arena, operandsOf(truth, access, hits, rest), rows);
  return [selectedRows(hits, count), selectedRows(rest, rows.count - count)];
}
