/** What a fix would change. */
import type { Expr } from "../../sql/expression.ts";
import type { Table } from "../../table/table.ts";
import { textRows } from "../../table/text.ts";
import { formatValue } from "../../values/text-form.ts";
import { shorten } from "../../values/wording.ts";
import { outcomeOf, outcomeText, type RowRun } from "../row-run.ts";
import type { Stretch } from "../stretch.ts";

export interface RowChange {
  readonly row: number;
  /** "dropped", "kept", "fails", "missing", or the value or the result row that changes. */
  readonly before: string;
  readonly after: string;
}

interface StretchRuns {
  readonly stretch: Stretch;
  readonly runs: readonly RowRun[];
}

function fate({ error, droppedBy }: RowRun): string {
  if (error) return "fails";
  return droppedBy ? "dropped" : "kept";
}

/** The same rows, through a stretch and through its fixed version. */
export function changedRows(old: StretchRuns, fixed: StretchRuns): RowChange[] {
  const [oldOutputs, newOutputs] = [old, fixed].map(({ stretch }) =>
    stretch.clauses.flatMap(({ kind, expr }) => (kind === "filter" ? [] : expr)),
  );
  const textOf = (expr: Expr, { values }: RowRun) =>
    values.has(expr) ? formatValue(values.get(expr) ?? null, expr.type) : undefined;
  const shown = (expr: Expr, run: RowRun) => shorten(outcomeText(outcomeOf(expr, run)), 30);

  return fixed.runs.slice(0, old.runs.length).flatMap((after) => {
    const { row } = after;
    const before = old.runs[row];
    if (fate(before) !== fate(after)) return { row, before: fate(before), after: fate(after) };
    const changed = oldOutputs
      .slice(0, newOutputs.length)
      .findIndex((expr, index) => textOf(expr, before) !== textOf(newOutputs[index], after));
    return changed < 0
      ? []
      : { row, before: shown(oldOutputs[changed], before), after: shown(newOutputs[changed], after) };
  });
}

/** The rows that only one of two results has, in any order. One that goes and one that comes make a pair. */
export function changedResult(old: Table, fixed: Table): RowChange[] {
  const [before, after] = [old, fixed].map((table) =>
    textRows(table).map((cells) => cells.map((cell) => cell ?? "NULL").join(", ")),
  );
  const [gone, come] = [unmatched(before, after), unmatched(after, before)];
  const shown = (rows: readonly string[], row: number | undefined) =>
    row === undefined ? "missing" : shorten(rows[row], 40);
  return Array.from({ length: Math.max(gone.length, come.length) }, (_, index) => ({
    row: come[index] ?? gone[index],
    before: shown(before, gone[index]),
    after: shown(after, come[index]),
  }));
}

function unmatched(rows: readonly string[], others: readonly string[]): number[] {
  const counts = new Map<string, number>();
  for (const row of others) counts.set(row, (counts.get(row) ?? 0) + 1);
  return [...rows.keys()].filter((index) => {
    const left = counts.get(rows[index]) ?? 0;
    counts.set(rows[index], left - 1);
    return left <= 0;
  });
}
