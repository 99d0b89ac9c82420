import { derivedFrom } from "../../table/derived.ts";
import { type Dictionary, dictionarySize, isReused, listEntries } from "../../table/dictionary.ts";
import { countUp } from "../../table/layout.ts";
import type { Indices, Rows, Vector } from "../../table/vector.ts";
import { firstRows } from "../../table/vector.ts";
import { compare } from "../../values/compare.ts";
import { VARCHAR } from "../../values/types.ts";
import { slotsOf } from "../hash/column.ts";
import { ColumnReader } from "../hash/column-reader.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { i32, set } from "../wasm/code.ts";
import { store } from "../wasm/lanes.ts";
import { changed, integers, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { greatest } from "../wasm/routines/numbers.ts";

/** Sorting a dictionary takes about as long for each entry as comparing this many rows. */
const ROWS_PER_ENTRY = 8;

export function isWorthRanking(dictionary: Dictionary, rows: Rows): boolean {
  return isReused(dictionary) && ROWS_PER_ENTRY * dictionarySize(dictionary) <= rows.count;
}

function sortedCodes(dictionary: Dictionary): Int32Array {
  const entries = listEntries(dictionary);
  return countUp(entries.length).sort((a, b) => compare(entries[a], entries[b]));
}

/** Each group's least entry of one dictionary, or its greatest. An entry's merit is its place from the worst, so no text is read. */
export class BestEntries {
  /** 0 for a group that has had no entry. */
  readonly best: StateArray<Int32Array>;
  private readonly meritOf: Int32Array;
  private readonly codeOf: Int32Array;

  constructor(
    private readonly memory: Memory,
    readonly dictionary: Dictionary,
    isLeast: boolean,
  ) {
    const sorted = derivedFrom(dictionary, sortedCodes);
    this.best = new StateArray(memory, Int32Array);
    this.codeOf = new Int32Array(sorted.length + 1);
    this.codeOf.set(isLeast ? sorted.toReversed() : sorted, 1);
    this.meritOf = new Int32Array(sorted.length);
    for (let merit = 1; merit <= sorted.length; merit++) this.meritOf[this.codeOf[merit]] = merit;
  }

  /** `groups` has a slot for each of the rows. */
  update(text: Vector, rows: Rows, groups: Int32Array, groupCount: number): void {
    const [codes, loop] = [new ColumnReader("codes", slotsOf(text)), new RowLoop(rows)];
    const args = { loop, codes, groups, best: this.best.extend(groupCount), meritOf: this.meritOf };
    runKernel(this.memory, `best entries ${loop.shape} ${codes.shape}`, args, () => {
      const isKnown = i32.sub(codes.isNull("row"), 1);
      const body = [
        set("group", numberAt("groups", "position")),
        set("merit", i32.and(numberAt("meritOf", i32.and(codes.value("row"), isKnown)), isKnown)),
        setNumber("best", "group", greatest("merit", numberAt("best", "group"))),
      ];
      return { locals: integers("group", "merit"), body: [loop.each(body)], result: 0 };
    });
  }

  /** These groups' entries, as an ordinary vector. A group that has had none is NULL. */
  at(groups: Indices, groupCount: number): Vector {
    const [values, isNull] = [new Int32Array(groups.length), new Uint8Array(groups.length)];
    const loop = new RowLoop(firstRows(groups.length));
    const results = { values: changed(values), isNull: changed(isNull) };
    const args = { loop, groups, best: this.best.extend(groupCount), codeOf: this.codeOf, ...results };
    runKernel(this.memory, "read best entries", args, () => {
      const body = [
        set("merit", numberAt("best", numberAt("groups", "row"))),
        setNumber("values", "row", numberAt("codeOf", "merit")),
        store("i8", i32.add("isNull", "row"), i32.eqz("merit")),
      ];
      return { locals: integers("merit"), body: [loop.each(body)], result: 0 };
    });
    return { type: VARCHAR, values, isNull, isRepeating: false, dictionary: this.dictionary };
  }
}
