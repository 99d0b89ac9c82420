import { type Counters, NAMED_COUNTERS, work, workSince } from "./work.ts";

/** An execution's result and the work it did. Other tasks run while it pauses, so only its own turns are added up. */
export function* counted<T>(execution: Generator<number, T>): Generator<number, [T, Counters]> {
  const total = workSince(work);
  for (;;) {
    const reading = { ...work };
    const next = execution.next();
    const added = workSince(reading);
    for (const [key] of NAMED_COUNTERS) total[key] += added[key];
    if (next.done) return [next.value, total];
    yield next.value;
  }
}
