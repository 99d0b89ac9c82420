/** What an engine decided about each row, noted as it decides. Nothing is evaluated here. */

import type { Pass } from "../../plan/pass.ts";
import type { Case, Expr } from "../../sql/expression.ts";
import { type Rows, rowAt, type Vector, valueReader } from "../../table/vector.ts";
import { equal } from "../../values/compare.ts";
import type { Value } from "../../values/types.ts";
import { type Fork, forksOf, keyOf } from "./forks.ts";

/** An engine that only selects the TRUE rows does not know which of the others are UNKNOWN. */
export type Verdict = "true" | "unknown" | "not true";

type TableRow = (slot: number) => number;

export function verdictOf(value: Value): Verdict {
  return value === true ? "true" : value === null ? "unknown" : "not true";
}

/** For one pass over one batch. */
export class RoutingLog {
  readonly forks: readonly Fork[];
  /** The steps of the pass end here. It is unset if the pass failed. */
  endStep?: number;
  /** By test, and then by a row's distance from `firstRow`. For a simple CASE's base, `unknown` is NULL. */
  private readonly verdicts = new Map<string, Verdict[]>();
  private readonly entries = new Map<string, boolean[]>();
  /** For each WHEN of a simple CASE, and for its base: the base's latest value. */
  private readonly bases = new Map<string, { readonly key: string; value: Value }>();

  constructor(
    pass: Pass,
    readonly firstStep: number,
    private readonly firstRow: number,
    /** Absent for the row engine, which does not know in advance how many rows will come. */
    private readonly rowCount = 0,
  ) {
    this.forks = forksOf(pass);
    for (const fork of this.forks) {
      const base = fork.kind === "case" ? fork.expr.base : undefined;
      const watched = [...fork.tests, base ?? fork.expr].map(keyOf);
      for (const key of watched) this.verdicts.set(key, []);
      if (fork.kind === "case") this.entries.set(keyOf(fork.expr), []);
      const latest = base && { key: keyOf(base), value: null };
      for (const key of watched) if (latest) this.bases.set(key, latest);
    }
  }

  /** These rows come to a CASE. */
  entered(expr: Case, rows: Rows, tableRow: TableRow): void {
    const entries = this.entries.get(keyOf(expr));
    for (let at = 0; entries && at < rows.count; at++)
      entries[tableRow(rowAt(rows, at)) - this.firstRow] = true;
  }

  computed(expr: Expr, values: Vector, rows: Rows, tableRow: TableRow): void {
    const verdicts = this.verdicts.get(keyOf(expr));
    if (!verdicts) return;
    const read = valueReader(values);
    for (let at = 0; at < rows.count; at++) {
      const slot = rowAt(rows, at);
      verdicts[tableRow(slot) - this.firstRow] = verdictOf(read(slot));
    }
  }

  /** Of the rows that it was given, a test passed these. */
  selected(test: Expr, given: Rows, passed: Rows, tableRow: TableRow): void {
    const verdicts = this.verdicts.get(keyOf(test));
    if (!verdicts) return;
    for (let at = 0; at < given.count; at++) {
      const index = tableRow(rowAt(given, at)) - this.firstRow;
      // The operands of a rewritten BETWEEN have its span, and one of them being UNKNOWN settles nothing.
      if (verdicts[index] !== "unknown" || test.kind === "logical") verdicts[index] = "not true";
    }
    for (let at = 0; at < passed.count; at++) verdicts[tableRow(rowAt(passed, at)) - this.firstRow] = "true";
  }

  computedOne(expr: Expr, value: Value, row: number): void {
    const verdicts = this.verdicts.get(keyOf(expr));
    if (verdicts) verdicts[row - this.firstRow] = verdictOf(value);
    const entries = expr.kind === "case" && this.entries.get(keyOf(expr));
    if (entries) entries[row - this.firstRow] = true;
  }

  /** As `computedOne`, where a simple CASE's WHEN gives a value that is still to be compared with the base. */
  interpreted(expr: Expr, value: Value, row: number): void {
    const base = this.bases.get(keyOf(expr));
    if (base?.key === keyOf(expr)) base.value = value;
    const isCompared = base && base.key !== keyOf(expr) && value !== null && base.value !== null;
    this.computedOne(expr, isCompared ? equal(base.value as NonNullable<Value>, value) : value, row);
  }

  /** A table of a simple CASE's literal WHENs gave this one for the row, or none. */
  lookedUp({ branches }: Case, found: Expr | undefined, row: number): void {
    for (const { when } of branches) {
      this.computedOne(when, when === found, row);
      if (when === found) return;
    }
  }

  /** Undefined if the engine never tested the row. */
  verdictsOf(expr: Expr): (row: number) => Verdict | undefined {
    const verdicts = this.verdicts.get(keyOf(expr)) ?? [];
    return (row) => verdicts[row - this.firstRow];
  }

  get batchRows(): number[] {
    return Array.from({ length: this.rowCount }, (_, slot) => this.firstRow + slot);
  }

  /** The rows that came to a fork. */
  rowsAt({ kind, expr, tests }: Fork): number[] {
    const seen =
      kind === "case"
        ? [this.entries.get(keyOf(expr))]
        : [expr, tests[0]].map((each) => this.verdicts.get(keyOf(each)));
    const rows = seen.map((marks: readonly unknown[] = []) =>
      marks.flatMap((_, index) => index + this.firstRow),
    );
    return rows.reduce((most, some) => (some.length > most.length ? some : most));
  }
}
