import { countUp } from "../../table/layout.ts";
import { checkIntermediate } from "../../table/table.ts";
import { firstRows, type Indices, type Rows, type Vector, valueReader } from "../../table/vector.ts";
import { VARCHAR } from "../../values/types.ts";
import { kernelColumn } from "../hash/column.ts";
import { ColumnReader } from "../hash/column-reader.ts";
import { KeyStore } from "../hash/key-store.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { branch, type Code, i32, ifElse, increase, not, returnIf, set, type Term } from "../wasm/code.ts";
import { VECTOR_BYTES } from "../wasm/lanes.ts";
import { integers, isFar, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { BEATS } from "../wasm/routines/contest.ts";
import { copyText } from "../wasm/routines/copy.ts";
import { sizeOf, span } from "../wasm/spans.ts";
import { BestEntries, isWorthRanking } from "./best-entries.ts";

/** Room that is not used yet costs nothing. */
const GROWTH = 7;
const MAX_ADDED_BYTES = 2 ** 26;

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
  /** The first dictionary that is worth it has a contest of its own, whose winners come here only at the end. */
  private entries?: BestEntries;

  constructor(
    private readonly memory: Memory,
    private readonly isLeast: boolean,
  ) {
    this.bytes = new StateArray(memory, Uint8Array, 64 * VECTOR_BYTES);
    [this.starts, this.sizes] = [0, 1].map(() => new StateArray(memory, Int32Array));
  }

  get byteLength(): number {
    return this.used + this.starts.byteLength + this.sizes.byteLength + (this.entries?.best.byteLength ?? 0);
  }

  /** `groups` has a slot for each of the rows. */
  update(text: Vector, rows: Rows, groups: Int32Array, groupCount: number): void {
    const { dictionary } = text;
    if (isWorthRanking(dictionary, rows))
      this.entries ??= new BestEntries(this.memory, dictionary, this.isLeast);
    if (dictionary === this.entries?.dictionary) this.entries.update(text, rows, groups, groupCount);
    else this.compareAll(text, rows, groups, groupCount);
  }

  /** Comparing a row twice does no harm, so a loop that runs out of room simply starts again with more. */
  private compareAll(vector: Vector, rows: Rows, groups: Int32Array, groupCount: number): void {
    if (rows.count === 0) return;
    const { memory, bytes, isLeast } = this;
    const [starts, sizes] = [this.starts.extend(groupCount), this.sizes.extend(groupCount)];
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

  /** For a group that has had some text. */
  textOf(group: number, groupCount: number): string {
    return valueReader(this.copyAt(Int32Array.of(group), groupCount))(0) as string;
  }

  /** These groups' texts, as an ordinary vector. Its NULL flags mean nothing. */
  copyAt(groups: Indices, groupCount: number): Vector {
    const { memory, bytes, starts, sizes } = this;
    const winners = this.entries?.at(groups, groupCount);
    if (winners && starts.length === 0) return winners;
    if (winners) this.compareAll(winners, firstRows(groups.length), groups, groupCount);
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
    for (const array of [this.bytes, this.starts, this.sizes, this.entries?.best]) array?.free();
  }
}
