/** The values that a step moves or combines go from the slots that it reads to those that it writes. */
import { MARK } from "../../trace/step.ts";
import { type PlacedSlot, placedSlots, type Scene } from "../scene.ts";
import type { Period } from "./settle.ts";
import { type Ghost, type Track, track } from "./track.ts";
import { type SceneTurn, type Trip, tripsIn } from "./trips.ts";

/** More than this at once is a blur. */
const MAX_TRIPS = 48;
/** The share of the period over which trips set out, one slot after another as the loop visits them. */
const STAGGER = 0.4;
const FADE = 0.06;

export function valueGhost({ x, y, width, height, look }: PlacedSlot): Ghost {
  const { text, mark, tone, fontSize, isFollowed, isStacked } = look;
  return { kind: "value", x, y, width, height, text, mark, tone, fontSize, isFollowed, isStacked };
}

/** `ghosts` fly, and each of the `arrivals` is a written slot that stays empty until its value has come. */
export function travel(
  scene: Scene,
  turns: readonly SceneTurn[],
  [start, end]: Period,
): { ghosts: Track[]; arrivals: Track[] } {
  const slots = placedSlots(scene.blocks);
  const shown = tripsIn(scene, turns).slice(0, MAX_TRIPS);
  const orderOf = ({ turn, to }: Trip) => turn ?? to.look.slot;
  const orders = [...new Set(shown.map(orderOf))].sort((a, b) => a - b);
  const periodOf = (trip: Trip): Period => {
    const delay = (STAGGER * orders.indexOf(orderOf(trip))) / Math.max(1, orders.length - 1);
    return [start + delay * (end - start), end - FADE - (STAGGER - delay) * (end - start)];
  };

  const ghosts = shown.map((trip) => {
    const { from, to } = trip;
    const [leaves, arrives] = periodOf(trip);
    const there = {
      x: to.x + (to.width - from.width) / 2 - from.x,
      y: to.y + (to.height - from.height) / 2 - from.y,
    };
    return track(
      valueGhost(from),
      { at: leaves, opacity: 0 },
      { at: leaves },
      { at: arrives, ...there },
      { at: arrives + FADE, ...there, opacity: 0 },
    );
  });
  const sources = new Set(shown.filter(({ from, to }) => from.look !== to.look).map(({ from }) => from.look));
  const arrivals = slots.flatMap((slot) => {
    const awaited = shown.filter(({ to }) => to.look.mark === MARK.written && dependsOn(slot, to));
    if (awaited.length === 0 || sources.has(slot.look)) return [];
    const arrives = Math.max(...awaited.map((trip) => periodOf(trip)[1]));
    return track(slot.look.id, { at: arrives - FADE, opacity: 0 }, { at: arrives + FADE / 2 });
  });
  return { ghosts, arrivals };
}

/** A value's null bit, and what its row reads as, must not give it away before it has come. */
function dependsOn({ look, strip, panel, y }: PlacedSlot, target: PlacedSlot): boolean {
  if (panel !== target.panel || look.slot !== target.look.slot) return false;
  return (
    look.mark === MARK.written || (y > target.y && strip.hidesSkipped === true && look.mark === MARK.idle)
  );
}
