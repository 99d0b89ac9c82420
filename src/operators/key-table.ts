/**
 * Numbers the distinct keys 0, 1, 2, … Grouping, joins and set operations all stand on it.
 *
 * A hash table can do that for any keys. Large inputs take two shortcuts, where their keys allow:
 * whole numbers in a small range index an array, and a dictionary's text is looked up once for each entry.
 */

import { type KernelColumn, kernelColumn } from "../kernels/hash/column.ts";
import { DirectIndex, type Indexed } from "../kernels/hash/direct-index.ts";
import { KeyStore } from "../kernels/hash/key-store.ts";
import { KnownEntries } from "../kernels/hash/known-entries.ts";
import type { Mode } from "../kernels/hash/probe.ts";
import { NO_ROW } from "../kernels/move/gather.ts";
import { dictionarySize, isReused } from "../table/dictionary.ts";
import { countUp, layoutOf } from "../table/layout.ts";
import type { Indices, Rows, Vector } from "../table/vector.ts";
import { numbersVector, selectedRows } from "../table/vector.ts";
import { countLoop } from "../trace/work.ts";
import { INT, type SqlType } from "../values/types.ts";
import { HashTable } from "./hash-table.ts";
import { KeyForecast } from "./key-forecast.ts";
import type { KeyNarrator } from "./narrators/keys.ts";
import { isLarge, type OperatorContext } from "./operator.ts";

/** Clearing this many cells for each row takes less time than hashing the row would. */
const CELLS_PER_ROW = 4;
const SPARE_CELLS = 2 ** 16;
const MAX_CELLS = 2 ** 26;
const MAX_INDEXED_KEYS = 8;

export interface Numbering {
  /** Each row's key's number, or NO_ROW. */
  readonly groups: Int32Array;
  /** For each key that was added, in the order of their numbers, the first row that has it. */
  readonly added: Indices;
}

/** Where a look-up writes. `into` has room for the rows that add a key. */
interface Target {
  readonly groups: Int32Array;
  readonly into: Int32Array;
}

/** How the keys are held, which the first batch decides. */
interface Layout {
  /** Beside other keys, a dictionary's text is numbered by a table of its own, and only that number is stored. */
  readonly texts: readonly (KeyTable | undefined)[];
  readonly stores: readonly KeyStore[];
}

export class KeyTable {
  size = 0;
  private layout: Layout = { texts: [], stores: [] };
  private finder?: DirectIndex | HashTable;
  private known?: KnownEntries;
  private readonly forecast = new KeyForecast();

  constructor(
    private readonly context: OperatorContext,
    private readonly types: readonly SqlType[],
  ) {}

  get byteLength(): number {
    const { finder, layout } = this;
    return [finder, ...layout.stores, ...layout.texts].reduce(
      (total, part) => total + (part?.byteLength ?? 0),
      0,
    );
  }

  /** The keys by their numbers, for a picture. */
  keys(): Vector[] {
    const { texts, stores } = this.layout;
    return stores.map(
      (store, index) => texts[index]?.copyAt(store.view().values as Int32Array)[0] ?? store.view(),
    );
  }

  /** These keys, as ordinary vectors. */
  copyAt(numbers: Indices): Vector[] {
    const { memory } = this.context;
    const { texts, stores } = this.layout;
    return this.types.map((type, index) => {
      const [text, store = new KeyStore(memory, type)] = [texts[index], stores[index]];
      const copy = store.copyAt(numbers);
      return text ? text.copyAt(copy.values as Int32Array)[0] : copy;
    });
  }

  free(): void {
    const { finder, layout, known } = this;
    for (const part of [finder, known?.cells, ...layout.stores, ...layout.texts]) part?.free();
  }

  /** Finds the number of each of the rows' keys, in columns of `length` rows. */
  lookUp(columns: readonly Vector[], length: number, rows: Rows, mode: Mode, tell?: KeyNarrator): Numbering {
    const { batch } = this.context.memory;
    const target = {
      groups: batch.allocate(Int32Array, length),
      into: batch.allocate(Int32Array, rows.count),
    };
    if (rows.count < length || tell) target.groups.fill(NO_ROW);
    const added = this.number(columns, rows, mode, target, tell);
    this.size += added.length;
    if (mode === "add") this.forecast.note(rows.count, this.size);
    return { groups: target.groups, added };
  }

  private number(
    columns: readonly Vector[],
    rows: Rows,
    mode: Mode,
    target: Target,
    tell?: KeyNarrator,
  ): Indices {
    const { length } = target.groups;
    if (columns.length === 0) return this.withoutKeys(mode, target);
    if (!this.finder) this.decide(columns, length);
    if (columns.length === 1 && this.sharesEntries(columns[0], length))
      return this.byEntry(columns[0], rows, mode, target, tell);
    return this.byValue(columns, rows, mode, target, tell);
  }

  private decide(columns: readonly Vector[], length: number): void {
    const { context, types } = this;
    const { memory, scale } = context;
    const texts = columns.map((column) =>
      columns.length > 1 && this.sharesEntries(column, length)
        ? new KeyTable(context, [column.type])
        : undefined,
    );
    const stores = types.map((type, index) => new KeyStore(memory, texts[index] ? INT : type));
    this.layout = { texts, stores };
    const cells = Math.min(CELLS_PER_ROW * scale.largestTable + SPARE_CELLS, MAX_CELLS);
    this.finder =
      isLarge(context) && stores.length <= MAX_INDEXED_KEYS && stores.every(({ type }) => isWholeNumber(type))
        ? new DirectIndex(memory, stores.length, { cells, batches: scale.batchCount })
        : new HashTable(memory, stores, isLarge(context));
  }

  /** Whether it is text whose entries each stand for several rows: of this batch, or of a dictionary that stays. */
  private sharesEntries({ type, dictionary }: Vector, length: number): boolean {
    if (type.kind !== "VARCHAR" || !isLarge(this.context)) return false;
    const { memory, scale } = this.context;
    const stays = dictionary.kind === "utf8" && memory.isKept(dictionary.offsets);
    return isReused(dictionary) || 2 * dictionarySize(dictionary) <= (stays ? scale.largestTable : length);
  }

  /** As in a cross join, every row has the same key. */
  private withoutKeys(mode: Mode, { groups }: Target): Indices {
    const added = countUp(mode === "add" ? 1 - this.size : 0);
    groups.fill(this.size + added.length - 1);
    return added;
  }

  private byEntry(text: Vector, rows: Rows, mode: Mode, target: Target, tell?: KeyNarrator): Indices {
    this.known ??= new KnownEntries(this.context.memory);
    const unknown = this.known.recall(text, rows, target.groups);
    countLoop(rows.count, rows.count - unknown.all.length);
    tell?.recalled(rows, unknown, target.groups);
    if (unknown.all.length === 0) return unknown.firsts;
    const added = this.byValue([text], selectedRows(unknown.firsts), mode, target, tell);
    this.known.learn(text, unknown, target.groups);
    countLoop(unknown.all.length, unknown.all.length);
    tell?.learned(unknown, target.groups);
    return added;
  }

  private byValue(
    columns: readonly Vector[],
    rows: Rows,
    mode: Mode,
    target: Target,
    tell?: KeyNarrator,
  ): Indices {
    const { memory } = this.context;
    const { texts, stores } = this.layout;
    const vectors = columns.map((column, index) => {
      const table = texts[index];
      if (!table) return column;
      const inner = tell?.enterText(index, table);
      const { groups } = table.lookUp([column], target.groups.length, rows, mode, inner);
      tell?.leaveText();
      return numbersVector(groups);
    });
    const keys = vectors.map((vector) => kernelColumn(memory.batch, vector, rows));
    let addedCount = 0;
    if (this.finder instanceof DirectIndex) {
      const found = this.byIndex(this.finder, keys, rows, mode, target);
      countLoop(rows.count * keys.length, rows.count);
      if (found.isComplete) {
        tell?.indexed(this.finder, rows, mode, found, target.groups);
        return found.added;
      }
      addedCount = found.added.length;
      this.finder.free();
      this.finder = new HashTable(memory, stores, true);
      tell?.outgrewIndex();
    }
    const rest = { ...target, into: target.into.subarray(addedCount) };
    const table = this.finder as HashTable;
    const { forecast, context } = this;
    if (mode === "add" && isLarge(context))
      table.reserve(forecast.after(rows.count), forecast.atEnd(rows.count, context.scale.progress()));
    addedCount += table.lookUp(keys, rows, mode, rest, tell?.hash).length;
    return target.into.subarray(0, addedCount);
  }

  /** It is not complete if the keys have spread too far for an index. */
  private byIndex(
    index: DirectIndex,
    keys: readonly KernelColumn[],
    rows: Rows,
    mode: Mode,
    { groups, into }: Target,
  ): Indexed {
    const { stores } = this.layout;
    const known = stores[0].size;
    for (;;) {
      const { size } = stores[0];
      const found = index.lookUp(keys, rows, mode, { size, groups, into: into.subarray(size - known) });
      if (found.added.length > 0)
        for (const [place, store] of stores.entries()) store.append(keys[place], found.added);
      if (found.isComplete || !index.widen(keys, rows, stores))
        return { ...found, added: into.subarray(0, stores[0].size - known) };
    }
  }
}

function isWholeNumber(type: SqlType): boolean {
  return type.kind !== "VARCHAR" && !["f64", "i128"].includes(layoutOf(type));
}
