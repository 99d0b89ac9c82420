import type { Replay } from "./replay.ts";

/** What goes wrong, and then the ticket. */
export function replayName({ id, title }: Pick<Replay, "id" | "title">): string {
  return `${title} (${id})`;
}
