/** Copies rows of 64-bit values, with their NULL flags, into the same rows of arrays that the caller owns. */

import type { Rows, Vector } from "../../table/vector.ts";
import { input, type Output } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { operand } from "../compiler/operand.ts";
import { nullsOf, valuesOf } from "../compiler/vector-loop.ts";
import type { Buffers } from "../compute/apply.ts";
import type { Arena } from "../memory/arena.ts";

const isNull = input("truth", 1);
const values: Output = { kind: "store", operand: 2, value: input("i64", 0) };
const flags: Output = { kind: "store", operand: 3, value: isNull };

const LOOPS = {
  copy: new Loop([values, flags]),
  skip: new Loop([{ ...values, unless: isNull }, flags, { kind: "list", operand: 4, value: isNull }]),
};

/** Where the source is NULL, `skip` leaves the target's slot as it was. Gives how many rows were skipped. */
export function setRows(
  arena: Arena,
  source: Vector,
  rows: Rows,
  target: Buffers & { isNull: Uint8Array },
  underNulls: keyof typeof LOOPS,
): number {
  const skipped = arena.allocate(Int32Array, rows.count);
  const outputs = [target.values, target.isNull, skipped].map((array) => operand(array));
  return LOOPS[underNulls].run(arena, [valuesOf(source), nullsOf(source), ...outputs], rows);
}
