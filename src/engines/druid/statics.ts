/** The matchers that compare no value: VectorValueMatcher's static helpers, and BooleanVectorValueMatcher. */
import type { Arena } from "../../kernels/memory/arena.ts";
import { IS_UNKNOWN, selectWhere } from "../../kernels/select/select.ts";
import { constantVector, type Vector } from "../../table/vector.ts";
import { BOOLEAN, type Value } from "../../values/types.ts";
import type { ColumnFilter } from "./filter.ts";
import { columnMatcher, countScan, describeColumn, type Leaf, leafMatcher, type Outcome } from "./leaf.ts";
import type { Cursor, VectorValueMatcher } from "./matcher.ts";
import { NULL_ID, type Selector, type ValueSelector } from "./selectors.ts";
import { type ReadableVectorMatch, VectorMatch } from "./vector-match.ts";

/** Its answer is known in advance, and is the same for every row. */
export function booleanMatcher(
  truth: Value,
  about: Omit<Leaf, "className" | "path">,
  cursor: Cursor,
): VectorValueMatcher {
  const state = truth === null ? "ALL_UNKNOWN" : truth ? "ALL_TRUE" : "ALL_FALSE";
  const truths = constantVector(BOOLEAN, truth);
  return leafMatcher(
    { ...about, className: "BooleanVectorValueMatcher", path: state },
    cursor,
    (mask, includeUnknown) => {
      const takesAll = truth ?? includeUnknown;
      return { match: takesAll ? mask : VectorMatch.allFalse(), read: "nothing", truth: truths };
    },
  );
}

/** A column's filter, once its dictionary has settled it for every row. */
export function foldedMatcher(
  truth: Value,
  filter: ColumnFilter,
  selector: Selector,
  how: string,
): VectorValueMatcher {
  return booleanMatcher(truth, describeColumn(filter, selector, how), selector.cursor);
}

/** The mask's NULL rows, written to `match`. With no null vector, `match` is left as it is. */
function matchNulls(
  arena: Arena,
  mask: ReadableVectorMatch,
  match: VectorMatch,
  vector: Vector,
): ReadableVectorMatch {
  if (!vector.isNull) return VectorMatch.allFalse();
  return match.fill((buffer) => selectWhere(arena, vector, IS_UNKNOWN, mask.rows, buffer));
}

function nullRows({ vector, cursor }: ValueSelector, mask: ReadableVectorMatch, own: VectorMatch): Outcome {
  if (vector.isNull) countScan(cursor, mask);
  return { match: matchNulls(cursor.batch.arena, mask, own, vector), read: "nulls" };
}

/** IS NULL is never UNKNOWN, so it ignores the flag. */
export function nullMatcher(filter: ColumnFilter, selector: ValueSelector): VectorValueMatcher {
  const about = {
    className: "nullMatcher",
    path: "matchNulls",
    how: "It reads only the column's NULL marks, and no value.",
  };
  return columnMatcher(filter, selector, about, (mask, _, own) => nullRows(selector, mask, own));
}

const ALL_FALSE_NAMES: Readonly<Record<Selector["kind"], string>> = {
  value: "allFalseValueMatcher",
  dictionary: "allFalseSingleValueDimensionMatcher",
  "multi-value": "allFalseMultiValueDimensionMatcher",
  object: "allFalseObjectMatcher",
};

/** A filter that no value can satisfy. It is still UNKNOWN for NULL, so on request it looks for those. */
export function allFalseMatcher(filter: ColumnFilter, selector: Selector): VectorValueMatcher {
  if ("dimension" in selector && selector.abilities.hasIdLookup && !selector.hasNull) {
    return foldedMatcher(
      false,
      filter,
      selector,
      "Nor does the dictionary hold NULL, so the answer is known without looking at a row.",
    );
  }
  const about = {
    className: ALL_FALSE_NAMES[selector.kind],
    path: "all false",
    how: "So no value is compared.",
  };
  return columnMatcher(filter, selector, about, (mask, includeUnknown, own) => {
    if (!includeUnknown) return { match: VectorMatch.allFalse(), read: "nothing" };
    if (selector.kind === "value") return nullRows(selector, mask, own);
    countScan(selector.cursor, mask);
    return { match: own.keep(mask, nullTest(selector, mask)), read: "values" };
  });
}

function nullTest(
  selector: Exclude<Selector, ValueSelector>,
  mask: ReadableVectorMatch,
): (row: number) => boolean {
  if (selector.kind === "object") return (row) => selector.elementsAt(row).includes(null);
  const { names } = selector.dimension;
  const isNullId = selector.abilities.hasIdLookup
    ? (id: number) => id === NULL_ID
    : (id: number) => names[id] === null;
  if (selector.kind === "dictionary") {
    const ids = selector.rowVector(mask.rows);
    return (row) => isNullId(ids[row]);
  }
  return (row) => {
    const ids = selector.idsAt(row);
    return ids.length === 0 || ids.some(isNullId);
  };
}
