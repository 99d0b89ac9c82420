import type { Origin } from "../ui/on-screen.ts";

export function replayOf(origin: Origin): readonly string[] {
  return origin.kind === "lab" ? origin.replay : origin.scenario.replay;
}

export function sourceOf(origin: Origin): { readonly text: string; readonly language: string } {
  return origin.kind === "lab"
    ? { text: origin.lab.script, language: "" }
    : { text: origin.scenario.sql, language: "sql" };
}
