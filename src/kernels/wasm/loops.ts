/** The loop shapes. Every kernel takes `count` and `selection` first, and visits rows through one of these. */
import type { Rows } from "../../table/vector.ts";
import { type Code, element, get, increase, int, load, plus, set, whileLoop } from "./code.ts";
import type { Argument } from "./workspace.ts";

export type Shape = "dense" | "selection";

export const LOOP_PARAMS = ["count", "selection"];
export const LOOP_LOCALS = { position: "i32", row: "i32" };

/** One SIMD block is this many rows, which is one vector of the narrowest lane. */
export const BLOCK_ROWS = 16;

export function shapeOf(rows: Rows): Shape {
  return rows.selection ? "selection" : "dense";
}

export function loopArguments({ count, selection }: Rows): Argument[] {
  return [count, selection ? selection.subarray(0, count) : 0];
}

/** Runs `body` for each remaining row, with `row` set to it and `position` to its place among the rows. */
export function forEachRow(shape: Shape, body: readonly Code[]): Code {
  const position = get("position");
  const row = shape === "dense" ? position : load("i32", element("selection", position, 4));
  return whileLoop(
    ["i32.lt_u", position, get("count")],
    [set("row", row), ...body, increase("position", int(1))],
  );
}

/** Runs `body` for each whole block of dense rows, which starts at `position`. `forEachRow` finishes the rest. */
export function forEachBlock(body: readonly Code[]): Code {
  const fits: Code = ["i32.le_u", plus(get("position"), int(BLOCK_ROWS)), get("count")];
  return whileLoop(fits, [...body, increase("position", int(BLOCK_ROWS))]);
}
