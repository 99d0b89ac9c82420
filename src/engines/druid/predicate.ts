/** A filter's test of one value, and the cache that spares a dictionary from running it twice. */
import { IS_FALSE, IS_TRUE, IS_UNKNOWN } from "../../kernels/select/select.ts";
import { evaluate } from "../../sql/evaluate.ts";
import type { Value } from "../../values/types.ts";
import type { ColumnFilter } from "./filter.ts";
import type { DictionarySelector } from "./selectors.ts";

/** DruidPredicateMatch: one of IS_TRUE, IS_FALSE and IS_UNKNOWN. */
type PredicateMatch = number;
type Predicate = (value: Value) => PredicateMatch;

export function predicateOf({ test }: ColumnFilter): Predicate {
  const shared = new Map();
  return (value) => {
    const truth = evaluate(test, { column: () => value, shared });
    if (truth === null) return IS_UNKNOWN;
    return truth ? IS_TRUE : IS_FALSE;
  };
}

/** The answers that select a row. */
export function accepted(includeUnknown: boolean): number {
  return includeUnknown ? IS_TRUE | IS_UNKNOWN : IS_TRUE;
}

export function truthOf(answer: PredicateMatch): boolean | null {
  return answer === IS_UNKNOWN ? null : answer === IS_TRUE;
}

export const NOT_SEEN = 0;

/** Tests an id the first time that a row shows it, and remembers the answer from vector to vector. */
export class PredicateCache {
  /** By id. Without a known cardinality there is nowhere to keep them. */
  readonly answers?: Uint8Array;
  /** The ids that have been tested since `beginCall`. */
  tested: number[] = [];
  private readonly names: readonly (string | null)[];

  constructor(
    { dimension, abilities }: DictionarySelector,
    private readonly predicate: Predicate,
  ) {
    this.names = dimension.names;
    if (abilities.knowsCardinality) this.answers = new Uint8Array(this.names.length);
  }

  beginCall(): void {
    this.tested = [];
  }

  answer(id: number): PredicateMatch {
    const known = this.answers?.[id] ?? NOT_SEEN;
    if (known !== NOT_SEEN) return known;
    const answer = this.predicate(this.names[id]);
    if (this.answers) this.answers[id] = answer;
    this.tested.push(id);
    return answer;
  }
}
