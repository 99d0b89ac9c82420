import type { Rows } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import {
  type Code,
  choose,
  i8x16,
  i32,
  i32x4,
  i64,
  ifElse,
  increase,
  instruction,
  type Locals,
  set,
  type Term,
  v128,
  whileLoop,
} from "../wasm/code.ts";
import { Block } from "../wasm/heap.ts";
import { loadVector, splat, VECTOR_BYTES, vectorConstant } from "../wasm/lanes.ts";
import { changed, integers, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { wide } from "../wasm/routines/wide.ts";
import { endOf, sizeOf, startOf } from "../wasm/spans.ts";
import { ColumnReader, type KernelColumn } from "./column.ts";

const NULL_WORD = 0x6e756c6c;

/** One hash for each of the rows, from all its keys. */
export function hashRows(
  memory: Memory,
  keys: readonly KernelColumn[],
  rows: Rows,
  seed: number,
  hashes: Int32Array | Block,
): void {
  const loop = new RowLoop(rows);
  const target = hashes instanceof Block ? hashes : changed(hashes);
  for (const [index, column] of keys.entries()) {
    const key = new ColumnReader("key", column);
    const args = { ...loop.arguments, ...key.arguments, seed, hashes: target };
    runKernel(memory, `hash ${loop.shape} ${key.shape} ${index === 0}`, args, () => {
      const start = set("hash", index === 0 ? "seed" : numberAt("hashes", "row"));
      const mixing = column.text ? mixText(key) : mixNumber(key);
      const locals: Locals = {
        ...integers("hash", "before", "at", "end"),
        value: key.keyType,
        ...TEXT_LOCALS,
      };
      return { ...loop.around([start, ...mixing, setNumber("hashes", "row", "hash")], locals), result: 0 };
    });
  }
}

/** MurmurHash3's finalizer: every bit of the word changes about half the bits of the hash. */
function mixIn(word: Term): Code[] {
  const folded = (bits: number) => i32.xor("hash", i32.shr_u("hash", bits));
  return [
    set("hash", i32.xor("hash", word)),
    set("hash", i32.mul(folded(16), 0x85ebca6b)),
    set("hash", i32.mul(folded(13), 0xc2b2ae35)),
    set("hash", folded(16)),
  ];
}

function halvesOf(value: Term): Code[] {
  return [i32.wrap_i64(value), i32.wrap_i64(i64.shr_u(value, 32))];
}

function mixNumber(key: ColumnReader): Code[] {
  const words = {
    i32: ["value"],
    i64: halvesOf("value"),
    f64: [],
    v128: [wide.low("value"), wide.high("value")].flatMap(halvesOf),
  }[key.keyType];
  const [first, ...rest] = words;
  const isNull = key.isNull("row");
  if (!key.mayBeNull) return [set("value", key.key("row")), ...words.flatMap(mixIn)];
  // NULLs come unpredictably, so they get no branch.
  return [
    set("value", key.key("row")),
    ...mixIn(choose(isNull, NULL_WORD, first)),
    set("before", "hash"),
    ...rest.flatMap(mixIn),
    set("hash", choose(isNull, "before", "hash")),
  ];
}

const TEXT_LOCALS: Locals = { secret: "v128", words: "v128", sums: "v128" };
/** Any odd numbers would do. With these the gallery's GROUP BY has one collision to show. */
const LANE_FACTORS = vectorConstant("i32", [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4ee45]);
const ODD_SEED = splat("i32", i32.or(i32.mul("seed", 0x165667b2), 3));
const BYTE_PLACES = vectorConstant("i8", [...Array(VECTOR_BYTES).keys()]);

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
    ...absorb(v128.and(loadVector("at"), i8x16.lt_u(BYTE_PLACES, splat("i8", left)))),
    increase("hash", sizeOf("value")),
    set("value", i64.add(wide.low("sums"), wide.high("sums"))),
    ...halvesOf("value").flatMap(mixIn),
  ];
  return key.mayBeNull ? [ifElse(key.isNull("row"), mixIn(NULL_WORD), known)] : known;
}
