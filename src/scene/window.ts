/** Which of a step's slots are in view. Those that the step or the user cares about always are. */
import { isStrip, MARK, type Panel, type Step, type Strip } from "../trace/step.ts";

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function longest(lengths: readonly number[]): number {
  return lengths.reduce((a, b) => Math.max(a, b), 0);
}

/** The strips that have a slot per row. */
export function rowStrips(panel: Panel): Strip[] {
  return panel.lines.filter(isStrip).filter(({ isDense }) => !isDense);
}

export function slotCount(panel: Panel): number {
  return longest(rowStrips(panel).map(({ cells }) => cells.length));
}

/** The batch's row in a slot. Undefined if the slot stands for something else, such as a group or a scalar. */
export function batchRowOf(panel: Panel, slot: number, firstRow: number): number | undefined {
  if (panel.fromRows || panel.rowsLabel) return panel.fromRows?.[slot];
  return panel.rows ? panel.rows[slot] : firstRow + slot;
}

export function holdsBatchRows(panel: Panel): boolean {
  return slotCount(panel) > 0 && batchRowOf(panel, 0, 0) !== undefined;
}

/** The slots that hold these rows of the batch, in the order of the rows. */
export function slotsOfRows(panel: Panel, rows: readonly number[], firstRow: number): number[] {
  const count = holdsBatchRows(panel) ? slotCount(panel) : 0;
  const numbers = panel.fromRows ?? panel.rows;
  const slots = rows.map((row) => (numbers ? numbers.indexOf(row) : row - firstRow));
  return slots.filter((slot) => slot >= 0 && slot < count);
}

/** How far into the batch a slot lies, which for a compacted panel is further than its number. */
export function placeOf(panel: Panel, slot: number, firstRow: number): number {
  const row = batchRowOf(panel, slot, firstRow);
  return row === undefined ? slot : row - firstRow;
}

/** How many of the batch's rows the step's panels reach over. */
export function extentOf({ panels, firstRow }: Pick<Step, "panels" | "firstRow">): number {
  const ends = panels.map((panel) => placeOf(panel, slotCount(panel) - 1, firstRow) + 1 || 0);
  return Math.max(longest(ends), longest(panels.map(slotCount)));
}

/** The panel's first slot at or after a place, so that a compacted panel starts at the same row as the others. */
export function slotAtPlace(panel: Panel, place: number, firstRow: number): number {
  const numbers = holdsBatchRows(panel) ? (panel.fromRows ?? panel.rows) : undefined;
  const slot = numbers ? numbers.findIndex((row) => row >= firstRow + place) : place;
  return slot < 0 ? slotCount(panel) : slot;
}

/**
 * `visible` of `count` slots: those from `start`, unless that leaves out one that is wanted. Wanted slots
 * that lie too far apart are shown without those between them. If they are too many, the first win.
 */
export function slotsInView(
  count: number,
  visible: number,
  start: number,
  wanted: readonly number[],
): number[] {
  const size = Math.min(count, visible);
  const kept = new Set([...new Set(wanted)].slice(0, size));
  const [first, last] = [Math.min(...kept), Math.max(...kept)];
  const asked = clamp(start, 0, count - size);
  const isShown = first >= asked && last < asked + size;
  const centred = last - first < size ? Math.ceil((first + last + 1 - size) / 2) : first;
  const from = isShown ? asked : clamp(centred, 0, count - size);
  for (let slot = from; kept.size < size; slot++) kept.add(slot);
  return [...kept].sort((a, b) => a - b);
}

/** The rows of the batch that a step speaks of. */
export function namedRows({
  row,
  notice,
  sentence = [],
}: Partial<Pick<Step, "row" | "notice" | "sentence">>): number[] {
  return [row ?? [], notice?.row ?? [], sentence.flatMap(({ rows = [] }) => rows)].flat();
}

export function touchedSlots(panel: Panel): number[] {
  return [MARK.written, MARK.missed, MARK.read].flatMap((wanted) =>
    rowStrips(panel).flatMap(({ marks }) =>
      [...marks].flatMap((mark, slot) => (mark === wanted ? [slot] : [])),
    ),
  );
}

export function touchedRows({ panels, firstRow }: Pick<Step, "panels" | "firstRow">): number[] {
  return panels.flatMap((panel) =>
    touchedSlots(panel).flatMap((slot) => batchRowOf(panel, slot, firstRow) ?? []),
  );
}

export interface Pointer {
  readonly from: Panel;
  readonly source: number;
  readonly to: Panel;
  readonly target: number;
}

/** The pointers from one panel into another. The misses come first, since a step speaks of them. */
export function pointersOf({ panels, flows = [] }: Pick<Step, "panels" | "flows">): Pointer[] {
  const panelOf = (id: string) => panels.find((panel) => rowStrips(panel).some((strip) => strip.id === id));
  return ["miss", "pointer"]
    .flatMap((kind) => flows.filter((flow) => flow.kind === kind))
    .flatMap((flow) => {
      const [from, to] = [flow.from, flow.to].map(panelOf);
      if (!from || !to || from === to) return [];
      return flow.pairs.map(([source, target]) => ({ from, source, to, target }));
    });
}

export interface Numbering {
  readonly label: string;
  readonly columns: readonly NumberedColumn[];
}

interface NumberedColumn {
  readonly number: number;
  /** The slot, where it is not the row and the engine speaks of it. */
  readonly slot?: number;
  /** The batch's row that the column holds, if it holds one. */
  readonly row?: number;
  /** Slots are left out just before it. */
  readonly isAfterGap: boolean;
  readonly isFollowed: boolean;
}

export function numberingOf(
  panel: Panel,
  slots: readonly number[],
  firstRow: number,
  followed: readonly number[] = [],
): Numbering | undefined {
  if (slots.length === 0 || panel.rows?.length === 0) return undefined;
  const columns = slots.map((slot, place) => ({
    number: panel.rows?.[slot] ?? firstRow + slot,
    slot: !panel.rows && firstRow > 0 ? slot : undefined,
    row: batchRowOf(panel, slot, firstRow),
    isAfterGap: place > 0 && slot > slots[place - 1] + 1,
    isFollowed: followed.includes(slot),
  }));
  const isMoved = columns.some(({ number }, place) => number !== firstRow + slots[place]);
  return { label: panel.rowsLabel ?? (isMoved ? "from row" : "row"), columns };
}
