/** What can be done to a scenario's list of tables. All of it can be undone. */
import { DEFAULT_TABLE, faultInNames, unusedName } from "../../table/names.ts";
import { addColumn, deleteRows, type Sheet } from "../cells/sheet.ts";
import { editInTurns } from "../long-edit.ts";
import { activeSheet, commit, editSheet, showSheet, useStore } from "../store.ts";

export function tableNames(): string[] {
  return useStore.getState().scenario.sheets.map(({ name }) => name);
}

/** Returns the name that it got. */
export function addTable(wanted: string, sheet: Sheet): string {
  const { sheets } = useStore.getState().scenario;
  const name = unusedName(wanted, tableNames());
  commit({ sheets: [...sheets, { name, ...sheet }] });
  showSheet(sheets.length);
  return name;
}

/** It is never called `t`, which would change the table that a query over `t` reads. */
export function addEmptyTable(): void {
  addTable(
    unusedName(DEFAULT_TABLE, [DEFAULT_TABLE, ...tableNames()]),
    addColumn({ columns: [], rowCount: 0 }),
  );
}

export function faultInRenaming(name: string): string | undefined {
  return faultInNames(
    useStore.getState().scenario.sheets.map((sheet) => (sheet === activeSheet() ? name : sheet.name)),
  );
}

export function renameTable(name: string): void {
  if (name !== activeSheet().name) editSheet((sheet) => ({ ...sheet, name }));
}

export function removeTable(): void {
  const { scenario, sheetIndex } = useStore.getState();
  commit({ sheets: scenario.sheets.filter((sheet) => sheet !== activeSheet()) });
  showSheet(Math.max(0, sheetIndex - 1));
}

/** Takes the rows out, and leaves the columns for the query to find. */
export function clearTable(): void {
  editInTurns((sheet) => deleteRows(sheet, 0, sheet.rowCount));
}
