import type { DialectId } from "../../dialects/dialect.ts";
import { DIALECTS } from "../../dialects/index.ts";
import type { Tables } from "../../sql/bind.ts";
import { bindStatement } from "../../sql/bind.ts";
import { parse } from "../../sql/parse.ts";
import { type Counters, work, workSince } from "../../trace/work.ts";
import { QueryError } from "../../values/errors.ts";
import { columnsIn, generateTable, resample } from "../data.ts";
import { measure, type Schedule, type Timing } from "../measure.ts";
import { WORKLOADS } from "../workloads.ts";
import { batchSize } from "./batch-size.ts";
import { EXPERIMENTS, type ExperimentId, type ExperimentInfo } from "./catalog.ts";
import { compiled } from "./compiled.ts";
import { flags } from "./flags.ts";
import { groups } from "./groups.ts";
import { race } from "./race.ts";
import { selectivity } from "./selectivity.ts";
import type { Experiment, Reporter, Subject, Trial } from "./trial.ts";
import { width } from "./width.ts";

const IMPLEMENTATIONS: Readonly<Record<ExperimentId, Experiment>> = {
  batchSize,
  compiled,
  selectivity,
  flags,
  width,
  groups,
  race,
};
const SCHEDULE: Schedule = { warmUps: 2, rounds: 11, budgetMs: 400 };
/** Redrawing the plot competes with what is being timed, so samples are reported only this often. */
const REPORT_EVERY_MS = 300;

export type Source =
  | { readonly kind: "preset"; readonly id: string }
  | { readonly kind: "own"; readonly tables: Tables; readonly sql: string; readonly dialect: DialectId };

export interface Point extends Omit<Trial, "run"> {
  /** Absent until its first sample. */
  readonly timing?: Timing;
  /** For one run. Absent for a contender that calls no kernel. */
  readonly counters?: Counters;
}

export interface Findings {
  readonly status: string;
  /** From 0 to 1. */
  readonly progress: number;
  readonly points: readonly Point[];
  readonly notes: readonly string[];
}

function subjectOf(id: ExperimentId, source: Source, rowCount: number, report: Reporter): Subject {
  const { sql: fixed }: ExperimentInfo = EXPERIMENTS[id];
  if (fixed) return { table: generateTable(columnsIn(fixed), rowCount), sql: fixed, dialect: "datafusion" };
  if (source.kind === "preset") {
    const workload = WORKLOADS.find((known) => known.id === source.id) ?? WORKLOADS[0];
    // Only the race keeps a workload's unread columns, which the others would copy many times over.
    const table = generateTable(id === "race" ? workload.columns : columnsIn(workload.sql), rowCount);
    return { table, sql: workload.sql, dialect: "datafusion", workload };
  }
  const [{ name, table }, ...others] = bindStatement(source.tables, source.sql, source).tables;
  if (name === undefined || others.length > 0)
    throw new QueryError("argument", "experiments need a query that reads one table, and nothing else");
  if (table.rowCount === 0) throw new QueryError("argument", "the table has no rows to draw from");
  const sql = withoutLimit(source);
  if (sql !== source.sql) report.note("LIMIT and OFFSET are left out, so that every row is run.");
  return { sql, dialect: source.dialect, table: resample(table, rowCount) };
}

/** A LIMIT stops each contender at a different row, and the time per row would count rows that never ran. */
function withoutLimit({ sql, dialect }: Pick<Subject, "sql" | "dialect">): string {
  return sql.slice(0, parse(sql, () => DIALECTS[dialect].rules).limit?.span.start);
}

function countWork(run: () => unknown): Counters | undefined {
  const reading = { ...work };
  run();
  const counters = workSince(reading);
  return counters.kernelCalls > 0 ? counters : undefined;
}

export async function runExperiment(
  id: ExperimentId,
  source: Source,
  rowCount: number,
  onChange: (findings: Findings) => void,
): Promise<Findings> {
  let findings: Findings = { status: "", progress: 0, points: [], notes: [] };
  const change = (changes: Partial<Findings>) => {
    findings = { ...findings, ...changes };
    onChange(findings);
  };
  change({ status: "Building the table" });
  const report: Reporter = {
    status: (status) => change({ status }),
    note: (note) => change({ notes: [...findings.notes, note] }),
  };
  const trials = await IMPLEMENTATIONS[id](subjectOf(id, source, rowCount, report), report);

  change({ status: "Counting the work, and warming up" });
  change({ points: trials.map(({ run, ...point }) => ({ ...point, counters: countWork(run) })) });
  const runs = trials.map(({ run }) => run);
  const points = [...findings.points];
  let reported = 0;
  measure(runs, SCHEDULE, (index, timing, progress) => {
    points[index] = { ...points[index], timing };
    if (performance.now() - reported < REPORT_EVERY_MS) return;
    change({ status: "Measuring", progress, points });
    reported = performance.now();
  });
  return { ...findings, points };
}
