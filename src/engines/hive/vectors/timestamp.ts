import { formatFraction } from "../../../values/time.ts";
import { DEFAULT_SIZE } from "./column-vector.ts";
import { ScalarColumnVector } from "./scalar-vector.ts";

export interface HiveTimestamp {
  /** Milliseconds since 1970, the fraction included. */
  readonly time: bigint;
  /** The whole fraction of the second, so its milliseconds are stored twice. */
  readonly nanos: number;
}

export class TimestampColumnVector extends ScalarColumnVector<HiveTimestamp> {
  readonly type = "TIMESTAMP";
  readonly className = "TimestampColumnVector";
  time: BigInt64Array;
  nanos: Int32Array;

  constructor(length = DEFAULT_SIZE) {
    super(length);
    this.time = new BigInt64Array(length);
    this.nanos = new Int32Array(length);
  }

  get(slot: number): HiveTimestamp {
    return { time: this.time[slot], nanos: this.nanos[slot] };
  }

  set(slot: number, { time, nanos }: HiveTimestamp): void {
    this.time[slot] = time;
    this.nanos[slot] = nanos;
  }

  setNullValue(slot: number): void {
    this.set(slot, { time: 0n, nanos: 1 });
  }

  override ensureSize(size: number, preserveData: boolean): void {
    super.ensureSize(size, preserveData);
    if (this.time.length >= size) return;
    const { time, nanos } = this;
    this.time = new BigInt64Array(size);
    this.nanos = new Int32Array(size);
    if (!preserveData) return;
    this.time.set(this.worthKeeping(time));
    this.nanos.set(this.worthKeeping(nanos));
  }

  override shallowCopyTo(other: this): void {
    super.shallowCopyTo(other);
    other.time = this.time;
    other.nanos = this.nanos;
  }

  protected format(slot: number): string {
    const seconds = new Date(Number(this.time[slot])).toISOString().slice(0, 19).replace("T", " ");
    return seconds + (formatFraction(this.nanos[slot], 1) || ".0");
  }
}
