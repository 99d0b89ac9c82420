import { ColumnVector, forLiveRows, HiveException, type Selection } from "./column-vector.ts";

/** A row is a range of the children's slots: `lengths[row]` of them, from `offsets[row]`. */
export abstract class MultiValuedColumnVector extends ColumnVector {
  offsets: Int32Array;
  lengths: Int32Array;
  /** How many child slots are in use. `setElement` appends after them. */
  childCount = 0;

  constructor(
    length: number,
    readonly children: readonly ColumnVector[],
  ) {
    super(length);
    this.offsets = new Int32Array(length);
    this.lengths = new Int32Array(length);
  }

  protected abstract formatElement(childSlot: number): string;

  /** The child slots that a slot's range covers. */
  elementsOf(slot: number): number[] {
    return Array.from({ length: this.lengths[slot] }, (_, place) => this.offsets[slot] + place);
  }

  override reset(): void {
    super.reset();
    this.childCount = 0;
    for (const child of this.children) child.reset();
  }

  override init(): void {
    this.childCount = 0;
    for (const child of this.children) child.init();
  }

  flatten(selectedInUse: boolean, sel: Selection, size: number): void {
    this.flattenPush();
    if (this.isRepeating) {
      if (this.isNullAt(0)) this.setLiveNulls(selectedInUse, sel, size, 1);
      else this.flattenRepeatingRange(selectedInUse, sel, size);
      this.isRepeating = false;
      this.noNulls = false;
      return;
    }
    if (selectedInUse) {
      const elements: number[][] = [];
      forLiveRows(selectedInUse, sel, size, this.capacity, (row) => elements.push(this.elementsOf(row)));
      const childSelection = elements.flat();
      this.flattenChildren(true, childSelection, childSelection.length);
    } else {
      this.flattenChildren(false, null, this.childCount);
    }
    this.flattenNoNulls(selectedInUse, sel, size);
  }

  override unFlatten(): void {
    super.unFlatten();
    // `flatten` never reached the children of a repeating NULL.
    if (this.isRepeating && this.isNullAt(0)) return;
    for (const child of this.children) child.unFlatten();
  }

  copySelected(selectedInUse: boolean, sel: Selection, size: number, output: this): void {
    output.isRepeating = false;
    if (this.isRepeating) {
      if (this.isNullAt(0)) {
        output.markNull(0);
      } else {
        output.isNull[0] = 0;
        output.setElement(0, 0, this);
      }
      output.isRepeating = true;
    } else if (selectedInUse) {
      output.noNulls &&= this.noNulls;
      forLiveRows(selectedInUse, sel, size, this.slotsInCommon(output), (row) => {
        if (!output.noNulls) output.isNull[row] = Number(this.isNullAt(row));
        output.setElement(row, row, this);
      });
    } else {
      this.copyRanges(size, output);
    }
  }

  /** The children grow only when `setElement` needs the room. */
  override ensureSize(size: number, preserveData: boolean): void {
    super.ensureSize(size, preserveData);
    this.offsets = this.grown(this.offsets, size, preserveData);
    this.lengths = this.grown(this.lengths, size, preserveData);
  }

  override shallowCopyTo(other: this): void {
    super.shallowCopyTo(other);
    other.offsets = this.offsets;
    other.lengths = this.lengths;
    other.childCount = this.childCount;
    this.shareChildren(other);
  }

  protected copyElement(slot: number, input: this, inputSlot: number): void {
    const elements = input.elementsOf(inputSlot);
    const offset = this.childCount;
    this.offsets[slot] = offset;
    this.lengths[slot] = elements.length;
    this.childCount += elements.length;
    for (const child of this.children) child.ensureSize(this.childCount, true);
    for (const [place, element] of elements.entries()) {
      for (const [index, child] of this.children.entries()) {
        child.isNull[offset + place] = 0;
        child.setElement(offset + place, element, input.children[index]);
      }
    }
  }

  protected format(slot: number): string {
    const elements = this.elementsOf(slot).map((element) => this.formatElement(element));
    return `[${elements.join(", ")}]`;
  }

  /** Every live row gets slot 0's range. The elements themselves are not copied. */
  protected spreadFirstSlot(selectedInUse: boolean, sel: Selection, size: number): void {
    forLiveRows(selectedInUse, sel, size, this.capacity, (row) => this.copyRange(row, this, 0));
    this.setLiveNulls(selectedInUse, sel, size, 0);
  }

  protected copyRange(slot: number, input: this, inputSlot: number): void {
    this.offsets[slot] = input.offsets[inputSlot];
    this.lengths[slot] = input.lengths[inputSlot];
  }

  private flattenRepeatingRange(selectedInUse: boolean, sel: Selection, size: number): void {
    this.spreadFirstSlot(selectedInUse, sel, size);
    if (this.offsets[0] !== 0)
      throw new HiveException("IllegalArgumentException", `Repeating offset isn't 0, but ${this.offsets[0]}`);
    this.flattenChildren(false, null, this.lengths[0]);
  }

  private flattenChildren(selectedInUse: boolean, sel: Selection, size: number): void {
    for (const child of this.children) child.flatten(selectedInUse, sel, size);
  }

  /** The fast path copies no element: afterwards both vectors' children hold the same arrays. */
  private copyRanges(size: number, output: this): void {
    if (this.noNulls) output.clearNulls(false, null, size);
    else output.noNulls = false;
    this.shareChildren(output);
    forLiveRows(false, null, size, this.slotsInCommon(output), (row) => {
      if (!this.noNulls) output.isNull[row] = this.isNull[row];
      output.copyRange(row, this, row);
    });
    output.childCount = this.childCount;
  }

  private shareChildren(other: this): void {
    for (const [index, child] of this.children.entries()) child.shallowCopyTo(other.children[index]);
  }
}

export class ListColumnVector extends MultiValuedColumnVector {
  readonly type = "LIST";
  readonly className = "ListColumnVector";

  constructor(
    length: number,
    readonly child: ColumnVector,
  ) {
    super(length, [child]);
  }

  protected formatElement(childSlot: number): string {
    return this.child.stringifyValue(childSlot);
  }
}

export class MapColumnVector extends MultiValuedColumnVector {
  readonly type = "MAP";
  readonly className = "MapColumnVector";

  constructor(
    length: number,
    readonly keys: ColumnVector,
    readonly values: ColumnVector,
  ) {
    super(length, [keys, values]);
  }

  protected override copyElement(slot: number, input: this, inputSlot: number): void {
    this.isNull[slot] = 0;
    super.copyElement(slot, input, inputSlot);
  }

  protected formatElement(childSlot: number): string {
    return `{"key": ${this.keys.stringifyValue(childSlot)}, "value": ${this.values.stringifyValue(childSlot)}}`;
  }
}
