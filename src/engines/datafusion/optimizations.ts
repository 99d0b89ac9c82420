/** What DataFusion has added to CASE since release 50. With every switch off, that release's loop runs. */
import type { Setting } from "../engine.ts";

const DESCRIPTIONS = {
  earlyExit: ["early exit", "Stop as soon as every row has its value."],
  oneMerge: ["one merge", "Keep a shrinking remainder and merge once, instead of a zip per branch."],
  projection: ["projection", "Filter only the columns that the CASE reads."],
  fastPaths: ["fast paths", "Skip the loop for two branches, or for a single column."],
  lookupTable: ["lookup table", "Look the base up when every WHEN and THEN is a literal."],
} as const;

export type Optimization = keyof typeof DESCRIPTIONS;
export type Optimizations = Readonly<Record<Optimization, boolean>>;

export const OPTIMIZATIONS = Object.keys(DESCRIPTIONS) as Optimization[];

export function labelOf(optimization: Optimization): string {
  return DESCRIPTIONS[optimization][0];
}

export const SETTINGS: readonly Setting[] = OPTIMIZATIONS.map((id) => ({
  id,
  label: labelOf(id),
  choices: [
    { value: "on", summary: DESCRIPTIONS[id][1] },
    { value: "off", summary: "As in release 50." },
  ],
}));

export function optimizationsWhere(isOn: (id: Optimization) => boolean): Optimizations {
  return Object.fromEntries(OPTIMIZATIONS.map((id) => [id, isOn(id)])) as Optimizations;
}
