/** A long column of dates has few different days, so a slow function of it can be tabulated as for a dictionary. */

import type { Domain } from "../../kernels/compute/per-entry.ts";
import { surveyExtremes } from "../../kernels/compute/survey.ts";
import type { Arena } from "../../kernels/memory/arena.ts";
import { type Expr, someNode } from "../../sql/expression.ts";
import { derivedFrom } from "../../table/derived.ts";
import { NO_TEXT } from "../../table/dictionary.ts";
import { type Column, readAs } from "../../table/table.ts";
import { DATE, isTemporal } from "../../values/types.ts";

/** A shorter column is done before a table would be. */
const MIN_ROWS = 8192;
const ROWS_PER_DAY = 16;

/** The days from the column's first to its last, if `expr` is worth computing once for each. */
export function daysFor(arena: Arena, expr: Expr, column: Column): Domain | undefined {
  const rowCount = column.values.length;
  if (column.type.kind !== "DATE" || column.isRepeating || rowCount < MIN_ROWS) return undefined;
  if (!someNode(expr, isSlow)) return undefined;
  const [first, last] = derivedFrom(column, firstAndLast, arena);
  const size = last - first + 1;
  return size > 0 && size * ROWS_PER_DAY <= rowCount
    ? { type: DATE, dictionary: NO_TEXT, first, size }
    : undefined;
}

const firstAndLast = (column: Column, arena: Arena) => surveyExtremes(arena, readAs(column));

/** Lanes compare days, add to them and take their fields as quickly as anything is looked up. */
function isSlow(node: Expr): boolean {
  if (node.kind !== "call" || node.operation.id.endsWith(" days")) return false;
  return (
    (node.type.kind === "VARCHAR" || isTemporal(node.type)) && node.args.some(({ type }) => isTemporal(type))
  );
}
