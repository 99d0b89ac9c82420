/** Sets of rows as bitmaps, 64 rows to a word. */
import type { Vector } from "../table/vector.ts";
import { type Code, i8x16, i32, i64, increase, set, type Term, v128 } from "./wasm/code.ts";
import {
  BLOCK_ROWS,
  forEachRow,
  forEachWord,
  LOOP_LOCALS,
  LOOP_PARAMS,
  type MaskedRows,
  SHAPE,
  WORD_ROWS,
  wordIn,
} from "./wasm/loops.ts";
import { element, load, loadVector, splat, store } from "./wasm/memory.ts";
import { type Argument, invoke, kernelFor, temporary, Written } from "./wasm/workspace.ts";

const ALL_SET = -1n;

/** Kernels walk its set bits. Other code can read it as any Rows, which lists them on first use. */
export class Mask implements MaskedRows {
  private listed?: Int32Array;

  constructor(
    readonly words: BigInt64Array,
    readonly length: number,
    readonly count: number,
  ) {}

  static all(length: number): Mask {
    const words = temporary(BigInt64Array, Math.ceil(length / WORD_ROWS)).fill(ALL_SET);
    if (length % WORD_ROWS > 0) words[words.length - 1] = (1n << BigInt(length % WORD_ROWS)) - 1n;
    return new Mask(words, length, length);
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
    return deriveMask("without", this, { other: other.words }, clearOthers);
  }

  /** The rows where the vector is TRUE, or where it is FALSE. A NULL is neither. */
  where(truth: Vector, wanted: boolean): Mask {
    const { values, isNull } = truth;
    if (truth.isRepeating) return !isNull?.[0] && Boolean(values[0]) === wanted ? this : this.without(this);
    return matching(this, isNull ? [values, isNull] : [values], Number(wanted));
  }

  whereKnown({ isNull, isRepeating }: Vector): Mask {
    if (!isNull) return this;
    if (isRepeating) return isNull[0] ? this.without(this) : this;
    return matching(this, [isNull], 0);
  }
}

/** A new mask, each of whose words is `build` of the old one's. It counts the set bits as it goes. */
function deriveMask(
  key: string,
  mask: Mask,
  inputs: Readonly<Record<string, Argument>>,
  build: (word: Code) => Code,
): Mask {
  const kernel = kernelFor(key, 0, () => ({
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
  const words = temporary(BigInt64Array, mask.words.length);
  const count = invoke(kernel, [
    mask.length,
    mask.words,
    new Written(words, "whole"),
    ...Object.values(inputs),
  ]);
  return new Mask(words, mask.length, count);
}

/** The mask's rows whose byte equals `wanted`, and which are not NULL. */
function matching(mask: Mask, [bytes, nulls]: readonly Argument[], wanted: number): Mask {
  const bitsOf = (block: number): Term => {
    const at = (array: string) => loadVector(i32.add(array, "wordStart"), block);
    // A NULL flag of 1 becomes all ones, which no truth value equals.
    const truths = nulls ? v128.or(at("bytes"), i8x16.sub(splat("i8", 0), at("nulls"))) : at("bytes");
    const bits = i8x16.bitmask(i8x16.eq(truths, splat("i8", "wanted")));
    return i64.shl(i64.extend_i32_u(bits), block * BLOCK_ROWS);
  };
  const inputs = { bytes, nulls: nulls ?? 0, wanted };
  return deriveMask(nulls ? "match known" : "match", mask, inputs, (word) => {
    const blocks = Array.from({ length: WORD_ROWS / BLOCK_ROWS }, (_, block) => bitsOf(block));
    return i64.and(
      word,
      blocks.reduce((a, b) => i64.or(a, b)),
    );
  });
}

function listSetBits({ length, words, count }: Mask): Int32Array {
  const kernel = kernelFor("list set bits", 0, () => ({
    params: { ...LOOP_PARAMS, output: "i32" },
    locals: LOOP_LOCALS,
    body: [forEachRow(SHAPE.mask, [store("i32", element("output", "position", 4), "row")])],
    result: "position",
  }));
  const rows = temporary(Int32Array, count);
  invoke(kernel, [length, words, new Written(rows, "whole")]);
  return rows;
}
