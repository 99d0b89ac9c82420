/** The ways from SQL that has no table to a scenario that runs. None of them loses what was open. */

import { decodeFile, EncodingError } from "../../io/decode-text.ts";
import { LIMITS, SQL_TOO_LONG } from "../../values/limits.ts";
import { currentTime } from "../../values/time.ts";
import { sheetOf, sheetsOf } from "../cells/sheet-of.ts";
import { NO_TABLE, partAlone, partOf, pastedRequestOf, usePasted } from "../run/pasted.ts";
import { editShownText, shownText } from "../run/shown-text.ts";
import { PASTED_BATCH_SIZE, type Scenario } from "../scenario.ts";
import { commit, showSheet, useStore } from "../store.ts";
import { type Help, messageOf, notify } from "../ui/notices.ts";
import { currentSaved, openWorkInstead } from "../work/work.ts";
import { withTables, worker } from "../worker/client.ts";
import type { Reply } from "../worker/protocol.ts";

function refuse(what: string, why: string, kind?: Help["kind"]): undefined {
  notify("file", { tone: "error", text: `${what}: ${why}.`, help: { subject: "pasted", kind } });
}

/** The worker's answer about the open scenario. A failure is shown in a banner that starts with `what`. */
async function ask<T>(what: string, call: (scenario: Scenario) => Promise<Reply<T>>): Promise<T | undefined> {
  const { scenario } = useStore.getState();
  const reply = await withTables(scenario.sheets, () => call(scenario));
  if (reply.kind === "failed") return refuse(what, reply.problem.message, reply.problem.kind);
  return reply.kind === "done" ? reply.value : undefined;
}

/** The engine and its switches stay. A replayed bug does not: it would give wrong answers about the user's own SQL. */
function openBeside(content: Partial<Scenario>, title: string | undefined, notice: string): void {
  const { engine, settings, batchSize, dialect, sql, sheets, now } = useStore.getState().scenario;
  const scenario = {
    tab: "query" as const,
    engine,
    settings,
    batchSize: Math.max(batchSize, PASTED_BATCH_SIZE),
    dialect,
    now,
    sql,
    sheets,
    replay: [],
  };
  openWorkInstead({ title, scenario: { ...scenario, ...content } }, notice, { isKept: true });
}

/** Opens any SQL as new work, on its first part that runs. */
export async function openSql(given: string, title = "Pasted SQL"): Promise<void> {
  const refusal = `${title} cannot be opened`;
  if (given.length > LIMITS.sqlLength) return refuse(refusal, SQL_TOO_LONG, "limit");
  // The editor counts one character for a line break.
  const text = given.replace(/\r\n?/g, "\n");
  const now = currentTime();
  const { sheets } = useStore.getState().scenario;
  // Rows that were edited for one pasted text have nothing to do with the next.
  const opened = await ask(refusal, (scenario) =>
    worker.openPasted({ ...pastedRequestOf(scenario, text), now, ...(scenario.pasted && { own: [] }) }),
  );
  if (!opened) return;

  const { dialect, view } = opened;
  const { chosen, parts, index } = view;
  const { kind = "case", span } = parts[index] ?? {};
  const isRead = ({ name }: { name: string }) =>
    chosen.kind === "runs" && chosen.tables.some((table) => table.name === name && table.origin === "own");
  const content =
    chosen.kind === "runs"
      ? partOf(text, view, chosen, sheets.filter(isRead))
      : { sql: "", sheets: [NO_TABLE], pasted: { text, kind, start: span?.start ?? 0 } };
  openBeside({ ...content, dialect, now }, title, `${title} opened as new work.`);
  // Otherwise the panel would have the same part prepared again.
  if (chosen.kind === "runs") usePasted.setState({ text, view });
}

export async function openSqlFile(file: File): Promise<void> {
  try {
    if (file.size > 4 * LIMITS.sqlLength)
      return refuse(`${file.name} cannot be opened`, SQL_TOO_LONG, "limit");
    await openSql(decodeFile(new Uint8Array(await file.arrayBuffer())), file.name);
  } catch (error) {
    const why = error instanceof EncodingError ? `${error.finding}; save it as UTF-8` : messageOf(error);
    refuse(`${file.name} cannot be opened`, why);
  }
}

/** For text that was pasted over the whole of the editor's. A query on the open tables is only an edit. */
export async function pasteOver(text: string): Promise<void> {
  const { scenario } = useStore.getState();
  const mayBeEdit = !scenario.pasted && text.length <= LIMITS.sqlLength;
  const isEdit =
    mayBeEdit &&
    (await ask("It cannot be read", () => worker.isMeantForOwnTables(pastedRequestOf(scenario, text))));
  if (isEdit) editShownText(text.replace(/\r\n?/g, "\n"));
  else await openSql(text);
}

export async function makeRows(): Promise<void> {
  const { scenario } = useStore.getState();
  if (scenario.pasted) {
    const { text, kind, start } = scenario.pasted;
    openBeside(
      { sheets: [NO_TABLE], pasted: { text, kind, start } },
      currentSaved().title,
      "These rows were made for it.",
    );
    return;
  }
  const made = await ask("No rows were made", () => worker.makeTables(pastedRequestOf(scenario)));
  if (!made) return openSql(shownText(scenario));
  openBeside(
    { sheets: sheetsOf(made.tables) },
    undefined,
    `These rows were made for the query. ${made.remark ?? ""}`,
  );
}

/** Gives the user's tables the columns that a part reads and they lack, with made values. It can be undone. */
export async function addMissingColumns(part = 0): Promise<void> {
  const { sheets } = useStore.getState().scenario;
  const missing = await ask("Nothing was added", (scenario) =>
    worker.missingColumns(pastedRequestOf(scenario), part),
  );
  if (!missing || useStore.getState().scenario.sheets !== sheets) return;
  const added = sheetsOf(missing);
  if (added.length === 0) return refuse("Nothing was added", "no table that it reads could have that column");
  const widened = sheets.map((sheet) => {
    const more = Object.hasOwn(missing, sheet.name) ? sheetOf(missing[sheet.name]).columns : [];
    return more.length > 0 ? { ...sheet, columns: [...sheet.columns, ...more] } : sheet;
  });
  const all = [...widened, ...added.filter(({ name }) => !sheets.some((sheet) => sheet.name === name))];
  commit({ sheets: all });
  showSheet(all.findIndex(({ name }) => name === added[0].name));
}

export function openPartAlone(): void {
  openWorkInstead(partAlone(currentSaved()), "This is a copy of the part alone.", { isKept: true });
}
