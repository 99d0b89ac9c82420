import type { Example } from "../module.ts";

export const GREPTIME_EXAMPLES: readonly Example[] = [
  {
    title: "replicate",
    vectors: "a = FlatVector([7, null, 9])",
    script:
      "b = a.replicate([2, 2, 5])\nc = a.replicate([1, 3, 3])\n// One offset too few.\nd = a.replicate([1, 2])",
  },
  {
    title: "find_unique",
    vectors:
      "a = FlatVector([4, 4, 6, null, null])\nprev = FlatVector([1, 4])\nfirst = BitVec([0, 0, 0, 0, 0])\nlater = BitVec([0, 0, 0, 0, 0])",
    script: "a.find_unique(first)\na.find_unique(later, prev)",
  },
  {
    title: "filter",
    vectors: "a = FlatVector([1, 2, 3, 4])\nc = ConstantVector(8, 4)",
    script:
      "b = a.filter([true, null, false, true])\n// As implemented, this keeps three rows.\nd = c.filter([true, null, false, true])",
  },
  {
    title: "cast",
    vectors:
      'a = FlatVector([2.9, -2.9, NaN, 3e9])\ns = FlatVector([" Yes ", "of", "o", "2"])\nt = FlatVector([-1500], "TIMESTAMP(ms)")',
    script:
      'b = a.cast("INT")\nc = s.cast("BOOLEAN")\nseconds = t.cast("TIMESTAMP(s)")\nday = t.cast("DATE")',
  },
  {
    title: "take",
    vectors: 'a = FlatVector([10, null, 30])\nd = DictionaryVector([0, 1, 0], ["eu", "us"])',
    script: "b = a.take([2, null, 1, 2])\ne = d.take([1, 1, 0])",
  },
  {
    title: "Deduplicate two batches",
    vectors: `host1 = FlatVector(["a", "a", "a"])
ts1 = FlatVector([1, 1, 2])
keep1 = BitVec([0, 0, 0])
host2 = FlatVector(["b", "b", "b"])
ts2 = FlatVector([2, 2, 3])
keep2 = BitVec([0, 0, 0])`,
    script: `// A row survives if any key column changes.
host1.find_unique(keep1)
ts1.find_unique(keep1)
hosts1 = host1.filter(keep1)
times1 = ts1.filter(keep1)
// Replay greptimedb#484 to lose (b, 2).
host2.find_unique(keep2, host1)
ts2.find_unique(keep2, ts1)
hosts2 = host2.filter(keep2)
times2 = ts2.filter(keep2)`,
  },
];
