import { ColumnVector, forLiveRows, HiveException } from "./column-vector.ts";

/** What the classes with one value per slot have in common. `T` is that value. */
export abstract class ScalarColumnVector<T> extends ColumnVector {
  /** What the slot stores, whatever the flags say. */
  abstract get(slot: number): T;
  abstract set(slot: number, value: T): void;
  /** Writes the sentinel that lies under a NULL. */
  abstract setNullValue(slot: number): void;
  protected abstract format(slot: number): string;

  /** Copies a stored value, and nothing else. */
  copySlot(slot: number, input: this, inputSlot: number): void {
    this.set(slot, input.get(inputSlot));
  }

  /** `noNulls` is left as it was. */
  fill(value: T): void {
    this.isRepeating = true;
    this.isNull[0] = 0;
    this.set(0, value);
  }

  fillWithNulls(): void {
    this.isRepeating = true;
    this.markNull(0);
    this.setNullValue(0);
  }

  flatten(selectedInUse: boolean, sel: ArrayLike<number> | null, size: number): void {
    this.flattenPush();
    if (this.isRepeating) {
      this.isRepeating = false;
      this.spreadFirstSlot(selectedInUse, sel, size);
      this.flattenRepeatingNulls(selectedInUse, sel, size);
    }
    this.flattenNoNulls(selectedInUse, sel, size);
  }

  /** A slot that is NULL stays NULL, so callers clear `isNull[outputRow]` first. */
  setElement(outputRow: number, inputRow: number, input: this): void {
    if (this.isRepeating && outputRow !== 0) {
      const name = this.type === "BYTES" ? "AssertionError" : "RuntimeException";
      throw new HiveException(name, "Output column number expected to be 0 when isRepeating");
    }
    const inputSlot = input.slotOf(inputRow);
    if (this.isNullAt(outputRow)) return;
    if (input.isNullAt(inputSlot)) this.markNull(outputRow);
    else this.copySlot(outputRow, input, inputSlot);
  }

  copySelected(selectedInUse: boolean, sel: ArrayLike<number> | null, size: number, output: this): void {
    output.isRepeating = false;
    if (this.isRepeating) {
      this.copyNullOrValue(0, output);
      output.isRepeating = true;
    } else if (this.noNulls) {
      output.clearNulls(selectedInUse, sel, size);
      forLiveRows(selectedInUse, sel, size, (row) => output.copySlot(row, this, row));
    } else {
      this.copyWithNulls(selectedInUse, sel, size, output);
    }
  }

  stringifyValue(row: number): string {
    const slot = this.slotOf(row);
    return this.isNullAt(slot) ? "null" : this.format(slot);
  }

  protected spreadFirstSlot(selectedInUse: boolean, sel: ArrayLike<number> | null, size: number): void {
    forLiveRows(selectedInUse, sel, size, (row) => this.copySlot(row, this, 0));
  }

  /** Values under NULLs are copied too. */
  protected copyWithNulls(
    selectedInUse: boolean,
    sel: ArrayLike<number> | null,
    size: number,
    output: this,
  ): void {
    output.noNulls = false;
    forLiveRows(selectedInUse, sel, size, (row) => {
      output.isNull[row] = this.isNull[row];
      output.copySlot(row, this, row);
    });
  }

  protected copyNullOrValue(slot: number, output: this): void {
    if (this.isNullAt(slot)) {
      output.markNull(slot);
    } else {
      output.isNull[slot] = 0;
      output.copySlot(slot, this, slot);
    }
  }
}
