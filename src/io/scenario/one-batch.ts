import { storeValues } from "../../table/build.ts";
import { isDistinct } from "../../table/dictionary.ts";
import { storedReader } from "../../table/vector.ts";
import type { Saved, SavedColumn, SavedSheet } from "./scenario.ts";

export function sliceSheet(sheet: SavedSheet, start: number, length: number): SavedSheet {
  const rowCount = Math.max(0, Math.min(length, sheet.rowCount - start));
  const columns = sheet.columns.map((column) => {
    // A repeating column reads the table's row 0 in every batch, so that row must come along.
    const rowOf = (slot: number) => (slot === 0 && column.column.isRepeating ? 0 : start + slot);
    return takeRows(
      column,
      Array.from({ length: rowCount }, (_, slot) => rowOf(slot)),
    );
  });
  return { ...sheet, columns, rowCount };
}

export interface TableBatch {
  readonly table: string;
  readonly batch: number;
}

export function hasSeveralBatches({ scenario: { sheets, batchSize } }: Saved, table: string): boolean {
  return sheets.some(({ name, rowCount }) => name === table && rowCount > batchSize);
}

/** The scenario with only one batch of a table's rows, which then is batch 0. */
export function oneBatch(saved: Saved, { table, batch }: TableBatch): Saved {
  const { batchSize } = saved.scenario;
  const sheets = saved.scenario.sheets.map((sheet) =>
    sheet.name === table ? sliceSheet(sheet, batch * batchSize, batchSize) : sheet,
  );
  return { ...saved, batch: 0, scenario: { ...saved.scenario, sheets } };
}

function takeRows({ column, noNulls, bad, underNull }: SavedColumn, rows: readonly number[]): SavedColumn {
  const encoding = isDistinct(column.dictionary) ? "dictionary" : "flat";
  const { values, dictionary } = storeValues(column.type, rows.map(storedReader(column)), encoding);
  const marks = Uint8Array.from(rows, (row) => column.isNull?.[row] ?? 0);
  const isNull = marks.includes(1) ? marks : null;
  const bySlot = (texts?: ReadonlyMap<number, string>) =>
    new Map(
      rows.flatMap((row, slot) => (texts?.has(row) ? [[slot, texts.get(row) as string] as const] : [])),
    );
  return {
    column: { ...column, values, dictionary, isNull },
    // The flag keeps its value even if the NULLs were all in other batches, since engines branch on it.
    noNulls: column.noNulls === !isNull ? noNulls : column.noNulls,
    bad: bySlot(bad),
    underNull: bySlot(underNull),
  };
}
