import { ColumnVector, forLiveRows, type Selection } from "./column-vector.ts";

/** What the classes with one value per slot have in common. `T` is that value. */
export abstract class ScalarColumnVector<T> extends ColumnVector {
  /** What the slot stores, whatever the flags say. */
  abstract get(slot: number): T;
  abstract set(slot: number, value: T): void;
  /** Writes the sentinel that lies under a NULL. */
  abstract setNullValue(slot: number): void;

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

  flatten(selectedInUse: boolean, sel: Selection, size: number): void {
    this.flattenPush();
    if (this.isRepeating) {
      this.isRepeating = false;
      this.spreadFirstSlot(selectedInUse, sel, size);
      this.flattenRepeatingNulls(selectedInUse, sel, size);
    }
    this.flattenNoNulls(selectedInUse, sel, size);
  }

  copySelected(selectedInUse: boolean, sel: Selection, size: number, output: this): void {
    output.isRepeating = false;
    if (this.isRepeating) {
      this.copyNullOrValue(0, output);
      output.isRepeating = true;
    } else if (this.noNulls) {
      output.clearNulls(selectedInUse, sel, size);
      forLiveRows(selectedInUse, sel, size, this.slotsInCommon(output), (row) =>
        output.copySlot(row, this, row),
      );
    } else {
      this.copyWithNulls(selectedInUse, sel, size, output);
    }
  }

  protected copyElement(slot: number, input: this, inputSlot: number): void {
    this.copySlot(slot, input, inputSlot);
  }

  protected spreadFirstSlot(selectedInUse: boolean, sel: Selection, size: number): void {
    forLiveRows(selectedInUse, sel, size, this.capacity, (row) => this.copySlot(row, this, 0));
  }

  /** Values under NULLs are copied too. */
  protected copyWithNulls(selectedInUse: boolean, sel: Selection, size: number, output: this): void {
    output.noNulls = false;
    forLiveRows(selectedInUse, sel, size, this.slotsInCommon(output), (row) => {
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
