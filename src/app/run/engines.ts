/** What the page knows of the engines, whose code is in the worker. */
import { useEffect } from "react";
import { create } from "zustand";
import { CATALOG } from "../../engines/catalog.ts";
import type { About } from "../../engines/engine.ts";
import type { Replay } from "../../engines/replay.ts";
import { worker } from "../worker/client.ts";

export interface EngineInfo extends About {
  /** They come with its code. */
  readonly replays?: readonly Replay[];
}

export const useEngines = create<readonly EngineInfo[]>(() => CATALOG);

const asked = new Set<string>();

/** Has the worker load these engines, to learn their replays. */
async function askForReplays(ids: readonly string[]): Promise<void> {
  const fresh = ids.filter((id) => !asked.has(id));
  if (fresh.length === 0) return;
  for (const id of fresh) asked.add(id);
  const reply = await worker.replays(fresh);
  if (reply.kind === "done")
    useEngines.setState(
      (engines) =>
        engines.map((engine) =>
          fresh.includes(engine.id) ? { ...engine, replays: reply.value[engine.id] } : engine,
        ),
      true,
    );
  else for (const id of fresh) asked.delete(id);
}

/** Every engine, with its replays once they have come. */
export function useEnginesWithReplays(): readonly EngineInfo[] {
  useEffect(() => void askForReplays(CATALOG.map(({ id }) => id)), []);
  return useEngines();
}

export function useEngine(id: string): EngineInfo | undefined {
  useEffect(() => void askForReplays([id]), [id]);
  return useEngines((engines) => engines.find((engine) => engine.id === id));
}
