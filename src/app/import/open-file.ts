import { DIALECTS } from "../../dialects/index.ts";
import type { Pasted, Saved } from "../../io/scenario/scenario.ts";
import { DEFAULT_TABLE, faultInNames, unusedName } from "../../table/names.ts";
import type { Table } from "../../table/table.ts";
import { plural } from "../../values/wording.ts";
import { sheetOf, sheetsOf } from "../cells/sheet-of.ts";
import { sizeOf } from "../scenario.ts";
import { addTable, tableNames } from "../sheet/tables.ts";
import { setBatchSize, update, useStore } from "../store.ts";
import { helpWith, messageOf, notify } from "../ui/notices.ts";
import { checkSwitches } from "../work/check-switches.ts";
import { openWorkInstead } from "../work/work.ts";
import { worker } from "../worker/client.ts";
import { starterQuery } from "./starter-query.ts";

/** With eight rows to a batch, a table this large would take long to run. */
const LARGE_TABLE_ROWS = 50_000;
const LARGE_BATCH_SIZE = 1024;

/**
 * Opens it as new work. The engine and its switches stay, and so does the SQL if it fits the new columns.
 * A replayed bug does not: it would give wrong answers about the user's own data.
 */
export async function openTable(table: Table, title: string, name = DEFAULT_TABLE): Promise<void> {
  const { sql, dialect, pasted, sheets } = useStore.getState().scenario;
  const wanted = sheets.flatMap(({ columns }) => columns.map(({ column }) => column.name.toLowerCase()));
  if (pasted && table.columns.some((column) => wanted.includes(column.name.toLowerCase()))) {
    openTables({ [name]: table }, "", title, { ...pasted, sourceMap: undefined });
    return;
  }
  const fields = table.columns.map((column) => ({ name: column.name, type: column.type }));
  const fits = await worker.fits(fields, sql, dialect);
  openTables(
    { [name]: table },
    fits.kind === "done" && fits.value ? sql : starterQuery(table, name, DIALECTS[dialect].rules),
    title,
  );
}

export function openTables(
  tables: Readonly<Record<string, Table>>,
  sql: string,
  title: string,
  pasted?: Pasted,
): void {
  const { lesson: _, lessonStep: __, ...current } = useStore.getState().scenario;
  const scenario = {
    ...current,
    tab: "query" as const,
    sheets: sheetsOf(tables),
    replay: [],
    compare: current.compare && { ...current.compare, replay: [] },
    sql,
    pasted,
    batchSize: batchSizeFor(Object.values(tables)),
  };
  openSaved({ scenario }, title);
}

function batchSizeFor(tables: readonly Table[]): number {
  const isLarge = tables.some(({ rowCount }) => rowCount > LARGE_TABLE_ROWS);
  return Math.max(useStore.getState().scenario.batchSize, isLarge ? LARGE_BATCH_SIZE : 1);
}

/** Puts it beside the tables that are open. */
export function addImported(table: Table, wanted: string): void {
  const fault = faultInNames([...tableNames(), unusedName(wanted, tableNames())]);
  if (fault) {
    notify("file", { tone: "error", text: `It was not added: ${fault}.` });
    return;
  }
  setBatchSize(batchSizeFor([table]));
  update({ tab: "query" });
  const name = addTable(wanted, sheetOf(table));
  notify("file", { tone: "info", text: `Added the table \`${name}\`: ${plural(table.rowCount, "row")}.` });
}

export function openScenarioFile(saved: Saved, name: string): void {
  checkSwitches(saved.scenario).then(
    () => openSaved(saved, name),
    (error) =>
      notify("file", {
        tone: "error",
        text: `${name} cannot be opened: ${messageOf(error)}.`,
        help: helpWith("scenario", error),
      }),
  );
}

function openSaved(saved: Saved, name: string): void {
  const text = `Opened ${name}: ${sizeOf(saved.scenario)}.`;
  openWorkInstead({ ...saved, title: saved.title ?? name }, text, { isKept: true });
}
