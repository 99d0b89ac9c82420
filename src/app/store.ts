/** The scenario, its undo history and the user's place in it. Everything else is derived. */

import { create } from "zustand";
import type { Place } from "../io/scenario/scenario.ts";
import { bytesOf } from "../table/table.ts";
import type { SavedStep } from "../trace/saved-step.ts";
import type { Address } from "../values/errors.ts";
import { currentTime } from "../values/time.ts";
import type { NamedSheet, Sheet } from "./cells/sheet.ts";
import { FIRST_SCENARIO, FIRST_STEP, type Scenario } from "./scenario.ts";

/** What an edit replaced. Typing in the SQL is not here, because the editor has an undo of its own. */
type Change = Partial<Scenario>;

export interface FollowedRow {
  readonly table: string;
  readonly row: number;
}

export interface State {
  /** Counts the works opened in this tab. Whatever belongs to one work is dropped when it changes. */
  readonly workSerial: number;
  readonly scenario: Scenario;
  /** The table that the grid shows. */
  readonly sheetIndex: number;
  readonly pipeline: number;
  readonly batch: number;
  /** Undefined until the user moves, which shows the step that the engine is known for. */
  readonly step?: number;
  /** The second run's step, while two are compared. */
  readonly compareStep?: SavedStep;
  /** The table row that is marked wherever it goes. */
  readonly followed?: FollowedRow;
  /** Where a newly opened scenario wants the cursor. It is set until its first steps arrive. */
  readonly opening?: Pick<Place, "step">;
  readonly past: readonly Change[];
  readonly future: readonly Change[];
}

const MAX_UNDOS = 200;
/** Each edit of a large table leaves a whole old column behind. */
const MAX_UNDO_BYTES = 2 ** 29;

export const useStore = create<State>(() => ({
  workSerial: 0,
  scenario: FIRST_SCENARIO,
  sheetIndex: 0,
  pipeline: 0,
  batch: 0,
  opening: { step: FIRST_STEP },
  past: [],
  future: [],
}));

/** The clock stops when the SQL first reads it, and starts again once it no longer does. */
function withClock(scenario: Scenario): Scenario {
  const readsClock = /\bnow\s*\(|\bcurrent_(date|timestamp)\b/i.test(scenario.pasted?.text ?? scenario.sql);
  if (readsClock === (scenario.now !== undefined)) return scenario;
  return { ...scenario, now: readsClock ? currentTime() : undefined };
}

/** What a pasted part's SQL depends on, besides its text. */
function basisOf({ dialect, sheets }: Scenario): string {
  const tables = sheets.map(({ name, isMade, columns }) => [
    name,
    isMade,
    columns.map(({ column }) => column.name),
  ]);
  return JSON.stringify([dialect, tables]);
}

/** A pasted part that has lost its source map is worked out again before it runs. */
function changed(scenario: Scenario, change: Change): Scenario {
  const next = withClock({ ...scenario, ...change });
  const { pasted } = next;
  if (!pasted || change.pasted || basisOf(next) === basisOf(scenario)) return next;
  return { ...next, pasted: { ...pasted, sourceMap: undefined } };
}

export function update(change: Change): void {
  useStore.setState(({ scenario }) => ({ scenario: changed(scenario, change) }));
}

/** Starts afresh, with nothing to undo. `openWork` does this and keeps the work that it replaces. */
export function replaceScenario(
  scenario: Scenario,
  { pipeline = 0, batch = 0, step, compareStep }: Place,
): void {
  const index = typeof step === "number" ? step : undefined;
  useStore.setState(({ workSerial }) => ({
    workSerial: workSerial + 1,
    scenario: withClock(scenario),
    sheetIndex: 0,
    pipeline,
    batch,
    step: index,
    compareStep,
    followed: undefined,
    opening: { step },
    past: [],
    future: [],
  }));
}

export function onOtherWork(forget: () => void): () => void {
  return useStore.subscribe((state, previous) => {
    if (state.workSerial !== previous.workSerial) forget();
  });
}

/** The current values of what `change` would replace. */
function inverse(change: Change): Change {
  const { scenario } = useStore.getState();
  return Object.fromEntries(Object.keys(change).map((key) => [key, scenario[key as keyof Scenario]]));
}

/** The latest changes that fit in memory, and always the last one. */
function withinMemoryLimit(past: readonly Change[]): readonly Change[] {
  const counted = new Set<object>();
  let bytes = 0;
  const overflow = past.findLastIndex(({ sheets = [] }) => {
    for (const { column } of sheets.flatMap(({ columns }) => columns)) {
      if (!counted.has(column.values)) bytes += bytesOf(column);
      counted.add(column.values);
    }
    return bytes > MAX_UNDO_BYTES;
  });
  return past.slice(Math.min(overflow + 1, past.length - 1));
}

/** An update that can be undone. */
export function commit(change: Change): void {
  const { past, scenario } = useStore.getState();
  useStore.setState({
    scenario: changed(scenario, change),
    past: withinMemoryLimit([...past.slice(-MAX_UNDOS), inverse(change)]),
    future: [],
  });
}

export function activeSheet({ scenario: { sheets }, sheetIndex }: State = useStore.getState()): NamedSheet {
  return sheets[Math.min(sheetIndex, sheets.length - 1)];
}

export function showSheet(sheetIndex: number): void {
  useStore.setState({ sheetIndex });
}

export function editSheet(
  edit: (sheet: Sheet) => Sheet & { readonly name?: string },
  edited = activeSheet(),
): void {
  const { sheets } = useStore.getState().scenario;
  commit({
    sheets: sheets.map((sheet) =>
      sheet === edited ? { name: sheet.name, ...edit(sheet), isMade: undefined } : sheet,
    ),
  });
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const state = useStore.getState();
  const change = state[from].at(-1);
  if (!change) return;
  // What is undone must be seen to be.
  const edited = change.sheets?.findIndex((sheet) => !state.scenario.sheets.includes(sheet)) ?? -1;
  useStore.setState({
    scenario: changed(state.scenario, change),
    sheetIndex: edited < 0 ? state.sheetIndex : edited,
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], inverse(change)],
  });
}

export function undo(): void {
  travel("past", "future");
}

export function redo(): void {
  travel("future", "past");
}

export function goToStep(step: number): void {
  useStore.setState({ step });
}

export function goToStepPair([step, compareStep]: readonly [number, SavedStep]): void {
  useStore.setState({ step, compareStep });
}

export function goToBatch({ pipeline, batch }: Address): void {
  useStore.setState({ pipeline, batch });
}

/** Stays with the same rows. */
export function setBatchSize(batchSize: number): void {
  useStore.setState(({ scenario, batch }) => ({
    scenario: { ...scenario, batchSize },
    batch: Math.floor((batch * scenario.batchSize) / batchSize),
  }));
}

export function changeSettings(changes: Scenario["settings"]): void {
  update({ settings: { ...useStore.getState().scenario.settings, ...changes } });
}
