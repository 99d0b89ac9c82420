import { attempt, QueryError } from "../values/errors.ts";
import { parseType } from "../values/parse-type.ts";
import type { SqlType, Value } from "../values/types.ts";
import { buildVector, type TextEncoding } from "./builder.ts";
import { type Cell, parseCell, whyNot } from "./cell.ts";
import {
  type Column,
  checkTableSize,
  columnOf,
  SELECTORS,
  type SelectorKind,
  type Table,
  tableOf,
} from "./table.ts";
import type { Vector } from "./vector.ts";

export interface ColumnInput {
  readonly name: string;
  readonly type: string;
  /** Text forms or plain values. `null` is NULL, with Hive's sentinel under it. */
  readonly values: ArrayLike<Cell>;
  /** Marks more rows NULL, and keeps their values underneath. */
  readonly isNull?: ArrayLike<boolean | number>;
  readonly isRepeating?: boolean;
  /** By default, whether the column has no NULL cell. */
  readonly noNulls?: boolean;
  /** How text is stored. By default a dictionary, unless most values differ. */
  readonly encoding?: TextEncoding;
  /** How Druid reads a text column. By default it follows the type and the encoding. */
  readonly selector?: SelectorKind;
}

export function buildTable(inputs: readonly ColumnInput[]): Table {
  if (!Array.isArray(inputs)) throw new QueryError("argument", "buildTable takes an array of columns");
  checkTableSize(inputs[0]?.values?.length ?? 0, inputs.length);
  return tableOf(inputs.map(buildColumn));
}

export function buildColumn(input: ColumnInput, index: number): Column {
  if (typeof input?.name !== "string" || typeof input.type !== "string" || typeof input.values !== "object") {
    throw new QueryError("argument", `column ${index} needs a name, a type and values`);
  }
  const place = `column \`${input.name}\``;
  const type = attempt(() => parseType(input.type));
  if (type instanceof QueryError) throw new QueryError(type.kind, `${place}: ${type.message}`);
  if (input.selector !== undefined && !SELECTORS.includes(input.selector)) {
    throw new QueryError(
      "argument",
      `${place}: no selector \`${input.selector}\`; choose from ${SELECTORS.join(", ")}`,
    );
  }

  const items = Array.from(input.values, (cell, row): Value => {
    if (cell === null || cell === undefined) return null;
    const datum = parseCell(cell, type);
    if (datum !== undefined) return datum;
    throw new QueryError("cast", `${place}, row ${row}: ${whyNot(cell, type)}`, undefined, row);
  });
  const vector = storeValues(type, items, input.encoding);

  const marked = input.isNull;
  if (marked && marked.length !== items.length) {
    throw new QueryError(
      "argument",
      `${place}: isNull needs one entry for each of its ${items.length} values`,
    );
  }
  const isNull = marked
    ? Uint8Array.from(items, (item, row) => Number(item === null || Boolean(marked[row])))
    : vector.isNull;
  const column = columnOf(input.name, { ...vector, isNull });
  return {
    ...column,
    isRepeating: input.isRepeating ?? false,
    noNulls: input.noNulls ?? column.noNulls,
    selector: input.selector,
  };
}

/** Stores values in a table's layout, where text is UTF-8. */
export function storeValues(type: SqlType, items: readonly Value[], encoding?: TextEncoding): Vector {
  return buildVector(type, items.length, (row) => items[row], encoding);
}
