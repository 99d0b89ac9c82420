/** Warnings about SQL that runs but probably does not mean what it says, each with a fix and the rows that it would change. */

import { configure } from "../../engines/options.ts";
import type { PlanNode } from "../../plan/nodes.ts";
import { optimize } from "../../plan/optimize.ts";
import type { PreparedPlan } from "../../plan/prepare.ts";
import { writtenNodes } from "../../plan/prepare.ts";
import type { Reading, Tables } from "../../sql/bind.ts";
import { bindStatement } from "../../sql/bind.ts";
import { childrenOf, nodesOf } from "../../sql/expression.ts";
import type { Statement } from "../../sql/query.ts";
import type { Table } from "../../table/table.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import type { Execution } from "../../values/execution.ts";
import { PAUSE } from "../../values/execution.ts";
import { isSameSpan } from "../../values/span.ts";
import { orError } from "../check.ts";
import { type RowRun, rowRunner } from "../row-run.ts";
import { applyEdits } from "../sql-edits.ts";
import { SqlText } from "../sql-text.ts";
import type { Stretch } from "../stretch.ts";
import { expressionsOfStretch, rowsOfNode, stretchesOf } from "../stretch.ts";
import { andAsGuard, integerDivision } from "./arithmetic.ts";
import { unreachableWhen } from "./branches.ts";
import { changedResult, changedRows, type RowChange } from "./changes.ts";
import { missingFunctions } from "./missing-function.ts";
import { notInNull } from "./not-in.ts";
import { equalsNull, negationDropsNull, whenNull } from "./nulls.ts";
import type { Context, Edit, Finding, Rule } from "./rule.ts";
import type { QueryRule } from "./whole-query.ts";
import { notInSubquery, outerJoinMadeInner } from "./whole-query.ts";

const RULES: readonly Rule[] = [
  equalsNull,
  whenNull,
  notInNull,
  negationDropsNull,
  andAsGuard,
  unreachableWhen,
  integerDivision,
];

const QUERY_RULES: readonly QueryRule[] = [notInSubquery, outerJoinMadeInner];

/** Warnings look at the first rows: this many, or fewer for a very large query. */
const MAX_ROWS = 2048;
const MAX_VALUES = 100_000;
const MAX_WARNINGS = 10;

export interface Fix extends Edit {
  /** The whole query, fixed. */
  readonly sql: string;
  /** Among the first `rowsChecked` rows. */
  readonly changes: readonly RowChange[];
  readonly rowsChecked: number;
  /** There may be more rows than were checked. */
  readonly isPartial: boolean;
  /** Whose rows those are, such as "the result". Absent if they are those of the only table. */
  readonly of?: string;
}

export interface Warning extends Pick<Finding, "code" | "message" | "span"> {
  /** Absent only for a function that the database has no other spelling of. */
  readonly fix?: Fix;
}

type Effect = Pick<Fix, "changes" | "rowsChecked" | "isPartial" | "of">;

/** A finding, and how to tell what the plan with its fix would change. */
interface Candidate extends Finding {
  readonly effectOf: (fixed: PreparedPlan) => Execution<Effect>;
}

/** `pasted` is the text that the SQL was lifted from. Backticks that were added on the way are nothing to warn of. */
export function* findWarnings(
  tables: Tables,
  sql: string,
  reading: Reading,
  pasted = sql,
): Execution<Warning[]> {
  const statement = bindStatement(tables, sql, reading);
  const [plan, text] = [optimize(statement), new SqlText(sql, statement.rulesAt)];
  const warnings: Warning[] = [];
  const candidates = [...queryCandidates(statement, plan, text), ...(yield* stretchCandidates(plan, text))];
  for (const { edit, needsEffect, effectOf, ...finding } of candidates) {
    const written = text.of(finding.span);
    const isAdded =
      finding.code === "missing-function" && /^`[^`]*`$/.test(written) && !pasted.includes(written);
    if (isAdded || warnings.some((earlier) => covers(earlier, finding))) continue;
    if (!edit) {
      warnings.push(finding);
      continue;
    }
    const fixedSql = applyEdits(sql, [edit]);
    const fixed = attempt(() => optimize(bindStatement(tables, fixedSql, statement)));
    if (fixed instanceof QueryError) {
      if (finding.code === "missing-function") warnings.push(finding);
      continue;
    }
    const effect = yield* effectOf(fixed);
    if (effect.changes.length > 0 || !needsEffect)
      warnings.push({ ...finding, fix: { ...edit, sql: fixedSql, ...effect } });
    if (warnings.length >= MAX_WARNINGS) break;
    yield PAUSE;
  }
  return warnings;
}

/** A rewrite may have copied an expression to several places, and a NULL in a subquery explains its UNKNOWN. */
function covers(earlier: Warning, { code, span }: Pick<Finding, "code" | "span">): boolean {
  return isSameSpan(earlier.span, span) && (earlier.code === code || earlier.code === "not-in-subquery");
}

/** The first rows of a node, or none if computing them fails. */
function* sampleOf(plan: PreparedPlan, node: PlanNode): Execution<Table> {
  const rows = yield* orError(rowsOfNode(plan, node, configure({}), MAX_ROWS));
  return rows instanceof QueryError ? { columns: [], rowCount: 0 } : rows;
}

function queryCandidates(statement: Statement, plan: PreparedPlan, text: SqlText): Candidate[] {
  function* effectOf(fixed: PreparedPlan): Execution<Effect> {
    const [before, after] = [yield* sampleOf(plan, plan.root), yield* sampleOf(fixed, fixed.root)];
    const rowsChecked = Math.max(before.rowCount, after.rowCount);
    return {
      changes: changedResult(before, after),
      rowsChecked,
      isPartial: rowsChecked === MAX_ROWS,
      of: "the result",
    };
  }
  const findings = writtenNodes(statement).flatMap((node) => QUERY_RULES.flatMap((rule) => rule(node, text)));
  return [
    ...findings.map((finding) => ({ ...finding, needsEffect: true, effectOf })),
    ...missingFunctions(statement).map((finding) => ({ ...finding, effectOf })),
  ];
}

function* stretchCandidates(plan: PreparedPlan, text: SqlText): Execution<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const [index, stretch] of stretchesOf(plan.root).entries()) {
    if (expressionsOfStretch(stretch).every(({ kind }) => kind === "column" || kind === "literal")) continue;
    const { source } = stretch;
    const rows = yield* sampleOf(plan, source);
    const context = contextOf(stretch, rows, text);
    const effectOf = function* (fixed: PreparedPlan): Execution<Effect> {
      const runs = context.runs();
      const twin = stretchesOf(fixed.root).at(index);
      const isPartial = runs.length < rows.rowCount || (source.kind !== "scan" && runs.length === MAX_ROWS);
      const checked = { rowsChecked: runs.length, isPartial, of: nameOfSource(plan, source) };
      if (twin?.source.kind !== source.kind) return { ...checked, changes: [] };
      const after = runRows(twin, yield* sampleOf(fixed, twin.source), runs.length);
      return { ...checked, changes: changedRows({ stretch, runs }, { stretch: twin, runs: after }) };
    };
    for (const node of context.nodes) {
      const findings = RULES.flatMap((rule) => rule(node, context));
      candidates.push(...findings.map((finding) => ({ ...finding, effectOf })));
      if (findings.length > 0) yield PAUSE;
      if (candidates.filter(({ needsEffect }) => !needsEffect).length >= MAX_WARNINGS) return candidates;
    }
  }
  return candidates;
}

function nameOfSource({ tables, pipelines }: PreparedPlan, source: PlanNode): string | undefined {
  if (source.kind === "scan" && tables.length === 1) return undefined;
  return pipelines.find((pipeline) => pipeline.source.node === source)?.source.input.name ?? "the join";
}

function contextOf(stretch: Stretch, rows: Table, text: SqlText): Context {
  const nodes = [...nodesOf(...expressionsOfStretch(stretch))];
  const parents = new Map(nodes.flatMap((node) => childrenOf(node).map((child) => [child, node] as const)));
  const rowCount = Math.min(MAX_ROWS, Math.ceil(MAX_VALUES / nodes.length));
  let runs: RowRun[] | undefined;
  return {
    stretch,
    nodes,
    text,
    runs: () => (runs ??= runRows(stretch, rows, rowCount)),
    parentOf: (expr) => parents.get(expr),
  };
}

function runRows(stretch: Stretch, rows: Table, most: number): RowRun[] {
  const run = rowRunner(stretch, rows);
  return Array.from({ length: Math.min(most, rows.rowCount) }, (_, row) => run(row));
}
