/**
 * Finds any keys by their hash.
 *
 * A batch is looked up in rounds, each a tight loop over the rows that are still open: read the slot,
 * claim it if it is empty, and otherwise compare keys. A row that meets another key tries the next slot.
 */

import type { KernelColumn } from "../kernels/hash/column.ts";
import { hashRows } from "../kernels/hash/hash.ts";
import type { KeyStore } from "../kernels/hash/key-store.ts";
import type { Mode, Probes, SlotTable } from "../kernels/hash/probe.ts";
import { compareKeys, placeKeys, readSlots } from "../kernels/hash/probe.ts";
import type { Memory } from "../kernels/memory/memory.ts";
import { StateArray } from "../kernels/memory/state-array.ts";
import type { Indices, Rows } from "../table/vector.ts";
import { firstRows, selectedRows } from "../table/vector.ts";
import { countLoop } from "../trace/work.ts";
import type { HashNarrator } from "./narrators/hash.ts";

const FIRST_SLOTS = { small: 8, large: 2 ** 12 };
/** Tables of these sizes are too large to draw, and small enough to afford more empty slots. */
const SPARSE = { from: 2 ** 9, to: 2 ** 21 };
/** Any number would do. With this one the gallery's GROUP BY has one collision to show. */
export const FIRST_SEED = 18;
/** Honest keys collide far less often. Past it, the keys were chosen against the seed, and it changes. */
const COLLISIONS_PER_ROW = 8;
const SPARE_COLLISIONS = 1024;

/** With at least half the slots empty, most rows find theirs at once. */
function capacityOf(slotCount: number): number {
  return slotCount / (slotCount >= SPARSE.from && slotCount <= SPARSE.to ? 4 : 2);
}

export class HashTable implements SlotTable {
  readonly entries: StateArray<Int32Array>;
  private seed = FIRST_SEED;
  private collisionCredit = SPARE_COLLISIONS;

  /** The stores may have keys already. A salt pays only where stored keys are slow to reach, as in a large table. */
  constructor(
    private readonly memory: Memory,
    private readonly stores: readonly KeyStore[],
    readonly isSalted: boolean,
  ) {
    this.entries = new StateArray(memory, Int32Array);
    this.rebuild(this.slotsFor(this.size, isSalted ? FIRST_SLOTS.large : FIRST_SLOTS.small));
  }

  get size(): number {
    return this.stores[0].size;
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
    hashRows(memory, keys, rows, this.seed, batch.hashes);
    this.collisionCredit += COLLISIONS_PER_ROW * rows.count;
    count(rows.count * keys.length, rows.count);
    tell?.hashed(this, batch, rows);

    for (let open = rows, isFirst = true; open.count > 0; ) {
      const claims = readSlots(memory, this, batch, {
        ...{ rows: open, mode, isFirst, size: this.size, capacity: capacityOf(this.entries.length) },
        skips: Math.min(this.collisionCredit, 2 ** 30),
        into: { ...lists, claimed: into.subarray(this.size - known) },
      });
      const { claimed, occupied, unplaced, skipped } = claims;
      if (claimed.length > 0)
        for (const [index, store] of stores.entries()) store.append(keys[index], claimed);
      count(open.count + skipped, claimed.length);
      tell?.claimed(batch, claims, mode);

      const columns = keys.map((key, index) => [key, stores[index].column] as const);
      const collided = compareKeys(memory, this, batch, columns, occupied, collidedList);
      count(occupied.length * keys.length, 0);
      if (occupied.length > 0) tell?.compared(batch, occupied, collided);

      const waiting = mode === "add" ? unplaced : unplaced.subarray(0, 0);
      collidedList.set(waiting, collided.length);
      const next = collidedList.subarray(0, collided.length + waiting.length);
      open = selectedRows(next);
      this.collisionCredit -= skipped + collided.length;
      isFirst = waiting.length > 0 || this.collisionCredit < 0;
      if (!isFirst) continue;
      if (this.collisionCredit < 0) this.changeSeed(keys, batch, next);
      this.rebuild(waiting.length > 0 ? this.grownSlots() : this.entries.length);
      tell?.rebuilt(batch, next, waiting.length > 0);
    }
    return into.subarray(0, this.size - known);
  }

  /** Filling a large table afresh is much of its cost, so it does that half as often. */
  private grownSlots(): number {
    const { length } = this.entries;
    return this.slotsFor(this.size, this.isSalted && length < SPARSE.to ? 4 * length : length);
  }

  private slotsFor(size: number, fewest: number): number {
    return capacityOf(fewest) > size ? fewest : this.slotsFor(size, 2 * fewest);
  }

  /** No result depends on the seed, so it may as well be one that nobody can know. */
  private changeSeed(keys: readonly KernelColumn[], { hashes }: Probes, open: Indices): void {
    this.seed = (Math.random() * 2 ** 32) | 0;
    this.collisionCredit = SPARE_COLLISIONS + this.size + COLLISIONS_PER_ROW * hashes.length;
    // Of the rows with one key, the first must be the one to claim a slot.
    hashRows(this.memory, keys, selectedRows(open.sort()), this.seed, hashes);
  }

  private rebuild(slotCount: number): void {
    const { memory, size } = this;
    this.entries.free().extend(slotCount);
    if (size === 0) return;
    const hashes = new StateArray(memory, Int32Array, size);
    const keys = this.stores.map(({ column }) => column);
    hashRows(memory, keys, firstRows(size), this.seed, hashes);
    placeKeys(memory, this, hashes, size);
    hashes.free();
  }
}

/** A round over no row is not worth calling a kernel call. */
function count(cellsRead: number, cellsWritten: number): void {
  if (cellsRead > 0) countLoop(cellsRead, cellsWritten);
}
