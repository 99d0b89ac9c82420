/** Where one table row is in each step: its own slots, and those of whatever it has become part of. */
import type { PlanView } from "../trace/plan-view.ts";
import type { Panel, SlotRow, Step } from "../trace/step.ts";
import { batchRowOf, slotCount } from "./window.ts";

/** For each of the plan's nodes that the row reaches, the rows of its output that come from it. */
export type Trail = ReadonlyMap<number, ReadonlySet<number>>;

/** The slots to mark, by their panel's id. */
export type Followed = ReadonlyMap<string, readonly number[]>;

/** Under this key are the row's numbers in the batch, for a picture that has no panels. */
export const IN_BATCH = "";

export function followedIn(
  { steps, plan }: { readonly steps: readonly Step[]; readonly plan: PlanView },
  index: number,
  trail: Trail,
): Followed {
  const step = steps[index];
  if (step.node === undefined) return new Map();
  const batch = rowsInBatch(steps, index, plan, trail);
  if (step.routing) return new Map([[IN_BATCH, [...(batch ?? [])]]]);
  return new Map(step.panels.map((panel) => [panel.id, slotsOf(panel, step, batch, plan, trail)]));
}

function slotsOf(
  panel: Panel,
  { node = -1, firstRow }: Step,
  batch: ReadonlySet<number> | undefined,
  plan: PlanView,
  trail: Trail,
): number[] {
  const { origins = {} } = panel;
  const among = (pairs: readonly SlotRow[] = [], rows?: ReadonlySet<number>) =>
    pairs.filter(([, row]) => rows?.has(row)).map(([slot]) => slot);
  const own = Array.from({ length: slotCount(panel) }, (_, slot) => slot).filter((slot) =>
    batch?.has(batchRowOf(panel, slot, firstRow) ?? -1),
  );
  const stored = trail.get(plan.nodes[node].inputs.at(-1) ?? -1);
  const others = [
    among(origins.batch, batch),
    among(origins.stored, stored),
    among(origins.output, trail.get(node)),
  ];
  return [...new Set([own, ...others].flat())];
}

/** The numbers that the row has in the step's batch. */
function rowsInBatch(
  steps: readonly Step[],
  index: number,
  plan: PlanView,
  trail: Trail,
): ReadonlySet<number> | undefined {
  const { rowsOf, node } = steps[index];
  if (rowsOf !== undefined) return isPastItsFilter(steps, index, plan, trail) ? undefined : trail.get(rowsOf);
  // A join checks its condition on the pairs that it has just listed.
  const listing = steps.slice(0, index).findLast((step) => step.node === node && step.rowsOf !== undefined);
  const pairs = listing?.panels.find(({ id }) => id === "pairs");
  return listing && pairs && new Set(slotsOf(pairs, listing, trail.get(listing.rowsOf ?? -1), plan, trail));
}

/** A dropped row keeps its slot in some engines, but it is no longer the row. */
function isPastItsFilter(steps: readonly Step[], index: number, plan: PlanView, trail: Trail): boolean {
  const { rowsOf, firstRow, pipeline } = steps[index];
  const last = steps.findLastIndex(
    (step) =>
      step.pipeline === pipeline &&
      step.rowsOf === rowsOf &&
      step.firstRow === firstRow &&
      step.node !== undefined &&
      plan.nodes[step.node].kind === "filter" &&
      trail.get(step.node)?.size === 0,
  );
  return last >= 0 && index > last;
}

/** The operator that drops the row, unless it reaches the result. */
export function dropperOf({ nodes }: PlanView, trail: Trail): number | undefined {
  if (trail.get(nodes.length - 1)?.size) return undefined;
  const ends = [...trail].filter(([, rows]) => rows.size === 0).map(([node]) => node);
  return ends.length > 0 ? Math.max(...ends) : undefined;
}
