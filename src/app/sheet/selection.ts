/** The grid's selected cells, and the text being typed into the active one. */

import { useMemo } from "react";
import { create } from "zustand";
import { LIMITS } from "../../values/limits.ts";
import { cellAt, type Sheet } from "../cells/sheet.ts";
import { enterCells, type Position, type Range, rangeOf, typedForm } from "../cells/typing.ts";
import { editInTurns } from "../long-edit.ts";
import { activeSheet } from "../store.ts";

export interface Draft {
  readonly text: string;
  /** Typing over a cell leaves the arrow keys to move on. Opening it gives them to the caret. */
  readonly mode: "replace" | "open";
}

interface Selection {
  readonly active: Position;
  /** The range's other corner. */
  readonly corner: Position;
  readonly draft?: Draft;
  /** The active cell is below this sheet's last row, in one that typing will add. Any other sheet ends that. */
  readonly pastEndOf?: Sheet;
}

const ORIGIN: Position = { row: 0, column: 0 };
const useRaw = create<Selection>(() => ({ active: ORIGIN, corner: ORIGIN }));

/** Rows and columns can vanish from under the selection. */
function within({ rowCount, columns }: Sheet, position: Position): Position {
  const row = Math.max(0, Math.min(position.row, rowCount - 1));
  const column = Math.max(0, Math.min(position.column, columns.length - 1));
  return row === position.row && column === position.column ? position : { row, column };
}

interface Resolved extends Omit<Selection, "pastEndOf"> {
  readonly range: Range;
  readonly isOnNewRow: boolean;
}

function resolve(sheet: Sheet, { active, corner, draft, pastEndOf }: Selection): Resolved {
  const isOnNewRow = pastEndOf === sheet || (sheet.rowCount === 0 && sheet.columns.length > 0);
  const [first, second] =
    pastEndOf === sheet ? [active, active] : [within(sheet, active), within(sheet, corner)];
  return { active: first, corner: second, draft, range: rangeOf(first, second), isOnNewRow };
}

export function useSelection(sheet: Sheet): Resolved {
  const raw = useRaw();
  return useMemo(() => resolve(sheet, raw), [sheet, raw]);
}

export function getSelection(): Resolved {
  return resolve(activeSheet(), useRaw.getState());
}

/** Whether the selection covers cells that exist. */
export function hasCells(sheet: Sheet = activeSheet(), { isOnNewRow } = getSelection()): boolean {
  return sheet.columns.length > 0 && !isOnNewRow;
}

export function select(position: Position, extend = false): void {
  const inside = { ...within(activeSheet(), position) };
  useRaw.setState({ ...(extend ? {} : { active: inside }), corner: inside, pastEndOf: undefined });
}

/** Like `select`, but it can reach the row below the last. That is added only once something is typed in it. */
export function selectOrStartRow(position: Position): void {
  const sheet = activeSheet();
  select(position);
  if (position.row < sheet.rowCount || sheet.rowCount >= LIMITS.rows || sheet.columns.length === 0) return;
  const active = { ...within(sheet, position), row: sheet.rowCount };
  useRaw.setState({ active, corner: active, pastEndOf: sheet });
}

export function focusGrid(): void {
  document.querySelector<HTMLElement>(".cell-input")?.focus({ preventScroll: true });
}

export function setDraft(draft: Draft | undefined): void {
  useRaw.setState({ draft });
}

function activeText(): string | null {
  const { row, column } = getSelection().active;
  return typedForm(cellAt(activeSheet().columns[column], row));
}

export function beginEdit(): void {
  if (activeSheet().columns.length > 0) setDraft({ text: activeText() ?? "", mode: "open" });
}

export function finishEdit(): void {
  const { draft, active } = getSelection();
  if (!draft) return;
  setDraft(undefined);
  // Opening a NULL and leaving it must not turn it into the empty string.
  if (activeSheet().columns.length === 0 || (draft.mode === "open" && draft.text === (activeText() ?? "")))
    return;
  editInTurns((sheet) => enterCells(sheet, active, [draft.text]));
}
