/** How far a vector's integers or days reach. */

import { storedLayout } from "../../table/layout.ts";
import { firstRows, piecesOf, storedReader, type Vector } from "../../table/vector.ts";
import { memoized } from "../../values/memoized.ts";
import { emptyTotal, extremeOf } from "../aggregate/updates.ts";
import { and, CHOSEN, type Fold, input, not } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { operand } from "../compiler/operand.ts";
import { isExact } from "../compiler/ranges.ts";
import { nullsOf } from "../compiler/vector-loop.ts";
import type { Arena } from "../memory/arena.ts";
import type { Lane } from "../wasm/lanes.ts";

const surveyOf = memoized((lane: Lane) => {
  const folds = (["least", "greatest"] as const).map(
    (which, index): Fold => ({
      kind: "fold",
      operand: 2 + index,
      ...extremeOf(which, input(lane, 0), and(CHOSEN, not(input("truth", 1)))),
    }),
  );
  return { loop: new Loop(folds), folds };
});

/** The least and the greatest that are not NULL. If there is none, the first is above the second. */
export function surveyExtremes(arena: Arena, vector: Vector): number[] {
  const { loop, folds } = surveyOf(storedLayout(vector));
  const extremes = folds.map((fold) => operand(emptyTotal(fold), "repeating"));
  for (const { piece, rowCount } of piecesOf(vector))
    loop.run(arena, [operand(piece.values), nullsOf(piece), ...extremes], firstRows(rowCount));
  return extremes.map(({ array }) => Number(storedReader({ ...vector, values: array })(0)));
}

/** Of the digits of integers or decimals, hidden slots included. Infinity for other types. */
export function surveyMagnitude(arena: Arena, vector: Vector): number {
  if (!isExact(vector.type)) return Infinity;
  if (vector.values.length === 0) return 0;
  return Math.max(...surveyExtremes(arena, { ...vector, isNull: null }).map(Math.abs));
}
