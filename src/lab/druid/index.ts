/** Druid's selectors, matchers and matches, to build by hand and call with any mask. */
import type { Example, LabModule } from "../module.ts";
import { MATCHER_CLASSES } from "./filters.ts";
import { MATCHER_KIND } from "./matcher.ts";
import { MATCH_CLASS, MATCH_KIND } from "./matches.ts";
import { SELECTOR_CLASSES, SELECTOR_KIND } from "./selectors.ts";

const N = "n = ValueSelector([5, null, 7, 5, 9, null])";
const S = 's = SingleValueDimensionSelector(["a", "b", null, "b", "a", null])';
const TAGS = 'tags = MultiValueDimensionSelector([["a", "b"], ["a"], [], ["b", null], ["c"], ["a", null]])';
const ALL = "[0, 1, 2, 3, 4, 5]";

function example(title: string, vectors: readonly string[], script: readonly string[]): Example {
  return { title, vectors: vectors.join("\n"), script: script.join("\n") };
}

const EXAMPLES = [
  example(
    "match, with and without includeUnknown",
    [N, S, 'm = Or([Equals(n, 5), Equals(s, "b")])'],
    [`m.match(${ALL}, false)`, "m.match([1, 2, 4, 5], true)", `Not(m).match(${ALL}, false)`],
  ),
  example(
    "The four allFalse matchers",
    [N, S, TAGS, 'o = ObjectSelector(["a", null, "c", "d", null, "f"])'],
    ["n", "s", "tags", "o"].map((name) => `AllFalse(${name}).match(${ALL}, true)`),
  ),
  example(
    "BooleanVectorValueMatcher's three states",
    ["mask = VectorMatch([1, 3, 4])"],
    [
      'BooleanMatcher("ALL_TRUE", 6).match(mask, false)',
      'BooleanMatcher("ALL_FALSE", 6).match(mask, true)',
      'BooleanMatcher("ALL_UNKNOWN", 6).match(mask, false)',
      'BooleanMatcher("ALL_UNKNOWN", 6).match(mask, true)',
    ],
  ),
  example(
    "The predicate cache, and a selector without one",
    [
      S,
      'u = SingleValueDimensionSelector(["a", "b", null, "b", "a", null], knownCardinality: false)',
      'm = Like(s, "a%")',
    ],
    ["m.match([0, 1], false)", `m.match(${ALL}, false)`, `Like(u, "a%").match(${ALL}, false)`],
  ),
  example(
    "A match is overwritten by the next call",
    [N, "m = Range(n, 6)"],
    [`first = m.match(${ALL}, false)`, "m.match([0, 1], true)", "first.isAllFalse()"],
  ),
  example(
    "VectorMatch as a set",
    ["a = VectorMatch([0, 2, 3, 5])", "b = VectorMatch([2, 4])", "scratch = VectorMatch([])"],
    [
      "a.removeAll(b)",
      "a.addAll(b, scratch)",
      "b.isValid(a)",
      "a.isAllTrue(5)",
      "a.copyFrom(b)",
      "a.setSelectionSize(4)",
      "a.isValid()",
      "a.removeAll(a)",
    ],
  ),
];

export const DRUID: LabModule = {
  title: "Druid",
  classes: [...SELECTOR_CLASSES, ...MATCHER_CLASSES, MATCH_CLASS],
  kinds: [SELECTOR_KIND, MATCHER_KIND, MATCH_KIND],
  examples: EXAMPLES,
};
