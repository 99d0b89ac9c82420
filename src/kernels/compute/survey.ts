/** How far from zero a vector's integers reach. */

import { storedLayout } from "../../table/layout.ts";
import { firstRows, piecesOf, storedReader, type Vector } from "../../table/vector.ts";
import { memoized } from "../../values/memoized.ts";
import { emptyTotal, extremeOf } from "../aggregate/updates.ts";
import { CHOSEN, type Fold, input } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { operand } from "../compiler/operand.ts";
import { isExact } from "../compiler/ranges.ts";
import type { Arena } from "../memory/arena.ts";
import type { Lane } from "../wasm/lanes.ts";

const surveyOf = memoized((lane: Lane) => {
  const folds = (["least", "greatest"] as const).map(
    (which, index): Fold => ({
      kind: "fold",
      operand: 1 + index,
      ...extremeOf(which, input(lane, 0), CHOSEN),
    }),
  );
  return { loop: new Loop(folds), folds };
});

/** Of the digits of integers or decimals, hidden slots included. Infinity for other types. */
export function surveyMagnitude(arena: Arena, vector: Vector): number {
  if (!isExact(vector.type)) return Infinity;
  if (vector.values.length === 0) return 0;
  const { loop, folds } = surveyOf(storedLayout(vector));
  const extremes = folds.map((fold) => operand(emptyTotal(fold), "repeating"));
  for (const { piece, rowCount } of piecesOf(vector))
    loop.run(arena, [operand(piece.values), ...extremes], firstRows(rowCount));
  const [least, greatest] = extremes.map(({ array }) =>
    Number(storedReader({ ...vector, values: array })(0)),
  );
  return Math.max(Math.abs(least), Math.abs(greatest));
}
