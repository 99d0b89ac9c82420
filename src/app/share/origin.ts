import { replayNames } from "../../engines/replay-name.ts";
import { LAB_REPLAYS } from "../../lab/replays.ts";
import { useEngines } from "../run/engines.ts";
import type { Origin } from "../ui/on-screen.ts";

/** The names of the real bugs that are on. */
export function replayOf(origin: Origin): readonly string[] {
  const bugs = [...LAB_REPLAYS, ...useEngines.getState().flatMap(({ replays = [] }) => replays)];
  return replayNames(origin.kind === "lab" ? origin.replay : origin.scenario.replay, bugs);
}

export function sourceOf(origin: Origin): { readonly text: string; readonly language: string } {
  return origin.kind === "lab"
    ? { text: origin.lab.script, language: "" }
    : { text: origin.scenario.sql, language: "sql" };
}
