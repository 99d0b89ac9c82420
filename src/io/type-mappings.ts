/** How the numbers in Arrow and Parquet files become SQL values without loss. */
import { fitsPrecision, tenTo } from "../values/decimal.ts";
import { asTimestamp, isDateInRange } from "../values/time.ts";
import {
  BIGINT,
  DATE,
  type Datum,
  decimal,
  INT,
  MAX_PRECISION,
  type SqlType,
  TIMESTAMP,
} from "../values/types.ts";
import { Unusable } from "./columns.ts";

export interface Mapping {
  readonly type: SqlType;
  /** From what the decoder gives for a value that is not NULL. Absent if that is the datum already. */
  readonly convert?: (raw: never) => Datum;
  /** For a timestamp. */
  readonly nanosPerUnit?: bigint;
}

/** The narrowest type that holds every integer of this width. */
export function integerMapping(bitWidth: number, isSigned: boolean): Mapping {
  const bits = isSigned ? bitWidth : bitWidth + 1;
  if (bits <= 32) return { type: INT };
  return { type: bits <= 64 ? BIGINT : decimal(20, 0) };
}

/** A negative scale stands for zeros before the point. */
export function decimalMapping(precision: number, scale: number): Mapping {
  const zeros = Math.max(0, -scale);
  const digits = Math.max(precision + zeros, scale);
  if (digits > MAX_PRECISION)
    throw new Unusable(`it has up to ${digits} digits, and a DECIMAL holds ${MAX_PRECISION}`);
  const convert = (raw: number | bigint) => {
    const value = BigInt(raw) * tenTo(zeros);
    if (!fitsPrecision(value, digits))
      throw new Unusable(`it has a value with more than the ${digits} digits that it declares`);
    return value;
  };
  return { type: decimal(digits, Math.max(0, scale)), convert };
}

export function dateMapping(daysOf: (raw: number) => number): Mapping {
  const convert = (raw: number) => {
    const days = daysOf(raw);
    if (!Number.isInteger(days)) throw new Unusable("it has a date with a time of day");
    if (!isDateInRange(days)) throw new Unusable("it has a date outside the years 0 to 9999");
    return days;
  };
  return { type: DATE, convert };
}

export function timestampMapping(nanosPerUnit: bigint): Mapping {
  const convert = (raw: bigint) => {
    const nanos = asTimestamp(raw * nanosPerUnit);
    if (nanos === undefined) throw new Unusable("it has a time outside the years 0 to 9999");
    return nanos;
  };
  return { type: TIMESTAMP, convert, nanosPerUnit };
}
