/** A kernel reads a vector's text from one array. A chain's lies in several, so its rows' bytes are copied together. */

import type { Dictionary } from "../../table/dictionary.ts";
import type { Slots } from "../../table/layout.ts";
import { type Rows, selectedRows, type Vector } from "../../table/vector.ts";
import { codesInto, type Operand } from "../compiler/operand.ts";
import { type Arena, zeroedArray } from "../memory/arena.ts";
import { i32, increase, set } from "../wasm/code.ts";
import { element, load } from "../wasm/lanes.ts";
import { reachOf } from "../wasm/loops.ts";
import { changed, integers, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { copyText } from "../wasm/routines/copy.ts";
import { spanBetween, type TextSource } from "../wasm/spans.ts";

type Chain = Extract<Dictionary, { kind: "chain" }>;

/** Rows that are spread more widely, or have more text, are not worth the copy. */
const MAX_PARTS = 8;
const MAX_BYTES = 2 ** 26;

/** The rows whose codes, from `first` up to `end`, are one part's. */
interface Share {
  readonly source: TextSource;
  readonly first: number;
  readonly end: number;
  readonly rows: Int32Array;
  count: number;
}

/** Undefined if `sourceOf` is, for a part that some row needs. */
export function gatherChain(
  arena: Arena,
  { dictionary, values: codes, isNull }: Vector,
  rows: Rows,
  sourceOf: (part: Dictionary) => TextSource | undefined,
): Operand | undefined {
  const { parts, starts } = dictionary as Chain;
  const shares: Share[] = [];
  const shareFor = (code: number) => {
    for (const share of shares) if (code >= share.first && code < share.end) return share;
    const part = starts.findLastIndex((start) => start <= code);
    const source = shares.length < MAX_PARTS && part < parts.length && sourceOf(parts[part]);
    if (!source) return undefined;
    const list = arena.allocate(Int32Array, rows.count);
    shares.push({ source, first: starts[part], end: starts[part + 1], rows: list, count: 0 });
    return shares.at(-1);
  };

  let size = 0;
  const { count, selection } = rows;
  for (let position = 0; position < count; position++) {
    const row = selection ? selection[position] : position;
    if (isNull?.[row]) continue;
    const code = codes[row] as number;
    const share = shareFor(code);
    if (!share) return undefined;
    share.rows[share.count++] = row;
    size += share.source.starts[code - share.first + 1] - share.source.starts[code - share.first];
  }
  return size <= MAX_BYTES ? copied(arena, codes, shares, rows, size) : undefined;
}

/** A NULL row gets entry 0, which is empty. */
function copied(arena: Arena, codes: Slots, shares: readonly Share[], rows: Rows, size: number): Operand {
  const array = zeroedArray(arena, Int32Array, reachOf(rows));
  const text = {
    bytes: arena.allocate(Uint8Array, size),
    starts: zeroedArray(arena, Int32Array, rows.count + 2),
  };
  const targets = {
    newCodes: changed(array),
    newBytes: changed(text.bytes),
    newStarts: changed(text.starts),
  };
  let entry = 1;
  for (const { source, first, rows: list, count } of shares) {
    const [loop, { bytes, starts }] = [new RowLoop(selectedRows(list, count)), source];
    const args = { loop, codes, first, bytes, starts, ...targets, entry };
    entry = runKernel(arena.memory, `gather chain ${codes.BYTES_PER_ELEMENT}`, args, () => {
      const startOf = (next: number) => i32.add("bytes", numberAt("starts", i32.add("code", next)));
      const copyRow = [
        set(
          "code",
          i32.sub(
            load("i32", element("codes", "row", codes.BYTES_PER_ELEMENT), codes.BYTES_PER_ELEMENT),
            "first",
          ),
        ),
        set("to", copyText("to", spanBetween(startOf(0), startOf(1)))),
        setNumber("newCodes", "row", "entry"),
        increase("entry"),
        setNumber("newStarts", "entry", i32.sub("to", "newBytes")),
      ];
      const body = [set("to", i32.add("newBytes", numberAt("newStarts", "entry"))), loop.each(copyRow)];
      return { locals: integers("code", "to"), body, result: "entry" };
    });
  }
  return codesInto(text, array);
}
