import type { Example } from "../module.ts";

const LIST = "ListColumnVector(LongColumnVector([1, 2, 3, 4, 5]), [2, 0, 3])";

export const HIVE_EXAMPLES: readonly Example[] = [
  {
    title: "flatten and unFlatten",
    vectors:
      "a = LongColumnVector([5, 9, 2, 8, 1, 6], isNull: [0, 1, 0, 1, 0, 0], isRepeating: true, noNulls: true)",
    script: "a.flatten(true, [1, 3, 4], 3)\na.unFlatten()",
  },
  {
    title: "flatten twice, as IF(c, x, x) does",
    vectors: "x = LongColumnVector([5, 9, 2, 8], isRepeating: true)",
    script: `// Once for THEN and once for ELSE.
x.flatten(true, [1, 3], 2)
x.flatten(true, [1, 3], 2)
x.unFlatten()
x.unFlatten()
// Row 2 should still read 5.
x.stringifyValue(2)`,
  },
  {
    title: "flatten a list and a struct",
    vectors: `list = ListColumnVector(LongColumnVector([7, 0, 0, 0], isRepeating: true), [2, 1, 1], isRepeating: true)
pair = StructColumnVector([DoubleColumnVector([1.5, 0, 0], isRepeating: true)], isRepeating: true)`,
    script: "list.flatten(false, null, 3)\npair.flatten(false, null, 3)",
  },
  {
    title: "setElement",
    vectors:
      "a = LongColumnVector([10, null, 30, 40])\nb = LongColumnVector([0, 0, 0, 0], isNull: [0, 0, 0, 1])",
    script: `b.setElement(0, 2, a)
b.setElement(2, 1, a)
// A NULL slot is left alone until its bit is cleared.
b.setElement(3, 0, a)
b.writeIsNull(3, false)
b.setElement(3, 0, a)`,
  },
  {
    title: "setElement on lists",
    vectors: `a = ${LIST}\nb = ListColumnVector(LongColumnVector([0, 0]), [0, 0, 0])`,
    script: "b.setElement(1, 2, a)\nb.setElement(0, 0, a)",
  },
  {
    title: "Maps and unions",
    vectors: `m = MapColumnVector(BytesColumnVector(["a", "b", "a"]), LongColumnVector([1, 2, 3]), [2, 1])
u = UnionColumnVector([LongColumnVector([1, 2, 3]), DoubleColumnVector([0.5, 1.5, 2.5])], [0, 1, 0])`,
    script: "m.stringifyValue(0)\nu.setElement(2, 1, u)",
  },
  {
    title: "copySelected",
    vectors: `a = LongColumnVector([10, null, 30, 40])
b = LongColumnVector([0, 0, 0, 0])
d = DoubleColumnVector([0, 0, 0, 0])`,
    script:
      "a.copySelected(true, [1, 3], 2, b)\n// Replay hive-long-to-double to see this one throw.\na.copySelected(false, null, 4, d)",
  },
  {
    title: "copySelected shares a list's child",
    vectors: `a = ${LIST}\nb = ListColumnVector(LongColumnVector([0, 0]), [0, 0, 0])`,
    script: "a.copySelected(false, null, 3, b)\nb.child.vector[0] = 99",
  },
  {
    title: "shallowCopyTo and ensureSize",
    vectors: "a = LongColumnVector([1, 2, 3])\nb = LongColumnVector([0, 0, 0])",
    script:
      "a.shallowCopyTo(b)\nb.vector[1] = 99\n// Growing gives b arrays of its own.\nb.ensureSize(5, true)\nb.vector[2] = 77",
  },
  {
    title: "setVal, setRef and init",
    vectors: 'a = BytesColumnVector(["", "", "", ""])',
    script: `a.setVal(0, "one")
a.setVal(2, "one")
// This dooms rows 0 and 2.
a.init()
a.setVal(1, "B")
a.setVal(3, "B")
a.setVal(1, "two")
a.setRef(3, "network", 2, 3)
a.initBuffer()`,
  },
  {
    title: "fill, fillWithNulls and setRepeating",
    vectors: "a = LongColumnVector([4, 12, null, 30])",
    script: "a.fill(7)\na.fillWithNulls()\na.setRepeating(false)",
  },
  {
    title: "reset leaves stale data",
    vectors: `a = LongColumnVector([4, 12, 7, 30], isNull: [0, 1, 0, 0], noNulls: true)
batch = VectorizedRowBatch([a], selected: [1, 3])`,
    script: `a.reset()
batch.reset()
// Marking row 2 NULL wakes the old bit of row 1.
a.isNull[2] = true
a.noNulls = false`,
  },
  {
    title: "stringifyValue",
    vectors: `t = TimestampColumnVector([60000, 61500], isUTC: true)
i = IntervalDayTimeColumnVector([-90061, 59])
d = DoubleColumnVector([10000000, 3])`,
    script: "t.stringifyValue(1)\ni.stringifyValue(0)\nd.stringifyValue(0)",
  },
  {
    title: "incRef, decRef and getRef",
    vectors: "a = LongColumnVector([1, 2])\nb = LongColumnVector([0, 0])",
    script: "a.incRef()\na.shallowCopyTo(b)\nb.incRef()\na.getRef()\na.decRef()",
  },
  {
    title: "Decimals round and overflow",
    vectors: "a = DecimalColumnVector([1.25, -1.25, 100], 5, 2)\nb = DecimalColumnVector([0, 0, 0], 3, 1)",
    script: "a.copySelected(false, null, 3, b)",
  },
  {
    title: "NVL on Decimal64",
    vectors: `x = Decimal64ColumnVector([1, null, 3, null], 5, 0)
nine = Decimal64ColumnVector([9], 5, 0, isRepeating: true)
out = Decimal64ColumnVector([0, 0, 0, 0], 5, 0)`,
    script: `// NVL(x, 9). Replay HIVE-27293 to break it.
out.setElement(0, 0, x)
out.setElement(1, 1, nine)
out.setElement(2, 2, x)
out.setElement(3, 3, nine)`,
  },
];
