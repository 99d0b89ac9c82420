/** Warnings about SQL that runs but probably does not mean what it says, each with a fix and the rows that it would change. */
import { bindQuery } from "../../sql/bind.ts";
import { childrenOf, type Expr, nodesOf } from "../../sql/expression.ts";
import { expressionsOf, type Pass, type Query, scanPass } from "../../sql/query.ts";
import type { Table } from "../../table/table.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import type { Dialect } from "../../values/operation.ts";
import { formatValue } from "../../values/text-form.ts";
import { shorten } from "../../values/wording.ts";
import { outcomeOf, outcomeText, type RowRun, rowRunner } from "../row-run.ts";
import { andAsGuard, integerDivision } from "./arithmetic.ts";
import { unreachableWhen } from "./branches.ts";
import { equalsNull, negationDropsNull, notInNull, whenNull } from "./nulls.ts";
import type { Edit, Finding, Rule } from "./rule.ts";
import { SqlText } from "./sql-text.ts";

const RULES: readonly Rule[] = [
  equalsNull,
  whenNull,
  notInNull,
  negationDropsNull,
  andAsGuard,
  unreachableWhen,
  integerDivision,
];

/** Warnings look at the table's first rows: this many, or fewer for a very large query. */
const MOST_ROWS = 2048;
const MOST_VALUES = 100_000;
const MOST_WARNINGS = 10;

export interface RowChange {
  readonly row: number;
  /** "dropped", "kept", "fails", or the value that changes. */
  readonly before: string;
  readonly after: string;
}

export interface Fix extends Edit {
  /** The whole query, fixed. */
  readonly sql: string;
  /** Among the first `rowsChecked` rows. */
  readonly changes: readonly RowChange[];
  readonly rowsChecked: number;
}

export interface Warning extends Pick<Finding, "code" | "message" | "span"> {
  readonly fix: Fix;
}

export function* findWarnings(table: Table, sql: string, dialect: Dialect): Generator<number, Warning[]> {
  const query = bindQuery(table, sql, dialect);
  const pass = scanPass(query);
  const nodes = [...nodesOf(...expressionsOf(pass))];
  const parents = new Map(nodes.flatMap((node) => childrenOf(node).map((child) => [child, node] as const)));
  const rowsChecked = Math.min(query.table.rowCount, MOST_ROWS, Math.ceil(MOST_VALUES / nodes.length));
  let runs: RowRun[] | undefined;
  const context = {
    query,
    text: new SqlText(sql),
    runs: () => (runs ??= runRows(pass, rowsChecked)),
    parentOf: (expr: Expr) => parents.get(expr),
  };

  const warnings: Warning[] = [];
  for (const [index, node] of nodes.entries()) {
    for (const { edit, needsEffect, ...finding } of RULES.flatMap((rule) => rule(node, context))) {
      const fixedSql = sql.slice(0, edit.span.start) + edit.text + sql.slice(edit.span.end);
      const fixed = attempt(() => bindQuery(table, fixedSql, dialect));
      if (fixed instanceof QueryError) continue;
      const changes = changedRows(query, context.runs(), fixed);
      if (changes.length > 0 || !needsEffect)
        warnings.push({ ...finding, fix: { ...edit, sql: fixedSql, changes, rowsChecked } });
      if (warnings.length === MOST_WARNINGS) return warnings;
      yield index;
    }
  }
  return warnings;
}

function runRows(pass: Pass, count: number): RowRun[] {
  const run = rowRunner(pass);
  return Array.from({ length: count }, (_, row) => run(row));
}

function fate({ error, isKept }: RowRun): string {
  if (error) return "fails";
  return isKept ? "kept" : "dropped";
}

function changedRows(query: Query, runs: readonly RowRun[], fixed: Query): RowChange[] {
  const [oldOutputs, newOutputs] = [query, fixed].map((version) =>
    scanPass(version).outputs.map(({ expr }) => expr),
  );
  const textOf = (expr: Expr, { values }: RowRun) =>
    values.has(expr) ? formatValue(values.get(expr) ?? null, expr.type) : undefined;
  const shown = (expr: Expr, run: RowRun) => shorten(outcomeText(outcomeOf(expr, run)), 30);

  return runRows(scanPass(fixed), runs.length).flatMap((after) => {
    const { row } = after;
    const before = runs[row];
    if (fate(before) !== fate(after)) return { row, before: fate(before), after: fate(after) };
    const changed = oldOutputs.findIndex(
      (expr, index) => textOf(expr, before) !== textOf(newOutputs[index], after),
    );
    return changed < 0
      ? []
      : { row, before: shown(oldOutputs[changed], before), after: shown(newOutputs[changed], after) };
  });
}
