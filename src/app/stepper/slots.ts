/** Which slots of a step's strips fit on screen, and how wide each is drawn. */
import { isStrip, type Panel, type Step, type Strip } from "../../trace/step.ts";

export interface SlotLayout {
  readonly labelWidth: number;
  readonly cellWidth: number;
  /** How many slots fit. */
  readonly visible: number;
  /** The length of the step's longest strip. */
  readonly total: number;
}

const PANEL_PADDING = 26;
const CHARACTER = 8.2;
/** Its margin, border and padding. */
const SLOT_PADDING = 11;
const CELL = { narrowest: 38, readable: 62, usual: 70, widest: 190 };
const SAMPLED_SLOTS = 32;

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

function longest(lengths: readonly number[]): number {
  return lengths.reduce((a, b) => Math.max(a, b), 0);
}

function textLength({ kind, cells }: Strip): number {
  return kind === "values" ? longest(cells.slice(0, SAMPLED_SLOTS).map((cell) => cell?.length ?? 3)) : 1;
}

function labelLength({ label, sharedWith }: Strip): number {
  return label.length + (sharedWith ? sharedWith.length + 3 : 0);
}

/** The strips that have a slot per row. */
export function rowStrips(panel: Panel): Strip[] {
  return panel.lines.filter(isStrip).filter(({ isDense }) => !isDense);
}

export function layOut(step: Step, width: number): SlotLayout {
  const strips = step.panels.flatMap(rowStrips);
  const total = longest(strips.map(({ cells }) => cells.length));
  const labelNeeds = longest(strips.map(labelLength)) * 7.3 + 12;
  const labelWidth = clamp(labelNeeds, width < 600 ? 92 : 132, width * (total > 1 ? 0.26 : 0.6));
  const room = width - PANEL_PADDING - labelWidth;

  const wanted = clamp(
    longest(strips.map(textLength)) * CHARACTER + SLOT_PADDING,
    CELL.narrowest,
    CELL.widest,
  );
  // Compact batches are drawn at the width of a full one, so that shrinking can be seen.
  const even = room / Math.max(total, 8);
  const fitsAll = room / total >= Math.min(wanted, CELL.readable);
  const cellWidth = fitsAll
    ? Math.min(room / total, Math.max(wanted, Math.min(even, CELL.usual)))
    : Math.min(wanted, 2 * CELL.readable);
  return { labelWidth, cellWidth, visible: Math.max(1, Math.floor(room / cellWidth + 1e-6)), total };
}

export function slotCount(panel: Panel): number {
  return longest(rowStrips(panel).map(({ cells }) => cells.length));
}

/** How far into the batch a slot lies, which for a compacted panel is further than its number. */
export function placeOf(panel: Panel, slot: number, firstRow: number): number {
  return panel.rows?.length && !panel.rowsLabel ? panel.rows[slot] - firstRow : slot;
}

/** How many of the batch's rows the step's panels reach over. */
export function extentOf(step: Step, firstRow: number): number {
  const ends = step.panels.map((panel) => placeOf(panel, slotCount(panel) - 1, firstRow) + 1 || 0);
  return Math.max(longest(ends), longest(step.panels.map(slotCount)));
}

/** The panel's slots in view. A compacted panel starts at the same table row as the others. */
export function slotsInView(panel: Panel, start: number, firstRow: number, visible: number): number[] {
  const count = slotCount(panel);
  const byRow =
    panel.rows?.length && !panel.rowsLabel ? panel.rows.findIndex((row) => row >= firstRow + start) : start;
  const from = clamp(byRow < 0 ? count : byRow, 0, Math.max(0, count - visible));
  return Array.from({ length: Math.min(visible, count - from) }, (_, offset) => from + offset);
}
