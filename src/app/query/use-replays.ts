import { useEngine } from "../run/engines.ts";
import { useStore } from "../store.ts";

/** The bugs that are switched on in the chosen engine. Whatever tells of a right run may contradict a run with one. */
export function useActiveReplays() {
  const { engine, replay } = useStore((state) => state.scenario);
  return useEngine(engine)?.replays?.filter(({ id }) => replay.includes(id)) ?? [];
}
