/** What an exported step shows in each slot. */
import { isStrip, MARK, type Panel, type Step, type Strip } from "../../trace/step.ts";

/** The steps of one batch, and the table row in its slot 0. */
export interface Steps {
  readonly steps: readonly Step[];
  readonly firstRow: number;
  /** The real bugs that are switched on. */
  readonly replay?: readonly string[];
}

export function replayWarning(replay: readonly string[]): string {
  return `A real bug is switched on: ${replay.join(", ")}.`;
}

export function slotText({ kind, cells, marks, isText, hidesSkipped }: Strip, slot: number): string {
  const cell = cells[slot];
  const isVisited = marks[slot] !== MARK.skipped && marks[slot] !== MARK.stale;
  if (kind === "mask") return cell ? "●" : "";
  if (kind === "truth") return isVisited ? (cell?.[0].toUpperCase() ?? "?") : "–";
  if (marks[slot] === MARK.skipped && hidesSkipped) return "";
  return cell === "" && isText ? "''" : (cell ?? "NULL");
}

export interface SlotWindow {
  readonly slots: readonly number[];
  readonly total: number;
  readonly label: string;
  /** Each slot's row. Empty where the panel is not numbered. */
  readonly numbers: readonly number[];
}

/** At most `most` of a panel's slots, from the one that holds the batch's row `start`. */
export function slotWindow(panel: Panel, firstRow: number, start: number, most: number): SlotWindow {
  const total = Math.max(0, ...panel.lines.filter(isStrip).map(({ cells }) => cells.length));
  const isCompact = Boolean(panel.rows?.length) && !panel.rowsLabel;
  const wanted = isCompact ? (panel.rows ?? []).filter((row) => row < firstRow + start).length : start;
  const from = Math.max(0, Math.min(wanted, total - most));
  const slots = Array.from({ length: Math.min(most, total) }, (_, offset) => from + offset);
  const numbers = panel.rows?.length === 0 ? [] : slots.map((slot) => panel.rows?.[slot] ?? firstRow + slot);
  const isMoved = numbers.some((row, place) => row !== firstRow + slots[place]);
  return { slots, total, numbers, label: panel.rowsLabel ?? (isMoved ? "from row" : "row") };
}
