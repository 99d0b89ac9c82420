/** Text as words: a few bytes, and then how many there were, so that a text comes before longer ones that start with it. */

import type { Utf8Dictionary } from "../../table/dictionary.ts";
import type { Slots } from "../../table/layout.ts";
import {
  all,
  any,
  type Code,
  choose,
  i8x16,
  i32,
  i64,
  ifElse,
  increase,
  instruction,
  not,
  set,
  type Term,
  whileLoop,
} from "../wasm/code.ts";
import type { Block } from "../wasm/heap.ts";
import { element, load, store, vectorConstant } from "../wasm/lanes.ts";
import { integers, runKernel } from "../wasm/named.ts";
import { least } from "../wasm/routines/numbers.ts";
import {
  forEachItem,
  forEachRun,
  ITEM,
  ITEM_BYTES,
  lowBits,
  ROUND_LOCALS,
  type Round,
  RUN_NOTE,
  roundArguments,
  rowOf,
} from "./items.ts";
import { isLong, MARK_BITS } from "./radix.ts";

export interface TextKey {
  readonly codes: Int32Array;
  readonly isNull: Uint8Array | null;
  readonly dictionary: Utf8Dictionary;
  readonly isDescending: boolean;
}

/** Eight bytes, with the first as the most significant. */
function bigEndian(address: Term): Code {
  const reversal = vectorConstant("i8", [7, 6, 5, 4, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
  return ["i64x2.extract_lane", 0, i8x16.swizzle(instruction("v128.load64_zero")(address), reversal)];
}

/** The item's own eight bytes of `spare`. */
const SPAN = i32.add("at", "toSpare");

/**
 * Finds where each item's text starts and ends. The rows are scattered, so each look-up has a short loop of
 * its own, in which the processor can wait for many at once. A NULL has no text.
 */
function findSpans(round: Round, { codes, isNull, dictionary: { offsets } }: TextKey, spare: Block): void {
  const lookUp = (name: string, table: Slots, span: Code) =>
    runKernel(round.memory, `text spans by ${name}`, { ...roundArguments(round), table, spare }, () => ({
      locals: { ...ROUND_LOCALS, ...integers("toSpare") },
      body: [
        set("toSpare", i32.sub("spare", "items")),
        ...forEachRun(forEachItem([store("i64", SPAN, span)])),
      ],
      result: 0,
    }));
  lookUp("row", codes, load("i64", element("table", rowOf(ITEM), 4), 4));
  lookUp("code", offsets, load("i64", element("table", load("i32", SPAN), 4)));
  if (isNull)
    lookUp("flag", isNull, choose(load("i8", i32.add("table", rowOf(ITEM))), 0, load("i64", SPAN), "i64"));
}

/** Sets `start` and `length` to what is left of the item's text. */
const LOCATE = [
  set("start", i32.add(load("i32", SPAN), "place")),
  set("length", i32.sub(load("i32", i32.add(SPAN, 4)), "start")),
  increase("start", "bytes"),
];

/** Moves `place` past the bytes that the whole run shares. */
function skipShared(): Code[] {
  const differing = i64.xor(load("i64", i32.add("model", "same")), load("i64", i32.add("start", "same")));
  const equalBytes = i32.shr_u(i32.wrap_i64(instruction("i64.ctz")(differing)), 3);
  return [
    set("at", "from"),
    ...LOCATE,
    set("model", "start"),
    set("shared", "length"),
    increase("at", ITEM_BYTES),
    whileLoop(all(i32.lt_u("at", "to"), i32.gt_s("shared", 0)), [
      ...LOCATE,
      set("shared", least("shared", "length")),
      set("same", 0),
      whileLoop(all(i32.lt_s("same", "shared"), i64.eqz(differing)), [increase("same", 8)]),
      increase("same", equalBytes),
      set("shared", least("shared", "same")),
      increase("at", ITEM_BYTES),
    ]),
    increase("place", "shared"),
    store("i32", RUN_NOTE, i32.shl("place", 1)),
  ];
}

/** Gives each item the next word of its text. The result tells `findTies` which words are full. */
export function loadText(round: Round, key: TextKey, spare: Block): { mark: number; step: number } {
  const { dictionary, isDescending } = key;
  const step = Math.floor((64 - round.rowBits - MARK_BITS) / 8);
  findSpans(round, key, spare);
  const args = {
    ...roundArguments(round),
    spare,
    bytes: dictionary.bytes,
    step,
    flipped: Number(isDescending),
  };
  runKernel(round.memory, "load text", args, () => {
    const bitsIn = (count: Term) => i64.extend_i32_u(i32.shl(count, 3));
    const text = i64.and(bigEndian("start"), i64.xor(i64.shr_u(-1, bitsIn("length")), -1));
    const word = i64.or(
      i64.shl(i64.shr_u(text, i64.sub(64, bitsIn("step"))), MARK_BITS),
      i64.extend_i32_u("length"),
    );
    // Looking for shared bytes waits for each row in turn, which a short run that is coming apart does not repay.
    const isWorthSkipping = any(isLong("from", "to"), not(i32.and(load("i32", RUN_NOTE), 1)));
    return {
      locals: {
        ...ROUND_LOCALS,
        ...integers("place", "toSpare", "start", "length", "model", "shared", "same"),
        flip: "i64",
      },
      body: [
        set("toSpare", i32.sub("spare", "items")),
        set("flip", choose("flipped", lowBits(i32.add(i32.shl("step", 3), MARK_BITS)), 0, "i64")),
        ...forEachRun([
          set("place", i32.shr_u(load("i32", RUN_NOTE), 1)),
          ifElse(isWorthSkipping, skipShared()),
          ...forEachItem([
            ...LOCATE,
            set("length", least("length", "step")),
            store("i64", "at", i64.or(i64.shl(i64.xor(word, "flip"), "rowShift"), i64.and(ITEM, "rowMask"))),
          ]),
        ]),
      ],
      result: 0,
    };
  });
  return { mark: isDescending ? 2 ** MARK_BITS - 1 - step : step, step };
}
