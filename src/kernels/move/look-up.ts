/** Gathers from a table by each row's code. */

import { LAYOUT_BYTES, type Slots } from "../../table/layout.ts";
import type { Rows } from "../../table/vector.ts";
import { call, input } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { type Operand, operand } from "../compiler/operand.ts";
import type { Arena } from "../memory/arena.ts";
import { type Builder, i8x16, v128 } from "../wasm/code.ts";
import type { Operator } from "../wasm/instructions/entry.ts";
import { byLane, element, type Lane, load, splat, VECTOR_BYTES } from "../wasm/lanes.ts";

const [CODES, OUTPUT, TABLE] = [0, 1, 2];

const LOOK_UP = byLane((lane) => {
  const entry: Operator = {
    name: `look up ${lane}`,
    scalar: (table, code) => load(lane, element(table, code, LAYOUT_BYTES[lane])),
  };
  const value = call(lane, entry, [input("i32", TABLE), input("i32", CODES)]);
  return new Loop([{ kind: "store", operand: OUTPUT, value }]);
});

/** A table of bytes that fits this many vectors is looked up in registers, 16 rows at a time. */
const MAX_VECTORS = 4;
/** Fewer rows do not repay setting the registers up. */
const MIN_ROWS_TO_SWIZZLE = 512;

/** A swizzle picks bytes from one vector, and gives 0 for an index outside it. */
const swizzle: Builder = (codes, ...vectors) => {
  const picks = vectors.map((vector, part) =>
    i8x16.swizzle(vector, i8x16.sub(codes, splat("i8", part * VECTOR_BYTES))),
  );
  return picks.reduce((a, b) => v128.or(a, b));
};

const SWIZZLE: Operator = {
  name: "swizzle",
  simd: swizzle,
  scalar: (code, ...vectors) => ["i8x16.extract_lane_u", 0, swizzle(splat("i8", code), ...vectors)],
};

const SWIZZLES = Array.from({ length: MAX_VECTORS }, (_, extra) => {
  const vectors = Array.from({ length: extra + 1 }, (_, part) => input("i128", TABLE + part));
  return new Loop([
    { kind: "store", operand: OUTPUT, value: call("i8", SWIZZLE, [input("i8", CODES), ...vectors]) },
  ]);
});

/** The table as vectors of bytes, if it is short and its values are small. */
function inRegisters(arena: Arena, table: Slots): Operand[] | undefined {
  if (table.length === 0 || table.length > MAX_VECTORS * VECTOR_BYTES) return undefined;
  if (!(table instanceof Uint8Array || table instanceof Int32Array)) return undefined;
  const count = Math.ceil(table.length / VECTOR_BYTES);
  const bytes = arena.allocate(Uint8Array, count * VECTOR_BYTES);
  for (let code = 0; code < table.length; code++) {
    bytes[code] = table[code];
    if (bytes[code] !== table[code]) return undefined;
  }
  const vectors: Operand[] = [];
  for (let start = 0; start < bytes.length; start += VECTOR_BYTES)
    vectors.push(operand(bytes.subarray(start, start + VECTOR_BYTES), "repeating"));
  return vectors;
}

/** output[row] = table[codes[row]], for each of the rows. `lane` is the type's own, which the table may be narrower than. */
export function lookUp(
  arena: Arena,
  lane: Lane,
  table: Slots,
  codes: Slots,
  rows: Rows,
  output: Slots,
  isFresh = false,
): void {
  const operands: Operand[] = [operand(codes), operand(output, "row", isFresh)];
  const vectors = rows.count >= MIN_ROWS_TO_SWIZZLE && inRegisters(arena, table);
  const held = table instanceof Int32Array ? "i32" : table instanceof Uint8Array ? "i8" : lane;
  if (vectors) SWIZZLES[vectors.length - 1].run(arena, [...operands, ...vectors], rows);
  else LOOK_UP[held].run(arena, [...operands, operand(table, "address")], rows);
}
