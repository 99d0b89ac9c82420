/**
 * Numbers the distinct keys 0, 1, 2, … Grouping, joins and set operations all stand on it.
 *
 * A batch is looked up in rounds, each a tight loop over the rows that are still open: read the slot,
 * claim it if it is empty, and otherwise compare keys. A row that meets another key tries the next slot.
 */

import { hashRows } from "../kernels/hash/hash.ts";
import type { Key } from "../kernels/hash/key.ts";
import { keyOf } from "../kernels/hash/key.ts";
import { gatherWords, KeyStore } from "../kernels/hash/key-store.ts";
import { zeroedArray } from "../kernels/memory/arena.ts";
import type { Memory } from "../kernels/memory/memory.ts";
import { NO_ROW } from "../kernels/move/gather.ts";
import { copyRows } from "../kernels/select/row-sets.ts";
import { withRoom } from "../table/layout.ts";
import type { Indices, Rows, Vector } from "../table/vector.ts";
import { countLoop } from "../trace/work.ts";
import type { SqlType } from "../values/types.ts";
import type { HashNarrator } from "./narrators/hash.ts";

const FIRST_SLOTS = 8;
/** Tables of these sizes are too large to draw, and small enough to afford more empty slots. */
const SPARSE = { from: 2 ** 9, to: 2 ** 21 };
/** Any number would do. With this one the gallery's GROUP BY has one collision to show. */
export const FIRST_SEED = 18;
/** Honest keys collide far less often. Past it, the keys were chosen against the seed, and it changes. */
const COLLISIONS_PER_ROW = 8;
const SPARE_COLLISIONS = 1024;

/** One batch on its way through the table. Each array has a slot for every row of it. */
export interface LookUp {
  readonly keys: readonly Key[];
  readonly hashes: Int32Array;
  readonly slots: Int32Array;
  /** Each row's key's number, or NO_ROW. */
  readonly groups: Int32Array;
  /** 1 for the first row of each key that was added. */
  readonly isNew: Uint8Array;
}

/** What reading their slots did for a round's rows. */
export interface Claims {
  readonly claimed: Indices;
  /** Their slot is taken, perhaps by their own key. */
  readonly occupied: Indices;
  /** Their slot is empty: the key is absent, or has to wait until the table has grown. */
  readonly unplaced: Indices;
}

/** With at least half the slots empty, most rows find theirs at once. */
function capacityOf(slotCount: number): number {
  return slotCount / (slotCount >= SPARSE.from && slotCount <= SPARSE.to ? 4 : 2);
}

export class HashTable {
  size = 0;
  /** A key's number plus one, so that 0 is empty. */
  slots = new Int32Array(FIRST_SLOTS);
  private hashes = new Int32Array(0);
  private readonly stores: readonly KeyStore[];
  private seed = FIRST_SEED;
  private collisionCredit = SPARE_COLLISIONS;

  constructor(
    private readonly memory: Memory,
    types: readonly SqlType[],
  ) {
    this.stores = types.map((type) => new KeyStore(type));
  }

  get byteLength(): number {
    return this.stores.reduce(
      (total, store) => total + store.byteLength,
      this.slots.byteLength + 4 * this.size,
    );
  }

  /** A view of the keys, by their numbers. */
  keys(): Vector[] {
    return this.stores.map((store) => store.toVector());
  }

  /** Finds the number of each of the rows' keys. `mode` says what to do about one that is not there. */
  lookUp(
    columns: readonly Vector[],
    length: number,
    rows: Rows,
    mode: "add" | "find",
    tell?: HashNarrator,
  ): LookUp {
    const arena = this.memory.batch;
    const keys = columns.map((column) => keyOf(arena, column));
    const batch: LookUp = {
      keys,
      hashes: hashRows(keys, this.seed, arena.allocate(Int32Array, length)),
      slots: arena.allocate(Int32Array, length),
      groups: arena.allocate(Int32Array, length).fill(NO_ROW),
      isNew: zeroedArray(arena, Uint8Array, length),
    };
    const lists = {
      open: copyRows(rows, arena.allocate(Int32Array, rows.count)).selection as Int32Array,
      claimed: arena.allocate(Int32Array, rows.count),
      unplaced: arena.allocate(Int32Array, rows.count),
    };
    const differs = zeroedArray(arena, Uint8Array, length);
    let open = lists.open;
    this.goHome(batch, open);
    this.collisionCredit += COLLISIONS_PER_ROW * rows.count;
    this.count(rows.count * keys.length, rows.count);
    tell?.hashed(batch, open);

    while (open.length > 0) {
      const claims = mode === "add" ? this.claim(batch, open, lists) : this.read(batch, open, lists.unplaced);
      tell?.claimed(batch, claims, mode);
      const compared = tell && claims.occupied.slice();
      open = this.compare(batch, claims.occupied, differs);
      if (compared?.length) tell?.compared(batch, compared, open);

      const mustGrow = mode === "add" && claims.unplaced.length > 0;
      this.collisionCredit -= open.length;
      if (!mustGrow && this.collisionCredit >= 0) continue;
      if (mustGrow) lists.open.set(claims.unplaced, open.length);
      open = lists.open.subarray(0, open.length + (mustGrow ? claims.unplaced.length : 0));
      if (this.collisionCredit < 0) this.changeSeed(batch);
      let slotCount = this.slots.length;
      while (mustGrow && capacityOf(slotCount) <= this.size) slotCount *= 2;
      this.rebuild(slotCount);
      this.goHome(batch, open);
      tell?.rebuilt(batch, open, mustGrow);
    }
    return batch;
  }

  /** A round over no row, or over no key as in a cross join, is not worth calling a kernel call. */
  private count(cellsRead: number, cellsWritten: number): void {
    if (cellsRead > 0 && this.stores.length > 0) countLoop(cellsRead, cellsWritten);
  }

  /** A key's first slot is the low bits of its hash. */
  private goHome({ hashes, slots }: LookUp, rows: Indices): void {
    const mask = this.slots.length - 1;
    for (let position = 0; position < rows.length; position++)
      slots[rows[position]] = hashes[rows[position]] & mask;
  }

  /** Whether a slot is empty cannot be predicted, so each row goes into both lists, and one of them moves on. */
  private read({ slots, groups }: LookUp, open: Indices, empty: Indices): Claims {
    const table = this.slots;
    let occupiedCount = 0;
    for (let position = 0; position < open.length; position++) {
      const row = open[position];
      const entry = table[slots[row]];
      groups[row] = entry - 1;
      empty[position - occupiedCount] = row;
      open[occupiedCount] = row;
      occupiedCount += -entry >>> 31;
    }
    this.count(open.length, 0);
    return {
      claimed: open.subarray(0, 0),
      occupied: open.subarray(0, occupiedCount),
      unplaced: empty.subarray(0, open.length - occupiedCount),
    };
  }

  /** The occupied rows are written over `open`. */
  private claim(batch: LookUp, open: Indices, lists: { claimed: Indices; unplaced: Indices }): Claims {
    const { slots, groups, isNew } = batch;
    const { claimed, unplaced } = lists;
    const table = this.slots;
    const room = capacityOf(table.length);
    const first = this.size;
    let size = first;
    let occupiedCount = 0;
    let unplacedCount = 0;
    for (let position = 0; position < open.length; position++) {
      const row = open[position];
      const entry = table[slots[row]];
      groups[row] = entry - 1;
      if (entry !== 0) open[occupiedCount++] = row;
      else if (size >= room) unplaced[unplacedCount++] = row;
      else {
        claimed[size - first] = row;
        groups[row] = size;
        isNew[row] = 1;
        table[slots[row]] = ++size;
      }
    }
    this.count(open.length, size - first);
    const added = claimed.subarray(0, size - first);
    this.store(batch, added);
    return {
      claimed: added,
      occupied: open.subarray(0, occupiedCount),
      unplaced: unplaced.subarray(0, unplacedCount),
    };
  }

  private store({ keys, hashes }: LookUp, rows: Indices): void {
    if (rows.length === 0) return;
    this.hashes = withRoom(this.hashes, this.size + rows.length);
    gatherWords(hashes, 1, rows, this.hashes.subarray(this.size));
    for (const [index, store] of this.stores.entries()) store.append(keys[index], rows);
    this.size += rows.length;
  }

  /** Gives the rows that met another key, each moved on by a slot. They are written over `rows`. */
  private compare({ keys, slots, groups }: LookUp, rows: Indices, differs: Uint8Array): Indices {
    for (const [index, store] of this.stores.entries())
      store.markDifferent(keys[index], rows, groups, differs);
    this.count(rows.length * keys.length, 0);
    const mask = this.slots.length - 1;
    let count = 0;
    for (let position = 0; position < rows.length; position++) {
      const row = rows[position];
      if (!differs[row]) continue;
      differs[row] = 0;
      groups[row] = NO_ROW;
      slots[row] = (slots[row] + 1) & mask;
      rows[count++] = row;
    }
    return rows.subarray(0, count);
  }

  /** No result depends on the seed, so it may as well be one that nobody can know. */
  private changeSeed({ keys, hashes }: LookUp): void {
    this.seed = (Math.random() * 2 ** 32) | 0;
    this.collisionCredit = SPARE_COLLISIONS + this.size + COLLISIONS_PER_ROW * hashes.length;
    const stored = this.keys().map((column) => keyOf(this.memory.query, column));
    hashRows(stored, this.seed, this.hashes.subarray(0, this.size));
    hashRows(keys, this.seed, hashes);
  }

  /** The keys are known to differ, so each just takes the first free slot. */
  private rebuild(slotCount: number): void {
    const { hashes, size } = this;
    const table = new Int32Array(slotCount);
    const mask = slotCount - 1;
    for (let group = 0; group < size; group++) {
      let slot = hashes[group] & mask;
      while (table[slot] !== 0) slot = (slot + 1) & mask;
      table[slot] = group + 1;
    }
    this.slots = table;
  }
}
