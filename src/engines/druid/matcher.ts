import type { Expr } from "../../sql/expression.ts";
import type { Batch } from "../shared/batch.ts";
import type { MatchNarrator } from "./match-narrator.ts";
import type { Processor } from "./processor.ts";
import { type ReadableVectorMatch, VectorMatch } from "./vector-match.ts";

/** Druid's VectorValueMatcher. */
export interface Matcher {
  readonly expr: Expr;
  readonly className: string;
  /**
   * The rows of `mask` for which the filter is TRUE, and also those for which it is UNKNOWN if
   * `includeUnknown`. It never changes the mask. It may return the mask itself, or a buffer of its
   * own that the next call overwrites.
   */
  match(mask: ReadableVectorMatch, includeUnknown: boolean): ReadableVectorMatch;
}

/** What matchers read from. It is Druid's VectorSizeInspector and its selectors in one. */
export interface Cursor {
  /** Fixed for the query, and the size of every buffer. */
  readonly maxVectorSize: number;
  /** The current vector. */
  readonly batch: Batch;
  readonly processor: Processor;
  /** The narrator, while this vector is being recorded. */
  readonly tell?: MatchNarrator;
}

export function newMatch(cursor: Cursor): VectorMatch {
  return VectorMatch.wrap(new Int32Array(cursor.maxVectorSize));
}
