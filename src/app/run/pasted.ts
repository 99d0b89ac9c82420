/** A scenario with pasted text runs one part of it. This works out that part's SQL and rows, and says where things are in the text. */

import { create } from "zustand";
import type { PartView, PastedView } from "../../analysis/pasted/page.ts";
import { type Anchor, offsetInSql, spanInText } from "../../analysis/pasted/source-map.ts";
import { namedTables } from "../../io/scenario/named-tables.ts";
import type { Pasted, Saved } from "../../io/scenario/scenario.ts";
import { withoutPasted } from "../../io/scenario/scenario.ts";
import { DEFAULT_TABLE } from "../../table/names.ts";
import type { Span } from "../../values/errors.ts";
import type { NamedSheet } from "../cells/sheet.ts";
import { sheetOf } from "../cells/sheet-of.ts";
import type { Scenario } from "../scenario.ts";
import { activeSheet, onOtherWork, showSheet, update, useStore } from "../store.ts";
import { withTables, worker } from "../worker/client.ts";
import type { PastedRequest } from "../worker/pasted-api.ts";
import type { Problem } from "../worker/protocol.ts";
import { shownText } from "./shown-text.ts";

/** What was last found, and in which text. It stays while the next is looked for. */
export const usePasted = create<{ readonly text?: string; readonly view?: PastedView }>(() => ({}));

onOtherWork(() => usePasted.setState({}, true));

export function shownSpan({ pasted }: Scenario, inSql: Span): Span {
  return pasted?.sourceMap ? spanInText(pasted.sourceMap, inSql) : inSql;
}

/** Undefined outside the part that runs. */
export function sqlOffset({ pasted }: Scenario, shown: number): number | undefined {
  return pasted ? pasted.sourceMap && offsetInSql(pasted.sourceMap, shown) : shown;
}

export function pastedRequestOf(scenario: Scenario, text = shownText(scenario)): PastedRequest {
  const { dialect, now, sheets } = scenario;
  return { text, dialect, now, own: sheets.filter(({ isMade }) => !isMade).map(({ name }) => name) };
}

export async function findView(
  scenario: Scenario,
  pasted: Pasted,
): Promise<PastedView | Problem | undefined> {
  const { text, kind, start } = pasted;
  const reply = await withTables(scenario.sheets, () =>
    worker.viewPasted(pastedRequestOf(scenario), { kind, start }),
  );
  if (useStore.getState().scenario.pasted !== pasted || reply.kind === "cancelled") return undefined;
  usePasted.setState({ text, view: reply.kind === "done" ? reply.value : undefined });
  return reply.kind === "done" ? reply.value : reply.problem;
}

/** Gives the scenario its part's SQL and rows, which makes it run. Otherwise it returns why the part cannot. */
export async function settle(scenario: Scenario, pasted: Pasted): Promise<Problem | undefined> {
  const view = await findView(scenario, pasted);
  if (!view || useStore.getState().scenario !== scenario) return undefined;
  const chosen = "chosen" in view ? view.chosen : ({ kind: "fails", problem: view } as const);
  if (chosen.kind === "fails") {
    if (scenario.sql === "") return chosen.problem;
    // No tool may go on answering about the part that ran before.
    update({ sql: "" });
  } else if ("parts" in view) {
    update(partOf(pasted.text, view, chosen, scenario.sheets));
    showOneOf(chosen.tables.map(({ name }) => name));
  }
  return undefined;
}

function showOneOf(names: readonly string[]): void {
  if (names.includes(activeSheet().name)) return;
  const index = useStore.getState().scenario.sheets.findIndex(({ name }) => name === names[0]);
  showSheet(Math.max(0, index));
}

/** The user's own tables stay, whether or not the part reads them. */
export function partOf(
  text: string,
  { parts, index }: PastedView,
  { sql, sourceMap, tables }: PartView & { readonly kind: "runs" },
  before: readonly NamedSheet[],
): Pick<Scenario, "sql" | "pasted" | "sheets"> {
  const made = tables.flatMap(({ name, table }) => (table ? { name, ...sheetOf(table), isMade: true } : []));
  const sheets = [...made, ...before.filter(({ isMade }) => !isMade)];
  const { kind, span } = parts[index];
  return {
    sql,
    pasted: { text, kind, start: span.start, sourceMap },
    sheets: sheets.length > 0 ? sheets : [NO_TABLE],
  };
}

export const NO_TABLE: NamedSheet = { name: DEFAULT_TABLE, columns: [], rowCount: 0, isMade: true };

export function pickPart({ kind, start }: Anchor): void {
  const { pasted } = useStore.getState().scenario;
  if (!pasted || (pasted.kind === kind && pasted.start === start)) return;
  // Another part is another query, which opens on a step of its own.
  useStore.setState({ pipeline: 0, batch: 0, step: undefined, opening: {} });
  update({ pasted: { text: pasted.text, kind, start } });
}

/** The parts are looked for only under the editor, so a lesson or a presentation may have no view. */
export function partAlone(saved: Saved): Saved {
  const chosen = usePasted.getState().view?.chosen;
  const reads = chosen?.kind === "runs" ? chosen.tables.map(({ name }) => name) : namedTables(saved.scenario);
  return withoutPasted(saved, reads);
}
