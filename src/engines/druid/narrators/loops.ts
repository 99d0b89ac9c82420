/** The loop of a matcher without children: over the rows of its mask, into its match. */

import { listRows, type Rows } from "../../../table/vector.ts";
import {
  arrayOf,
  type LoopArray,
  stripIn,
  stripsOf,
  truthName,
  truthOf,
} from "../../../trace/loops/arrays.ts";
import { type Formula, formulaOf, formulaOn, operandOf } from "../../../trace/loops/formula.ts";
import {
  act,
  onEachTurn,
  type Program,
  type Statement,
  type TurnRun,
  whether,
} from "../../../trace/loops/program.ts";
import { keepLoop, nullTest, RowList, selectLoop } from "../../../trace/loops/shapes.ts";
import { eachOf, once, rowName } from "../../../trace/loops/walks.ts";
import { MARK, type Panel, type Strip } from "../../../trace/step.ts";
import { isList } from "../../../values/types.ts";
import type { Batch } from "../../shared/batch.ts";
import type { Leaf, Outcome } from "../leaf.ts";
import { NOT_SEEN, truthOf as truthOfAnswer } from "../predicate.ts";
import { idsAt } from "./leaves.ts";

interface LeafCall {
  readonly leaf: Leaf;
  readonly outcome: Outcome;
  readonly mask: Rows;
  readonly includeUnknown: boolean;
  readonly batch: Batch;
  /** Its strips are the mask, what the selector holds, each row's truth, and the match. */
  readonly panel: Panel;
  readonly cache?: Panel;
}

export function leafLoop(call: LeafCall): Program {
  const { leaf, outcome, mask, includeUnknown, batch, panel } = call;
  const strips = stripsOf(panel);
  const [truth, match] = strips.slice(-2);
  const matched = new Set(listRows(outcome.match.rows));
  if (outcome.read === "nothing") return settledLoop(match, matched);

  const rows = eachOf("row i of mask", mask, rowName(batch.tableRow), arrayOf(strips[0]));
  const walk = onEachTurn(rows, (turn) => turn.write(arrayOf(truth)));
  const list = new RowList(arrayOf(match, "match"));
  if (outcome.read === "nulls") {
    const isNull = (turn: TurnRun) => {
      turn.light(stripIn(panel, "null vector"));
      return matched.has(turn.i);
    };
    return keepLoop(walk, "row i is marked NULL", isNull, list);
  }

  // A replayed bug may match other rows than the truths say, and the match is what ran.
  const truthAt = ({ i }: TurnRun) => {
    const known = truthOf(truth.cells[i]);
    return (known ?? includeUnknown) === matched.has(i) ? known : matched.has(i);
  };
  const formula = formulaFor(leaf, strips[1], truth);
  const special = call.cache ? [cacheLine(leaf, call.cache)] : unknownTest(call, formula, list);
  return selectLoop(walk, { formula, truthAt, keepsUnknown: includeUnknown }, list, special);
}

function settledLoop(match: Strip, matched: ReadonlySet<number>): Program {
  const answer = act(matched.size > 0 ? "match = mask" : "match = no row", (turn) => {
    for (const row of matched) turn.write(arrayOf(match), row, "1");
    return "";
  });
  return { walk: once("the answer is known in advance", []), body: [answer] };
}

function formulaFor({ reads, id, cache }: Leaf, held: Strip, truth: Strip): Formula {
  if (!reads) return formulaOn(arrayOf(truth, "truth"));
  const { filter, selector } = reads;
  const { array, expr } = operandOf(filter.column, selector.vector, held);
  const anyOf = (text: string) => (isList(selector.vector.type) ? `for any element, ${text}` : text);
  if (!("dimension" in selector)) {
    const { operands, print } = formulaOf(filter.test, [{ expr, array }]);
    return { operands, print: (texts) => anyOf(print(texts)) };
  }
  const ids: LoopArray = { ...arrayOf(held), mayBeNull: array.mayBeNull };
  const test = (text: string) => {
    if (id !== undefined) return `${text} = ${id}`;
    if (!cache) return `${text} is the id of NULL`;
    return cache.answers ? `answer[${text}]` : `the test passes dictionary[${text}]`;
  };
  return { operands: [ids], print: ([text]) => anyOf(test(text)) };
}

/** A NULL makes the test UNKNOWN, which is a match only on request. */
function unknownTest(
  { leaf, includeUnknown, panel, outcome }: LeafCall,
  { operands }: Formula,
  list: RowList,
): Statement[] {
  const { reads } = leaf;
  if (!reads || isList(reads.selector.vector.type) || reads.filter.kind === "null") return [];
  const { array } = operandOf(reads.filter.column, reads.selector.vector, operands[0].strip);
  const truth = stripIn(panel, "truth");
  const matched = new Set(listRows(outcome.match.rows));
  // Some tests give a NULL an answer, and then the line for it would be untrue.
  const isRegular = (row: number) =>
    array.at(row) !== null || (truth?.cells[row] === null && matched.has(row) === includeUnknown);
  if (![...(truth?.marks ?? "")].every((mark, row) => mark === MARK.skipped || isRegular(row))) return [];
  const [line] = nullTest([array], includeUnknown ? list.add() : undefined);
  return [{ ...line, flag: `includeUnknown ${includeUnknown}` }];
}

/** Each value of the dictionary is tested the first time that a row has it. */
function cacheLine({ reads, cache }: Leaf, panel: Panel): Statement {
  const [values, answers] = stripsOf(panel);
  const selector = reads && "dimension" in reads.selector ? reads.selector : undefined;
  const idsOf = selector ? idsAt(selector) : () => [];
  const untested = new Set(cache?.tested);
  const placeOf = (id: number) => panel.rows?.indexOf(id) ?? -1;
  const test = act("answer[id] = test(dictionary[id])", (turn) => {
    const fresh = idsOf(turn.i).filter((id) => untested.delete(id));
    for (const id of fresh) turn.write(arrayOf(answers, "answer", values), placeOf(id));
    return fresh
      .map((id) => `id ${id} → ${truthName(truthOfAnswer(cache?.answers?.[id] ?? NOT_SEEN))}`)
      .join(", ");
  });
  const isNew = (turn: TurnRun) => {
    for (const id of idsOf(turn.i)) turn.light(answers, placeOf(id));
    return idsOf(turn.i).some((id) => untested.has(id));
  };
  return whether("row i has an id that is not tested yet", isNew, [test]);
}
