/** A scan starts as the table that the user knows, and each column lifts out of it to lie down as a vector. */
import { MARK } from "../../trace/step.ts";
import { type PlacedSlot, placedSlots, type Scene } from "../scene.ts";
import { type Ghost, type Track, track } from "./track.ts";
import { valueGhost } from "./travel.ts";

const MAX_ROWS = 10;
const INSET = 10;
const HEADING = 22;
/** The table is seen whole until the first column lifts, and the last has lifted by `last`. */
export const LIFTS = { first: 0.2, last: 0.6, length: 0.34 };

/** A strip's slots, for each strip that is a column of the table, as far as a table has room for. */
function columnsOf(scene: Scene): PlacedSlot[][] {
  const columns = new Map<object, PlacedSlot[]>();
  for (const slot of placedSlots(scene.blocks)) {
    const { kind, hidesSkipped, isDense } = slot.strip;
    if (kind === "bits" || kind === "mask" || hidesSkipped || isDense) continue;
    columns.set(slot.strip, [...(columns.get(slot.strip) ?? []), slot]);
  }
  return [...columns.values()]
    .filter(([{ width }], index) => (index + 1) * width <= scene.width - 2 * INSET)
    .map((slots) => slots.slice(0, MAX_ROWS));
}

export function lift(scene: Scene): Track[] {
  const columns = columnsOf(scene);
  if (columns.length === 0) return [];
  const [{ x: firstX, width, height }] = columns[0];
  const size = {
    width: columns.length * width + 2 * INSET,
    height: HEADING + columns[0].length * height + 2 * INSET,
  };
  const card: Ghost = {
    kind: "card",
    text: "",
    x: Math.max(0, Math.min(firstX, scene.width - size.width)),
    y: 0,
    ...size,
  };
  const isPanelEach =
    new Set(columns.map(([{ strip }]) => strip.label)).size < columns.length || columns.length === 1;

  const tracks = columns.flatMap((slots, column) => {
    const leaves = LIFTS.first + ((LIFTS.last - LIFTS.first) * column) / Math.max(1, columns.length - 1);
    const arrives = leaves + LIFTS.length;
    const x = card.x + INSET + column * width;
    const [{ panel, strip }] = slots;
    const text = isPanelEach && strip.label.endsWith("[]") ? panel.title : strip.label;
    const heading: Ghost = { kind: "heading", text, x, y: INSET, width, height: HEADING };
    const cells = slots.flatMap((slot, row) => {
      const inTable = { x: x - slot.x, y: INSET + HEADING + row * height - slot.y };
      const mark = slot.look.mark === MARK.stale ? MARK.stale : MARK.read;
      return [
        track(
          valueGhost({ ...slot, look: { ...slot.look, mark } }),
          { at: leaves, ...inTable },
          { at: arrives },
          { at: arrives + 0.05, opacity: 0 },
        ),
        track(slot.look.id, { at: arrives, opacity: 0 }, { at: arrives }),
      ];
    });
    return [track(heading, { at: leaves }, { at: leaves + 0.1, opacity: 0 }), ...cells];
  });
  return [track(card, { at: LIFTS.last }, { at: LIFTS.last + 0.15, opacity: 0 }), ...tracks];
}
