/** Small loops between lists of rows, flags for rows, and the numbers that a table of keys gave them. */

import { firstRows, type Indices, selectedRows } from "../../table/vector.ts";
import { instruction as compute, constant, input } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { type Operand, operand } from "../compiler/operand.ts";
import type { Arena } from "../memory/arena.ts";
import type { Memory } from "../memory/memory.ts";
import type { StateArray } from "../memory/state-array.ts";
import { NO_ROW } from "../move/gather.ts";
import { i8x16, i32, increase, instruction, set, v128, whileLoop } from "../wasm/code.ts";
import { element, load, loadVector, splat, store, storeVector, VECTOR_BYTES } from "../wasm/lanes.ts";
import { changed, integers, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { bitsBeforeEnd, forEachVector } from "../wasm/routines/bytes.ts";

const [toHalves, toBytes] = [instruction("i16x8.narrow_i32x4_s"), instruction("i8x16.narrow_i16x8_s")];

const NUMBER = input("i32", 0);
const listing = (least: number) =>
  new Loop([{ kind: "list", operand: 1, value: compute("ge_s", NUMBER, constant("i32", least)) }]);
const [FOUND, EVERY] = [listing(0), listing(NO_ROW)];

/** The places that do not hold NO_ROW. If `keepsMisses`, the others too. */
export function placesFound(arena: Arena, numbers: Int32Array, keepsMisses = false): Indices {
  const places = arena.allocate(Int32Array, numbers.length);
  const operands: Operand[] = [operand(numbers), operand(places, "position")];
  return places.subarray(0, (keepsMisses ? EVERY : FOUND).run(arena, operands, firstRows(numbers.length)));
}

/** Sets each row's flag to whether its number is not NO_ROW. Narrowing keeps a sign, which is all that matters. */
export function flagFound(memory: Memory, numbers: Int32Array, flags: Uint8Array): void {
  runKernel(memory, "flag found", { count: numbers.length, numbers, flags: changed(flags) }, () => {
    const [a, b, c, d] = [0, 1, 2, 3].map((part) => loadVector(element("numbers", "row", 4), part));
    const isFound = i8x16.lt_s(splat("i8", -1), toBytes(toHalves(a, b), toHalves(c, d)));
    const write = storeVector(i32.add("flags", "row"), v128.and(isFound, splat("i8", 1)));
    return {
      locals: integers("row"),
      body: [whileLoop(i32.lt_u("row", "count"), [write, increase("row", VECTOR_BYTES)])],
      result: 0,
    };
  });
}

/** A flag for each of `length` rows. It is set, except that the listed rows keep the one that they had, if any. */
export function flagAllBut(arena: Arena, length: number, rows: Indices, had?: Uint8Array | null): Uint8Array {
  const [flags, loop] = [arena.allocate(Uint8Array, length).fill(1), new RowLoop(selectedRows(rows))];
  runKernel(arena.memory, `flag all but ${!had}`, { loop, flags: changed(flags), had: had ?? 0 }, () => ({
    body: [loop.each([store("i8", i32.add("flags", "row"), had ? load("i8", i32.add("had", "row")) : 0)])],
    result: 0,
  }));
  return flags;
}

/** Appends the numbers of the keys that the `added` rows brought, in the order of those rows. */
export function appendInRowOrder(
  memory: Memory,
  order: StateArray,
  numbers: Int32Array,
  added: Indices,
): void {
  if (added.length === 0) return;
  const size = order.length;
  order.resize(size + added.length);
  const listed = new RowLoop(selectedRows(added));
  const isMixed = runKernel(memory, "count on", { listed, order, size }, () => {
    const body = [
      set("isMixed", i32.or("isMixed", i32.lt_u("row", "previous"))),
      set("previous", "row"),
      setNumber("order", "size", "size"),
      increase("size"),
    ];
    return { locals: integers("isMixed", "previous"), body: [listed.each(body)], result: "isMixed" };
  });
  if (!isMixed) return;
  const [isOld, loop] = [
    flagAllBut(memory.batch, numbers.length, added),
    new RowLoop(firstRows(numbers.length)),
  ];
  runKernel(memory, "list new numbers", { loop, order, size, numbers, isOld }, () => {
    const isNew = i32.xor(load("i8", i32.add("isOld", "row")), 1);
    return {
      body: [loop.each([setNumber("order", "size", numberAt("numbers", "row")), increase("size", isNew)])],
      result: 0,
    };
  });
}

/** The flags that are set in `flags` and not in `others`. Null if there is none. */
export function flagsWithout(arena: Arena, flags: Uint8Array, others: Uint8Array): Uint8Array | null {
  const left = arena.allocate(Uint8Array, flags.length);
  const hasAny = runKernel(
    arena.memory,
    "flags without",
    { count: flags.length, flags, others, left: changed(left) },
    () => {
      const at = (array: string) => i32.add(array, "at");
      const body = [
        set("lanes", v128.and(loadVector(at("flags")), v128.not(loadVector(at("others"))))),
        storeVector(at("left"), "lanes"),
        set("bits", i32.or("bits", bitsBeforeEnd(i8x16.ne("lanes", splat("i8", 0))))),
      ];
      return {
        locals: { ...integers("at", "end", "bits"), lanes: "v128" },
        body: [set("end", "count"), forEachVector(body)],
        result: "bits",
      };
    },
  );
  return hasAny ? left : null;
}
