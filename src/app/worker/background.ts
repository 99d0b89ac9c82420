import type { Remote } from "comlink";
import { notify } from "../ui/notices.ts";
import type { FileApi } from "./file-worker.ts";
import type { Reply } from "./protocol.ts";
import { withWorker } from "./thread.ts";

export type Job<T> = (api: Remote<FileApi>) => Promise<Reply<T>>;

export function inBackground<T>(job: Job<T>, signal: AbortSignal): Promise<Reply<T>> {
  return withWorker(
    new Worker(new URL("./file-worker.ts", import.meta.url), { type: "module" }),
    signal,
    job,
  );
}

/** Work that ends sooner than this needs no banner. */
const PATIENCE_MS = 300;

/** Shows that work is going on, with a way to cancel it, and then any failure. Gives undefined unless it succeeded. */
export async function withBanner<T>(
  doing: string,
  work: (signal: AbortSignal) => Promise<Reply<T>>,
): Promise<T | undefined> {
  const stop = new AbortController();
  const cancelled = new Promise<Reply<T>>((resolve) =>
    stop.signal.addEventListener("abort", () => resolve({ kind: "cancelled" })),
  );
  const action = { label: "Cancel", run: () => stop.abort() };
  const timer = setTimeout(() => notify("job", { tone: "info", text: `${doing}…`, action }), PATIENCE_MS);
  const reply = await Promise.race([work(stop.signal), cancelled]).finally(() => clearTimeout(timer));
  notify(
    "job",
    reply.kind === "failed"
      ? { tone: "error", text: `${doing} failed: ${reply.problem.message}.` }
      : undefined,
  );
  return reply.kind === "done" ? reply.value : undefined;
}
