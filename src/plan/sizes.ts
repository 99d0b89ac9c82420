/** Guesses at how many rows each node gives, from nothing but the tables' row counts. */

import { conjunctsOf } from "../sql/expression.ts";
import type { Statement } from "../sql/query.ts";
import { memoized } from "../values/memoized.ts";
import { inputsOf, type PlanNode } from "./nodes.ts";

/** The share of its rows that any condition or grouping is guessed to keep. */
const KEPT = 0.25;
/** Conditions on one table are seldom independent, so no more than these count. */
const MAX_CONDITIONS = 3;
/** Below this many rows, a rewrite that only saves time saves too little to be worth a less familiar plan. */
export const MANY_ROWS = 1000;

export interface Size {
  /** The rows that it is guessed to give. */
  readonly rows: number;
  /** The rows of its largest table, before any filter. */
  readonly stored: number;
}

export type Sizer = (node: PlanNode) => Size;

export function sizerOf({ tables }: Statement): Sizer {
  const size: Sizer = memoized((node) => {
    if (node.kind === "scan") {
      const { rowCount } = tables[node.table].table;
      return { rows: rowCount, stored: rowCount };
    }
    if (node.kind === "reuse") return size(node.source);
    if (node.kind === "aggregate" && node.keys.length === 0) return { rows: 1, stored: 1 };
    const inputs = (node.kind === "join" && node.result ? [node.left] : inputsOf(node)).map(size);
    const largest = inputs.reduce((most, input) => (input.stored > most.stored ? input : most));
    return {
      rows: rowsOf(
        node,
        largest.rows,
        inputs.filter((input) => input !== largest),
      ),
      stored: largest.stored,
    };
  });
  return size;
}

function rowsOf(node: PlanNode, rows: number, others: readonly Size[]): number {
  switch (node.kind) {
    case "filter":
      return rows * KEPT ** Math.min(conjunctsOf(node.condition).length, MAX_CONDITIONS);
    case "aggregate":
      return rows * KEPT;
    case "limit":
      return node.per.length === 0 ? Math.min(rows, node.count) : rows;
    case "join":
      // Each row is taken to refer to one of the smaller table, and to go if that one was filtered out.
      if (node.type === "inner")
        return others.reduce((kept, other) => (kept * other.rows) / Math.max(1, other.stored), rows);
      return Math.max(rows, ...others.map((other) => other.rows));
    default:
      return others.reduce((total, other) => total + other.rows, rows);
  }
}
