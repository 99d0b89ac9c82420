/** Runs an operation's scalar definition over vectors. It serves whatever has no lane instruction. */

import { type Dictionary, decodeText, NO_TEXT } from "../../table/dictionary.ts";
import { type Rows, rowAt, slotWriter, type Vector, valueReader } from "../../table/vector.ts";
import { QueryError } from "../../values/errors.ts";
import { applyOperation, type Operation } from "../../values/operation.ts";
import type { Value } from "../../values/types.ts";
import type { Target } from "../compiler/vector-loop.ts";
import type { Arena } from "../memory/arena.ts";

/** An operation refused a row. The engine knows which table row and which expression that is. */
export class RowFailure extends QueryError {
  constructor(
    readonly slot: number,
    readonly args: readonly Value[],
    readonly reason: QueryError,
  ) {
    super(reason.kind, reason.message);
  }
}

/** A call of the decoder costs as much as decoding this many bytes. */
const BYTES_PER_DECODE = 256;

/** Where the rows' text lies close together and is ASCII, it is decoded at once and then sliced. */
function bulkTextReader(vector: Vector, rows: Rows): ((row: number) => Value) | undefined {
  const { dictionary, isNull } = vector;
  if (dictionary.kind !== "utf8" || dictionary.distinct || vector.isRepeating || rows.count === 0)
    return undefined;
  const { bytes, offsets } = dictionary;
  const codes = vector.values as Int32Array;
  const start = offsets[codes[rowAt(rows, 0)]];
  const end = offsets[codes[rowAt(rows, rows.count - 1)] + 1];
  if (!(start < end && end - start <= BYTES_PER_DECODE * rows.count)) return undefined;
  const text = decodeText(bytes, start, end - start);
  if (text.length !== end - start) return undefined;

  const read = valueReader(vector);
  return (row) => {
    const from = offsets[codes[row]];
    const to = offsets[codes[row] + 1];
    return isNull?.[row] || from < start || to > end ? read(row) : text.slice(from - start, to - start);
  };
}

function mapsDoubles({ params, returns, canFail, seesNulls, makesNulls }: Operation): boolean {
  const isPlain = !canFail && !seesNulls && !makesNulls;
  return isPlain && params.length === 1 && params[0].kind === "DOUBLE" && returns.kind === "DOUBLE";
}

/** With nothing boxed, this is quicker than a kernel that calls out to JavaScript. */
function liftDoubles(
  { apply }: Operation,
  arg: Vector,
  { count, selection }: Rows,
  target: Target,
): Dictionary {
  const [from, to] = [arg.values as Float64Array, target.values as Float64Array];
  for (let position = 0; position < count; position++) {
    const row = selection ? selection[position] : position;
    to[row] = apply(from[row] as never) as number;
    if (target.isNull) target.isNull[row] = arg.isNull?.[row] ?? 0;
  }
  return NO_TEXT;
}

/** Returns the dictionary of the text it wrote. Under a NULL, any slot but a code is left as it is. */
export function lift(
  arena: Arena,
  operation: Operation,
  args: readonly Vector[],
  rows: Rows,
  target: Target,
): Dictionary {
  const { isNull } = target;
  if (target.isFresh) for (const array of [target.values, isNull]) if (array) arena.zeroed(array);
  if (mapsDoubles(operation)) return liftDoubles(operation, args[0], rows, target);
  const readers = args.map((arg) => bulkTextReader(arg, rows) ?? valueReader(arg));
  // A NULL row's code is 0, which must exist.
  const strings = [""];
  const write = slotWriter(operation.returns, target.values, strings);
  const isText = operation.returns.kind === "VARCHAR";
  const { count, selection } = rows;
  const values = new Array<Value>(args.length);
  let row = 0;
  try {
    for (let position = 0; position < count; position++) {
      row = selection ? selection[position] : position;
      for (let index = 0; index < readers.length; index++) values[index] = readers[index](row);
      const result = applyOperation(operation, values);
      if (typeof result === "string") arena.memory.countText(result.length);
      if (result !== null) write(row, result);
      else if (isText) target.values[row] = 0;
      if (isNull) isNull[row] = Number(result === null);
    }
  } catch (error) {
    throw error instanceof QueryError ? new RowFailure(row, values, error) : error;
  }
  return isText ? { kind: "list", strings } : NO_TEXT;
}
