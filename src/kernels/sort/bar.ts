/** A top-N's test of a batch against the last row that it keeps. It is made of the comparisons that a filter uses. */

import type { Direction } from "../../sql/syntax.ts";
import { constantVector, type Rows, type Vector, valueReader } from "../../table/vector.ts";
import { operationFor } from "../../values/functions/index.ts";
import type { Operation } from "../../values/operation.ts";
import { applyUncounted } from "../compute/apply.ts";
import type { Arena } from "../memory/arena.ts";
import { Mask } from "../select/mask.ts";

/** One key of the bar. */
export class BarKey {
  private readonly isAfter: Operation;
  private readonly isLevel: Operation;
  private readonly value: Vector;

  constructor(
    column: Vector,
    row: number,
    private readonly direction: Direction,
  ) {
    const { type } = column;
    this.value = constantVector(type, valueReader(column)(row));
    this.isAfter = operationFor(direction.isDescending ? "<" : ">", [type, type]);
    this.isLevel = operationFor("=", [type, type]);
  }

  /** The rows that sort before it or tie with it. */
  notAfter(column: Vector, rows: Mask): Mask {
    const { nullsFirst } = this.direction;
    if (this.value.isNull) return nullsFirst ? this.tying(column, rows) : rows;
    const isAfter = applyUncounted(rows.arena, this.isAfter, [column, this.value], rows);
    return nullsFirst ? rows.without(rows.where(isAfter, true)) : rows.where(isAfter, false);
  }

  tying(column: Vector, rows: Mask): Mask {
    if (this.value.isNull) return rows.without(rows.whereKnown(column));
    return rows.where(applyUncounted(rows.arena, this.isLevel, [column, this.value], rows), true);
  }
}

/** The rows that sort before the bar. Only those that tie with it on one key are tested on the next. */
export function rowsBefore(
  arena: Arena,
  bar: readonly BarKey[],
  keys: readonly Vector[],
  rowCount: number,
): Rows {
  let kept = Mask.all(arena, rowCount);
  let tying = kept;
  for (const [index, key] of bar.entries()) {
    const left = key.notAfter(keys[index], tying);
    kept = index === 0 ? left : kept.without(tying.without(left));
    if (left.count === 0) return kept;
    tying = key.tying(keys[index], left);
    if (tying.count === 0) return kept;
  }
  return kept.without(tying);
}
