/** Motion is plain data too: for each thing that moves, where it is at some moments between 0 and 1. */
import type { Box, SceneSlot } from "../scene.ts";

/** `x` and `y` count from where the thing lies when at rest. */
export interface Pose {
  readonly at: number;
  readonly x: number;
  readonly y: number;
  readonly opacity: number;
}

/** Something that neither scene has, and that is drawn only on the way between them. */
export type Ghost = Box &
  (
    | ({ readonly kind: "value" } & Pick<
        SceneSlot,
        "text" | "mark" | "tone" | "fontSize" | "isFollowed" | "isStacked"
      >)
    | { readonly kind: "card" | "heading"; readonly text: string }
  );

export interface Track {
  /** The id of a panel, a strip or a slot of the scene that is arrived at, or else a ghost. */
  readonly subject: string | Ghost;
  /** They begin at 0 and end at 1. */
  readonly poses: readonly Pose[];
}

export const ARROWS_ID = "arrows";

/** What a pose leaves unsaid is as at rest. The first is held from the start, and the last until the end. */
export function track(subject: Track["subject"], ...moments: (Partial<Pose> & Pick<Pose, "at">)[]): Track {
  const poses = moments.map((moment) => ({ x: 0, y: 0, opacity: 1, ...moment }));
  return { subject, poses: [{ ...poses[0], at: 0 }, ...poses, { ...poses[poses.length - 1], at: 1 }] };
}

export function reversed({ subject, poses }: Track): Track {
  return { subject, poses: poses.map((pose) => ({ ...pose, at: 1 - pose.at })).toReversed() };
}

export function shifted({ subject, poses }: Track, dy: number): Track {
  return { subject, poses: poses.map((pose) => ({ ...pose, y: pose.y + dy })) };
}
