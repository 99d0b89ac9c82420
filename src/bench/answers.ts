/** Results in one plain form, so that any two contenders' can be compared cell by cell. */
import { readAs, type Table } from "../table/table.ts";
import { valueReader } from "../table/vector.ts";
import { doubleTenTo } from "../values/decimal.ts";
import type { SqlType, Value } from "../values/types.ts";

/** Numbers of every type are doubles, and dates and times are milliseconds since 1970. */
export type Plain = number | string | boolean | null;
export type Answer = readonly (readonly Plain[])[];

export interface Contender {
  readonly name: string;
  /** The part that is timed. */
  readonly run: () => unknown;
  /** Runs once more, and converts the result. */
  readonly answer: () => Answer;
}

export function contender<Result>(
  name: string,
  run: () => Result,
  convert: (result: Result) => Answer,
): Contender {
  return { name, run, answer: () => convert(run()) };
}

export function plainValue(value: Value, type: SqlType): Plain {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (type.kind === "DECIMAL") return Number(value) / (type.scale > 0 ? doubleTenTo(type.scale) : 1);
  if (type.kind === "DATE") return Number(value) * 86_400_000;
  return type.kind === "TIMESTAMP" ? Number(value) / 1e6 : Number(value);
}

export function plainColumns({ columns, rowCount }: Table): Plain[][] {
  return columns.map((column) => {
    const read = valueReader(readAs(column));
    const cells: Plain[] = [];
    for (let row = 0; row < rowCount; row++) cells.push(plainValue(read(row), column.type));
    return cells;
  });
}

/** Libraries round `ln` and long sums differently in the last digits. */
const TOLERANCE = 1e-11;

interface Leeway {
  /** The columns whose numbers must be the very same. */
  readonly exactColumns?: readonly number[];
  readonly tolerance?: number;
  /** If given, only these columns must come in the same order. Otherwise whole rows must. */
  readonly sortedColumns?: readonly number[];
}

function agree(a: Plain, b: Plain, tolerance: number): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== "number" || typeof b !== "number") return false;
  // A sum of integers may be past what a double holds exactly.
  const allowed = tolerance === 0 && !Number.isSafeInteger(a) ? TOLERANCE : tolerance;
  return Math.abs(a - b) <= allowed * Math.max(1, Math.abs(a));
}

function inCanonicalOrder(answer: Answer): Answer {
  const rows = answer[0].map((_, row) => row);
  rows.sort((a, b) => {
    for (const column of answer) {
      const [left, right] = [column[a], column[b]];
      if (left === right) continue;
      return left === null || (right !== null && left < right) ? -1 : 1;
    }
    return 0;
  });
  return answer.map((column) => rows.map((row) => column[row]));
}

/** Where two answers first differ, in words, or undefined if they do not. */
export function difference(expected: Answer, actual: Answer, leeway: Leeway = {}): string | undefined {
  const { exactColumns = [], tolerance = TOLERANCE, sortedColumns } = leeway;
  if (actual.length !== expected.length) return `${actual.length} columns, not ${expected.length}`;
  const firstIn = (columns: Iterable<number>, wanted: Answer, found: Answer) => {
    for (const index of columns) {
      const [column, other] = [wanted[index], found[index]];
      if (other.length !== column.length) return `${other.length} rows, not ${column.length}`;
      const allowed = exactColumns.includes(index) ? 0 : tolerance;
      const row = column.findIndex((cell, at) => !agree(cell, other[at], allowed));
      if (row >= 0) return `${other[row]}, not ${column[row]}, in row ${row} of column ${index}`;
    }
    return undefined;
  };
  const inOrder = firstIn(expected.keys(), expected, actual);
  if (!inOrder || !sortedColumns) return inOrder;
  return (
    firstIn(sortedColumns, expected, actual) ??
    firstIn(expected.keys(), inCanonicalOrder(expected), inCanonicalOrder(actual))
  );
}
