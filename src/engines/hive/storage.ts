/** Which ColumnVector holds each SQL type, and how values pass between it, the table and the kernels. */

import { operand } from "../../kernels/compiler/operand.ts";
import type { Buffers } from "../../kernels/compute/apply.ts";
import type { Arena } from "../../kernels/memory/arena.ts";
import { copySlots } from "../../kernels/move/move.ts";
import { copyOfText } from "../../kernels/text/ranges.ts";
import { decodeText, dictionarySize, encodeText, NO_TEXT } from "../../table/dictionary.ts";
import { allocateSlots } from "../../table/layout.ts";
import type { Column } from "../../table/table.ts";
import {
  firstRows,
  type Rows,
  rowAt,
  sliceVector,
  slotWriter,
  storedReader,
  type Vector,
} from "../../table/vector.ts";
import { rescale } from "../../values/decimal.ts";
import { floorDivide, NANOS_PER_SECOND, nanosOfSecond } from "../../values/time.ts";
import type { Datum, SqlType } from "../../values/types.ts";
import { referTo, textView } from "./text-columns.ts";
import { BytesColumnVector } from "./vectors/bytes.ts";
import { DecimalColumnVector } from "./vectors/decimal.ts";
import { DoubleColumnVector } from "./vectors/double.ts";
import { DateColumnVector, Decimal64ColumnVector, LongColumnVector } from "./vectors/long.ts";
import type { ScalarColumnVector } from "./vectors/scalar-vector.ts";
import { TimestampColumnVector } from "./vectors/timestamp.ts";

export type HiveColumn = ScalarColumnVector<unknown>;

export function createColumn(type: SqlType, capacity: number): HiveColumn {
  switch (type.kind) {
    case "DOUBLE":
      return new DoubleColumnVector(capacity);
    case "VARCHAR":
      return new BytesColumnVector(capacity);
    case "DATE":
      return new DateColumnVector(capacity);
    case "TIMESTAMP":
      return new TimestampColumnVector(capacity);
    case "DECIMAL":
      return new (type.precision <= 18 ? Decimal64ColumnVector : DecimalColumnVector)(
        capacity,
        type.precision,
        type.scale,
      );
    default:
      return new LongColumnVector(capacity);
  }
}

/** Kernels can work straight on the arrays of these two. */
export type PrimitiveColumn = LongColumnVector | DoubleColumnVector;

export function isPrimitive(column: HiveColumn): column is PrimitiveColumn {
  return column instanceof LongColumnVector || column instanceof DoubleColumnVector;
}

/** Moves the arrays that kernels work on into their memory, so that no call has to copy them in and out. */
export function pin({ memory }: Arena, column: HiveColumn): void {
  column.isNull = memory.pinned(column.isNull);
  if (isPrimitive(column)) column.vector = memory.pinned(column.vector);
  if (!(column instanceof BytesColumnVector)) return;
  column.start = memory.pinned(column.start);
  column.length = memory.pinned(column.length);
  column.buffer &&= memory.pinned(column.buffer);
}

export function setDatum(column: HiveColumn, slot: number, datum: Datum): void {
  if (column instanceof BytesColumnVector) column.setVal(slot, encodeText(datum as string));
  // It has the column's scale and fits, so there is nothing for `set` to round or check.
  else if (column instanceof DecimalColumnVector)
    column.vector[slot].value = { digits: datum as bigint, scale: column.scale };
  else if (column instanceof LongColumnVector) column.set(slot, BigInt(datum));
  else if (column instanceof TimestampColumnVector) {
    column.set(slot, {
      time: floorDivide(datum as bigint, 1_000_000n),
      nanos: nanosOfSecond(datum as bigint),
    });
  } else column.set(slot, datum);
}

/** What the slot stores. A long may be a leftover of any type that shares the column. */
export function getDatum(column: HiveColumn, slot: number): Datum {
  if (column instanceof BytesColumnVector) return decodeText(column.get(slot), 0, column.length[slot]);
  if (column instanceof TimestampColumnVector) {
    return floorDivide(column.time[slot], 1000n) * NANOS_PER_SECOND + BigInt(column.nanos[slot]);
  }
  if (!(column instanceof DecimalColumnVector)) return column.get(slot) as Datum;
  const value = column.get(slot);
  if (!value) return 0n;
  return value.scale === column.scale ? value.digits : rescale(value.digits, value.scale, column.scale);
}

/** Copies what the table stores for these rows, and sets the flags. A repeating column's later slots come only if `withHidden`. */
export function loadColumn(
  arena: Arena,
  column: HiveColumn,
  source: Column,
  { start, rowCount }: { readonly start: number; readonly rowCount: number },
  withHidden: boolean,
): void {
  if (withHidden || !source.isRepeating) copyStored(arena, column, source, start, rowCount);
  // `isRepeating` means the table's row 0, in every batch.
  if (source.isRepeating) copyStored(arena, column, source, 0, 1);
  column.isRepeating = source.isRepeating;
  column.noNulls = source.noNulls;
}

/** The same for rows that an operator made. */
export function loadVector(arena: Arena, column: HiveColumn, source: Vector, count: number): void {
  copyStored(arena, column, source, 0, source.isRepeating ? 1 : count);
  column.isRepeating = source.isRepeating;
  column.noNulls = source.isNull === null;
}

function copyStored(arena: Arena, column: HiveColumn, source: Vector, start: number, count: number): void {
  const { type, values, isNull, dictionary } = source;
  const stored = sliceVector({ type, values, isNull, dictionary, isRepeating: false }, start, start + count);
  if (stored.isNull) column.isNull.set(stored.isNull);
  else column.isNull.fill(0, 0, count);

  if (isPrimitive(column)) {
    copySlots(arena, source.type, operand(stored.values), operand(column.vector), firstRows(count));
  } else if (
    column instanceof BytesColumnVector &&
    dictionary.kind === "utf8" &&
    dictionarySize(dictionary) > 0
  ) {
    referTo(arena, dictionary, stored.values, column);
  } else {
    const read = storedReader(stored);
    for (let slot = 0; slot < count; slot++) setDatum(column, slot, read(slot));
  }
}

/** The column as a kernel operand, valid for `rows` until the column is next written. */
export function viewOf(arena: Arena, column: HiveColumn, type: SqlType, rows: Rows): Vector {
  const { isRepeating } = column;
  const isNull = column.noNulls ? null : column.isNull;
  // Spreading an object is slow, and this runs for every operand of every batch.
  if (isPrimitive(column)) return { type, values: column.vector, isNull, isRepeating, dictionary: NO_TEXT };
  if (column instanceof BytesColumnVector) return textView(arena, column, type);
  const slots = isRepeating ? firstRows(1) : rows;
  const values = allocateSlots(type, column.isNull.length);
  const write = slotWriter(type, values, []);
  for (let position = 0; position < slots.count; position++) {
    write(rowAt(slots, position), getDatum(column, rowAt(slots, position)));
  }
  return { type, values, isNull, isRepeating, dictionary: NO_TEXT };
}

/** Like `viewOf`, but its text outlives the batch. */
export function exportColumn(arena: Arena, column: HiveColumn, type: SqlType, rows: Rows): Vector {
  const view = viewOf(arena, column, type, rows);
  return column instanceof BytesColumnVector ? copyOfText(arena, view, rows) : view;
}

/** Where a kernel should write for this column. */
export function buffersOf(column: HiveColumn, type: SqlType): Buffers {
  const values = isPrimitive(column) ? column.vector : allocateSlots(type, column.isNull.length);
  return { values, isNull: column.isNull };
}

/** Finishes what a kernel wrote to `buffersOf(column)`, for the classes that it cannot write to directly. */
export function importValues(column: HiveColumn, result: Vector, slots: Rows): void {
  if (isPrimitive(column)) return;
  column.init();
  const read = storedReader(result);
  for (let position = 0; position < slots.count; position++) {
    const slot = rowAt(slots, position);
    if (!result.isNull?.[slot]) setDatum(column, slot, read(slot));
  }
}
