/** The grid's selected cells, and the text being typed into the active one. */
import { useMemo } from "react";
import { create } from "zustand";
import { editSheet, useStore } from "../store.ts";
import { cellAt, type Sheet, setCells } from "./sheet.ts";
import { type Position, type Range, rangeOf, typedCell, typedForm } from "./typing.ts";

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
}

const ORIGIN: Position = { row: 0, column: 0 };
const useRaw = create<Selection>(() => ({ active: ORIGIN, corner: ORIGIN }));

/** Rows and columns can vanish from under the selection. */
function within({ rowCount, columns }: Sheet, position: Position): Position {
  const row = Math.max(0, Math.min(position.row, rowCount - 1));
  const column = Math.max(0, Math.min(position.column, columns.length - 1));
  return row === position.row && column === position.column ? position : { row, column };
}

function resolve(sheet: Sheet, { active, corner, draft }: Selection): Selection & { readonly range: Range } {
  const [first, second] = [within(sheet, active), within(sheet, corner)];
  return { active: first, corner: second, draft, range: rangeOf(first, second) };
}

function currentSheet(): Sheet {
  return useStore.getState().scenario.sheet;
}

export function useSelection(sheet: Sheet): ReturnType<typeof resolve> {
  const raw = useRaw();
  return useMemo(() => resolve(sheet, raw), [sheet, raw]);
}

export function getSelection(): ReturnType<typeof resolve> {
  return resolve(currentSheet(), useRaw.getState());
}

export function hasCells({ rowCount, columns }: Sheet = currentSheet()): boolean {
  return rowCount > 0 && columns.length > 0;
}

export function select(position: Position, extend = false): void {
  const inside = { ...within(currentSheet(), position) };
  useRaw.setState(extend ? { corner: inside } : { active: inside, corner: inside });
}

export function focusGrid(): void {
  document.querySelector<HTMLElement>(".cell-input")?.focus({ preventScroll: true });
}

export function setDraft(draft: Draft | undefined): void {
  useRaw.setState({ draft });
}

function activeText(): string | null {
  const { row, column } = getSelection().active;
  return typedForm(cellAt(currentSheet().columns[column], row));
}

export function beginEdit(): void {
  if (hasCells()) setDraft({ text: activeText() ?? "", mode: "open" });
}

export function finishEdit(): void {
  const { draft, active } = getSelection();
  if (!draft) return;
  setDraft(undefined);
  // Opening a NULL and leaving it must not turn it into the empty string.
  if (!hasCells() || (draft.mode === "open" && draft.text === (activeText() ?? ""))) return;
  editSheet((sheet) =>
    setCells(sheet, active.column, active.row, [
      typedCell(draft.text, sheet.columns[active.column].column.type),
    ]),
  );
}
