/** Shapes at one moment of their motion. It does for a film what the Web Animations API does for the page. */
import bezier from "bezier-easing";
import { EASING } from "../../scene/motion/timing.ts";
import type { Pose, Track } from "../../scene/motion/track.ts";
import { drawGhost } from "./draw-scene.ts";
import type { Shape } from "./shapes.ts";

type Offset = Omit<Pose, "at">;

const AT_REST: Offset = { x: 0, y: 0, opacity: 1 };
const ease = bezier(...EASING);

function poseAt({ poses }: Track, time: number): Offset {
  const next = poses.findIndex(({ at }) => at > time);
  if (next < 0) return poses[poses.length - 1];
  const [from, to] = [poses[next - 1], poses[next]];
  const share = ease((time - from.at) / (to.at - from.at));
  const between = (key: keyof Offset) => from[key] + share * (to[key] - from[key]);
  return { x: between("x"), y: between("y"), opacity: between("opacity") };
}

/** `time` runs from 0 to 1, when the ghosts are gone and all else is at rest. */
export function posed(shapes: readonly Shape[], tracks: readonly Track[], time: number): readonly Shape[] {
  if (time >= 1) return shapes;
  const offsets = new Map<string | undefined, Offset>();
  const ghosts: Shape[] = [];
  for (const track of tracks) {
    const { subject } = track;
    const { x, y, opacity } = poseAt(track, time);
    if (typeof subject === "string") {
      // One track may move a thing while another fades it.
      const other = offsets.get(subject) ?? AT_REST;
      offsets.set(subject, { x: x + other.x, y: y + other.y, opacity: opacity * other.opacity });
    } else ghosts.push({ kind: "group", x, y, opacity, scale: 1, shapes: drawGhost(subject) });
  }
  const move = (shape: Shape): Shape =>
    shape.kind === "group" ? { ...shape, ...offsets.get(shape.id), shapes: shape.shapes.map(move) } : shape;
  return [...shapes.map(move), ...ghosts];
}
