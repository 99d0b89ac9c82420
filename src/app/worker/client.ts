import { wrap } from "comlink";
import type { Column } from "../../table/table.ts";
import type { WorkerApi } from "./worker.ts";

export const worker = wrap<WorkerApi>(
  new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
);

let sent = new Map<Column, number>();
let lastKey = 0;

/** Gives the worker this table, copying only the columns that changed. */
export function sendTable(columns: readonly Column[]): void {
  const keys = new Map(columns.map((column) => [column, sent.get(column) ?? ++lastKey]));
  void worker.setTable([...keys].map(([column, key]) => [key, sent.has(column) ? undefined : column]));
  sent = keys;
}
