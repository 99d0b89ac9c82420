/** Text as a start and a size for each row, and back. */

import type { Utf8Dictionary } from "../../table/dictionary.ts";
import type { Slots } from "../../table/layout.ts";
import type { Rows, Vector } from "../../table/vector.ts";
import { firstRows } from "../../table/vector.ts";
import type { Operation } from "../../values/operation.ts";
import { VARCHAR } from "../../values/types.ts";
import { call, constant, FALSE, input, instruction, type Node } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { operand } from "../compiler/operand.ts";
import { ResultLoop, vectorInput } from "../compiler/vector-loop.ts";
import { lift } from "../compute/lift.ts";
import type { Arena } from "../memory/arena.ts";
import type { Builder } from "../wasm/code.ts";
import { element, load } from "../wasm/lanes.ts";
import { reachOf } from "../wasm/loops.ts";

const [OFFSETS, CODES, STARTS, SIZES] = [0, 1, 2, 3];

function offsetOf(entry: Node): Node {
  const scalar: Builder = (offsets, code) => load("i32", element(offsets, code, 4));
  return call("i32", { name: "offset", scalar }, [input("i32", OFFSETS), entry]);
}

const code = input("i32", CODES);
const end = offsetOf(instruction("add", code, constant("i32", 1)));
const FIND_RANGES = new Loop([
  { kind: "store", operand: STARTS, value: offsetOf(code) },
  { kind: "store", operand: SIZES, value: instruction("sub", end, offsetOf(code)) },
]);

/** Where each code's entry starts in the dictionary's bytes, and how long it is. */
export function findRanges(
  arena: Arena,
  { offsets }: Utf8Dictionary,
  codes: Slots,
  starts: Int32Array,
  sizes: Int32Array,
): void {
  const rows = [codes, starts, sizes].map((array) => operand(array));
  FIND_RANGES.run(arena, [operand(offsets, "address"), ...rows], firstRows(codes.length));
}

const COPY: Operation = {
  id: "copy",
  name: "copy",
  params: [VARCHAR],
  returns: VARCHAR,
  apply: (text: string) => text,
};

const copying = () =>
  new ResultLoop(
    1,
    VARCHAR,
    { result: vectorInput(0, VARCHAR, false), isDeferred: FALSE },
    { isFresh: true, hasFlags: false },
  );

/** A copy of the rows' text, in a dictionary that outlives the batch. */
export function copyOfText(arena: Arena, text: Vector, rows: Rows): Vector {
  const visited = text.isRepeating ? firstRows(1) : rows;
  const target = { values: arena.allocate(Int32Array, reachOf(visited)), isNull: null, isFresh: true };
  const dictionary =
    (rows.count > 0 && arena.memory.cache(copying).store(arena, [text], target, visited)?.dictionary) ||
    lift(arena, COPY, [text], visited, target);
  return { ...text, values: target.values, dictionary };
}
