import { DEFAULT_SIZE } from "./column-vector.ts";
import { NumberColumnVector } from "./number-vector.ts";

export class DoubleColumnVector extends NumberColumnVector<number, Float64Array> {
  static readonly NULL_VALUE = Number.NaN;

  readonly type = "DOUBLE";
  readonly className = "DoubleColumnVector";
  vector: Float64Array;

  constructor(length = DEFAULT_SIZE) {
    super(length);
    this.vector = new Float64Array(length);
  }

  get(slot: number): number {
    return this.vector[slot];
  }

  set(slot: number, value: number): void {
    this.vector[slot] = value;
  }

  /** The input may also be a LongColumnVector. */
  override copySlot(slot: number, input: this, inputSlot: number): void {
    this.vector[slot] = Number(input.vector[inputSlot]);
  }

  setNullValue(slot: number): void {
    this.vector[slot] = DoubleColumnVector.NULL_VALUE;
  }

  /** As Java prints a double. */
  protected format(slot: number): string {
    const value = this.vector[slot];
    if (!Number.isFinite(value)) return String(value);
    if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
    const withPoint = (digits: string) => (digits.includes(".") ? digits : `${digits}.0`);
    if (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7) return withPoint(String(value));
    const [digits, exponent] = value.toExponential().split("e");
    return `${withPoint(digits)}E${Number(exponent)}`;
  }
}
