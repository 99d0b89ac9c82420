/** Copies text to the end of a buffer that its caller owns, and notes where each row went. */

import type { Rows } from "../../table/vector.ts";
import type { Arena } from "../memory/arena.ts";
import { i32, ifElse, not, returnIf, set } from "../wasm/code.ts";
import { kernelFor, Written } from "../wasm/kernel.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { forEachRow, LOOP_LOCALS, LOOP_PARAMS, loopArguments, type Shape, shapeOf } from "../wasm/loops.ts";
import { copyText } from "../wasm/routines/copy.ts";
import { span } from "../wasm/spans.ts";

/** Each row is a range of `bytes`, unless it is NULL. */
export interface Ranges {
  readonly bytes: Uint8Array;
  readonly starts: Int32Array;
  readonly sizes: Int32Array;
  readonly isNull: Uint8Array;
}

export const NO_ROOM = -1;

/** Writes from byte `end` of the target on, and gives the new end. After NO_ROOM the rows must be written again. */
export function appendText(arena: Arena, source: Ranges, rows: Rows, target: Ranges, end: number): number {
  const shape = shapeOf(rows);
  const free = target.bytes.subarray(end);
  const args = loopArguments(rows);
  args.push(
    source.bytes,
    source.starts,
    source.sizes,
    source.isNull,
    end,
    free.length,
    new Written(free, "list"),
  );
  args.push(...[target.starts, target.sizes, target.isNull].map((array) => new Written(array, "partly")));
  const size = arena.memory.run(
    kernelFor(`append text ${shape}`, () => appendSource(shape)),
    args,
  );
  return size === NO_ROOM ? NO_ROOM : end + size;
}

function appendSource(shape: Shape) {
  const names = [
    "bytes",
    "starts",
    "sizes",
    "nulls",
    "end",
    "room",
    "free",
    "newStarts",
    "newSizes",
    "newNulls",
  ];
  const slot = (array: string) => element(array, "row", 4);
  const text = span(i32.add("bytes", load("i32", slot("starts"))), "size");
  return {
    params: { ...LOOP_PARAMS, ...Object.fromEntries(names.map((name) => [name, "i32" as const])) },
    locals: { ...LOOP_LOCALS, isNull: "i32", size: "i32", used: "i32" },
    body: [
      forEachRow(shape, [
        set("isNull", load("i8", i32.add("nulls", "row"))),
        store("i8", i32.add("newNulls", "row"), "isNull"),
        ifElse(not("isNull"), [
          set("size", load("i32", slot("sizes"))),
          returnIf(i32.gt_u(i32.add("used", "size"), "room"), NO_ROOM),
          store("i32", slot("newStarts"), i32.add("end", "used")),
          store("i32", slot("newSizes"), "size"),
          set("used", i32.sub(copyText(i32.add("free", "used"), text), "free")),
        ]),
      ]),
    ],
    result: "used",
  } as const;
}
