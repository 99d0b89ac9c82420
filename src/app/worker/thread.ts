/** The page's end of any worker. Every call is answered, even if the worker fails to load, dies or is stopped. */
import { type Remote, wrap } from "comlink";
import type { Reply } from "./protocol.ts";
import type { Lifeline } from "./serve.ts";

export interface Thread<Api> {
  readonly api: Remote<Api>;
  /** Ends the worker at once, which also frees its memory. Its calls are answered as cancelled. */
  stop(): void;
}

export type Methods = Readonly<Record<string, (...args: unknown[]) => Promise<unknown>>>;

const DIED: Reply<never> = {
  kind: "failed",
  problem: {
    kind: "internal",
    message: "the work stopped unexpectedly, perhaps for lack of memory or of a connection",
  },
};

/** `worker` must `serve` the API. The caller makes it, because the bundler looks for `new Worker(new URL(…))`. */
export function connect<Api>(worker: Worker, onDeath?: () => void): Thread<Api> {
  const remote = wrap<Lifeline>(worker);
  const waiting = new Set<(reply: Reply<never>) => void>();
  let ending: Reply<never> | undefined;

  function end(reply: Reply<never>): void {
    if (ending) return;
    ending = reply;
    worker.terminate();
    for (const answer of waiting) answer(reply);
    if (reply === DIED) onDeath?.();
  }

  function call(method: string, args: unknown[]): Promise<unknown> {
    if (ending) return Promise.resolve(ending);
    return new Promise((resolve, reject) => {
      waiting.add(resolve);
      const asked = (remote as unknown as Methods)[method](...args);
      asked.then(resolve, reject).finally(() => waiting.delete(resolve));
    });
  }

  worker.addEventListener("error", () => end(DIED));
  // No event tells that a worker has ended, but the lock that it held comes free.
  void remote.holdLock().then((name?: string) => {
    if (name) navigator.locks.request(name, () => end(DIED)).catch(() => {});
  });

  return { api: remoteOf(call), stop: () => end({ kind: "cancelled" }) };
}

/** Gives a job a worker to itself, which ends with the job or when the signal says so. */
export async function withWorker<Api, T>(
  worker: Worker,
  signal: AbortSignal,
  job: (api: Remote<Api>) => Promise<T>,
): Promise<T> {
  const { api, stop } = connect<Api>(worker);
  signal.addEventListener("abort", stop);
  try {
    return await job(api);
  } finally {
    stop();
  }
}

/** An object whose every method is `call`. */
export function remoteOf<Api>(call: (method: string, args: unknown[]) => Promise<unknown>): Remote<Api> {
  const methodNamed = (_: object, method: string) => {
    return (...args: unknown[]) => call(method, args);
  };
  return new Proxy({}, { get: methodNamed }) as Remote<Api>;
}
