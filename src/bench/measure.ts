/** Times contenders against each other. They take turns, so a busy machine slows them all alike. */
import { seededDraw } from "./data.ts";

/** Milliseconds per run. */
export interface Timing {
  readonly median: number;
  readonly fastest: number;
  readonly slowest: number;
  readonly samples: number;
}

export interface Schedule {
  readonly warmUps: number;
  readonly rounds: number;
  /** A contender drops out of later rounds once it has used this long and has three samples. */
  readonly budgetMs: number;
  readonly clock?: Clock;
}

/** Milliseconds since some moment. */
export type Clock = () => number;

export const wallClock: Clock = () => performance.now();

export function timeOnce(run: () => unknown, clock: Clock): number {
  const start = clock();
  run();
  return clock() - start;
}

/** A browser's clock moves in steps of 0.1 ms or more, so a quick run is repeated until a sample lasts this long. */
const SHORTEST_SAMPLE_MS = 4;
const MIN_SAMPLES = 3;

export function sample(run: () => unknown, clock = wallClock): number {
  const start = clock();
  for (let runs = 1; ; runs++) {
    run();
    const elapsed = clock() - start;
    if (elapsed >= SHORTEST_SAMPLE_MS) return elapsed / runs;
  }
}

export function summarize(samples: readonly number[]): Timing {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  return { median, fastest: sorted[0], slowest: sorted[sorted.length - 1], samples: sorted.length };
}

/** `onSample` is told of each contender's timing so far, and of the share of the work that is done. */
export function measure(
  runs: readonly (() => unknown)[],
  { warmUps, rounds, budgetMs, clock }: Schedule,
  onSample?: (index: number, timing: Timing, progress: number) => void,
): Timing[] {
  const draw = seededDraw("turns");
  const contenders = runs.map((run, index) => ({ run, index, samples: [] as number[], spent: 0 }));
  for (let round = -warmUps; round < rounds; round++) {
    const turns = contenders.map((contender) => ({ contender, place: draw(2 ** 30) }));
    for (const [turn, { contender }] of turns.sort((a, b) => a.place - b.place).entries()) {
      const { run, index, samples, spent } = contender;
      if (spent > budgetMs && (round < 0 || samples.length >= MIN_SAMPLES)) continue;
      const time = sample(run, clock);
      contender.spent += time;
      if (round < 0) continue;
      samples.push(time);
      onSample?.(index, summarize(samples), (round + (turn + 1) / turns.length) / rounds);
    }
  }
  return contenders.map(({ samples }) => summarize(samples));
}
