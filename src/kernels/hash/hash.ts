import { extentOf, type Rows } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import {
  type Code,
  i32,
  i32x4,
  i64,
  ifElse,
  increase,
  instruction,
  set,
  type Term,
  v128,
  whileLoop,
} from "../wasm/code.ts";
import { Block } from "../wasm/heap.ts";
import { element, loadVector, splat, storeVector, VECTOR_BYTES, vectorConstant } from "../wasm/lanes.ts";
import { changed, forEachQuad, integers, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { firstBytes } from "../wasm/routines/bytes.ts";
import { wide } from "../wasm/routines/wide.ts";
import { endOf, sizeOf, startOf } from "../wasm/spans.ts";
import type { KernelColumn } from "./column.ts";
import { ColumnReader } from "./column-reader.ts";

const NULL_WORD = 0x6e756c6c;

/** One hash for each of the rows, from all its keys. Numbers go four rows at a time, so the rows between get one too. */
export function hashRows(
  memory: Memory,
  keys: readonly KernelColumn[],
  rows: Rows,
  seed: number,
  target: Int32Array | Block,
): void {
  const hashes = target instanceof Block ? target : changed(target);
  for (const [index, column] of keys.entries()) {
    const [key, isFirst] = [new ColumnReader("key", column), index === 0];
    if (column.text) {
      const loop = new RowLoop(rows);
      runKernel(memory, `hash ${loop.shape} ${key.shape} ${isFirst}`, { loop, key, seed, hashes }, () => ({
        locals: {
          ...integers("hash", "at", "end"),
          value: "i64",
          secret: "v128",
          words: "v128",
          sums: "v128",
        },
        body: [
          loop.each([
            set("hash", isFirst ? "seed" : numberAt("hashes", "row")),
            ...mixText(key),
            setNumber("hashes", "row", "hash"),
          ]),
        ],
        result: 0,
      }));
    } else {
      const address = element("hashes", "row", 4);
      runKernel(memory, `hash ${key.shape} ${isFirst}`, { count: extentOf(rows), key, seed, hashes }, () => ({
        locals: { row: "i32", hash: "v128", isNull: "v128", before: "v128" },
        body: [
          forEachQuad([
            set("hash", isFirst ? splat("i32", "seed") : loadVector(address)),
            ...mixNumbers(key),
            storeVector(address, "hash"),
          ]),
        ],
        result: 0,
      }));
    }
  }
}

const ONE_ROW = { xor: i32.xor, shift: i32.shr_u, times: i32.mul };
const FOUR_ROWS: typeof ONE_ROW = {
  xor: v128.xor,
  shift: instruction("i32x4.shr_u"),
  times: (hash, factor) => i32x4.mul(hash, splat("i32", factor)),
};

/** MurmurHash3's finalizer: every bit of the word changes about half the bits of the hash. */
function mixIn(word: Term, { xor, shift, times } = ONE_ROW): Code[] {
  const folded = (bits: number) => xor("hash", shift("hash", bits));
  return [
    set("hash", xor("hash", word)),
    set("hash", times(folded(16), 0x85ebca6b)),
    set("hash", times(folded(13), 0xc2b2ae35)),
    set("hash", folded(16)),
  ];
}

function mixNumbers(key: ColumnReader): Code[] {
  const { before, words } = key.quadWords("row");
  const mixAll = (some: readonly Term[]) => some.flatMap((word) => mixIn(word, FOUR_ROWS));
  if (!key.mayBeNull) return [...before, ...mixAll(words)];
  return [
    ...before,
    set("isNull", key.quadIsNull("row")),
    ...mixAll([v128.bitselect(splat("i32", NULL_WORD), words[0], "isNull")]),
    set("before", "hash"),
    ...mixAll(words.slice(1)),
    set("hash", v128.bitselect("before", "hash", "isNull")),
  ];
}

/** Any odd numbers would do. With these the gallery's GROUP BY has one collision to show. */
const LANE_FACTORS = vectorConstant("i32", [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4ee45]);
const ODD_SEED = splat("i32", i32.or(i32.mul("seed", 0x165667b2), 3));

const addPairs = instruction("i64x2.add");
const multiplyLowHalves = instruction("i64x2.extmul_low_i32x4_u");

/**
 * Text goes 16 bytes at a time, as in the NH hash: each of four words has a secret added, and they are
 * multiplied in pairs and summed. No block waits for the one before.
 */
function mixText(key: ColumnReader): Code[] {
  const absorb = (block: Term) => [
    set("secret", i32x4.mul("secret", ODD_SEED)),
    set("words", i32x4.add(block, "secret")),
    set("sums", addPairs("sums", multiplyLowHalves("words", splat("i64", wide.high("words"))))),
  ];
  const left = i32.sub("end", "at");
  const known = [
    set("value", key.key("row")),
    set("at", startOf("value")),
    set("end", endOf("value")),
    set("secret", LANE_FACTORS),
    set("sums", splat("i32", 0)),
    whileLoop(i32.gt_u(left, VECTOR_BYTES), [...absorb(loadVector("at")), increase("at", VECTOR_BYTES)]),
    ...absorb(firstBytes(loadVector("at"), left)),
    increase("hash", sizeOf("value")),
    set("value", i64.add(wide.low("sums"), wide.high("sums"))),
    ...mixIn(i32.wrap_i64("value")),
    ...mixIn(i32.wrap_i64(i64.shr_u("value", 32))),
  ];
  return key.mayBeNull ? [ifElse(key.isNull("row"), mixIn(NULL_WORD), known)] : known;
}
