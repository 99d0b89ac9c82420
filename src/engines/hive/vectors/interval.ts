import { magnitude } from "../../../values/decimal.ts";
import { formatTimestamp, NANOS_PER_DAY, NANOS_PER_SECOND } from "../../../values/time.ts";
import { DEFAULT_SIZE } from "./column-vector.ts";
import { ScalarColumnVector } from "./scalar-vector.ts";

/** In a negative interval, both parts are negative. */
export interface HiveIntervalDayTime {
  readonly totalSeconds: bigint;
  readonly nanos: number;
}

export class IntervalDayTimeColumnVector extends ScalarColumnVector<HiveIntervalDayTime> {
  readonly type = "INTERVAL_DAY_TIME";
  readonly className = "IntervalDayTimeColumnVector";
  totalSeconds: BigInt64Array;
  nanos: Int32Array;

  constructor(length = DEFAULT_SIZE) {
    super(length);
    this.totalSeconds = new BigInt64Array(length);
    this.nanos = new Int32Array(length);
  }

  get(slot: number): HiveIntervalDayTime {
    return { totalSeconds: this.totalSeconds[slot], nanos: this.nanos[slot] };
  }

  set(slot: number, { totalSeconds, nanos }: HiveIntervalDayTime): void {
    this.totalSeconds[slot] = totalSeconds;
    this.nanos[slot] = nanos;
  }

  setNullValue(slot: number): void {
    this.set(slot, { totalSeconds: 0n, nanos: 1 });
  }

  override ensureSize(size: number, preserveData: boolean): void {
    super.ensureSize(size, preserveData);
    this.totalSeconds = this.grown(this.totalSeconds, size, preserveData);
    this.nanos = this.grown(this.nanos, size, preserveData);
  }

  override shallowCopyTo(other: this): void {
    super.shallowCopyTo(other);
    other.totalSeconds = this.totalSeconds;
    other.nanos = this.nanos;
  }

  /** Days, then the time of day: `-1 01:01:01.000000000`. */
  protected format(slot: number): string {
    const total = this.totalSeconds[slot] * NANOS_PER_SECOND + BigInt(this.nanos[slot]);
    const size = magnitude(total);
    const time = formatTimestamp(size % NANOS_PER_DAY, "plain").slice(11, 19);
    const fraction = String(size % NANOS_PER_SECOND).padStart(9, "0");
    return `${total < 0n ? "-" : ""}${size / NANOS_PER_DAY} ${time}.${fraction}`;
  }
}
