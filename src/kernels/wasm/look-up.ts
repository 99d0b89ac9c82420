import type { Rows, Slots } from "../../table/vector.ts";
import { type Builder, i32 } from "./code.ts";
import type { LaneFunction } from "./lane-function.ts";
import { mapLanes, type Operand } from "./map.ts";
import { byLane, element, LANE_BYTES, type Lane, load } from "./memory.ts";

function entryOf(lane: Lane): Builder {
  return (table, code) => load(lane, element(table, code, LANE_BYTES[lane]));
}

/** A function of a table and a code, and perhaps of more, for each lane. */
function lookUps(name: string, describe: (entry: Builder) => Omit<LaneFunction, "key" | "output">) {
  return byLane(
    (lane): LaneFunction => ({ key: `${name} ${lane}`, output: lane, ...describe(entryOf(lane)) }),
  );
}

const LOOK_UP = lookUps("look up", (entry) => ({ inputs: ["i32", "i32"], scalar: entry }));

/** Defers a row that is not NULL and whose entry is not filled in yet. */
export const LOOK_UP_IF_KNOWN = lookUps("look up if known", (entry) => ({
  inputs: ["i32", "i32", "i32", "i8"],
  scalar: entry,
  defers: (_, code, known, isNull) => i32.eqz(i32.or(entryOf("i8")(known, code), isNull)),
}));

/** The table's entry 0 is for NULL, and the codes' entries follow it. */
export const LOOK_UP_AFTER_NULL = lookUps("look up after null", (entry) => ({
  inputs: ["i32", "i32", "i8"],
  scalar: (table, code, isNull) => entry(table, i32.and(i32.add(code, 1), i32.sub(isNull, 1))),
}));

export function tableOperand(array: Slots): Operand {
  return { array, access: "table" };
}

/** output[row] = table[codes[row]], for each of the rows. */
export function lookUp(lane: Lane, table: Slots, codes: Int32Array, rows: Rows, output: Slots): void {
  const inputs: Operand[] = [tableOperand(table), { array: codes, access: "row" }];
  mapLanes(LOOK_UP[lane], inputs, { array: output, access: "row" }, rows);
}
