/** `LIKE '%needle%'` on rows that lie end to end: one search through all their bytes, with no work for a row that has no match. */

import type { Rows, Vector } from "../../table/vector.ts";
import { firstRows } from "../../table/vector.ts";
import { BOOLEAN } from "../../values/types.ts";
import { operand } from "../compiler/operand.ts";
import type { Target } from "../compiler/vector-loop.ts";
import { nullsOf } from "../compiler/vector-loop.ts";
import type { Arena } from "../memory/arena.ts";
import { copySlots } from "../move/move.ts";
import { loadBlock } from "../wasm/blocks.ts";
import { i32, i32x4, increase, returnIf, set, type Term, v128, whileLoop } from "../wasm/code.ts";
import { kernelFor, Written } from "../wasm/kernel.ts";
import { element, load, store, vectorConstant } from "../wasm/lanes.ts";
import { forEachBlock, forEachRow, isMasked, LOOP_LOCALS, SHAPE, shapeOf } from "../wasm/loops.ts";
import { findInBatch } from "../wasm/routines/find.ts";
import { least } from "../wasm/routines/numbers.ts";
import type { TextSource } from "../wasm/spans.ts";
import { textOperand } from "./text-operands.ts";

export class Containment {
  constructor(
    private readonly needle: Uint8Array,
    /** The answer for a text that holds it. */
    private readonly ifFound = 1,
  ) {}

  negated(): Containment {
    return new Containment(this.needle, 1 - this.ifFound);
  }

  /** Answers every row. False, with nothing done, unless the rows lie end to end. */
  mark(arena: Arena, vector: Vector, rows: Rows, { values: answers, isNull, isFresh }: Target): boolean {
    const { needle, ifFound } = this;
    const count = worthSearching(rows, isFresh);
    if (count === 0 || !(answers instanceof Uint8Array)) return false;
    const { array, access, text } = textOperand(arena, vector, rows) ?? {};
    const isFlat = text && access === "row" && array instanceof Int32Array;
    if (!isFlat || !arena.memory.run(kernelFor("counts up", countsUpSource), [count, array])) return false;
    const offsets = offsetsOf(arena, text, array[0], count);
    if (!offsets) return false;
    const output = new Written(answers.fill(1 - ifFound, 0, count), "partly");
    const kernel = kernelFor("mark containing", markSource);
    arena.memory.run(kernel, [count, text.bytes, offsets, needle, needle.length, ifFound, output]);
    if (isNull) copySlots(arena, BOOLEAN, nullsOf(vector), operand(isNull), firstRows(count));
    return true;
  }
}

/** How many rows one search should cover. It may take in those that a mask leaves out, if their slots are spare. */
function worthSearching(rows: Rows, hasSpareSlots: boolean): number {
  if (shapeOf(rows) === SHAPE.dense) return rows.count;
  return hasSpareSlots && isMasked(rows) && 2 * rows.count >= rows.length ? rows.length : 0;
}

/** Where these entries start, and then where the last ends. Undefined if there is a gap. */
function offsetsOf(
  arena: Arena,
  { starts, sizes }: TextSource,
  first: number,
  count: number,
): Int32Array | undefined {
  if (!sizes) return starts.subarray(first, first + count + 1);
  const offsets = arena.allocate(Int32Array, count + 1);
  offsets[0] = starts[first];
  for (let row = 0; row < count; row++) {
    if (starts[first + row] !== offsets[row]) return undefined;
    offsets[row + 1] = offsets[row] + sizes[first + row];
  }
  return offsets;
}

/** Whether each code is the first plus its row. */
function countsUpSource() {
  const gaps = loadBlock("codes", 4).map((codes, part) => {
    const rows = vectorConstant(
      "i32",
      [0, 1, 2, 3].map((lane) => 4 * part + lane),
    );
    return v128.xor(i32x4.sub(codes, rows), i32x4.splat(i32.add("first", "position")));
  });
  return {
    params: { count: "i32", codes: "i32" },
    locals: { ...LOOP_LOCALS, first: "i32", gaps: "v128" },
    body: [
      set("first", load("i32", "codes")),
      forEachBlock(gaps.map((gap) => set("gaps", v128.or("gaps", gap)))),
      forEachRow(SHAPE.dense, [
        returnIf(i32.ne(load("i32", element("codes", "row", 4)), i32.add("first", "row")), 0),
      ]),
    ],
    result: i32.eqz(v128.any_true("gaps")),
  } as const;
}

function markSource() {
  const startOf = (row: Term) => i32.add("bytes", load("i32", element("offsets", least(row, "count"), 4)));
  const isPast = (rows: number) => i32.le_s(startOf(i32.add("row", rows)), "at");
  const search = set("at", findInBatch("at", "last", "needle", "size"));
  const moveToItsRow = [16, 1].map((rows) => whileLoop(isPast(rows), [increase("row", rows)]));
  // A match that runs into the next row is none, and no later place in this row can be one either.
  const markRow = [
    set("rowEnd", startOf(i32.add("row", 1))),
    store("i8", i32.add("answers", "row"), i32.eq("ifFound", i32.le_s(i32.add("at", "size"), "rowEnd"))),
  ];
  return {
    params: {
      count: "i32",
      bytes: "i32",
      offsets: "i32",
      needle: "i32",
      size: "i32",
      ifFound: "i32",
      answers: "i32",
    },
    locals: { at: "i32", last: "i32", row: "i32", rowEnd: "i32" },
    body: [
      set("at", startOf(0)),
      set("last", i32.sub(startOf("count"), "size")),
      search,
      whileLoop(i32.le_s("at", "last"), [...moveToItsRow, ...markRow, set("at", "rowEnd"), search]),
    ],
    result: 0,
  } as const;
}
