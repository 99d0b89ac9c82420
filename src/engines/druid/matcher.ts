import type { Batch } from "../shared/batch.ts";
import type { MatchNarrator } from "./narrators/matches.ts";
import type { Processor } from "./processor.ts";
import { type ReadableVectorMatch, VectorMatch } from "./vector-match.ts";

interface VectorSizeInspector {
  /** Fixed for the query, and the size of every buffer. */
  readonly maxVectorSize: number;
  /** The rows in the current vector. Never more than the maximum. */
  readonly currentVectorSize: number;
}

/** What selectors and matchers read from. */
export interface Cursor extends VectorSizeInspector {
  /** The current vector. */
  readonly batch: Batch;
  readonly processor: Processor;
  /** The narrator, while this vector is being recorded. */
  readonly tell?: MatchNarrator;
}

/**
 * Gives the rows of `mask` for which the filter is TRUE, and also those for which it is UNKNOWN if
 * `includeUnknown`. It never changes the mask. It may return the mask itself, the shared empty
 * match, or a buffer of its own that the next call overwrites.
 */
export type Match = (mask: ReadableVectorMatch, includeUnknown: boolean) => ReadableVectorMatch;

export interface VectorValueMatcher extends VectorSizeInspector {
  readonly match: Match;
}

/** Takes its sizes from what it reads. Where Druid writes an anonymous subclass, we pass `match`. */
export class BaseVectorValueMatcher implements VectorValueMatcher {
  constructor(
    private readonly inspector: VectorSizeInspector,
    readonly match: Match,
  ) {}

  get maxVectorSize(): number {
    return this.inspector.maxVectorSize;
  }

  get currentVectorSize(): number {
    return this.inspector.currentVectorSize;
  }
}

export function newMatch({ maxVectorSize }: VectorSizeInspector): VectorMatch {
  return VectorMatch.wrap(new Int32Array(maxVectorSize));
}
