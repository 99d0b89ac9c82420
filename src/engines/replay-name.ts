import type { Replay } from "./replay.ts";

type Named = Pick<Replay, "id" | "title">;

/** What goes wrong, and then the ticket. */
export function replayName({ id, title }: Named): string {
  return `${title} (${id})`;
}

export function replayNames(ids: readonly string[], known: readonly Named[]): string[] {
  return ids.map((id) => {
    const replay = known.find((each) => each.id === id);
    return replay ? replayName(replay) : id;
  });
}
