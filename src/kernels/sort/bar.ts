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
  private readonly isBefore: Operation;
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
    this.isBefore = operationFor(direction.isDescending ? ">" : "<", [type, type]);
    this.isLevel = operationFor("=", [type, type]);
  }

  before(column: Vector, rows: Mask): Mask {
    if (!this.value.isNull) return this.where(this.isBefore, true, column, rows);
    return this.direction.nullsFirst ? rows.without(rows) : rows.whereKnown(column);
  }

  /** The rows that sort before it or tie with it. */
  notAfter(column: Vector, rows: Mask): Mask {
    if (!this.value.isNull) return this.where(this.isAfter, false, column, rows);
    return this.direction.nullsFirst ? this.tying(column, rows) : rows;
  }

  tying(column: Vector, rows: Mask): Mask {
    if (this.value.isNull) return rows.without(rows.whereKnown(column));
    return rows.where(applyUncounted(rows.arena, this.isLevel, [column, this.value], rows), true);
  }

  /** The rows for which the comparison is as wanted, and the NULLs if they come first. */
  private where(comparison: Operation, wanted: boolean, column: Vector, rows: Mask): Mask {
    const truth = applyUncounted(rows.arena, comparison, [column, this.value], rows);
    const keepsNulls = this.direction.nullsFirst && column.isNull !== null;
    return keepsNulls ? rows.without(rows.where(truth, !wanted)) : rows.where(truth, wanted);
  }
}

/** If no more than this share of a batch is left, storing the rows that tie costs less than testing their other keys. */
const FEW = 1 / 512;

/** The rows that sort before the bar, and perhaps a few that tie. Only those that tie on one key are tested on the next. */
export function rowsBefore(
  arena: Arena,
  bar: readonly BarKey[],
  keyAt: (index: number) => Vector,
  rowCount: number,
): Rows {
  const among = (rows: Mask, index: number): Mask => {
    const [key, column] = [bar[index], keyAt(index)];
    if (index === bar.length - 1) return key.before(column, rows);
    const kept = key.notAfter(column, rows);
    if (kept.count <= FEW * rowCount) return kept;
    const tying = key.tying(column, kept);
    return tying.count > 0 ? kept.without(tying.without(among(tying, index + 1))) : kept;
  };
  return among(Mask.all(arena, rowCount), 0);
}
