/** Hive's ColumnVector, method for method. Whatever a method is not said to write stays stale. */

export const DEFAULT_SIZE = 1024;

type VectorType =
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

/** A batch's `selected` array. It may be null while the selection is not in use. */
export type Selection = ArrayLike<number> | null;

/** What the Java class throws, under the same name. */
export class HiveException extends Error {
  constructor(
    override readonly name: string,
    message: string,
  ) {
    super(message);
  }
}

/** A typed array ignores an index past its end, where Java throws. */
export function checkIndex(index: number, length: number, array = "a vector"): void {
  if (index >= 0 && index < length) return;
  const message = `index ${index} is outside ${array} of length ${length}`;
  throw new HiveException("ArrayIndexOutOfBoundsException", message);
}

/** Calls `visit` for sel[0..size) if the selection is in use, and otherwise for 0..size-1. */
export function forLiveRows(
  selectedInUse: boolean,
  sel: Selection,
  size: number,
  capacity: number,
  visit: (row: number) => void,
): void {
  if (selectedInUse && size > 0) {
    if (!sel) throw new HiveException("NullPointerException", "selectedInUse is true, but sel is null");
    checkIndex(size - 1, sel.length, "a sel array");
  }
  for (let position = 0; position < size; position++) {
    const row = selectedInUse && sel ? sel[position] : position;
    checkIndex(row, capacity);
    visit(row);
  }
}

type NumberArray = Uint8Array | Int32Array | BigInt64Array | Float64Array;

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
  abstract flatten(selectedInUse: boolean, sel: Selection, size: number): void;
  abstract copySelected(selectedInUse: boolean, sel: Selection, size: number, output: this): void;
  /** Copies a value that is not NULL to a slot that is not NULL. */
  protected abstract copyElement(slot: number, input: this, inputSlot: number): void;
  /** Prints a slot that is not NULL. */
  protected abstract format(slot: number): string;

  /** How many slots it has. */
  get capacity(): number {
    return this.isNull.length;
  }

  /** A slot that is NULL stays NULL, so callers clear `isNull[outputRow]` first. */
  setElement(outputRow: number, inputRow: number, input: this): void {
    if (this.isRepeating && outputRow !== 0) {
      const name = this.type === "BYTES" ? "AssertionError" : "RuntimeException";
      throw new HiveException(name, "Output column number expected to be 0 when isRepeating");
    }
    checkIndex(outputRow, this.capacity);
    if (this.isNullAt(outputRow)) return;
    const inputSlot = input.slotOf(inputRow);
    checkIndex(inputSlot, input.capacity);
    if (input.isNullAt(inputSlot)) this.markNull(outputRow);
    else this.copyElement(outputRow, input, inputSlot);
  }

  stringifyValue(row: number): string {
    const slot = this.slotOf(row);
    checkIndex(slot, this.capacity);
    return this.isNullAt(slot) ? "null" : this.format(slot);
  }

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
    this.isNull = this.grown(this.isNull, size, preserveData && !this.noNulls);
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
  clearNulls(selectedInUse: boolean, sel: Selection, size: number): void {
    if (this.noNulls) return;
    if (selectedInUse) {
      this.setLiveNulls(selectedInUse, sel, size, 0);
    } else {
      this.isNull.fill(0);
      this.noNulls = true;
    }
  }

  setLiveNulls(selectedInUse: boolean, sel: Selection, size: number, bit: number): void {
    if (!selectedInUse && size <= this.capacity) {
      this.isNull.fill(bit, 0, size);
      return;
    }
    const { isNull } = this;
    forLiveRows(selectedInUse, sel, size, this.capacity, (row) => {
      isNull[row] = bit;
    });
  }

  protected slotsInCommon(other: ColumnVector): number {
    return Math.min(this.capacity, other.capacity);
  }

  protected flattenPush(): void {
    this.preFlattenIsRepeating = this.isRepeating;
    this.preFlattenNoNulls = this.noNulls;
  }

  protected flattenRepeatingNulls(selectedInUse: boolean, sel: Selection, size: number): void {
    this.setLiveNulls(selectedInUse, sel, size, Number(this.isNullAt(0)));
    this.noNulls = false;
  }

  protected flattenNoNulls(selectedInUse: boolean, sel: Selection, size: number): void {
    if (!this.noNulls) return;
    this.noNulls = false;
    this.setLiveNulls(selectedInUse, sel, size, 0);
  }

  /** The array if it is long enough, or else a zeroed one. Of a repeating vector only slot 0 is worth keeping. */
  protected grown<T extends NumberArray>(array: T, size: number, preserveData: boolean): T {
    if (array.length >= size) return array;
    const larger = new (array.constructor as new (length: number) => T)(size);
    if (preserveData) larger.set((this.isRepeating ? array.subarray(0, 1) : array) as never);
    return larger;
  }
}
