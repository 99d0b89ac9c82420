import { create } from "zustand";
import type { ReadOptions } from "../../io/options.ts";
import { sheetOf } from "../sheet/sheet.ts";
import { commit, useStore } from "../store.ts";
import { worker } from "../worker/client.ts";
import type { Problem } from "../worker/protocol.ts";
import { starterQuery } from "./starter-query.ts";

export type FileStatus =
  | { readonly kind: "idle" }
  | { readonly kind: "reading"; readonly file: File }
  | { readonly kind: "opened"; readonly file: File; readonly rowCount: number; readonly columnCount: number }
  | {
      readonly kind: "failed";
      readonly file: File;
      readonly options: ReadOptions;
      readonly problem: Problem;
    };

export const useFileStatus = create<{ status: FileStatus }>(() => ({ status: { kind: "idle" } }));

/** With eight rows to a batch, a table this large would take long to run. */
const LARGE_TABLE_ROWS = 50_000;
const LARGE_BATCH_SIZE = 1024;

export function setFileStatus(status: FileStatus): void {
  useFileStatus.setState({ status });
}

/** Replaces the table, and the SQL too unless it fits the new columns. One undo brings both back. */
export async function openFile(file: File, options: ReadOptions = {}): Promise<void> {
  const reading: FileStatus = { kind: "reading", file };
  setFileStatus(reading);
  const reply = await worker.readFile(file, options);
  if (useFileStatus.getState().status !== reading || reply.kind === "cancelled") return;
  if (reply.kind === "failed") {
    setFileStatus({ kind: "failed", file, options, problem: reply.problem });
    return;
  }
  const table = reply.value;
  const { sql, dialect, batchSize } = useStore.getState().scenario;
  const schema = table.columns.map(({ name, type }) => ({ name, type }));
  const fits = await worker.fits(schema, sql, dialect);
  commit({
    sheet: sheetOf(table),
    ...(fits ? {} : { sql: starterQuery(table) }),
    batchSize: table.rowCount > LARGE_TABLE_ROWS ? Math.max(batchSize, LARGE_BATCH_SIZE) : batchSize,
  });
  useStore.setState({ batch: 0 });
  setFileStatus({ kind: "opened", file, rowCount: table.rowCount, columnCount: table.columns.length });
}
