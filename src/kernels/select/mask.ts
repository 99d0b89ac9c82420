/** Sets of rows as bitmaps, 64 rows to a word. */

import type { Slots } from "../../table/layout.ts";
import { wordsOf } from "../../table/layout.ts";
import type { Rows, Vector } from "../../table/vector.ts";
import { rowAt } from "../../table/vector.ts";
import { TRUE } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { operand } from "../compiler/operand.ts";
import type { Arena } from "../memory/arena.ts";
import { zeroedArray } from "../memory/arena.ts";
import { BLOCK_BITS, loadBlock } from "../wasm/blocks.ts";
import { type Code, i8x16, i32, i64, increase, set, v128 } from "../wasm/code.ts";
import { COMPRESS_LOCALS, compressBlock, PACKINGS } from "../wasm/compress.ts";
import type { Argument } from "../wasm/kernel.ts";
import { kernelFor, Written } from "../wasm/kernel.ts";
import { load, loadVector, splat, store } from "../wasm/lanes.ts";
import {
  BLOCK_ROWS,
  favoursLanes,
  forEachBlock,
  forEachWord,
  inWholeBlocks,
  LOOP_LOCALS,
  LOOP_PARAMS,
  type MaskedRows,
  WORD_ROWS,
  wordIn,
  wordOf,
} from "../wasm/loops.ts";

const ALL_SET = -1n;
const BLOCKS_IN_WORD = Array.from({ length: WORD_ROWS / BLOCK_ROWS }, (_, block) => block);

/** A long chain of conditions must not make its masks ever larger. */
const MAX_CLEARED = 8;

/** Kernels walk its set bits. Other code can read it as any Rows, which lists them on first use. */
export class Mask implements MaskedRows {
  private listed?: Int32Array;

  constructor(
    readonly arena: Arena,
    readonly words: BigInt64Array,
    readonly length: number,
    readonly count: number,
    /** NULL flags that are known to be clear for all its rows, because a test dropped the others. */
    private readonly cleared: readonly Uint8Array[] = [],
  ) {}

  static all(arena: Arena, length: number): Mask {
    const words = arena.allocate(BigInt64Array, Math.ceil(length / WORD_ROWS)).fill(ALL_SET);
    if (length % WORD_ROWS > 0) words[words.length - 1] = (1n << BigInt(length % WORD_ROWS)) - 1n;
    return new Mask(arena, words, length, length);
  }

  get isFull(): boolean {
    return this.count === this.length;
  }

  get selection(): Int32Array | null {
    if (this.isFull) return null;
    this.listed ??= listSetBits(this);
    return this.listed;
  }

  without(other: Mask): Mask {
    const clearOthers = (word: Code) => i64.and(word, i64.xor(load("i64", wordIn("other")), ALL_SET));
    const { words, count } = deriveWords("without", this, { other: other.words }, clearOthers);
    return new Mask(this.arena, words, this.length, count, this.cleared);
  }

  /** Some of its rows, from a list. */
  only(rows: Rows): Mask {
    const words = zeroedArray(this.arena, BigInt64Array, this.words.length);
    const halves = wordsOf(words);
    for (let position = 0; position < rows.count; position++) {
      const row = rowAt(rows, position);
      halves[row >> 5] |= 1 << row;
    }
    return new Mask(this.arena, words, this.length, rows.count, this.cleared);
  }

  /** The rows where the vector is TRUE, or where it is FALSE. A NULL is neither. */
  where(truth: Vector, wanted: boolean): Mask {
    const { values, isNull } = truth;
    if (truth.isRepeating) return !isNull?.[0] && Boolean(values[0]) === wanted ? this : this.without(this);
    const mayBeNull = this.mayHaveNulls(truth) ? isNull : null;
    return this.narrowedTo(matching(this, values, mayBeNull, Number(wanted)), mayBeNull);
  }

  whereKnown(vector: Vector): Mask {
    const { isNull, isRepeating } = vector;
    if (!isNull || !this.mayHaveNulls(vector)) return this;
    if (isRepeating) return isNull[0] ? this.without(this) : this;
    return this.narrowedTo(matching(this, isNull, null, 0), isNull);
  }

  /** The vector without NULL flags, if an earlier test has ruled them out. They then need no passing on. */
  simplify(vector: Vector): Vector {
    return vector.isNull && !this.mayHaveNulls(vector) ? { ...vector, isNull: null } : vector;
  }

  /** False only if that is already known. No row is looked at. */
  private mayHaveNulls({ isNull }: Vector): boolean {
    return isNull !== null && !this.cleared.includes(isNull);
  }

  private narrowedTo({ words, count }: Words, isNull: Uint8Array | null): Mask {
    const cleared = isNull ? [isNull, ...this.cleared.slice(0, MAX_CLEARED)] : this.cleared;
    return new Mask(this.arena, words, this.length, count, cleared);
  }
}

type Words = Pick<Mask, "words" | "count">;

/** New words, each of which is `build` of the mask's. It counts the set bits as it goes. */
function deriveWords(
  key: string,
  mask: Mask,
  inputs: Readonly<Record<string, Argument>>,
  build: (word: Code) => Code,
): Words {
  const { arena } = mask;
  const kernel = kernelFor(key, () => ({
    params: {
      ...LOOP_PARAMS,
      output: "i32",
      ...Object.fromEntries(Object.keys(inputs).map((name) => [name, "i32"])),
    },
    locals: { ...LOOP_LOCALS, total: "i32" },
    body: [
      forEachWord([
        set("word", build(load("i64", wordIn("chosen")))),
        store("i64", wordIn("output"), "word"),
        increase("total", i32.wrap_i64(i64.popcnt("word"))),
      ]),
    ],
    result: "total",
  }));
  const words = arena.allocate(BigInt64Array, mask.words.length);
  const count = arena.memory.run(kernel, [
    mask.length,
    mask.words,
    new Written(words, "whole"),
    ...Object.values(inputs),
  ]);
  return { words, count };
}

/** The mask's rows whose byte equals `wanted`, and which are not NULL. */
function matching(mask: Mask, bytes: Slots, nulls: Slots | null, wanted: number): Words {
  const isWanted = (block: number) => {
    const at = (array: string) => loadVector(i32.add(array, "wordStart"), block);
    // A NULL flag of 1 becomes all ones, which no truth value equals.
    const truths = nulls ? v128.or(at("bytes"), i8x16.sub(splat("i8", 0), at("nulls"))) : at("bytes");
    return i8x16.eq(truths, splat("i8", "wanted"));
  };
  const inputs = { bytes, nulls: nulls ?? 0, wanted };
  return deriveWords(nulls ? "match known" : "match", mask, inputs, (word) =>
    i64.and(word, wordOf(BLOCKS_IN_WORD.map(isWanted))),
  );
}

const [LIST_BY_BLOCKS, LIST_BY_BITS] = [true, false].map(
  (usesLanes) => new Loop([{ kind: "list", operand: 0, value: TRUE }], { usesLanes }),
);

function listSetBits(mask: Mask): Int32Array {
  const rows = mask.arena.allocate(Int32Array, mask.count);
  const loop = favoursLanes(mask, rows.BYTES_PER_ELEMENT) ? LIST_BY_BLOCKS : LIST_BY_BITS;
  loop.run(mask.arena, [operand(rows, "position")], mask);
  return rows;
}

/** Copies the 32-bit values of the mask's rows side by side. It beats walking the bits unless few are set. */
export function compress(
  arena: Arena,
  source: Int32Array,
  { length, words }: MaskedRows,
  target: Int32Array,
): void {
  const kernel = kernelFor("compress", () => ({
    params: { ...LOOP_PARAMS, source: "i32", packings: "i32", target: "i32" },
    locals: { ...LOOP_LOCALS, ...COMPRESS_LOCALS, size: "i32", bits: "i32" },
    body: [
      forEachBlock([
        set("bits", BLOCK_BITS),
        ...compressBlock(loadBlock("source", 4), "bits", "target", "size"),
      ]),
    ],
    result: "size",
  }));
  arena.memory.run(kernel, [inWholeBlocks(length), words, source, PACKINGS, new Written(target, "list")]);
}
