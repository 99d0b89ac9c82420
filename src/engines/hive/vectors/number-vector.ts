import { ScalarColumnVector } from "./scalar-vector.ts";

/** What the vectors of longs and of doubles have in common: one array of 8-byte slots. */
export abstract class NumberColumnVector<
  T,
  Slots extends BigInt64Array | Float64Array,
> extends ScalarColumnVector<T> {
  abstract vector: Slots;

  override ensureSize(size: number, preserveData: boolean): void {
    super.ensureSize(size, preserveData);
    this.vector = this.grown(this.vector, size, preserveData);
  }

  override shallowCopyTo(other: this): void {
    super.shallowCopyTo(other);
    other.vector = this.vector;
  }
}
