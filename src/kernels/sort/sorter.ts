/** Puts row numbers in order, in rounds. Each packs the next bits of the keys into a word, for the rows that still tie. */

import type { Direction } from "../../sql/syntax.ts";
import { dictionarySize, type Utf8Dictionary } from "../../table/dictionary.ts";
import { type ArrayKind, countUp, type Slots } from "../../table/layout.ts";
import { asUtf8 } from "../../table/pack-text.ts";
import type { Vector } from "../../table/vector.ts";
import { type Execution, PAUSE } from "../../values/execution.ts";
import { INT } from "../../values/types.ts";
import type { Memory } from "../memory/memory.ts";
import { gatherNumbers } from "../move/gather.ts";
import { i32, i64, increase, whileLoop } from "../wasm/code.ts";
import type { Block } from "../wasm/heap.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { integers, runKernel } from "../wasm/named.ts";
import { blockOf, ITEM_BYTES, type Round, RUN_BYTES, type RunList } from "./items.ts";
import {
  type Field,
  isReversible,
  loadFields,
  nullFields,
  type PlacedField,
  takeFields,
  unloadField,
  valueFields,
} from "./number-words.ts";
import { COUNTER_BYTES, findTies, sortRuns } from "./radix.ts";
import { loadText, type TextKey } from "./text-words.ts";

/** Its vector has a slot for every row. */
export interface SortKey extends Direction {
  readonly vector: Vector;
}

/** A stretch of the order. */
export interface Run {
  readonly start: number;
  readonly length: number;
}

/** With this many rows to an entry, sorting the dictionary first saves reading text for every row. */
const MIN_ROWS_PER_RANK = 4;

/** Its item and a spare, and three lists of runs of two rows or more. */
const BYTES_PER_ROW = 2 * ITEM_BYTES + (3 * RUN_BYTES) / 2;

export function isSortedByRank({ type, values, dictionary }: Vector): boolean {
  return type.kind === "VARCHAR" && MIN_ROWS_PER_RANK * dictionarySize(dictionary) <= values.length;
}

export class Sorter implements Round {
  readonly items: Block;
  readonly rowBits: number;
  /** The rows that tie on all that has been compared. */
  runs: RunList;
  /** How many rounds there have been. */
  rounds = 0;
  /** The fields that all the items hold. Only a first round gives every item a word. */
  private inEveryWord: readonly PlacedField[] = [];
  private readonly spare: Block;
  private readonly counters: Block;
  private readonly lists: RunList[] = [];
  private readonly letGo: (() => void)[] = [];

  /** Only the first `wanted` places need to be right. */
  constructor(
    readonly memory: Memory,
    private readonly rowCount: number,
    private readonly wanted = rowCount,
  ) {
    this.rowBits = Math.max(1, 32 - Math.clz32(Math.max(0, rowCount - 1)));
    // Making room moves every block that there is, so it is made for all of them at once.
    memory.resize(blockOf(memory, rowCount * BYTES_PER_ROW + COUNTER_BYTES), 0);
    this.items = blockOf(memory, rowCount * ITEM_BYTES);
    this.spare = blockOf(memory, rowCount * ITEM_BYTES);
    this.counters = blockOf(memory, COUNTER_BYTES);
    this.runs = this.newList();
    this.runs.count = Number(rowCount > 1);
    memory.viewOf(this.runs.block, Int32Array).set([0, rowCount, 0]);
    runKernel(memory, "number items", { items: this.items, rowCount }, () => ({
      locals: integers("row"),
      body: [
        whileLoop(i32.lt_u("row", "rowCount"), [
          store("i64", element("items", "row", ITEM_BYTES), i64.extend_i32_u("row")),
          increase("row"),
        ]),
      ],
      result: 0,
    }));
  }

  get isSettled(): boolean {
    return this.runs.count === 0;
  }

  /** Sorts the rows that tie so far by these keys, which share words. With `areLast`, their own ties are not looked for. */
  *sortBy(keys: readonly SortKey[], areLast: boolean): Execution<void> {
    const { memory, rowCount } = this;
    const waiting: Field[] = [];
    for (const key of keys) {
      // A later key is not even looked at unless some rows still tie once a word is full.
      while (waiting.reduce((bits, { width }) => bits + width, 0) >= this.wordBits)
        yield* this.fieldRound(waiting, false);
      if (this.isSettled) return;
      waiting.push(...nullFields(key.vector, key));
      const vector = isSortedByRank(key.vector) ? yield* this.ranked(key.vector) : key.vector;
      this.keep(vector.values, vector.isNull);
      if (vector.type.kind !== "VARCHAR") {
        waiting.push(...valueFields(memory, vector, key, rowCount));
        continue;
      }
      while (waiting.length > 0) yield* this.fieldRound(waiting, false);
      const { values, isNull, dictionary } = asUtf8(vector);
      yield* this.textRounds({
        codes: values as Int32Array,
        isNull,
        dictionary,
        isDescending: key.isDescending,
      });
    }
    while (waiting.length > 0) yield* this.fieldRound(waiting, areLast);
  }

  /** The rows at the first places. */
  order(count = this.rowCount): Int32Array {
    const { memory, items, spare, rowBits } = this;
    const length = Math.min(count, this.rowCount);
    runKernel(memory, "rows of items", { items, rows: spare, length, rowMask: 2 ** rowBits - 1 }, () => ({
      locals: integers("place"),
      body: [
        whileLoop(i32.lt_u("place", "length"), [
          store(
            "i32",
            element("rows", "place", 4),
            i32.and(load("i32", element("items", "place", ITEM_BYTES)), "rowMask"),
          ),
          increase("place"),
        ]),
      ],
      result: 0,
    }));
    return memory.viewOf(spare, Int32Array).slice(0, length);
  }

  /** A key's values at the first places, if its words still hold them. That reads memory in order, as a gather cannot. */
  readBack(key: Vector, count = this.rowCount): Vector | undefined {
    const length = Math.min(count, this.rowCount);
    const unloaded = <T extends Slots>(array: T | null, flags: Uint8Array | null): T | null => {
      const field = this.inEveryWord.find(({ values, isNull }) => values === array && isNull === flags);
      if (!array || !field) return null;
      unloadField(this, field, length, this.spare);
      return this.memory.viewOf(this.spare, array.constructor as ArrayKind<T>).slice(0, length) as T;
    };
    const values = unloaded(key.values, key.isNull);
    // A key's NULL bit comes before its value, so it is there too unless no row is NULL.
    return values ? { ...key, values, isNull: unloaded(key.isNull, null) } : undefined;
  }

  /** The word that the row at a place had in its last round. */
  wordAt(place: number): bigint {
    return BigInt.asUintN(64, this.memory.viewOf(this.items, BigInt64Array)[place]) >> BigInt(this.rowBits);
  }

  ties(): Run[] {
    const numbers = this.memory.viewOf(this.runs.block, Int32Array);
    return Array.from({ length: this.runs.count }, (_, run) => {
      const at = (run * RUN_BYTES) / 4;
      return { start: numbers[at], length: numbers[at + 1] - numbers[at] };
    });
  }

  free(): void {
    for (const block of [this.items, this.spare, this.counters, ...this.lists.map(({ block }) => block)])
      this.memory.resize(block, 0);
    for (const letGo of this.letGo) letGo();
  }

  private get wordBits(): number {
    return 64 - this.rowBits;
  }

  private keep(...arrays: (Slots | null)[]): void {
    for (const array of arrays) if (array) this.letGo.push(this.memory.keepForQuery(array));
  }

  /** An empty list that is not the current one, nor `taken`. */
  private newList(taken?: RunList): RunList {
    const idle = this.lists.find((list) => list !== this.runs && list !== taken);
    const list = idle ?? { block: blockOf(this.memory, (1 + (this.rowCount >> 1)) * RUN_BYTES), count: 0 };
    if (!idle) this.lists.push(list);
    list.count = 0;
    return list;
  }

  private sortRuns(): void {
    sortRuns(this, this.wanted, this.spare, this.counters);
    this.rounds++;
    this.inEveryWord = [];
  }

  private *fieldRound(waiting: Field[], areLast: boolean): Execution<void> {
    const fields = takeFields(waiting, this.wordBits);
    if (this.isSettled) return;
    const placed = loadFields(this, fields);
    this.sortRuns();
    if (this.rounds === 1) this.inEveryWord = placed.filter(isReversible);
    const ties = this.newList();
    if (!areLast || waiting.length > 0) findTies(this, this.wanted, ties);
    this.runs = ties;
    yield PAUSE;
  }

  private *textRounds(key: TextKey): Execution<void> {
    this.keep(key.codes, key.dictionary.offsets, key.dictionary.bytes);
    const ties = this.newList();
    while (!this.isSettled) {
      const full = loadText(this, key, this.spare);
      this.sortRuns();
      const list = this.newList(ties);
      findTies(this, this.wanted, ties, { ...full, list });
      this.runs = list;
      yield PAUSE;
    }
    this.runs = ties;
  }

  /** Each row's text as its entry's place among the sorted entries. */
  private *ranked(text: Vector): Execution<Vector> {
    const { values, dictionary } = asUtf8(text);
    const ranks = yield* this.ranksOf(dictionary);
    return { ...text, type: INT, values: gatherNumbers(this.memory.query, ranks, values as Int32Array) };
  }

  /** Equal entries share the first of their places. */
  private *ranksOf(dictionary: Utf8Dictionary): Execution<Int32Array> {
    const size = dictionarySize(dictionary);
    const sorter = new Sorter(this.memory, size);
    yield* sorter.textRounds({ codes: countUp(size), isNull: null, dictionary, isDescending: false });
    const [order, places, ranks] = [sorter.order(), countUp(size), new Int32Array(size)];
    for (const { start, length } of sorter.ties()) places.fill(start, start, start + length);
    sorter.free();
    for (let place = 0; place < size; place++) ranks[order[place]] = places[place];
    return ranks;
  }
}
