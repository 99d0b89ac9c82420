/** The scenario, its undo history and the user's place in it. Everything else is derived. */
import { create } from "zustand";
import { FIRST_SCENARIO, type Scenario } from "./scenario.ts";
import type { Sheet } from "./sheet/sheet.ts";

/** What an edit replaced. Typing in the SQL is not here, because the editor has an undo of its own. */
type Change = Partial<Scenario>;

export interface State {
  readonly scenario: Scenario;
  readonly batch: number;
  /** Undefined until the user moves, which shows the step that the engine is known for. */
  readonly step?: number;
  readonly past: readonly Change[];
  readonly future: readonly Change[];
}

const MOST_UNDOS = 200;

export const useStore = create<State>(() => ({ scenario: FIRST_SCENARIO, batch: 0, past: [], future: [] }));

export function update(change: Change): void {
  useStore.setState(({ scenario }) => ({ scenario: { ...scenario, ...change } }));
}

/** The current values of what `change` would replace. */
function inverse(change: Change): Change {
  const { scenario } = useStore.getState();
  return Object.fromEntries(Object.keys(change).map((key) => [key, scenario[key as keyof Scenario]]));
}

/** An update that can be undone. */
export function commit(change: Change): void {
  const { past, scenario } = useStore.getState();
  useStore.setState({
    scenario: { ...scenario, ...change },
    past: [...past.slice(-MOST_UNDOS), inverse(change)],
    future: [],
  });
}

export function editSheet(edit: (sheet: Sheet) => Sheet): void {
  commit({ sheet: edit(useStore.getState().scenario.sheet) });
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const state = useStore.getState();
  const change = state[from].at(-1);
  if (!change) return;
  useStore.setState({
    scenario: { ...state.scenario, ...change },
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

export function goToBatch(batch: number): void {
  useStore.setState({ batch });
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
