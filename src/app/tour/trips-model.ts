/** The first figure's clock. It is a model: the engine says which rows go on which trip, and not how long that takes. */
import type { Trip } from "../../lessons/tour/trips.ts";
import { clamp } from "../../scene/window.ts";

/** In ticks. */
export const COST = { trip: 6, multiplication: 1 };

interface TimedTrip extends Trip {
  readonly leaves: number;
  readonly arrives: number;
  readonly ends: number;
}

export function timed(trips: readonly Trip[]): TimedTrip[] {
  let ends = 0;
  return trips.map((trip) => {
    const leaves = ends;
    const arrives = leaves + COST.trip;
    ends = arrives + trip.rows.length * COST.multiplication;
    return { ...trip, leaves, arrives, ends };
  });
}

export function ticksFor(trips: readonly Trip[]): number {
  return timed(trips).at(-1)?.ends ?? 0;
}

/** How far `now` is from `start` to `end`, from 0 to 1. */
export function shareOf(now: number, start: number, end: number): number {
  return clamp((now - start) / (end - start), 0, 1);
}
