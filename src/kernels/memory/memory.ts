/** One execution's memory. It starts small, and grows between batches. */
import type { ArrayKind, Slots } from "../../table/layout.ts";
import { QueryError } from "../../values/errors.ts";
import { LIMITS } from "../../values/limits.ts";
import { PACKINGS } from "../wasm/compress.ts";
import { Block, Heap } from "../wasm/heap.ts";
import { type Argument, type Kernel, Written } from "../wasm/kernel.ts";
import { padded, type Regions, Workspace } from "../wasm/workspace.ts";
import type { Arena } from "./arena.ts";

const KB = 2 ** 10;
const MB = 2 ** 20;
const MIN_REGIONS: Regions = { batch: 256 * KB, resident: 256 * KB, staging: 256 * KB, state: 128 * KB };
const MAX_BATCH_BYTES = 32 * MB;
const MAX_RESIDENT_BYTES = 1024 * MB;
/** Room for over a hundred vectors of 64-bit values. */
const BATCH_BYTES_PER_ROW = KB;
/** So that the columns of a few different queries fit side by side. */
const RESIDENT_HEADROOM = 4;
/** A new workspace loses every column and may set off a full garbage collection, so up to this size there is far more room. */
const SPACIOUS = { headroom: 64, bytes: 512 * MB };
/** A new workspace must be filled again, and pages that are never touched cost nothing. */
const STATE_HEADROOM = 8;
const FORECAST_MARGIN = 1.25;
/** The share of the state region that forecasts may take. */
const PLENTIFUL = 0.6;
const MAX_DOUBLED = 256 * MB;
const MAX_SPARE_STATE = 2048 * MB;
/** What 32-bit addresses reach, less the regions' padding. */
const MAX_WORKSPACE_BYTES = 4095 * MB;
/** The text routines compare addresses as signed numbers. */
const MAX_TEXT_ADDRESS = 2 ** 31;

/** Workspaces that no execution is using. They keep their resident columns for the next query. */
const idle: Workspace[] = [];
export const MAX_IDLE = 2;

export class Memory {
  /** Arrays that kernels use in place. They are overwritten once the next batch begins. */
  readonly batch: Arena = {
    memory: this,
    allocate: (Kind, length) => this.allocateInBatch(Kind, length),
    zeroed: (array) => {
      if (array.buffer === this.workspace.buffer) this.workspace.clear(array.byteOffset, array.byteLength);
      return array;
    },
  };

  /** Ordinary arrays, for stored rows and for results. The garbage collector frees them. */
  readonly query: Arena = {
    memory: this,
    allocate: (Kind, length) => new Kind(length),
    zeroed: (array) => array,
  };

  private borrowed?: Workspace;
  /** The least that the regions should be. */
  private wanted = MIN_REGIONS;
  private batchEnd = 0;
  private textInBatch = 0;
  private progress = 1;
  private readonly immutable = new Set<ArrayBufferLike>([PACKINGS.buffer]);
  private hasNewImmutable = false;
  private lacksState = false;
  private readonly heap = new Heap();
  /** Each has a block from when a kernel first needs it. */
  private readonly kept = new Map<ArrayBufferLike, { readonly array: Slots; readonly block: Block }>();
  private readonly caches = new Map<unknown, unknown>();

  private get workspace(): Workspace {
    this.borrowed ??= idle.shift() ?? new Workspace(this.wanted);
    return this.borrowed;
  }

  /** Call when the execution is over. */
  release(): void {
    if (this.borrowed) idle.push(this.borrowed);
    this.borrowed = undefined;
    idle.sort((a, b) => b.residentBytes - a.residentBytes);
    idle.length = Math.min(idle.length, MAX_IDLE);
  }

  /** This execution's own instance of a cache. The function that makes it is also its name. */
  cache<T>(make: () => T): T {
    let cache = this.caches.get(make) as T | undefined;
    if (cache === undefined) {
      cache = make();
      this.caches.set(make, cache);
    }
    return cache;
  }

  /** Promises that nobody will write to the array, so that it can be copied into the workspace once and stay. */
  keepResident<T extends Slots>(array: T): T {
    this.hasNewImmutable ||= !this.immutable.has(array.buffer);
    this.immutable.add(array.buffer);
    return array;
  }

  /** `keepResident`, for an array that the query made. Its copy lasts until the result is called, or the query ends. */
  keepForQuery(array: Slots): () => void {
    const { buffer } = array;
    if (this.kept.has(buffer) || buffer === this.workspace.buffer) return () => {};
    const block = new Block();
    this.kept.set(buffer, { array, block });
    return () => {
      this.kept.delete(buffer);
      this.resize(block, 0);
    };
  }

  /** Whether the array is one of those two kinds, which many batches read. */
  isKept({ buffer }: Slots): boolean {
    return this.immutable.has(buffer) || this.kept.has(buffer);
  }

  /** A copy that kernels can read and write in place until the query ends. Without room, the array itself. */
  pinned<T extends Slots>(array: T): T {
    const block = new Block();
    this.admit(array, block);
    return block.capacity > 0 ? this.viewOf(block, array.constructor as ArrayKind<T>) : array;
  }

  /** Whether a kernel can read the array without its being copied for each call. */
  isResident(array: Slots): boolean {
    return this.locate(array) !== undefined;
  }

  /** For `StateArray`. The block keeps its bytes, and any new ones hold leftovers. */
  resize(block: Block, bytes: number): void {
    if (bytes === 0) this.heap.remove(block);
    else if (padded(bytes) > block.capacity) {
      const old = this.workspace.state(block.offset, block.byteLength);
      block.byteLength = 0;
      this.placeWithRoom(block, bytes, old.length > 0);
      this.wantState(block.offset + block.capacity);
      if (this.lacksState) this.replaceWorkspace();
      this.workspace.state(block.offset, old.length).set(old);
    }
    block.byteLength = bytes;
  }

  /**
   * To move a block is to copy it, and to leave its old pages in use. So one that grows gets room for the rest
   * of the input, while addresses are plentiful.
   */
  private placeWithRoom(block: Block, bytes: number, isGrowing: boolean): void {
    const spare = isGrowing ? Math.min(bytes, MAX_DOUBLED) : 0;
    const forecast = isGrowing ? Math.ceil((FORECAST_MARGIN * bytes) / this.progress) : 0;
    this.heap.place(block, padded(Math.max(bytes + spare, forecast)));
    if (block.offset + block.capacity > PLENTIFUL * this.workspace.regions.state)
      this.heap.place(block, padded(bytes + spare));
  }

  viewOf<T extends Slots>({ offset, byteLength }: Block, Kind: ArrayKind<T>): T {
    const { buffer, stateStart } = this.workspace;
    return new Kind(buffer, stateStart + offset, byteLength / Kind.BYTES_PER_ELEMENT);
  }

  protected get hasState(): boolean {
    return this.heap.blocks.length > 0;
  }

  /** The arrays of the batch before are overwritten from now on. With this one, `progress` of the input has been read. */
  beginBatch(rowCount: number, progress = 1): void {
    this.progress = progress;
    this.batchEnd = 0;
    this.textInBatch = 0;
    this.wantBatchBytes(rowCount * BATCH_BYTES_PER_ROW);
    const isCrowded = this.hasNewImmutable && this.lacksRoomForResidents();
    this.hasNewImmutable = false;
    const { batch } = this.workspace.regions;
    if (isCrowded || this.wanted.batch > batch || this.lacksState) this.replaceWorkspace();
  }

  /** For a batch that is made from another, as a join's are. Calling the result frees what came after this call. */
  checkpoint(): () => void {
    const { batchEnd, textInBatch } = this;
    return () => Object.assign(this, { batchEnd, textInBatch });
  }

  /** How much more text this batch may compute. */
  get textAllowance(): number {
    return LIMITS.batchText - this.textInBatch;
  }

  countText(length: number): void {
    this.textInBatch += length;
    if (this.textAllowance >= 0) return;
    throw new QueryError("limit", "one batch may compute 512 MB of text; make less, or use smaller batches");
  }

  run(kernel: Kernel, args: readonly Argument[]): number {
    const result = this.workspace.run(kernel, args, this.locate);
    if (result !== undefined) return result;
    // The batch's arrays stay valid in the old workspace, and are staged like any others.
    const bytes = args.reduce((total: number, arg) => total + stagedBytes(arg), 0);
    this.wanted = { ...this.wanted, staging: Math.ceil(1.5 * bytes) };
    this.replaceWorkspace();
    return this.run(kernel, args);
  }

  private readonly locate = (array: Slots): number | undefined => {
    const address = this.workspace.find(array, this.immutable);
    const kept = address === undefined && this.kept.size > 0 && this.kept.get(array.buffer);
    if (!kept) return address;
    if (kept.block.capacity === 0) this.admit(kept.array, kept.block);
    const start = array.byteOffset - kept.array.byteOffset;
    const isCopied = start >= 0 && start + array.byteLength <= kept.block.byteLength;
    return isCopied ? this.workspace.stateStart + kept.block.offset + start : undefined;
  };

  /** A kernel's arguments are being found, so the workspace must stay. Without room, it is replaced for the next batch. */
  private admit(array: Slots, block: Block): void {
    const { stateStart, regions } = this.workspace;
    this.heap.place(block, padded(array.byteLength));
    const end = block.offset + block.capacity;
    const isTooHigh = array instanceof Uint8Array && stateStart + end > MAX_TEXT_ADDRESS;
    if (!isTooHigh) this.wantState(end);
    if (isTooHigh || end > regions.state) {
      this.heap.remove(block);
      return;
    }
    block.byteLength = array.byteLength;
    this.viewOf(block, Uint8Array).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  }

  private wantState(bytes: number): void {
    if (bytes <= this.workspace.regions.state) return;
    const state = Math.max(bytes, Math.min(STATE_HEADROOM * bytes, MAX_SPARE_STATE));
    this.wanted = { ...this.wanted, state };
    this.lacksState = true;
  }

  /** Without room, an ordinary array will do for this batch. */
  private allocateInBatch<T extends Slots>(Kind: ArrayKind<T>, length: number): T {
    const start = this.batchEnd;
    const end = start + padded(length * Kind.BYTES_PER_ELEMENT);
    if (end > this.workspace.regions.batch) {
      this.wantBatchBytes(2 * end);
      return new Kind(length);
    }
    this.batchEnd = end;
    return new Kind(this.workspace.buffer, start, length);
  }

  private wantBatchBytes(bytes: number): void {
    const batch = Math.min(bytes, MAX_BATCH_BYTES);
    if (batch > this.wanted.batch) this.wanted = { ...this.wanted, batch };
  }

  private lacksRoomForResidents(): boolean {
    const { residentBytes, regions } = this.workspace;
    let held = 0;
    let missing = 0;
    for (const buffer of this.immutable) {
      if (this.workspace.holds(buffer)) held += padded(buffer.byteLength);
      else missing += padded(buffer.byteLength);
    }
    const needed = held + missing;
    const spacious = Math.min(SPACIOUS.headroom * needed, SPACIOUS.bytes);
    const resident = Math.min(Math.max(RESIDENT_HEADROOM * needed, spacious), MAX_RESIDENT_BYTES);
    this.wanted = { ...this.wanted, resident };
    const isAsRoomyAsCanBe = regions.resident === MAX_RESIDENT_BYTES && residentBytes === held;
    return residentBytes + missing > regions.resident && !isAsRoomyAsCanBe;
  }

  /** That also drops the columns of tables that are gone. */
  private replaceWorkspace(): void {
    const { wanted, workspace: old } = this;
    const { blocks } = this.heap;
    const batch = Math.max(wanted.batch, old.regions.batch);
    const resident = Math.max(wanted.resident, old.regions.resident);
    const staging = Math.max(wanted.staging, batch / 2);
    const state = Math.min(
      Math.max(wanted.state, old.regions.state, 2 * STATE_HEADROOM * batch, resident),
      MAX_WORKSPACE_BYTES - batch - resident - staging,
    );
    if (blocks.some(({ offset, capacity }) => offset + capacity > state))
      throw new QueryError("limit", "a query's hash tables and stored rows may take 4 GB between them");
    this.lacksState = false;
    this.borrowed = new Workspace({ batch, resident, staging, state });
    for (const { offset, byteLength } of blocks)
      if (byteLength > 0) this.borrowed.state(offset, byteLength).set(old.state(offset, byteLength));
  }
}

function stagedBytes(arg: Argument): number {
  if (typeof arg === "number" || arg instanceof Block) return 0;
  return padded((arg instanceof Written ? arg.array : arg).byteLength);
}

/** Outside a query nothing says when the work is over, so a workspace is borrowed for one call at a time. */
class StandaloneMemory extends Memory {
  override isResident(): boolean {
    return false;
  }

  override countText(): void {}

  override run(kernel: Kernel, args: readonly Argument[]): number {
    try {
      return super.run(kernel, args);
    } finally {
      if (!this.hasState) this.release();
    }
  }
}

/** For calling kernels outside a query, as the lab does. It gives ordinary arrays. */
export function standaloneArena(): Arena {
  return new StandaloneMemory().query;
}
