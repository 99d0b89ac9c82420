import { fitsPrecision, formatDecimal, rescale } from "../../../values/decimal.ts";
import { forLiveRows, HiveException, type Selection } from "./column-vector.ts";
import { ScalarColumnVector } from "./scalar-vector.ts";

export interface HiveDecimal {
  readonly digits: bigint;
  readonly scale: number;
}

/** Hive's HiveDecimalWritable: a mutable cell, which overflow leaves unset. */
interface DecimalCell {
  value: HiveDecimal | null;
}

function zeroCells(length: number): DecimalCell[] {
  return Array.from({ length }, () => ({ value: { digits: 0n, scale: 0 } }));
}

export function withoutTrailingZeros(digits: bigint, scale: number): HiveDecimal {
  return scale > 0 && digits % 10n === 0n ? withoutTrailingZeros(digits / 10n, scale - 1) : { digits, scale };
}

export class DecimalColumnVector extends ScalarColumnVector<HiveDecimal | null> {
  readonly type = "DECIMAL";
  readonly className = "DecimalColumnVector";
  vector: DecimalCell[];

  constructor(
    length: number,
    public precision: number,
    public scale: number,
  ) {
    super(length);
    this.vector = zeroCells(length);
  }

  get(slot: number): HiveDecimal | null {
    return this.vector[slot].value;
  }

  /** Rounds to this vector's scale. A value that does not fit unsets the cell and makes it NULL. */
  set(slot: number, value: HiveDecimal | null): void {
    const digits = value && rescale(value.digits, value.scale, this.scale);
    const fits = digits !== null && fitsPrecision(digits, this.precision);
    this.vector[slot].value = fits ? withoutTrailingZeros(digits, this.scale) : null;
    if (!fits) this.markNull(slot);
  }

  setNullValue(slot: number): void {
    this.vector[slot].value = { digits: 1n, scale: this.scale };
  }

  override ensureSize(size: number, preserveData: boolean): void {
    super.ensureSize(size, preserveData);
    if (this.vector.length >= size) return;
    const kept = preserveData ? this.vector : [];
    this.vector = [...kept, ...zeroCells(size - kept.length)];
  }

  override shallowCopyTo(other: this): void {
    super.shallowCopyTo(other);
    other.vector = this.vector;
    other.precision = this.precision;
    other.scale = this.scale;
  }

  override copySelected(selectedInUse: boolean, sel: Selection, size: number, output: this): void {
    const isRepeatingNull = this.isRepeating && this.isNullAt(0);
    super.copySelected(selectedInUse, sel, size, output);
    if (isRepeatingNull) output.set(0, { digits: 0n, scale: 0 });
  }

  protected override copyWithNulls(selectedInUse: boolean, sel: Selection, size: number, output: this): void {
    forLiveRows(selectedInUse, sel, size, this.slotsInCommon(output), (row) =>
      this.copyNullOrValue(row, output),
    );
  }

  protected format(slot: number): string {
    const value = this.get(slot);
    if (!value) throw new HiveException("RuntimeException", "no value set");
    return formatDecimal(value.digits, value.scale);
  }
}
