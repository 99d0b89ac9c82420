/** The loops that link a join's stored rows, and those that pair a batch with them. */

import type { Pairs } from "../../kernels/hash/chains.ts";
import { NO_ROW } from "../../kernels/move/gather.ts";
import { arrayOf, type LoopArray, stripsOf } from "../../trace/loops/arrays.ts";
import {
  act,
  guard,
  onEachTurn,
  type Program,
  type Statement,
  type TurnRun,
  type Walk,
  whether,
} from "../../trace/loops/program.ts";
import { pointingAt, setTo } from "../../trace/loops/shapes.ts";
import { everySlot } from "../../trace/loops/walks.ts";
import type { Panel } from "../../trace/step.ts";
import type { JoinBuild } from "../join-build.ts";
import type { Chunk } from "../operator.ts";
import { chunkRowName, columnsIn, placesIn } from "./pictures.ts";

/** `start` is the stored row that the chunk's first becomes. */
export function linkLoop(
  { chains }: JoinBuild,
  chunk: Chunk,
  groups: Int32Array,
  start: number,
  [keys, stored]: readonly Panel[],
): Program {
  const { first, next } = chains.view();
  const [[key, firsts], [nexts]] = [keys, stored].map(columnsIn);
  const [keyPlace, rowPlace] = [keys, stored].map(placesIn);
  const earlier = new Map(stored.rows?.map((row) => [next[row], row]));
  const end = act("next[row] = end", (turn) => {
    turn.read(key, keyPlace(groups[turn.i]));
    turn.write(nexts, rowPlace(start + turn.i), "end");
    return `row = ${start + turn.i}, key = ${groups[turn.i]}`;
  });
  const begin = act("first[key] = row", (turn) => {
    turn.write(firsts, keyPlace(groups[turn.i]), String(start + turn.i));
    return `first[${groups[turn.i]}] = ${start + turn.i}`;
  });
  const append = act("next[the key's last row] = row", (turn) => {
    const last = earlier.get(start + turn.i);
    if (last !== undefined) turn.write(nexts, rowPlace(last), String(start + turn.i));
    return `next[${last ?? "an earlier row"}] = ${start + turn.i}`;
  });
  const skip = groups.includes(NO_ROW) ? [guard("its key is NULL", ({ i }) => groups[i] === NO_ROW)] : [];
  return {
    walk: everySlot(chunk.rowCount, chunkRowName(chunk)),
    body: [
      ...skip,
      end,
      whether("the key is new", ({ i }) => first(groups[i]) === start + i, [begin], [append]),
    ],
  };
}

export function pairLoop(
  chunk: Chunk,
  { left, right }: Pairs,
  hasKeys: boolean,
  [batch, pairs, stored]: readonly Panel[],
): Program {
  const [lefts, rights] = columnsIn(pairs);
  const [name, placeOf] = [chunkRowName(chunk), placesIn(stored)];
  const outer = (turn: TurnRun) => {
    for (const strip of stripsOf(batch)) turn.light(strip);
    return `i = ${turn.i}`;
  };
  const inner = (turn: TurnRun) => {
    for (const strip of stripsOf(stored)) turn.light(strip, placeOf(right[turn.j]));
    return `r = ${right[turn.j]}`;
  };
  const walk: Walk = {
    count: left.length,
    slotAt: (pair) => left[pair],
    labelAt: (pair) => name(left[pair]),
    around: (body) => [
      {
        code: hasKeys ? "for each row i that found its key:" : "for each row i:",
        run: outer,
        body: [
          {
            code: hasKeys ? "for r = first[key], next[r], … until the end:" : "for each stored row r:",
            run: inner,
            body,
          },
        ],
      },
    ],
  };
  const add = act("pairs[n++] = (i, r)", (turn) => {
    turn.point("n", lefts, turn.j);
    return `pairs[${turn.j}] = (${turn.write(lefts, turn.j)}, ${turn.write(rights, turn.j, String(right[turn.j]))})`;
  });
  return { walk, body: [add] };
}

export function padLoop({ right }: Pairs, panel: Panel): Program {
  const [lefts, rights] = stripsOf(panel);
  const pad = setTo(arrayOf(rights, "stored", lefts), "none", "none");
  return {
    walk: pointingAt(
      arrayOf(lefts),
      everySlot(right.length, (pair) => `pair ${pair}`),
    ),
    body: [whether("its row of the batch has no match", ({ i }) => right[i] === NO_ROW, [pad])],
  };
}

/** Over the batch, into its marks. */
export function markLoop(chunk: Chunk, panel: Panel, body: (mark: LoopArray) => Statement): Program {
  const strips = stripsOf(panel);
  const mark = arrayOf(strips[strips.length - 1]);
  const walk = onEachTurn(everySlot(chunk.rowCount, chunkRowName(chunk)), (turn) => {
    for (const key of strips.slice(0, -1)) turn.light(key);
  });
  return { walk: pointingAt(mark, walk), body: [body(mark)] };
}
