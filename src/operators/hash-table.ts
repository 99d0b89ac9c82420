/**
 * Finds any keys by their hash.
 *
 * A batch is looked up in rounds, each a tight loop over the rows that are still open: read the slot,
 * claim it if it is empty, and otherwise compare keys. A row that meets another key tries the next slot.
 */

import { BloomFilter } from "../kernels/hash/bloom-filter.ts";
import type { KernelColumn } from "../kernels/hash/column.ts";
import { hashRows } from "../kernels/hash/hash.ts";
import type { KeyStore } from "../kernels/hash/key-store.ts";
import type { Mode, Probes, SlotTable } from "../kernels/hash/probe.ts";
import { compareKeys, placeKeys, readSlots } from "../kernels/hash/probe.ts";
import type { Memory } from "../kernels/memory/memory.ts";
import { StateArray } from "../kernels/memory/state-array.ts";
import { NO_ROW } from "../kernels/move/gather.ts";
import type { Indices, Rows } from "../table/vector.ts";
import { firstRows, selectedRows } from "../table/vector.ts";
import { countLoop } from "../trace/work.ts";
import type { HashNarrator } from "./narrators/hash.ts";

const FIRST_SLOTS = { small: 8, large: 2 ** 12 };
/** Tables of these sizes are too large to draw, and small enough to stay in the cache with more empty slots. */
const SPARSE = { from: 2 ** 9, to: 2 ** 17 };
/** Any number would do. With this one the gallery's GROUP BY has one collision to show. */
export const FIRST_SEED = 18;
/** Honest keys collide far less often. Past it, the keys were chosen against the seed, and it changes. */
const COLLISIONS_PER_ROW = 8;
const SPARE_COLLISIONS = 1024;

/** With at least half the slots empty, most rows find theirs at once. */
function capacityOf(slotCount: number): number {
  return slotCount / (slotCount >= SPARSE.from && slotCount <= SPARSE.to ? 4 : 2);
}

function slotsFor(size: number, fewest: number): number {
  return capacityOf(fewest) >= size ? fewest : slotsFor(size, 2 * fewest);
}

/** Asking a filter first pays if the table is out of the cache, and fewer than this share of the rows find their key. */
const SELECTIVE = 0.5;
const FEWEST_FILTERED_KEYS = 2 ** 15;

export class HashTable implements SlotTable {
  readonly entries: StateArray<Int32Array>;
  private seed = FIRST_SEED;
  private collisionCredit = SPARE_COLLISIONS;
  private filter?: BloomFilter;
  /** How many rows have only looked for their key, and how many of those met one. */
  private readonly finds = { asked: 0, met: 0 };

  /** The stores may have keys already. A salt pays only where stored keys are slow to reach, as in a large table. */
  constructor(
    private readonly memory: Memory,
    private readonly stores: readonly KeyStore[],
    readonly isSalted: boolean,
  ) {
    this.entries = new StateArray(memory, Int32Array);
    this.rebuild(slotsFor(this.size, isSalted ? FIRST_SLOTS.large : FIRST_SLOTS.small));
  }

  get size(): number {
    return this.stores[0].size;
  }

  get byteLength(): number {
    return this.entries.byteLength;
  }

  free(): void {
    this.entries.free();
    this.dropFilter();
  }

  /** If it lacks room for `needed` keys, it makes room for `wanted`. */
  reserve(needed: number, wanted: number): void {
    const { length } = this.entries;
    if (needed > capacityOf(length)) this.rebuild(slotsFor(Math.max(needed, wanted), length));
  }

  /** For each slot, its key's number plus one, so that 0 is empty. */
  numbersBySlot(): Int32Array {
    const mask = this.entries.length - 1;
    return this.entries.view().map((entry) => entry & mask);
  }

  /** Writes the rows' numbers into `groups`. Gives the rows that added a key, which it lists in `into`. */
  lookUp(
    keys: readonly KernelColumn[],
    rows: Rows,
    mode: Mode,
    { groups, into }: { groups: Int32Array; into: Int32Array },
    tell?: HashNarrator,
  ): Indices {
    const { memory, stores } = this;
    const allocate = (length: number) => memory.batch.allocate(Int32Array, length);
    const batch: Probes = { hashes: allocate(groups.length), slots: allocate(groups.length), groups };
    const lists = { occupied: allocate(rows.count), unplaced: allocate(rows.count) };
    const collidedList = allocate(rows.count);
    const known = this.size;
    if (mode === "add") this.dropFilter();
    hashRows(memory, keys, rows, this.seed, batch.hashes);
    this.collisionCredit += COLLISIONS_PER_ROW * rows.count;
    count(rows.count * keys.length, rows.count);
    tell?.hashed(this, batch, rows);

    let open = mode === "find" ? this.sifted(batch, rows, tell) : rows;
    let isFirst = true;
    while (open.count > 0) {
      const claims = readSlots(memory, this, batch, {
        rows: open,
        mode,
        isFirst,
        size: this.size,
        capacity: capacityOf(this.entries.length),
        skips: Math.min(this.collisionCredit, 2 ** 30),
        into: { ...lists, claimed: into.subarray(this.size - known) },
      });
      const { claimed, occupied, unplaced, skipped } = claims;
      if (claimed.length > 0)
        for (const [index, store] of stores.entries()) store.append(keys[index], claimed);
      if (mode === "find" && isFirst) this.finds.met += occupied.length;
      count(open.count + skipped, claimed.length);
      tell?.claimed(batch, claims, mode);

      const columns = keys.map((key, index) => [key, stores[index]] as const);
      const collided = compareKeys(memory, this, batch, columns, occupied, collidedList);
      count(occupied.length * keys.length, 0);
      if (occupied.length > 0) tell?.compared(batch, occupied, collided);

      collidedList.set(unplaced, collided.length);
      const next = collidedList.subarray(0, collided.length + unplaced.length);
      open = selectedRows(next);
      this.collisionCredit -= skipped + collided.length;
      isFirst = unplaced.length > 0 || this.collisionCredit < 0;
      if (!isFirst) continue;
      if (this.collisionCredit < 0) this.changeSeed(keys, batch, next);
      this.rebuild(slotsFor(this.size + Number(unplaced.length > 0), this.entries.length));
      tell?.rebuilt(batch, next, unplaced.length > 0);
    }
    return into.subarray(0, this.size - known);
  }

  /** The rows that are worth looking for. The earlier batches say whether it pays to rule any out. */
  private sifted(batch: Probes, rows: Rows, tell?: HashNarrator): Rows {
    const { hashes, groups } = batch;
    const { asked, met } = this.finds;
    this.finds.asked += rows.count;
    if (this.size < FEWEST_FILTERED_KEYS || met >= SELECTIVE * asked) return rows;
    this.filter ??= this.withHashes((stored) => new BloomFilter(this.memory, stored));
    const kept = this.filter.sift(hashes, rows);
    // Other rows may hold their numbers already.
    if (rows.selection)
      for (let place = 0; place < rows.count; place++) groups[rows.selection[place]] = NO_ROW;
    else groups.fill(NO_ROW);
    count(rows.count, kept.count);
    tell?.sifted(batch, kept);
    return kept;
  }

  private dropFilter(): void {
    this.filter?.words.free();
    this.filter = undefined;
  }

  /** No result depends on the seed, so it may as well be one that nobody can know. */
  private changeSeed(keys: readonly KernelColumn[], { hashes }: Probes, open: Indices): void {
    this.dropFilter();
    this.seed = (Math.random() * 2 ** 32) | 0;
    this.collisionCredit = SPARE_COLLISIONS + this.size + COLLISIONS_PER_ROW * hashes.length;
    // Of the rows with one key, the first must be the one to claim a slot.
    hashRows(this.memory, keys, selectedRows(open.sort()), this.seed, hashes);
  }

  private rebuild(slotCount: number): void {
    const { memory, size } = this;
    this.entries.free().extend(slotCount);
    if (size > 0) this.withHashes((hashes) => placeKeys(memory, this, hashes, size));
  }

  /** The keys' hashes are seldom wanted, so they are not kept. */
  private withHashes<T>(use: (hashes: StateArray<Int32Array>) => T): T {
    const { memory, size } = this;
    const hashes = new StateArray(memory, Int32Array).resize(size);
    const keys = this.stores.map(({ column }) => column);
    hashRows(memory, keys, firstRows(size), this.seed, hashes);
    const result = use(hashes);
    hashes.free();
    return result;
  }
}

/** A round over no row is not worth calling a kernel call. */
function count(cellsRead: number, cellsWritten: number): void {
  if (cellsRead > 0) countLoop(cellsRead, cellsWritten);
}
