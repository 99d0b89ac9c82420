import { derivedFrom } from "../../table/derived.ts";
import {
  type Dictionary,
  decodeText,
  dictionarySize,
  isReused,
  listEntries,
} from "../../table/dictionary.ts";
import { countUp } from "../../table/layout.ts";
import { checkIntermediate } from "../../table/table.ts";
import { type Indices, type Rows, selectedRows, type Vector } from "../../table/vector.ts";
import { compare } from "../../values/compare.ts";
import { VARCHAR } from "../../values/types.ts";
import { kernelColumn, slotsOf } from "../hash/column.ts";
import { ColumnReader } from "../hash/column-reader.ts";
import { KeyStore } from "../hash/key-store.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { gatherNumbers } from "../move/gather.ts";
import { branch, type Code, i32, ifElse, increase, not, returnIf, set, type Term } from "../wasm/code.ts";
import { VECTOR_BYTES } from "../wasm/lanes.ts";
import { changed, integers, isFar, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { BEATS } from "../wasm/routines/contest.ts";
import { copyText } from "../wasm/routines/copy.ts";
import { sizeOf, span } from "../wasm/spans.ts";

/** Sorting a dictionary takes about as long for each entry as comparing this many rows. */
const ROWS_PER_ENTRY = 8;

/** Room that is not used yet costs nothing. */
const GROWTH = 7;
const MAX_ADDED_BYTES = 2 ** 26;

/** Each entry's place in order, from 1. */
function ranksOf(dictionary: Dictionary): Int32Array {
  const entries = listEntries(dictionary);
  const ranks = new Int32Array(entries.length);
  for (const [place, code] of countUp(entries.length)
    .sort((a, b) => compare(entries[a], entries[b]))
    .entries())
    ranks[code] = place + 1;
  return ranks;
}

function roomFor(size: Term): Code {
  return i32.and(i32.add(size, VECTOR_BYTES - 1), -VECTOR_BYTES);
}

/** The least text of each group, or the greatest. It is copied, since a batch's own text may not last. */
export class BestTexts {
  private readonly bytes: StateArray<Uint8Array>;
  /** 0 for a group that has had no text. */
  private readonly starts: StateArray<Int32Array>;
  private readonly sizes: StateArray<Int32Array>;
  private used = VECTOR_BYTES;
  /** How good each group's best entry of the `ranked` dictionary is. 0 is worse than any. */
  private readonly merits: StateArray<Int32Array>;
  private ranked?: Dictionary;

  constructor(
    private readonly memory: Memory,
    private readonly isLeast: boolean,
  ) {
    this.bytes = new StateArray(memory, Uint8Array, 64 * VECTOR_BYTES);
    [this.starts, this.sizes, this.merits] = [0, 1, 2].map(() => new StateArray(memory, Int32Array));
  }

  get byteLength(): number {
    return this.used + this.starts.byteLength + this.sizes.byteLength;
  }

  /** `groups` has a slot for each of the rows. */
  update(text: Vector, rows: Rows, groups: Int32Array, groupCount: number): void {
    this.starts.extend(groupCount);
    this.sizes.extend(groupCount);
    const { dictionary } = text;
    const isWorthRanking = isReused(dictionary) && ROWS_PER_ENTRY * dictionarySize(dictionary) <= rows.count;
    if (!isWorthRanking && dictionary !== this.ranked) {
      this.compareAll(text, rows, groups);
      return;
    }
    const places = this.recordBreakers(text, rows, groups, groupCount);
    const { batch } = this.memory;
    const chosen = rows.selection ? gatherNumbers(batch, rows.selection, places) : places;
    this.compareAll(text, selectedRows(chosen), gatherNumbers(batch, groups, places));
  }

  /** The places of the rows whose entry beats all the dictionary's others that their group has had. */
  private recordBreakers(text: Vector, rows: Rows, groups: Int32Array, groupCount: number): Indices {
    const { memory, merits, isLeast } = this;
    if (text.dictionary !== this.ranked) merits.free();
    this.ranked = text.dictionary;
    merits.extend(groupCount);
    const [codes, loop] = [new ColumnReader("codes", slotsOf(text)), new RowLoop(rows)];
    const places = memory.batch.allocate(Int32Array, rows.count);
    const ranks = derivedFrom(text.dictionary, ranksOf);
    const args = {
      loop,
      codes,
      groups,
      merits,
      ranks,
      end: ranks.length + 1,
      places: changed(places),
    };
    const count = runKernel(memory, `record breakers ${isLeast} ${loop.shape} ${codes.shape}`, args, () => {
      const isKnown = i32.sub(codes.isNull("row"), 1);
      const rank = numberAt("ranks", i32.and(codes.value("row"), isKnown));
      const body = [
        set("group", numberAt("groups", "position")),
        set("merit", i32.and(isLeast ? i32.sub("end", rank) : rank, isKnown)),
        ifElse(i32.gt_s("merit", numberAt("merits", "group")), [
          setNumber("merits", "group", "merit"),
          setNumber("places", "size", "position"),
          increase("size"),
        ]),
      ];
      return { locals: integers("group", "merit", "size"), body: [loop.each(body)], result: "size" };
    });
    return places.subarray(0, count);
  }

  /** Comparing a row twice does no harm, so a loop that runs out of room simply starts again with more. */
  private compareAll(vector: Vector, rows: Rows, groups: Int32Array): void {
    if (rows.count === 0) return;
    const { memory, bytes, starts, sizes, isLeast } = this;
    const [text, loop] = [
      new ColumnReader("text", kernelColumn(memory.batch, vector, rows)),
      new RowLoop(rows),
    ];
    const readsAhead = isFar(this);
    for (;;) {
      const args = {
        loop,
        text,
        groups,
        bytes,
        starts,
        sizes,
        used: this.used,
        room: bytes.length,
      };
      const used = runKernel(
        memory,
        `best texts ${isLeast} ${loop.shape} ${text.shape} ${readsAhead}`,
        args,
        () => {
          const keep = [
            ifElse(i32.or(not("start"), i32.gt_u(roomFor(sizeOf("value")), roomFor("size"))), [
              returnIf(i32.gt_u(i32.add("used", roomFor(sizeOf("value"))), "room"), i32.xor("used", -1)),
              set("start", "used"),
              increase("used", roomFor(sizeOf("value"))),
              setNumber("starts", "group", "start"),
            ]),
            set("size", i32.sub(copyText(i32.add("bytes", "start"), "value"), i32.add("bytes", "start"))),
            setNumber("sizes", "group", "size"),
          ];
          const body = [
            set("value", text.value("row")),
            set("group", numberAt("groups", "position")),
            set("start", numberAt("starts", "group")),
            set("size", numberAt("sizes", "group")),
            set("best", span(i32.add("bytes", "start"), "size")),
            ifElse(branch("start", BEATS[isLeast ? "least" : "greatest"]("value", "best"), 1, "i32"), keep),
          ];
          const locals = {
            ...integers("group", "start", "size"),
            value: "i64",
            best: "i64",
          } as const;
          // The end of a group's text takes both its start and its size to find.
          const [start, size] = ["starts", "sizes"].map((array) =>
            numberAt(array, numberAt("groups", "position")),
          );
          const far = readsAhead ? i32.add("bytes", i32.add(start, size)) : undefined;
          return { locals, body: [loop.each([ifElse(not(text.isNull("row")), body)], far)], result: "used" };
        },
      );
      this.used = used < 0 ? ~used : used;
      if (used >= 0) return;
      checkIntermediate("these groups", 0, this.used);
      bytes.resize(bytes.length + Math.min(GROWTH * bytes.length, MAX_ADDED_BYTES));
    }
  }

  textOf(group: number): string {
    return decodeText(this.bytes.view(), this.starts.view()[group], this.sizes.view()[group]);
  }

  /** These groups' texts, as an ordinary vector without NULL flags. */
  copyAt(groups: Indices, groupCount: number): Vector {
    const { memory, bytes, starts, sizes } = this;
    const packed = new KeyStore(memory, VARCHAR);
    packed.append(
      {
        lane: "i32",
        stride: 4,
        text: { bytes, starts: starts.extend(groupCount), sizes: sizes.extend(groupCount) },
      },
      groups,
    );
    const copy = packed.copyAt(countUp(groups.length));
    packed.free();
    return copy;
  }

  free(): void {
    for (const array of [this.bytes, this.starts, this.sizes, this.merits]) array.free();
  }
}
