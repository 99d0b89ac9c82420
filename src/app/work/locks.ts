import { oneAtATime } from "../one-at-a-time.ts";

/** A tab writes only to works whose locks it holds, so two tabs never overwrite each other. */
type Unlock = () => Promise<unknown>;

const held = new Map<string, Unlock>();

/** Otherwise a lock that this tab is still giving up would look like another tab's. */
const inTurn = oneAtATime();

function request(id: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const holding = navigator.locks.request(id, { ifAvailable: true }, (granted) => {
      resolve(granted !== null);
      if (!granted) return undefined;
      return new Promise<void>((release) =>
        held.set(id, () => {
          release();
          return holding;
        }),
      );
    });
    holding.catch(reject);
  });
}

/** `unavailable` means that the page may not use locks, as over plain HTTP from another machine. */
export function lock(id: string): Promise<"held" | "taken" | "unavailable"> {
  return inTurn(async () => (held.has(id) || (await request(id)) ? "held" : "taken")).catch(
    () => "unavailable",
  );
}

export function unlock(id: string): Promise<unknown> {
  return inTurn(() => {
    const release = held.get(id);
    held.delete(id);
    return release?.();
  });
}

/** Changes a work that this tab does not have open. Returns false if another tab does. */
export async function ifClosed(id: string, action: () => Promise<void>): Promise<boolean> {
  if (held.has(id) || (await lock(id)) === "taken") return false;
  await action().finally(() => unlock(id));
  return true;
}
