import { expect, test } from "vitest";
import { listRows } from "../../table/vector.ts";
import { runLab } from "../run.ts";

const vectors = `
n = ValueSelector([5, null, 7, 5, 9, null])
d = ValueSelector([0.5, null, 2, 1.5, -1, 3])
s = SingleValueDimensionSelector(["a", "b", null, "b", "a", null])
bare = SingleValueDimensionSelector(["a", "b", null, "b", "a", null], idLookup: false, knownCardinality: false)
tags = MultiValueDimensionSelector([["a", "b"], ["a"], [], ["b", null], ["c"], ["a", null]])
o = ObjectSelector(["a", null, "c", "d", null, "f"])
lists = ObjectSelector([["a", "b"], "a", [], ["b", null], ["c"], null])`;

const run = (script) => runLab({ vectors, script });
const digits = (match) => listRows(match.rows).join("");

test.each([
  ["Equals(n, 5)", "3", "135"],
  ["Equals(n, 1.5)", "", "15"],
  ["Equals(d, 1.5)", "3", "13"],
  ['Equals(bare, "b")', "13", "1235"],
  ['Equals(lists, "a")', "1", "1235"],
  ["IsNull(n)", "15", "15"],
  ["IsNull(tags)", "235", "235"],
  ["Range(n, 5, 9, lowerOpen: true)", "24", "1245"],
  ["Range(n, null, 6.5)", "3", "135"],
  ['Range(tags, "aa", "b")', "3", "235"],
  ['In(s, ["a", null])', "245", "245"],
  ["In(n, [7, 9])", "24", "1245"],
  ["In(n, [null])", "15", "15"],
  ["In(n, [])", "", ""],
  ['Like(o, "_")', "235", "12345"],
  ["AllFalse(n)", "", "15"],
  ["AllFalse(s)", "", "25"],
  ["AllFalse(bare)", "", "25"],
  ["AllFalse(tags)", "", "235"],
  ["AllFalse(o)", "", "14"],
  ['BooleanMatcher("ALL_UNKNOWN", 6)', "", "12345"],
  ['And([IsNull(s), Expression([d, n], "n > d")])', "2", "25"],
  ['Not(Or([Equals(n, 5), Equals(s, "b")]))', "4", "245"],
  ["IsTrue(Equals(n, 5))", "3", "3"],
  ["IsFalse(Equals(n, 5))", "24", "24"],
])("%s matches rows %j, and %j with includeUnknown", (matcher, plain, withUnknown) => {
  const matched = (flag) => {
    // The first call leaves the other flag's answers in every buffer and cache.
    const { objects, problem } = run(
      `m = ${matcher}\nm.match([0, 1, 2, 3, 4, 5], ${!flag})\nr = m.match([1, 2, 3, 4, 5], ${flag})`,
    );
    expect(problem).toBeUndefined();
    return digits(objects.get("r"));
  };
  expect([matched(false), matched(true)]).toEqual([plain, withUnknown]);
});

test("only the lab reaches allFalseObjectMatcher", () => {
  expect(run("AllFalse(o).match([0, 1], true)").steps.at(-1).title).toContain("allFalseObjectMatcher");
});

test("match leaves its mask alone, may return it, and reuses its own buffer", () => {
  const { objects } = run(`mask = VectorMatch([0, 2, 3])
same = BooleanMatcher("ALL_TRUE", 6).match(mask)
m = Not(Equals(n, 7))
first = m.match(mask)
second = m.match([4])`);
  expect(objects.get("same")).toBe(objects.get("mask"));
  expect(digits(objects.get("mask"))).toBe("023");
  expect(objects.get("first")).toBe(objects.get("second"));
});

test.each([
  ["a = VectorMatch([1])\na.removeAll(a)", "combined with itself"],
  ["a = VectorMatch([1], capacity: 2)\na.setSelectionSize(3)", "do not fit"],
  ["a = VectorMatch([1], capacity: 1)\na.copyFrom(VectorMatch([1, 2]))", "do not fit"],
  ["a = VectorMatch([1])\na.addAll(VectorMatch([2, 3]), VectorMatch([], capacity: 1))", "do not fit"],
])("%j throws as Druid does", (script, message) => {
  const { steps, problem } = run(script);
  expect(problem).toBeUndefined();
  expect(steps.at(-1).text).toContain(message);
});

test.each([
  ["Equals(n, 5).match([2, 1])", "must ascend"],
  ["Equals(n, 5).match([6])", "6 rows"],
  ["m = IsNull(n)\nr = m.match([1])\nm.match(r)", "own buffer"],
  ["m = Equals(n, null)", "takes a number"],
  ["m = Equals(s, 1)", "takes text"],
  ['m = Like(n, "5")', "cannot apply"],
  ["m = And([])", "there is none"],
  ["m = And([IsNull(n), IsNull(ValueSelector([1]))])", "6 and 1"],
  [`m = IsNull(n)\n${"m = And([m, m])\n".repeat(40)}`, "200 matchers"],
  ['Expression([n], "n / 0 = 1").match([0])', "fails on row 0"],
])("%j is refused", (script, message) => {
  expect(run(script).problem.error.message).toContain(message);
});
