import { ColumnVector, checkIndex, HiveException, type Selection } from "./column-vector.ts";

/** What Struct and Union have in common: children that are indexed by the parent's own row. */
export abstract class FieldsColumnVector extends ColumnVector {
  constructor(
    length: number,
    readonly fields: readonly ColumnVector[],
  ) {
    super(length);
  }

  /** Unlike every other class, it stays repeating. */
  flatten(selectedInUse: boolean, sel: Selection, size: number): void {
    this.flattenPush();
    for (const field of this.fields) field.flatten(selectedInUse, sel, size);
    this.flattenNoNulls(selectedInUse, sel, size);
  }

  override unFlatten(): void {
    super.unFlatten();
    for (const field of this.fields) field.unFlatten();
  }

  override reset(): void {
    super.reset();
    for (const field of this.fields) field.reset();
  }

  override init(): void {
    for (const field of this.fields) field.init();
  }

  override setRepeating(isRepeating: boolean): void {
    super.setRepeating(isRepeating);
    for (const field of this.fields) field.setRepeating(isRepeating);
  }

  override ensureSize(size: number, preserveData: boolean): void {
    super.ensureSize(size, preserveData);
    for (const field of this.fields) field.ensureSize(size, preserveData);
  }

  copySelected(): void {
    throw new HiveException("RuntimeException", "Not supported");
  }

  override shallowCopyTo(): void {
    throw new HiveException("UnsupportedOperationException", `${this.className} has no shallowCopyTo`);
  }
}

export class StructColumnVector extends FieldsColumnVector {
  readonly type = "STRUCT";
  readonly className = "StructColumnVector";

  protected copyElement(slot: number, input: this, inputSlot: number): void {
    for (const [index, field] of this.fields.entries()) {
      field.isNull[slot] = 0;
      field.setElement(slot, inputSlot, input.fields[index]);
    }
  }

  protected format(slot: number): string {
    return `[${this.fields.map((field) => field.stringifyValue(slot)).join(", ")}]`;
  }
}

/** A row's tag says which field holds its value. The other fields' slots are stale. */
export class UnionColumnVector extends FieldsColumnVector {
  readonly type = "UNION";
  readonly className = "UnionColumnVector";
  tags: Int32Array;

  constructor(length: number, fields: readonly ColumnVector[]) {
    super(length, fields);
    this.tags = new Int32Array(length);
  }

  override ensureSize(size: number, preserveData: boolean): void {
    if (this.tags.length >= size) return;
    const old = this.tags;
    this.tags = new Int32Array(size);
    if (preserveData) this.tags.set(old);
    super.ensureSize(size, preserveData);
  }

  protected copyElement(slot: number, input: this, inputSlot: number): void {
    const tag = input.tags[inputSlot];
    this.tags[slot] = tag;
    this.field(tag).isNull[slot] = 0;
    this.field(tag).setElement(slot, inputSlot, input.field(tag));
  }

  protected format(slot: number): string {
    const tag = this.tags[slot];
    return `{"tag": ${tag}, "value": ${this.field(tag).stringifyValue(slot)}}`;
  }

  private field(tag: number): ColumnVector {
    checkIndex(tag, this.fields.length, "a fields array");
    return this.fields[tag];
  }
}
