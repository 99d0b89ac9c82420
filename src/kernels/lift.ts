/** Runs an operation's scalar definition over vectors. It serves whatever has no lane instruction. */
import { type Dictionary, NO_TEXT } from "../table/dictionary.ts";
import { type Rows, type Slots, slotWriter, type Vector, valueReader } from "../table/vector.ts";
import { QueryError } from "../values/errors.ts";
import type { Operation } from "../values/operation.ts";
import type { Value } from "../values/types.ts";

/** An operation refused a row. The engine knows which table row and which expression that is. */
export class RowFailure extends Error {
  constructor(
    readonly slot: number,
    readonly args: readonly Value[],
    readonly reason: QueryError,
  ) {
    super(reason.message);
  }
}

/** Where results go. For an operation that skips NULLs, `isNull` already marks the rows to skip. */
export interface Output {
  readonly values: Slots;
  readonly isNull: Uint8Array | null;
}

/** Returns the dictionary of the text it wrote. */
export function lift(
  operation: Operation,
  args: readonly Vector[],
  rows: Rows,
  output: Output,
  // A NULL row keeps code 0, which must exist.
  strings: string[] = [""],
): Dictionary {
  const readers = args.map(valueReader);
  const write = slotWriter(operation.returns, output.values, strings);
  const { isNull } = output;
  const skipped = operation.seesNulls ? null : isNull;
  const marksNulls = isNull && (operation.seesNulls || operation.makesNulls);
  const { count, selection } = rows;
  const values = new Array<Value>(args.length);
  let row = 0;
  try {
    for (let position = 0; position < count; position++) {
      row = selection ? selection[position] : position;
      if (skipped?.[row]) continue;
      for (let index = 0; index < readers.length; index++) values[index] = readers[index](row);
      const result = operation.apply(...(values as never[]));
      if (result !== null) write(row, result);
      if (marksNulls) isNull[row] = Number(result === null);
    }
  } catch (error) {
    throw error instanceof QueryError ? new RowFailure(row, values, error) : error;
  }
  return operation.returns.kind === "VARCHAR" ? { kind: "list", strings } : NO_TEXT;
}
