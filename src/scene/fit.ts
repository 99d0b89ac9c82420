/** How wide slots are drawn. A value is set smaller, or on two lines, before it is cut, and fewer slots are shown before that. */
import type { Panel, Strip } from "../trace/step.ts";
import { FONT_SIZE, type Grid, SLOT_GAP } from "./scene.ts";
import { lookOf, type SlotLook } from "./slot.ts";
import { monoWidth } from "./text.ts";
import { clamp, longest, rowStrips, slotCount } from "./window.ts";

const SMALLEST_FONT = 10;
/** A slot's gap and border, and a pixel on each side of its text. */
const SLOT_FRAME = SLOT_GAP + 4;
const SLOT_PADDING = 6;
const PITCH = { tiny: 22, narrowest: 30, usual: 70 };
/** Beyond this many slots nobody expects to see them all, so they need not be squeezed. */
const FEW_SLOTS = 16;
/** A longer value is not worth widening every slot for. */
const MAX_STRUCK_LENGTH = 6;
const LABELS = { share: 0.26, shareOfOne: 0.6, usual: 132, narrow: 76 };
const NARROW_WIDTH = 600;

export interface Fit {
  /** From one slot's left edge to the next one's. */
  readonly pitch: number;
  readonly visible: number;
}

function lookWidth({ text, tone }: SlotLook): number {
  return monoWidth(text, tone === "null" ? FONT_SIZE.null : FONT_SIZE.slot);
}

const TIMESTAMP = /^\d{4}-\d\d-\d\d \d\d:\d\d:[\d.]+$/;

/** A timestamp may have its time under its date. */
function narrowestWidth(look: SlotLook): number {
  const lines = TIMESTAMP.test(look.text) ? look.text.split(" ") : [look.text];
  return longest(lines.map((text) => lookWidth({ ...look, text })));
}

function struckWidth({ struck }: SlotLook): number {
  return struck ? monoWidth(`${struck} `, FONT_SIZE.struck) : 0;
}

/** The widest of a strip's values at the usual size: at its narrowest, and beside the value that it replaced. */
interface Widths {
  readonly alone: number;
  readonly withStruck: number;
}

const knownWidths = new WeakMap<Strip, Widths>();

function widthsOf(strip: Strip): Widths {
  const known = knownWidths.get(strip);
  if (known) return known;
  let [alone, withStruck] = [0, 0];
  for (const [slot, cell] of strip.kind === "values" ? strip.cells.entries() : []) {
    const old = strip.before?.[slot] ?? "";
    // Only a long value can be the widest, and most are not.
    if (
      ((cell ?? "NULL").length * (strip.isText ? 2 : 1) + old.length + 1) * monoWidth("0", FONT_SIZE.slot) <=
      alone
    )
      continue;
    const look = lookOf(strip, slot);
    alone = Math.max(alone, narrowestWidth(look));
    if (old.length <= MAX_STRUCK_LENGTH)
      withStruck = Math.max(withStruck, lookWidth(look) + struckWidth(look));
  }
  const widths = { alone, withStruck: Math.max(alone, withStruck) };
  knownWidths.set(strip, widths);
  return widths;
}

/** The pitch below which a value this wide would be cut. */
function tightPitch(width: number): number {
  return (width * SMALLEST_FONT) / FONT_SIZE.slot + SLOT_FRAME;
}

/** A later batch has its slots' own numbers beside those of its rows. */
function numbersWidth(panel: Panel, firstRow: number): number {
  const last = slotCount(panel) - 1;
  const slot = !panel.rows && firstRow > 0 ? monoWidth(`[${last}]`, FONT_SIZE.bracket) : 0;
  return (
    monoWidth(String(panel.rows ? longest(panel.rows) : firstRow + last), FONT_SIZE.label) + slot + SLOT_FRAME
  );
}

/** Panels that are fitted together have their slots in line. */
export function fitSlots(panels: readonly Panel[], firstRow: number, room: number): Fit {
  const total = Math.max(1, longest(panels.map(slotCount)));
  const widths = panels.flatMap(rowStrips).map(widthsOf);
  const widest = longest(widths.map(({ alone }) => alone));
  const numbers = longest(panels.map((panel) => numbersWidth(panel, firstRow)));
  // A hash table is worth seeing whole, and its cells are short.
  const least = panels.every(({ rowsLabel }) => rowsLabel) ? PITCH.tiny : PITCH.narrowest;
  const tight = Math.max(least, numbers, tightPitch(widest));
  const roomy = Math.max(
    tight,
    longest(widths.map(({ withStruck }) => withStruck)) + SLOT_FRAME + SLOT_PADDING,
  );
  if (total * tight <= room) {
    // Compact batches are drawn at the width of a full one, so that shrinking can be seen.
    const even = Math.min(room / Math.max(total, 8), PITCH.usual);
    return { pitch: Math.min(room / total, Math.max(roomy, even)), visible: total };
  }
  const wanted = total <= FEW_SLOTS ? tight : Math.max(tight, Math.min(roomy, room / 8), PITCH.narrowest + 8);
  const visible = clamp(Math.floor(room / wanted), 1, total);
  return { pitch: room / visible, visible };
}

export function labelWidth(label: string, sharedWith?: string): number {
  return monoWidth(sharedWith ? `${label}   ${sharedWith}` : label, FONT_SIZE.label) + 2;
}

/** The labels give way if that brings every slot into view. One that has no room goes above its strip. */
export function labelColumn(panels: readonly Panel[], firstRow: number, width: number): number {
  const labels = panels.flatMap(rowStrips).map(({ label, sharedWith }) => labelWidth(label, sharedWith) + 10);
  const isNarrow = width < NARROW_WIDTH;
  const most = width * (longest(panels.map(slotCount)) > 1 ? LABELS.share : LABELS.shareOfOne);
  const usual = clamp(Math.min(longest(labels), most), isNarrow ? LABELS.narrow : LABELS.usual, width);
  const ofBatch = panels.filter(({ rowsLabel }) => !rowsLabel);
  const ruling = longest(ofBatch.map(slotCount)) > 0 ? ofBatch : panels;
  const total = longest(ruling.map(slotCount));
  const showsAll = (left: number) => fitSlots(ruling, firstRow, width - left).visible >= total;
  return [usual, LABELS.narrow, 0].find(showsAll) ?? (isNarrow ? LABELS.narrow : usual);
}

/** One size for all of a strip's values, if the usual one is too large. */
export function squeezedFont(looks: readonly SlotLook[], { pitch }: Grid): number | undefined {
  const scale = (pitch - SLOT_FRAME + 0.01) / longest(looks.map(lookWidth));
  return scale >= 1 ? undefined : Math.max(SMALLEST_FONT, Math.floor(2 * FONT_SIZE.slot * scale) / 2);
}

/** What there is room for in a slot. The old value goes first, since the slot's description has it too. */
export function fitLook(look: SlotLook, { pitch }: Grid, fontSize?: number) {
  const room = pitch - SLOT_FRAME + 0.01;
  const size = look.tone === "null" ? Math.min(FONT_SIZE.null, fontSize ?? Infinity) : fontSize;
  const width = monoWidth(look.text, size ?? FONT_SIZE.slot);
  const shrunk = look.tone === "null" && width > room ? (room / width) * (size ?? 0) : size;
  const isTooWide = monoWidth(look.text, shrunk ?? FONT_SIZE.slot) > room + 0.01;
  const isStacked = isTooWide && tightPitch(narrowestWidth(look)) <= pitch + 0.01;
  return {
    ...look,
    fontSize: shrunk,
    struck: width + struckWidth(look) <= room ? look.struck : undefined,
    isStacked,
    isCut: isTooWide && !isStacked,
  };
}

/** A buffer's bytes or bits go on as many lines as they need, at most sixteen to a line. */
export function fitDense(strip: Strip, room: number): Fit {
  const tight = Math.max(PITCH.tiny - 6, tightPitch(widthsOf(strip).alone));
  const visible = [16, 8, 4].find((count) => count * tight <= room) ?? 2;
  return { pitch: Math.min(Math.max(34, tight), room / visible), visible };
}
