/** Hive's ColumnVector, method for method. Whatever a method is not said to write stays stale. */

export const DEFAULT_SIZE = 1024;

export type VectorType =
  | "LONG"
  | "DOUBLE"
  | "BYTES"
  | "DECIMAL"
  | "TIMESTAMP"
  | "INTERVAL_DAY_TIME"
  | "STRUCT"
  | "LIST"
  | "MAP"
  | "UNION"
  | "VOID";

/** What the Java class throws, under the same name. */
export class HiveException extends Error {
  constructor(
    override readonly name: string,
    message: string,
  ) {
    super(message);
  }
}

/** Calls `visit` for sel[0..size) if the selection is in use, and otherwise for 0..size-1. */
export function forLiveRows(
  selectedInUse: boolean,
  sel: ArrayLike<number> | null,
  size: number,
  visit: (row: number) => void,
): void {
  for (let position = 0; position < size; position++) visit(selectedInUse && sel ? sel[position] : position);
}

export abstract class ColumnVector {
  abstract readonly type: VectorType;
  abstract readonly className: string;

  /** Every row reads slot 0. */
  isRepeating = false;
  /** `isNull` is not to be looked at. False only means that there may be NULLs. */
  noNulls = true;
  isNull: Uint8Array;
  /** The flags that `flatten` saved. There is one pair, not a stack. */
  preFlattenIsRepeating = false;
  preFlattenNoNulls = true;
  /** Shared with shallow copies. */
  protected refCount = { count: 0 };

  constructor(length = DEFAULT_SIZE) {
    this.isNull = new Uint8Array(length);
  }

  /** Makes every live row readable from its own slot, so that a loop need not test the flags. */
  abstract flatten(selectedInUse: boolean, sel: ArrayLike<number> | null, size: number): void;
  abstract setElement(outputRow: number, inputRow: number, input: this): void;
  abstract copySelected(
    selectedInUse: boolean,
    sel: ArrayLike<number> | null,
    size: number,
    output: this,
  ): void;
  abstract stringifyValue(row: number): string;

  reset(): void {
    if (!this.noNulls) this.isNull.fill(0);
    this.noNulls = true;
    this.isRepeating = false;
    this.preFlattenNoNulls = true;
    this.preFlattenIsRepeating = false;
  }

  /** Prepares the vector for writing. Only vectors with a buffer or children have anything to do. */
  init(): void {}

  setRepeating(isRepeating: boolean): void {
    this.isRepeating = isRepeating;
  }

  /** Restores the flags. The slots that `flatten` overwrote stay overwritten. */
  unFlatten(): void {
    this.isRepeating = this.preFlattenIsRepeating;
    this.noNulls = this.preFlattenNoNulls;
  }

  incRef(): void {
    this.refCount.count++;
  }

  decRef(): number {
    return --this.refCount.count;
  }

  getRef(): number {
    return this.refCount.count;
  }

  ensureSize(size: number, preserveData: boolean): void {
    if (this.isNull.length >= size) return;
    const old = this.isNull;
    this.isNull = new Uint8Array(size);
    if (preserveData && !this.noNulls) this.isNull.set(this.worthKeeping(old));
  }

  shallowCopyTo(other: this): void {
    other.isNull = this.isNull;
    other.noNulls = this.noNulls;
    other.isRepeating = this.isRepeating;
    other.preFlattenIsRepeating = this.preFlattenIsRepeating;
    other.preFlattenNoNulls = this.preFlattenNoNulls;
    other.refCount = this.refCount;
  }

  /** The slot that a row reads. */
  slotOf(row: number): number {
    return this.isRepeating ? 0 : row;
  }

  isNullAt(slot: number): boolean {
    return !this.noNulls && this.isNull[slot] === 1;
  }

  markNull(slot: number): void {
    this.isNull[slot] = 1;
    this.noNulls = false;
  }

  /** Before rows without NULLs are written. `noNulls` may only be set once every bit is clear. */
  clearNulls(selectedInUse: boolean, sel: ArrayLike<number> | null, size: number): void {
    if (this.noNulls) return;
    if (selectedInUse) {
      this.setLiveNulls(selectedInUse, sel, size, 0);
    } else {
      this.isNull.fill(0);
      this.noNulls = true;
    }
  }

  setLiveNulls(selectedInUse: boolean, sel: ArrayLike<number> | null, size: number, bit: number): void {
    if (!selectedInUse || !sel) this.isNull.fill(bit, 0, size);
    else for (let position = 0; position < size; position++) this.isNull[sel[position]] = bit;
  }

  protected flattenPush(): void {
    this.preFlattenIsRepeating = this.isRepeating;
    this.preFlattenNoNulls = this.noNulls;
  }

  protected flattenRepeatingNulls(selectedInUse: boolean, sel: ArrayLike<number> | null, size: number): void {
    this.setLiveNulls(selectedInUse, sel, size, Number(this.isNullAt(0)));
    this.noNulls = false;
  }

  protected flattenNoNulls(selectedInUse: boolean, sel: ArrayLike<number> | null, size: number): void {
    if (!this.noNulls) return;
    this.noNulls = false;
    this.setLiveNulls(selectedInUse, sel, size, 0);
  }

  /** The part of an array that growing preserves. */
  protected worthKeeping<T extends { slice(start: number, end?: number): T }>(array: T): T {
    return this.isRepeating ? array.slice(0, 1) : array;
  }
}
