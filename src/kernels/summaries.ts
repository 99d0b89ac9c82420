/** Shortcuts for the aggregates whose running value does not fit a lane. */
import { dictionarySize, isDistinct } from "../table/dictionary.ts";
import { type Rows, selectedRows, slotsPerValue, type Vector } from "../table/vector.ts";
import { valuesOf } from "./operands.ts";
import { compareText } from "./routines/search.ts";
import { textOperand } from "./text-operands.ts";
import { after, any, i32, i64, ifElse, not, set } from "./wasm/code.ts";
import type { LaneFunction } from "./wasm/lane-function.ts";
import { forEachRow, LOOP_LOCALS, LOOP_PARAMS, loopArguments, shapeOf } from "./wasm/loops.ts";
import { mapLanes } from "./wasm/map.ts";
import { element, load, store } from "./wasm/memory.ts";
import { invoke, kernelFor, temporary, Written, zeroed } from "./wasm/workspace.ts";

/** The exact sum of decimals. Each 32 bits of them are added up separately, so no carry is lost. */
export function sumOfDigits({ type, values, isRepeating }: Vector, rows: Rows): bigint {
  const limbs = Array.from({ length: 2 * slotsPerValue(type) }, (_, limb) => `limb${limb}`);
  const shape = shapeOf(rows);
  const kernel = kernelFor(`sum of digits ${limbs.length} ${isRepeating}`, shape, () => {
    const slot = isRepeating ? "values" : element("values", "row", 4 * limbs.length);
    const additions = limbs.map((limb, index) => {
      const extend = index === limbs.length - 1 ? i64.extend_i32_s : i64.extend_i32_u;
      return set(limb, i64.add(limb, extend(load("i32", i32.add(slot, 4 * index)))));
    });
    return {
      params: { ...LOOP_PARAMS, values: "i32", sums: "i32" },
      locals: { ...LOOP_LOCALS, ...Object.fromEntries(limbs.map((limb) => [limb, "i64"])) },
      body: [
        forEachRow(shape, additions),
        ...limbs.map((limb, index) => store("i64", element("sums", index, 8), limb)),
      ],
      result: 0,
    };
  });
  const sums = temporary(BigInt64Array, limbs.length);
  invoke(kernel, [...loopArguments(rows), values, new Written(sums, "whole")]);
  return sums.reduceRight((total, sum) => (total << 32n) + sum, 0n);
}

/** Notes, for each code, one more than a row that has it. */
const NOTE_ROW: LaneFunction = {
  key: "note row",
  inputs: ["i32", "i32"],
  output: "i32",
  scalar: (code, rowOf) => after([store("i32", element(rowOf, code, 4), i32.add("row", 1))], "i32", 0),
};

function bestRow(name: string, isBetter: typeof i32.lt_s): LaneFunction {
  return {
    key: `${name} row`,
    inputs: ["i32"],
    output: "i32",
    locals: { best: "i64", bestRow: "i32" },
    scalar: (text) => {
      const wins = any(not("position"), isBetter(compareText(text, "best"), 0));
      return after([ifElse(wins, [set("best", text), set("bestRow", "row")])], "i32", "bestRow");
    },
  };
}

const BEST_ROW = { least: bestRow("least", i32.lt_s), greatest: bestRow("greatest", i32.gt_s) };

/** A few of the rows, among which is the one with the least text, or the greatest. */
export function extremeCandidates(text: Vector, rows: Rows, which: keyof typeof BEST_ROW): Rows {
  const cell = temporary(Int32Array, 1);
  const size = dictionarySize(text.dictionary);
  if (isDistinct(text.dictionary) && 16 * size <= rows.count) {
    const rowOf = zeroed(temporary(Int32Array, size));
    mapLanes(
      NOTE_ROW,
      [valuesOf(text), { array: rowOf, access: "buffer" }],
      { array: cell, access: "repeating" },
      rows,
    );
    return selectedRows(rowOf.filter((noted) => noted > 0).map((noted) => noted - 1));
  }
  const operand = textOperand(text, rows);
  if (!operand) return rows;
  mapLanes(BEST_ROW[which], [operand], { array: cell, access: "repeating" }, rows);
  return selectedRows(cell);
}
