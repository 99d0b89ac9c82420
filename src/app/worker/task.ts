import type { Reply } from "./protocol.ts";

/** How long work may hold a thread before waiting messages get their turn. */
const SLICE_MS = 8;

/** Unlike a timer, a message is not delayed by 4 ms. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Works until it is done, or a slice of time is up. */
export function runSlice<T>(work: Generator<unknown, T>): IteratorResult<unknown, T> {
  const deadline = performance.now() + SLICE_MS;
  for (;;) {
    const next = work.next();
    if (next.done || performance.now() >= deadline) return next;
  }
}

/** Runs one generator at a time. Starting another cancels the one before. */
export class Task {
  private latest = 0;

  cancel(): void {
    this.latest++;
  }

  async run<T>(work: Generator<unknown, T>): Promise<Reply<T>> {
    const mine = ++this.latest;
    for (let next = runSlice(work); ; next = runSlice(work)) {
      if (next.done) return { kind: "done", value: next.value };
      await nextTurn();
      if (mine !== this.latest) return { kind: "cancelled" };
    }
  }
}
