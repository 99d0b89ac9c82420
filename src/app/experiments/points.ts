import type { Point } from "../../bench/experiments/run.ts";
import type { Timing } from "../../bench/measure.ts";

export type Measured = Point & { readonly timing: Timing };

export function isMeasured(point: Point): point is Measured {
  return point.timing !== undefined;
}

export function nanosPerRow(
  { timing, rowCount }: Measured,
  which: "median" | "fastest" | "slowest" = "median",
): number {
  return (timing[which] * 1e6) / rowCount;
}

const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

export function formatMeasure(value: number): string {
  return threeDigits.format(value);
}
