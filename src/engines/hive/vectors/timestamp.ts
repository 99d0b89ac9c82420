import { formatFraction, NANOS_PER_SECOND } from "../../../values/time.ts";
import { DEFAULT_SIZE, HiveException } from "./column-vector.ts";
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
  /** It only changes how a value prints, and no method copies it. */
  isUTC = false;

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
    this.time = this.grown(this.time, size, preserveData);
    this.nanos = this.grown(this.nanos, size, preserveData);
  }

  override shallowCopyTo(other: this): void {
    super.shallowCopyTo(other);
    other.time = this.time;
    other.nanos = this.nanos;
  }

  /** As Java prints a LocalDateTime if `isUTC`, and otherwise a Timestamp on a machine set to UTC. */
  protected format(slot: number): string {
    const nanos = this.nanos[slot];
    const calendar = new Date(Number(this.time[slot]));
    if (Number.isNaN(calendar.getTime()) || nanos < 0 || nanos >= NANOS_PER_SECOND)
      throw new HiveException(
        "IllegalArgumentException",
        `time ${this.time[slot]}, nanos ${nanos} is no timestamp`,
      );
    const seconds = calendar.toISOString().slice(0, -".000Z".length).replace("T", " ");
    if (!this.isUTC) return seconds + (formatFraction(nanos, 1) || ".0");
    return nanos === 0 ? seconds.replace(/:00$/, "") : seconds + formatFraction(nanos, 3);
  }
}
