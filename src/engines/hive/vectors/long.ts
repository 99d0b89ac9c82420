import { fitsPrecision, rescale } from "../../../values/decimal.ts";
import { DEFAULT_SIZE, type Selection } from "./column-vector.ts";
import type { DoubleColumnVector } from "./double.ts";
import { NumberColumnVector } from "./number-vector.ts";

/** Holds every integer type, booleans as 0 and 1, and dates as days. */
export class LongColumnVector extends NumberColumnVector<bigint, BigInt64Array> {
  /** 1 rather than 0, so that a loop blind to NULLs never divides by zero. */
  static readonly NULL_VALUE = 1n;

  readonly type = "LONG";
  readonly className: string = "LongColumnVector";
  vector: BigInt64Array;

  constructor(length = DEFAULT_SIZE) {
    super(length);
    this.vector = new BigInt64Array(length);
  }

  get(slot: number): bigint {
    return this.vector[slot];
  }

  set(slot: number, value: bigint): void {
    this.vector[slot] = value;
  }

  override copySlot(slot: number, input: this, inputSlot: number): void {
    // Going through `get` and `set` would allocate a bigint for every row.
    this.vector[slot] = input.vector[inputSlot];
  }

  /** Java has an overload that converts to doubles. */
  override copySelected(
    selectedInUse: boolean,
    sel: Selection,
    size: number,
    output: this | DoubleColumnVector,
  ): void {
    super.copySelected(selectedInUse, sel, size, output as this);
  }

  setNullValue(slot: number): void {
    this.vector[slot] = LongColumnVector.NULL_VALUE;
  }

  protected format(slot: number): string {
    return String(this.vector[slot]);
  }
}

export class DateColumnVector extends LongColumnVector {
  override readonly className = "DateColumnVector";
}

/** Decimals of up to 18 digits, as their digits without the point. */
export class Decimal64ColumnVector extends LongColumnVector {
  override readonly className = "Decimal64ColumnVector";

  constructor(
    length: number,
    public precision: number,
    public scale: number,
  ) {
    super(length);
  }

  /** Only `setElement` minds the scale. Every other method treats the values as plain longs. */
  protected override copyElement(slot: number, input: this, inputSlot: number): void {
    const stored = input.vector[inputSlot];
    const digits = input.scale === this.scale ? stored : rescale(stored, input.scale, this.scale);
    if (fitsPrecision(digits, this.precision)) this.set(slot, digits);
    else this.markNull(slot);
  }
}
