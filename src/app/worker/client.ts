/** The page's end of the worker. The page holds the work, so a worker that dies is simply replaced. */

import { type Remote, transfer } from "comlink";
import type { SavedSheet } from "../../io/scenario/scenario.ts";
import { buffersOf, copyColumn } from "../../table/in-turns.ts";
import type { Column } from "../../table/table.ts";
import type { Execution } from "../../values/execution.ts";
import { update } from "../store.ts";
import { notify } from "../ui/notices.ts";
import { Line } from "./line.ts";
import { connect, type Methods, remoteOf } from "./thread.ts";
import type { WorkerApi } from "./worker.ts";

/** If this many workers die in a row, the work itself is the likely cause. */
const MAX_CRASHES = 3;
const CRASH_WINDOW_MS = 30_000;

let sent = new Map<Column, number>();
let current: readonly SavedSheet[] = [];
let lastKey = 0;
let crashTimes: number[] = [];

let thread = start();

/** A large table takes many frames to copy, and the calls that are made meanwhile must find it there. */
const line = new Line(() => {
  thread.stop();
  onDeath();
});

export const worker = remoteOf<WorkerApi>((method, args) => {
  const methods = thread.api as unknown as Methods;
  return line.call(() => methods[method](...args));
});

function start() {
  return connect<WorkerApi>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }), onDeath);
}

function onDeath(): void {
  crashTimes = [...crashTimes.filter((time) => Date.now() - time < CRASH_WINDOW_MS), Date.now()];
  if (crashTimes.length < MAX_CRASHES) {
    restart();
    notify("worker", { tone: "info", text: "The engine stopped and was restarted. Your work is intact." });
    return;
  }
  notify("worker", {
    tone: "error",
    text: "The engine keeps stopping, perhaps for lack of memory. Your work is intact.",
    action: { label: "Restart it", run: restart },
  });
}

function restart(): void {
  notify("worker", undefined);
  sent = new Map();
  thread = start();
  sendTables(current);
  // A new scenario object runs again.
  update({});
}

/** Gives the worker these tables, copying only the columns that changed. */
export function sendTables(sheets: readonly SavedSheet[]): void {
  const columns = sheets.flatMap((sheet) => sheet.columns.map(({ column }) => column));
  const keys = new Map(columns.map((column) => [column, sent.get(column) ?? ++lastKey]));
  const unsent = columns.filter((column) => !sent.has(column));
  line.work(upload(thread.api, sheets, keys, unsent));
  sent = keys;
  current = sheets;
}

function* upload(
  api: Remote<WorkerApi>,
  sheets: readonly SavedSheet[],
  keys: ReadonlyMap<Column, number>,
  unsent: readonly Column[],
): Execution<void> {
  const copies = new Map<Column, Column>();
  for (const column of unsent) copies.set(column, yield* copyColumn(column));
  const updates = sheets.map(({ name, columns }) => ({
    name,
    columns: columns.map(({ column }) => [keys.get(column) as number, copies.get(column)] as const),
  }));
  void api.setTables(transfer(updates, buffersOf([...copies.values()])));
}

/** Makes a call on other tables than the current ones. The worker takes hold of its tables as a call arrives. */
export function withTables<T>(sheets: readonly SavedSheet[], call: () => T): T {
  const usual = current;
  if (sheets === usual) return call();
  sendTables(sheets);
  const reply = call();
  sendTables(usual);
  return reply;
}
