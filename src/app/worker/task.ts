import type { Reply } from "./protocol.ts";

/** How long work may hold the worker before waiting messages get their turn. */
const SLICE_MS = 8;

/** Unlike a timer, a message is not delayed by 4 ms. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Runs one generator at a time. Starting another cancels the one before. */
export class Task {
  private latest = 0;

  cancel(): void {
    this.latest++;
  }

  async run<T>(work: Generator<unknown, T>): Promise<Reply<T>> {
    const mine = ++this.latest;
    let deadline = performance.now() + SLICE_MS;
    for (let next = work.next(); ; next = work.next()) {
      if (next.done) return { kind: "done", value: next.value };
      if (performance.now() < deadline) continue;
      await nextTurn();
      if (mine !== this.latest) return { kind: "cancelled" };
      deadline = performance.now() + SLICE_MS;
    }
  }
}
