/** What is known about a pass's columns before its rows are computed, and what follows for its expressions. */

import { narrowLane, type Ranges, rangesOf } from "../../kernels/compiler/ranges.ts";
import { canTabulate } from "../../kernels/compute/per-entry.ts";
import { surveyMagnitude } from "../../kernels/compute/survey.ts";
import type { Arena } from "../../kernels/memory/arena.ts";
import type { Expr } from "../../sql/expression.ts";
import type { Dictionary } from "../../table/dictionary.ts";
import { type Layout, layoutOf } from "../../table/layout.ts";
import type { Vector } from "../../table/vector.ts";
import type { EntryTables } from "./entry-tables.ts";
import { magnitudeOf } from "./narrow.ts";

export interface ColumnFacts {
  /** No integer's or decimal's digits are further from zero. */
  readonly magnitude: number;
  /** Every row's text is in this, and many rows share each entry. */
  readonly dictionary?: Dictionary;
}

export function factsOfStored(arena: Arena, column: Vector): ColumnFacts {
  return {
    magnitude: magnitudeOf(arena, column),
    dictionary: canTabulate(column) ? column.dictionary : undefined,
  };
}

/** Rows that come from a join or a subquery are known only so far. Gives `known` itself if it holds for this batch too. */
export function factsAfter(arena: Arena, known: ColumnFacts | undefined, batch: Vector): ColumnFacts {
  const magnitude = surveyMagnitude(arena, batch);
  const isSameDictionary = canTabulate(batch) && (!known || known.dictionary === batch.dictionary);
  const dictionary = isSameDictionary ? batch.dictionary : undefined;
  if (known && magnitude <= known.magnitude && dictionary === known.dictionary) return known;
  // Rounded up, it seldom changes again with a later batch.
  const roundedUp = 2 ** Math.ceil(Math.log2(magnitude + 1));
  return { magnitude: Math.max(roundedUp, known?.magnitude ?? 0), dictionary };
}

export interface Analysis {
  readonly tables: EntryTables;
  readonly ranges?: Ranges;
  /** For compiled loops: copies of stored 128-bit decimal columns, as a shorter type that holds all their values. */
  readonly shortened?: readonly (Vector | undefined)[];
  /** How a vector of the expression's values is stored. */
  readonly layoutOf: (expr: Expr) => Layout;
}

export const NOTHING_KNOWN: Analysis = { tables: new Map(), layoutOf: ({ type }) => layoutOf(type) };

/** `holdsForAll` says that no later batch can change the facts, so that every batch's vectors can be as narrow as the first's. */
export function analysisOf(
  arena: Arena,
  columns: readonly ColumnFacts[],
  tables: EntryTables,
  holdsForAll: boolean,
): Analysis {
  const ranges = rangesOf((expr) => {
    const answers = tables.get(expr)?.answers;
    if (answers) return surveyMagnitude(arena, answers);
    return expr.kind === "column" ? columns[expr.index]?.magnitude : undefined;
  });
  const narrow = (expr: Expr) => {
    const own = layoutOf(expr.type);
    return holdsForAll && own === "i64" ? narrowLane(expr.type, ranges(expr)) : own;
  };
  return { tables, ranges, layoutOf: narrow };
}
