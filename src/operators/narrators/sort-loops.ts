/** The loops of a sort and of a top-N. */

import { MAX_INSERTED } from "../../kernels/sort/radix.ts";
import { selectedRows } from "../../table/vector.ts";
import { arrayOf, shown } from "../../trace/loops/arrays.ts";
import { act, type Program, type Statement, type TurnRun, when } from "../../trace/loops/program.ts";
import { pointingAt } from "../../trace/loops/shapes.ts";
import { eachOf, everySlot } from "../../trace/loops/walks.ts";
import type { Panel, Strip } from "../../trace/step.ts";
import type { Chunk } from "../operator.ts";
import { chunkRowName, columnsIn } from "./pictures.ts";

export function placeName(place: number): string {
  return `place ${place}`;
}

/** `bar` is the last of the best rows so far, once a top-N has one. */
export function storeLoop(chunk: Chunk, kept: readonly number[], panel: Panel, bar?: string): Program {
  const [columns, stored] = [columnsIn(panel), new Set(kept)];
  const read = (turn: TurnRun) => columns.map((column) => shown(turn.read(column), column)).join(", ");
  const beats = (turn: TurnRun) => [stored.has(turn.i), read(turn)] as const;
  const store = act("store row i", read);
  return {
    walk: pointingAt(columns.at(0), everySlot(chunk.rowCount, chunkRowName(chunk))),
    body: [
      bar === undefined
        ? { ...store, struck: kept.length === 0 ? "LIMIT is 0" : undefined }
        : when(`row i sorts before ${bar}`, beats, [store]),
    ],
  };
}

/** What a sort had to do. */
interface Method {
  readonly isRanked: boolean;
  readonly isDealt: boolean;
  readonly rounds: number;
}

function sortLines(key: string, { isRanked, isDealt, rounds }: Method): Statement[] {
  const ranking = isRanked ? [act("sort the dictionary; an entry's place stands for its text")] : [];
  if (rounds === 0) return [...ranking, act(`every row has the same ${key}`)];
  return [
    ...ranking,
    act(`word = the first bits of ${key}`),
    {
      ...act("deal the words into buckets, by their top bits"),
      struck: isDealt ? undefined : `${MAX_INSERTED} rows or fewer`,
    },
    act("sort each short bucket by insertion"),
    ...(rounds > 1 ? [act(`where words tie, go on with the next bits: ${rounds} rounds in all`)] : []),
  ];
}

/** The strips end, and begin, with the row numbers. The turns show the order that those lines left. */
export function orderLoop(
  key: string,
  method: Method,
  places: readonly number[],
  before: readonly Strip[],
  after: readonly Strip[],
): Program {
  const [values, numbers] = before.slice(-2).map((strip) => arrayOf(strip));
  const order = arrayOf(after[0], "order", after[after.length - 1]);
  const take = act("order[i] = the next of those", (turn) => {
    const row = turn.write(order);
    const place = numbers.strip?.cells.indexOf(row) ?? -1;
    turn.read(numbers, place);
    return place < 0 ? `row ${row}` : `row ${row}, with ${shown(turn.read(values, place), values)}`;
  });
  return {
    walk: pointingAt(
      order,
      eachOf("place i of a row that is not settled", selectedRows(Int32Array.from(places)), placeName),
    ),
    before: sortLines(key, method),
    body: [take],
  };
}
